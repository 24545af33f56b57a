//! `medlar build`.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::arguments::{Build, Text};
use crate::compile::compile;

pub fn build(build: &Build) -> Result<()> {
    let compiled = compile(&build.file, build.compiler)?;
    compiled.warnings.iter().for_each(|warning| crate::tell(&crate::rendered(warning)));
    let bytes = match build.emit {
        None => compiled.wasm(),
        Some(Text::Ir) => compiled.ir().into_bytes(),
        Some(Text::Wat) => compiled.wat().into_bytes(),
    };
    let Some(output) = &build.output else {
        return match io::stdout().write_all(&bytes) {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
            result => result.context("cannot write to stdout"),
        };
    };
    let target = fs::canonicalize(output).unwrap_or_else(|_| output.clone());
    ensure!(target != fs::canonicalize(&build.file)?, "the output would overwrite the source, {}", output.display());
    replace(&target, &bytes).with_context(|| format!("cannot write {}", output.display()))
}

/// Writes a file so that a reader, or a crash, finds either all of the old contents or all of the new.
fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if path.exists() && !path.is_file() {
        // Renaming would take the place of a device or a pipe.
        return fs::write(path, bytes);
    }
    let folder = path.parent().unwrap_or(path);
    let mut file = tempfile::Builder::new().prefix(".medlar").make_in(folder, |path| fs::File::create_new(path))?;
    file.write_all(bytes)?;
    file.persist(path)?;
    Ok(())
}

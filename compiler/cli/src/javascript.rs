//! The files that `--js` and `--lib` put beside a module.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::{fs, io};

use anyhow::{Context, Result, ensure};
use medlar_driver::{Compiled, FileKind, Files};

use crate::compile::Disk;
use crate::output;

/// The disk, with a note of the files that have been read. A loader's name is one that a source could have.
#[derive(Default)]
pub struct Sources(Mutex<BTreeSet<PathBuf>>);

impl Files for Sources {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).insert(path.to_owned());
        Disk.read(path)
    }

    fn kind(&self, path: &Path) -> Option<FileKind> {
        Disk.kind(path)
    }

    fn canonicalize(&self, path: &Path) -> io::Result<PathBuf> {
        Disk.canonicalize(path)
    }

    fn list(&self, folder: &Path) -> Vec<String> {
        Disk.list(folder)
    }
}

/// Writes the module and its loader, and for a library the loader's types.
pub fn write(compiled: &Compiled, wasm: Vec<u8>, sources: &Sources, named: &Path) -> Result<()> {
    let names_loader = named.extension().is_some_and(|extension| extension == "mjs");
    let module = if names_loader { named.with_extension("wasm") } else { named.to_owned() };
    let name = module.file_name().and_then(|name| name.to_str());
    let name = name.with_context(|| format!("a loader cannot name {}: it is not Unicode", module.display()))?;
    let beside = |extension, text: String| (module.with_extension(extension), text.into_bytes());
    let companions = match &compiled.library {
        None => vec![beside("mjs", medlar_javascript::loader(name))],
        Some(interface) => vec![
            beside("mjs", medlar_javascript::library_loader(interface, name)),
            beside("d.mts", medlar_javascript::library_declarations(interface)),
        ],
    };
    let real = |path: &PathBuf| fs::canonicalize(path).unwrap_or_else(|_| path.clone());
    let files: Vec<_> = [(module.clone(), wasm)].into_iter().chain(companions).collect();
    for (path, _) in &files {
        let is_source = sources.0.lock().unwrap_or_else(PoisonError::into_inner).contains(&real(path));
        ensure!(!is_source, "the output would overwrite the source, {}", path.display());
        ensure!(!path.is_dir(), "cannot write {}: it is a folder", path.display());
    }
    files.iter().try_for_each(|(path, bytes)| {
        output::replace(&real(path), bytes).with_context(|| format!("cannot write {}", path.display()))
    })
}

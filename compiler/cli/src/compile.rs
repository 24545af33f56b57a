//! Compiles a program from the file system.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use anyhow::{Context, Result, ensure};
use medlar_driver::{Compiled, FileKind, Files, Options};

use crate::arguments::Compiler;

pub fn compile(file: &Path, flags: Compiler) -> Result<Compiled> {
    compile_from(file, flags, Arc::new(Disk))
}

pub fn compile_from(file: &Path, flags: Compiler, files: Arc<dyn Files>) -> Result<Compiled> {
    compile_as(false, file, flags, files)
}

pub fn compile_as(is_library: bool, file: &Path, flags: Compiler, files: Arc<dyn Files>) -> Result<Compiled> {
    let entry = fs::canonicalize(file).with_context(|| format!("cannot read {}", file.display()))?;
    ensure!(!entry.is_dir(), "cannot read {}: it is a folder", file.display());
    let options =
        Options { optimize: !flags.no_opt, gc_stress: flags.gc_stress, verify: flags.verify, names: flags.debug };
    let compile = if is_library { medlar_driver::compile_library } else { medlar_driver::compile };
    Ok(compile(&entry, files, options)?)
}

pub struct Disk;

impl Files for Disk {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        io::Read::read_to_end(
            &mut io::Read::take(fs::File::open(path)?, medlar_editor::MAX_FILE_BYTES as u64 + 1),
            &mut bytes,
        )?;
        Ok(bytes)
    }

    fn list(&self, folder: &Path) -> Vec<String> {
        fs::read_dir(folder)
            .into_iter()
            .flatten()
            .flatten()
            .filter_map(|it| it.file_name().into_string().ok())
            .collect()
    }

    fn kind(&self, path: &Path) -> Option<FileKind> {
        Some(if fs::metadata(path).ok()?.is_dir() { FileKind::Directory } else { FileKind::File })
    }

    fn canonicalize(&self, path: &Path) -> io::Result<PathBuf> {
        fs::canonicalize(path)
    }
}

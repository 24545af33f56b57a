//! Compiles a program from the file system.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use anyhow::{Context, Result, ensure};
use medlar_driver::{Compiled, FileKind, Files, Options};

use crate::arguments::Compiler;

pub fn compile(file: &Path, flags: Compiler) -> Result<Compiled> {
    let entry = fs::canonicalize(file).with_context(|| format!("cannot read {}", file.display()))?;
    ensure!(!entry.is_dir(), "cannot read {}: it is a folder", file.display());
    let options =
        Options { optimize: !flags.no_opt, gc_stress: flags.gc_stress, verify: flags.verify, names: flags.debug };
    Ok(medlar_driver::compile(&entry, Arc::new(Disk), options)?)
}

struct Disk;

impl Files for Disk {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        fs::read(path)
    }

    fn kind(&self, path: &Path) -> Option<FileKind> {
        Some(if fs::metadata(path).ok()?.is_dir() { FileKind::Directory } else { FileKind::File })
    }

    fn canonicalize(&self, path: &Path) -> io::Result<PathBuf> {
        fs::canonicalize(path)
    }
}

//! The commands that answer questions about a program, or tidy it. Doc comments on arguments are the text of `--help`.

pub mod check;
pub mod decls;
pub mod explain;
pub mod fmt;

use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use medlar_editor::Project;
use serde::Serialize;
use walkdir::{DirEntry, WalkDir};

use crate::compile::Disk;

const EXTENSIONS: [&str; 6] = ["cjs", "cts", "js", "mjs", "mts", "ts"];

/// The files on the disk, named from the current folder.
pub fn project() -> Project {
    Project::new(Arc::new(Disk), &env::current_dir().and_then(fs::canonicalize).unwrap_or_default())
}

fn absolute(path: &Path) -> Result<PathBuf> {
    fs::canonicalize(path).with_context(|| format!("cannot read {}", path.display()))
}

fn one_file(path: &Path) -> Result<PathBuf> {
    ensure!(!path.is_dir(), "cannot read {}: it is a folder", path.display());
    absolute(path)
}

/// A file, or the source files in a folder, other than those that are hidden or in `node_modules`.
fn sources_in(root: &Path) -> Result<Vec<PathBuf>> {
    let is_skipped =
        |it: &DirEntry| it.file_name() == "node_modules" || it.file_name().as_encoded_bytes().starts_with(b".");
    let mut files = Vec::new();
    for entry in WalkDir::new(absolute(root)?)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(|it| it.depth() == 0 || !is_skipped(it))
    {
        let entry = entry?;
        let is_source = entry.path().extension().is_some_and(|it| EXTENSIONS.iter().any(|known| it == *known));
        if entry.file_type().is_file() && (is_source || entry.depth() == 0) {
            files.push(entry.into_path());
        }
    }
    ensure!(!files.is_empty(), "there is no TypeScript or JavaScript file in {}", root.display());
    Ok(files)
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn print(text: &str) -> Result<()> {
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write to stdout"),
    }
}

fn print_json(value: &impl Serialize) -> Result<()> {
    print(&(serde_json::to_string_pretty(value)? + "\n"))
}

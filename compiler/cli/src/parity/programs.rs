//! Finds the programs that a path stands for.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use walkdir::{DirEntry, WalkDir};

const EXTENSIONS: [&str; 6] = ["ts", "mts", "cts", "js", "mjs", "cjs"];

pub struct Program {
    pub entry: PathBuf,
    /// The file that it gets as standard input.
    pub input: Option<PathBuf>,
}

/// A file is one program, and so is a folder with a `main` file. Any other folder stands for the programs in it.
pub fn find(path: &Path) -> Result<Vec<Program>> {
    let mut programs = Vec::new();
    let walk = WalkDir::new(path).follow_links(true).sort_by_file_name();
    let mut entries = walk.into_iter().filter_entry(|entry| entry.depth() == 0 || !is_ignored(entry));
    while let Some(entry) = entries.next() {
        let entry = entry.map_err(|error| {
            let place = format!("cannot read {}", error.path().unwrap_or(path).display());
            error.into_io_error().map_or_else(|| anyhow!("its links form a loop"), Into::into).context(place)
        })?;
        if !entry.file_type().is_dir() {
            programs.extend((entry.depth() == 0 || is_source(entry.path())).then(|| Program::new(entry.into_path())));
        } else if let Some(main) = main_in(entry.path()) {
            programs.push(Program::new(main));
            entries.skip_current_dir();
        }
    }
    ensure!(!programs.is_empty(), "there are no programs in {}", path.display());
    Ok(programs)
}

impl Program {
    fn new(entry: PathBuf) -> Self {
        Self { input: Some(entry.with_extension("stdin")).filter(|input| input.is_file()), entry }
    }
}

fn is_ignored(entry: &DirEntry) -> bool {
    entry.file_name() == "node_modules" || entry.file_name().as_encoded_bytes().starts_with(b".")
}

fn is_source(file: &Path) -> bool {
    let is_declaration = file.with_extension("").extension().is_some_and(|inner| inner == "d");
    !is_declaration && file.extension().is_some_and(|extension| EXTENSIONS.iter().any(|known| extension == *known))
}

fn main_in(folder: &Path) -> Option<PathBuf> {
    EXTENSIONS.iter().map(|extension| folder.join("main").with_extension(extension)).find(|file| file.is_file())
}

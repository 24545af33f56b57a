//! `medlar explain`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::{one_file, print, print_json, project};

#[derive(Args)]
pub struct Explain {
    /// The source file
    file: PathBuf,
    /// Print one JSON value, with every list in full
    #[arg(long)]
    json: bool,
    /// Explain what `build --lib` makes
    #[arg(long)]
    lib: bool,
}

pub fn explain(explain: &Explain) -> Result<()> {
    let (project, entry) = (project(), one_file(&explain.file)?);
    let explanation = if explain.lib { project.explain_library(&entry) } else { project.explain(&entry) }?;
    if explain.json { print_json(&explanation.report) } else { print(&explanation.text()) }
}

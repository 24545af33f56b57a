//! `medlar fmt`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, anyhow};
use clap::Args;
use medlar_driver::printable;
use medlar_editor::Project;

use super::{print, project, sources_in};
use crate::output;

#[derive(Args)]
pub struct Fmt {
    /// Files and folders
    #[arg(value_name = "PATH", default_value = ".")]
    paths: Vec<PathBuf>,
    /// Change nothing, and exit with 1 if a file would change
    #[arg(long)]
    check: bool,
}

/// Lists the files that change.
pub fn fmt(fmt: &Fmt) -> Result<ExitCode> {
    let files: Vec<_> = fmt.paths.iter().map(|path| sources_in(path)).collect::<Result<_>>()?;
    let (project, mut status) = (project(), ExitCode::SUCCESS);
    for path in files.iter().flatten() {
        match format_file(&project, path, !fmt.check) {
            Ok(false) => {}
            Ok(true) => {
                print(&(printable(&project.name_of(path)) + "\n"))?;
                status = if fmt.check { ExitCode::FAILURE } else { status };
            }
            Err(error) => status = crate::report(&error),
        }
    }
    Ok(status)
}

/// Returns whether the text differs.
fn format_file(project: &Project, path: &Path, writes: bool) -> Result<bool> {
    let name = project.name_of(path);
    project.can_format(path)?;
    let text = fs::read_to_string(path).with_context(|| format!("cannot read {name}"))?;
    let formatted = medlar_format::format(path, &text).map_err(|why| anyhow!("cannot format {name}: {why}"))?;
    if writes && formatted != text {
        output::rewrite(path, formatted.as_bytes()).with_context(|| format!("cannot write {name}"))?;
    }
    Ok(formatted != text)
}

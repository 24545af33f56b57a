//! `medlar check`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Args;
use medlar_driver::{Diagnostic, Severity, printable};
use medlar_editor::Problem;
use serde::Serialize;

use super::{counted, print, print_json, project, sources_in};

/// How many diagnostics get a code frame.
const MOST_SHOWN: usize = 200;

#[derive(Args)]
pub struct Check {
    /// Files, with all that they import, and folders
    #[arg(value_name = "PATH", default_value = ".")]
    paths: Vec<PathBuf>,
    /// Print one JSON value on stdout
    #[arg(long)]
    json: bool,
    /// Exit with 1 for a warning too
    #[arg(long)]
    deny_warnings: bool,
}

#[derive(Serialize)]
struct Root {
    path: String,
    files: usize,
    errors: usize,
    warnings: usize,
}

#[derive(Serialize)]
struct Output {
    roots: Vec<Root>,
    problems: Vec<Problem>,
}

pub fn check(check: &Check) -> Result<ExitCode> {
    let (project, mut roots, mut diagnostics) = (project(), Vec::new(), Vec::new());
    for path in &check.paths {
        let entries = sources_in(path)?;
        let checked = project.check(&entries);
        let errors = checked.diagnostics.iter().filter(|it| it.severity == Severity::Error).count();
        let files = if path.is_dir() { entries.len() } else { checked.files.len().max(1) };
        roots.push(Root {
            path: path.display().to_string(),
            files,
            errors,
            warnings: checked.diagnostics.len() - errors,
        });
        diagnostics.extend(checked.diagnostics);
    }
    medlar_editor::put_in_order(&mut diagnostics);
    let fails = roots.iter().any(|root| root.errors > 0 || check.deny_warnings && root.warnings > 0);
    if check.json {
        print_json(&Output { roots, problems: diagnostics.iter().map(|it| project.problem(it)).collect() })?;
    } else {
        show(diagnostics);
        for Root { path, files, errors, warnings } in roots {
            let counts = [counted(files, "file"), counted(errors, "error"), counted(warnings, "warning")];
            print(&format!("{}: {}\n", printable(&path), counts.join(", ")))?;
        }
    }
    Ok(ExitCode::from(u8::from(fails)))
}

/// Errors come first.
pub fn show(mut diagnostics: Vec<Diagnostic>) {
    diagnostics.sort_by_key(|it| it.severity != Severity::Error);
    diagnostics.iter().take(MOST_SHOWN).for_each(|it| crate::tell(&(crate::rendered(it) + "\n")));
    if diagnostics.len() > MOST_SHOWN {
        crate::tell(&format!("{} more are not shown; `medlar check --json` has all\n", diagnostics.len() - MOST_SHOWN));
    }
}

//! `medlar decls`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use medlar_driver::printable;
use medlar_editor::Declaration;

use super::{one_file, print, print_json, project};

#[derive(Args)]
pub struct Decls {
    /// The source file
    file: PathBuf,
    /// Print one JSON value
    #[arg(long)]
    json: bool,
}

pub fn decls(decls: &Decls) -> Result<()> {
    let exports = project().exports(&one_file(&decls.file)?)?;
    if decls.json {
        return print_json(&exports);
    }
    let describe = |export: &Declaration| {
        let mut lines = vec![format!("{} at {}", export.name, export.location)];
        add_lines(export, 1, &mut lines);
        lines.iter().map(|line| printable(line.trim_end()) + "\n").collect::<String>()
    };
    print(&exports.iter().map(describe).collect::<Vec<_>>().join("\n"))
}

fn add_lines(declaration: &Declaration, depth: usize, lines: &mut Vec<String>) {
    let margin = "  ".repeat(depth);
    lines.extend(declaration.doc.iter().flat_map(|doc| doc.lines()).map(|line| format!("{margin}// {line}")));
    lines.push(format!("{margin}{}", declaration.signature));
    declaration.members.iter().for_each(|member| add_lines(member, depth + 1, lines));
}

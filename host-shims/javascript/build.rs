//! Makes JavaScript of the host's TypeScript: one file for each entry, with all that it imports.
//!
//! The sources keep to a form that needs no bundler: top-level names are distinct across files, imports are relative
//! and rename nothing, comments take whole lines, and no literal spans lines.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

const SOURCES: &str = "src";
/// Each bundle, and the files that it starts from.
const BUNDLES: [(&str, &[&str]); 4] = [
    ("host.js", &["host.ts", "output.ts"]),
    ("library.js", &["library/library.ts"]),
    ("medlar.js", &["../../npm/src/index.ts"]),
    ("program.js", &["program.ts"]),
];

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={SOURCES}");
    println!("cargo::rerun-if-changed=../npm/src/index.ts");
    for (name, entries) in BUNDLES {
        let mut bundle = Bundle::default();
        entries.iter().try_for_each(|entry| bundle.add(&Path::new(SOURCES).join(entry)))?;
        fs::write(PathBuf::from(env::var("OUT_DIR")?).join(name), bundle.text)?;
    }
    Ok(())
}

#[derive(Default)]
struct Bundle {
    files: Vec<PathBuf>,
    text: String,
}

impl Bundle {
    fn add(&mut self, path: &Path) -> Result<(), Box<dyn Error>> {
        let path = fs::canonicalize(path)?;
        if self.files.contains(&path) {
            return Ok(());
        }
        self.files.push(path.clone());
        let source = fs::read_to_string(&path)?;
        let erased = medlar_front::without_types(&path, &source)?;
        let mut code = Vec::new();
        let mut lines = source.lines().zip(erased.lines());
        while let Some((line, erased)) = lines.next() {
            if line.starts_with("import ") {
                let last = [line].into_iter().chain(lines.by_ref().map(|it| it.0)).find(|line| line.ends_with(';'));
                let specifier = last.and_then(|last| last.split('"').nth(1)).ok_or("an import has no end")?;
                if !line.starts_with("import type ") {
                    self.add(&path.with_file_name(specifier))?;
                }
            } else if !["//", "/**", "*"].iter().any(|mark| line.trim_start().starts_with(mark)) {
                code.push(closed_up(line, erased));
            }
        }
        for line in code.iter().map(|line| line.strip_prefix("export ").unwrap_or(line).trim_end()) {
            if !line.is_empty() {
                self.text.extend([line, "\n"]);
            }
        }
        Ok(())
    }
}

/// The line without the gaps that its types have left.
fn closed_up(line: &str, erased: &str) -> String {
    let mut in_gap = false;
    let kept = line.chars().zip(erased.chars()).filter(|&(written, left)| {
        in_gap = written != left || in_gap && left == ' ';
        !in_gap
    });
    kept.map(|(_, left)| left).collect()
}

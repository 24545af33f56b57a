//! `check`, `explain`, `decls`, `fmt` and `lsp`, as a user and an editor meet them.

mod bindings;
mod cases;
mod client;
mod declarations;
mod diagnostics;
mod explanations;
mod formatting;
mod limits;
mod server;
#[path = "../support/mod.rs"]
mod support;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use medlar_editor::{Action, Position, Problem, Project};
use serde_json::Value;
use support::{Sandbox, repository};
use walkdir::WalkDir;

const MAIN: &str = "/app/main.ts";

/// Files in memory under `/app`, as the playground has them.
fn project(files: &[(&str, &str)]) -> Project {
    let files: BTreeMap<_, _> =
        files.iter().map(|&(name, text)| (Path::new("/app").join(name), text.to_owned())).collect();
    Project::new(Arc::new(files), Path::new("/app"))
}

fn problems(source: &str) -> Vec<Problem> {
    project(&[("main.ts", source), ("package.json", r#"{ "type": "module" }"#)]).problems(Path::new(MAIN))
}

fn codes(source: &str) -> Vec<&'static str> {
    problems(source).iter().map(|it| it.code).collect()
}

fn apply(source: &str, action: &Action) -> String {
    let offset = |Position { line, column }| {
        let start: usize = source.split_inclusive('\n').take(line as usize - 1).map(str::len).sum();
        let before: Vec<_> = source[start..].encode_utf16().take(column as usize - 1).collect();
        start + String::from_utf16(&before).unwrap().len()
    };
    let (mut edits, mut text) = (action.edits.clone(), source.to_owned());
    edits.sort_by_key(|edit| std::cmp::Reverse(edit.location.start));
    edits.iter().for_each(|it| text.replace_range(offset(it.location.start)..offset(it.location.end), &it.text));
    text
}

/// Where the text is first found.
fn position(source: &str, text: &str) -> Position {
    let before = &source[..source.find(text).unwrap()];
    let column = before.rsplit('\n').next().unwrap().encode_utf16().count() + 1;
    Position { line: before.split('\n').count() as u32, column: column as u32 }
}

/// With their paths from the folder.
fn files_in(folder: &Path) -> Vec<(String, PathBuf)> {
    let files =
        WalkDir::new(folder).sort_by_file_name().into_iter().map(Result::unwrap).filter(|it| it.file_type().is_file());
    files.map(|it| (it.path().strip_prefix(folder).unwrap().to_str().unwrap().to_owned(), it.into_path())).collect()
}

impl Sandbox {
    fn holding(files: &[(&str, &str)]) -> Self {
        let sandbox = Self::new();
        files.iter().for_each(|(name, text)| sandbox.put(name, text));
        sandbox
    }

    fn copy_of(folder: &Path) -> Self {
        let sandbox = Self::new();
        files_in(folder).iter().for_each(|(name, path)| sandbox.put(name, fs::read(path).unwrap()));
        sandbox
    }

    fn put(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    fn text(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn json(&self, arguments: &[&str]) -> Value {
        let outcome = self.medlar(arguments);
        serde_json::from_str(&outcome.stdout).unwrap_or_else(|_| panic!("{outcome:?}"))
    }
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap_or_else(|| panic!("not a list: {value}"))
}

fn installed(package: &str) -> String {
    repository().join("node_modules").join(package).to_str().unwrap().to_owned()
}

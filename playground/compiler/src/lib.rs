//! The compiler and the editor's answers, for the playground's worker. It holds no logic of its own.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use medlar_driver::{Compiled, Files, Options};
use medlar_editor::explain::Report;
use medlar_editor::{Explanation, Position, Project};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

const ROOT: &str = "/project";

/// A panic would otherwise reach JavaScript as "unreachable".
#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
}

/// One state of the sources. What is costly is made when first asked for.
#[wasm_bindgen]
pub struct Session {
    entry: PathBuf,
    files: Arc<dyn Files>,
    project: Project,
    compiled: OnceCell<Option<Compiled>>,
    explanation: OnceCell<Option<Explanation>>,
}

#[wasm_bindgen]
impl Session {
    /// Takes pairs of a name and a text, as JSON. The first is the entry.
    #[wasm_bindgen(constructor)]
    pub fn new(sources: &str) -> Result<Self, JsError> {
        let sources: Vec<(String, String)> = serde_json::from_str(sources)?;
        let entry = path(&sources.first().ok_or_else(|| JsError::new("there are no files"))?.0);
        let files: BTreeMap<_, _> = sources.into_iter().map(|(name, text)| (path(&name), text)).collect();
        let files: Arc<dyn Files> = Arc::new(files);
        let project = Project::new(files.clone(), Path::new(ROOT));
        Ok(Self { entry, files, project, compiled: OnceCell::new(), explanation: OnceCell::new() })
    }

    pub fn problems(&self) -> String {
        json(&self.project.problems(&self.entry))
    }

    pub fn module(&self) -> Option<Vec<u8>> {
        self.compiled().map(Compiled::wasm)
    }

    pub fn hover(&self, file: &str, line: u32, column: u32) -> String {
        json(&self.project.hover(&path(file), Position { line, column }, self.explanation()))
    }

    pub fn actions(&self, file: &str) -> String {
        json(&self.project.actions(&path(file)))
    }

    pub fn parses(&self, file: &str) -> bool {
        self.project.can_format(&path(file)).is_ok()
    }

    pub fn explain(&self) -> String {
        json(&self.explanation().map(|explanation| in_words(&explanation.report)))
    }

    pub fn listing(&self, form: &str) -> Option<String> {
        self.compiled().map(if form == "ir" { Compiled::ir } else { Compiled::wat })
    }

    pub fn listing_at(&self, form: &str, file: &str, line: u32, column: u32) -> Option<String> {
        let listing = if form == "ir" { Explanation::ir_at } else { Explanation::wat_at };
        let (explanation, position) = (self.explanation()?, Position { line, column });
        let code = listing(explanation, &path(file), position)?;
        let mut functions = explanation.report.functions.iter();
        Some(match functions.rfind(|it| it.location.file == file && it.location.contains(position)) {
            Some(it) if !it.inlined_into.is_empty() => {
                format!(";; {} is inlined into {}\n{code}", it.name, it.inlined_into.join(", "))
            }
            _ => code,
        })
    }
}

impl Session {
    fn compiled(&self) -> Option<&Compiled> {
        let compile = || medlar_driver::compile(&self.entry, self.files.clone(), Options::default()).ok();
        self.compiled.get_or_init(compile).as_ref()
    }

    fn explanation(&self) -> Option<&Explanation> {
        self.explanation.get_or_init(|| self.project.explain(&self.entry).ok()).as_ref()
    }
}

/// The sentences that `medlar explain` prints, each beside the place that it is about.
fn in_words(report: &Report) -> Value {
    let functions = report.functions.iter().map(|it| {
        let summary = if it.signatures.is_empty() { String::new() } else { it.summary() };
        json!({ "name": it.name, "location": it.location, "summary": summary, "facts": it.facts() })
    });
    let objects = report.objects.iter().filter(|it| !it.fields.is_empty());
    let objects = objects.map(|it| json!({ "message": it.to_string(), "location": it.location }));
    json!({
        "summary": report.summary(),
        "functions": Value::from_iter(functions),
        "objects": Value::from_iter(objects),
        "size": report.size,
    })
}

fn path(name: &str) -> PathBuf {
    Path::new(ROOT).join(name)
}

fn json(answer: &impl serde::Serialize) -> String {
    serde_json::to_string(answer).expect("answers are plain data")
}

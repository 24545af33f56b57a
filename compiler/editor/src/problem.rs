//! A diagnostic with lines and columns in place of bytes: what JSON, editors and the playground get.

use medlar_front::{Diagnostic, Fix, Label, Severity};
use serde::Serialize;

use crate::positions::Lines;
use crate::{Location, Project};

#[derive(Clone, Debug, Serialize)]
pub struct Problem {
    pub code: &'static str,
    /// `error` or `warning`.
    pub severity: &'static str,
    pub message: String,
    pub hint: Option<String>,
    pub location: Location,
    pub labels: Vec<Note>,
    /// The imports by which the entry reaches the file, from the nearest outwards.
    pub imports: Vec<Location>,
    pub fixes: Vec<Action>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Note {
    pub message: String,
    pub location: Location,
}

/// Edits of one file, which do not overlap.
#[derive(Clone, Debug, Serialize)]
pub struct Action {
    pub title: String,
    pub edits: Vec<Edit>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Edit {
    pub location: Location,
    pub text: String,
}

impl Action {
    pub(crate) fn new(fix: &Fix, lines: &Lines) -> Self {
        let edits =
            fix.edits.iter().map(|(span, text)| Edit { location: lines.location(span.clone()), text: text.clone() });
        Self { title: fix.title.clone(), edits: edits.collect() }
    }
}

impl Project {
    pub fn problem(&self, diagnostic: &Diagnostic) -> Problem {
        let lines = self.lines(&diagnostic.path, &diagnostic.source);
        let locate = |label: &Label| self.lines(&label.path, &label.source).location(label.span.clone());
        let note = |label: &Label| Note { message: label.message.clone(), location: locate(label) };
        Problem {
            code: diagnostic.code.name(),
            severity: if diagnostic.severity == Severity::Error { "error" } else { "warning" },
            message: diagnostic.message.clone(),
            hint: diagnostic.hint.clone(),
            location: lines.location(diagnostic.span.clone()),
            labels: diagnostic.labels.iter().map(note).collect(),
            imports: diagnostic.imports.iter().map(locate).collect(),
            fixes: diagnostic.fixes.iter().map(|fix| Action::new(fix, &lines)).collect(),
        }
    }
}

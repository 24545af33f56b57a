//! What the compiler's worker says, as far as the page reads it. `medlar-editor` defines these forms.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Position {
    pub line: u32,
    pub column: u32,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Location {
    pub file: String,
    pub start: Position,
    pub end: Position,
}

#[derive(Clone, PartialEq, Serialize)]
pub struct Cursor {
    pub file: String,
    pub line: u32,
    pub column: u32,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Action {
    pub title: String,
    edits: Vec<Edit>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Edit {
    location: Location,
    text: String,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Label {
    pub message: String,
    pub location: Location,
}

#[derive(Serialize, Deserialize)]
pub struct Problem {
    pub severity: Severity,
    pub message: String,
    pub hint: Option<String>,
    pub location: Location,
    #[serde(default)]
    pub labels: Vec<Label>,
    #[serde(default)]
    pub fixes: Vec<Action>,
}

#[derive(Deserialize)]
pub struct Build {
    pub problems: Vec<Problem>,
    #[serde(default, with = "serde_bytes")]
    pub module: Option<Vec<u8>>,
    pub milliseconds: f64,
}

#[derive(Deserialize)]
pub struct Explanation {
    pub summary: Vec<String>,
    /// In order of position, so an inner function follows the one around it.
    pub functions: Vec<Function>,
    pub objects: Vec<Label>,
    pub size: Size,
}

#[derive(Deserialize)]
pub struct Function {
    pub name: String,
    pub location: Location,
    pub summary: String,
    pub facts: Vec<String>,
}

#[derive(Deserialize)]
pub struct Size {
    pub total: f64,
    pub program: f64,
    pub library: f64,
    pub runtime: f64,
    pub data: f64,
    pub other: f64,
    pub parts: Vec<Part>,
}

#[derive(Deserialize)]
pub struct Part {
    pub name: String,
    pub bytes: f64,
    pub reached_from: Option<Location>,
}

impl Build {
    /// The Adler-32 with which the module ends.
    pub fn checksum(&self) -> Option<u32> {
        self.module.as_ref()?.last_chunk().copied().map(u32::from_le_bytes)
    }
}

impl Location {
    pub fn contains(&self, cursor: &Cursor) -> bool {
        let position = Position { line: cursor.line, column: cursor.column };
        self.file == cursor.file && (self.start..=self.end).contains(&position)
    }
}

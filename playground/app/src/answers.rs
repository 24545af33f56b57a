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

use std::fmt;
use std::ops::Range;
use std::path::PathBuf;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// The program cannot be compiled.
    Error,
    /// The program throws if it gets there.
    Warning,
}

/// Something that is wrong with a program.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub severity: Severity,
    pub message: String,
    pub path: PathBuf,
    /// The text of the file. Empty if it could not be read.
    pub source: String,
    /// Bytes of `source`.
    pub span: Range<usize>,
    pub hint: Option<String>,
}

/// One line, for where no better renderer is at hand.
impl fmt::Display for Diagnostic {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let before = self.source.get(..self.span.start).unwrap_or_default();
        let line = before.split('\n').count();
        let column = before.chars().rev().take_while(|&it| it != '\n').count() + 1;
        write!(out, "{}:{line}:{column}: {}", self.path.display(), self.message)?;
        self.hint.iter().try_for_each(|hint| write!(out, " ({hint})"))
    }
}

impl std::error::Error for Diagnostic {}

//! A problem as data. The terminal, JSON, editors and the playground all show this one value.

use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// The program cannot be compiled.
    Error,
    /// The program compiles, but throws if it gets there, or is probably not what was meant.
    Warning,
}

macro_rules! codes {
    ($($variant:ident $name:literal,)*) => {
        /// The rule that a diagnostic is about.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Code { $($variant,)* }

        impl Code {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }
        }
    };
}

codes! {
    UnreadableFile "unreadable-file",
    Limit "limit",
    Syntax "syntax",
    ForeignSpelling "foreign-spelling",
    UnsupportedSyntax "unsupported-syntax",
    DuplicateDeclaration "duplicate-declaration",
    MissingModule "missing-module",
    MissingExport "missing-export",
    UnsupportedApi "unsupported-api",
    UnknownName "unknown-name",
    ConstantAssignment "constant-assignment",
    UnusedBinding "unused-binding",
    UnusedImport "unused-import",
    MissingCases "missing-cases",
}

/// Something that is wrong with a program.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub severity: Severity,
    pub code: Code,
    pub message: String,
    pub path: PathBuf,
    /// The text of the file. Empty if it could not be read.
    pub source: Arc<str>,
    /// Bytes of `source`.
    pub span: Range<usize>,
    pub hint: Option<String>,
    /// Other places that are part of the problem.
    pub labels: Vec<Label>,
    /// The imports by which the entry reaches the file, from the nearest outwards.
    pub imports: Vec<Label>,
    pub fixes: Vec<Fix>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    pub message: String,
    pub path: PathBuf,
    pub source: Arc<str>,
    pub span: Range<usize>,
}

/// A change to one file: each range of bytes with the text that replaces it. The ranges do not overlap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    pub title: String,
    pub edits: Vec<(Range<usize>, String)>,
}

impl Fix {
    pub fn replace(span: Range<usize>, text: &str) -> Self {
        Self { title: format!("Change to `{text}`"), edits: vec![(span, text.into())] }
    }
}

impl Diagnostic {
    pub fn new(code: Code, message: String, path: &Path, source: &Arc<str>, span: Range<usize>) -> Self {
        let (path, source, severity) = (path.to_owned(), source.clone(), Severity::Error);
        Self { severity, code, message, path, source, span, hint: None, labels: vec![], imports: vec![], fixes: vec![] }
    }

    /// An error that has no place within its file.
    pub fn about_file(path: &Path, message: String) -> Self {
        Self::new(Code::UnreadableFile, message, path, &Arc::default(), 0..0)
    }
}

/// Whether a file is someone else's work, which the user cannot mend.
pub fn is_in_package(path: &Path) -> bool {
    path.iter().any(|folder| folder == "node_modules")
}

/// The candidate of which `name` is most likely a misspelling. Of equally good ones, the first.
pub fn closest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST_NAME: usize = 100;
    let (lower, most) = (name.to_lowercase(), (name.chars().count() / 3).min(3));
    let is_near = |other: &&str| *other != name && other.len().abs_diff(name.len()) <= 3 && name.len() <= LONGEST_NAME;
    let scored =
        candidates.into_iter().filter(is_near).map(|it| (strsim::osa_distance(&lower, &it.to_lowercase()), it));
    scored.filter(|&(distance, _)| distance <= most).min_by_key(|&(distance, _)| distance).map(|(_, it)| it)
}

/// One line, for where no better renderer is at hand.
impl fmt::Display for Diagnostic {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let before = self.source.get(..self.span.start).unwrap_or_default();
        let line = before.split('\n').count();
        let column = before.rsplit('\n').next().unwrap_or_default().encode_utf16().count() + 1;
        write!(out, "{}:{line}:{column}: {}", self.path.display(), self.message)?;
        self.hint.iter().try_for_each(|hint| write!(out, " ({hint})"))
    }
}

impl std::error::Error for Diagnostic {}

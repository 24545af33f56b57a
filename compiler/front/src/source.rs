//! Source texts. Each has its own range of positions, so a position also names its file.

use std::ops::Range;
use std::path::PathBuf;

use swc_common::{BytePos, Span};

use crate::{Diagnostic, Severity};

#[derive(Default)]
pub struct Sources(Vec<Source>);

pub struct Source {
    pub path: PathBuf,
    pub text: String,
    start: u32,
    line_starts: Vec<u32>,
    /// After each character that is not ASCII: its end, and by how much bytes outnumber UTF-16 units so far.
    surplus: Vec<(u32, u32)>,
}

/// A diagnostic that has yet to be joined with its source.
pub struct Fault {
    span: Span,
    message: String,
    hint: Option<String>,
}

impl Fault {
    pub fn new(span: Span, message: impl Into<String>) -> Self {
        Self { span, message: message.into(), hint: None }
    }

    /// `subject` includes its verb: "decorators are".
    pub fn unsupported(span: Span, subject: &str) -> Self {
        Self::new(span, format!("{subject} not supported yet"))
    }

    pub fn with_hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }
}

impl Sources {
    pub fn add(&mut self, path: PathBuf, text: &str) -> &Source {
        // Position 0 means none to the parser, and the end of one file must not be the start of the next.
        let start = self.0.last().map_or(1, |last| last.span().hi.0 + 1);
        self.0.push(Source::new(path, text.strip_prefix('\u{feff}').unwrap_or(text), start));
        &self.0[self.0.len() - 1]
    }

    pub fn containing(&self, position: BytePos) -> &Source {
        &self.0[self.0.partition_point(|source| source.start <= position.0).saturating_sub(1)]
    }

    pub fn diagnose(&self, Fault { span, message, hint }: Fault) -> Diagnostic {
        let source = self.containing(span.lo);
        let offset = |position: BytePos| source.text.floor_char_boundary(source.offset(position) as usize);
        let span = offset(span.lo)..offset(span.hi.max(span.lo));
        Diagnostic {
            severity: Severity::Error,
            message,
            path: source.path.clone(),
            source: source.text.clone(),
            span,
            hint,
        }
    }
}

impl Source {
    fn new(path: PathBuf, text: &str, start: u32) -> Self {
        let mut line_starts = vec![0];
        let mut surplus = Vec::new();
        let mut total = 0;
        for (offset, character) in text.char_indices() {
            let end = offset + character.len_utf8();
            let is_lone_return = character == '\r' && !text[end..].starts_with('\n');
            if is_lone_return || matches!(character, '\n' | '\u{2028}' | '\u{2029}') {
                line_starts.push(end as u32);
            }
            if !character.is_ascii() {
                total += (character.len_utf8() - character.len_utf16()) as u32;
                surplus.push((end as u32, total));
            }
        }
        Self { path, text: text.to_owned(), start, line_starts, surplus }
    }

    pub fn span(&self) -> Span {
        Span::new(BytePos(self.start), BytePos(self.start + self.text.len() as u32))
    }

    pub fn span_at(&self, offset: usize) -> Span {
        let position = self.start + offset as u32;
        Span::new(BytePos(position), BytePos(position + 1))
    }

    pub fn is_typescript(&self) -> bool {
        self.path.extension().is_some_and(|extension| extension == "ts" || extension == "mts" || extension == "cts")
    }

    pub fn range(&self, span: Span) -> Range<usize> {
        self.offset(span.lo) as usize..self.offset(span.hi) as usize
    }

    pub fn text_at(&self, span: Span) -> Option<&str> {
        self.text.get(self.range(span))
    }

    /// Both count from 1, and columns in UTF-16 units.
    pub fn line_and_column(&self, position: BytePos) -> (u32, u32) {
        let offset = self.offset(position);
        let line = self.line_starts.partition_point(|&start| start <= offset);
        (line as u32, self.units_before(offset) - self.units_before(self.line_starts[line - 1]) + 1)
    }

    fn offset(&self, position: BytePos) -> u32 {
        position.0.saturating_sub(self.start)
    }

    fn units_before(&self, offset: u32) -> u32 {
        let wide = &self.surplus[..self.surplus.partition_point(|&(end, _)| end <= offset)];
        offset - wide.last().map_or(0, |&(_, total)| total)
    }
}

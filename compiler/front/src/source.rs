//! Source texts. Each has its own range of positions, so a position also names its file.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use swc_common::{BytePos, Span};

pub use crate::fault::Fault;
use crate::is_in_package;

/// A `Files` need not read more than one byte past this.
pub const MAX_FILE_BYTES: usize = 64 << 20;
pub const MAX_PROGRAM_BYTES: usize = 256 << 20;

#[derive(Default)]
pub struct Sources(Vec<Source>);

pub struct Source {
    pub path: PathBuf,
    pub text: String,
    /// The import by which it was first reached.
    pub request: Option<Span>,
    shared: OnceLock<Arc<str>>,
    start: u32,
    line_starts: Vec<u32>,
    /// After each character that is not ASCII: its end, and by how much bytes outnumber UTF-16 units so far.
    surplus: Vec<(u32, u32)>,
}

/// The text of a file, or why it has none.
pub fn decode(path: &Path, bytes: &[u8]) -> Result<String, String> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(format!("'{}' is larger than the limit of {} MiB", path.display(), MAX_FILE_BYTES >> 20));
    }
    match str::from_utf8(bytes) {
        // Node replaces what is not UTF-8 in silence. That is kept only for packages, which the user cannot mend.
        Err(_) if is_in_package(path) => Ok(String::from_utf8_lossy(bytes).into_owned()),
        Err(_) if bytes.contains(&0) => {
            Err(format!("'{}' is a binary file, or text that is not UTF-8", path.display()))
        }
        Err(fault) => {
            let line = bytes[..fault.valid_up_to()].split(|&byte| byte == b'\n').count();
            Err(format!("Line {line} of '{}' is not valid UTF-8", path.display()))
        }
        Ok(text) => Ok(text.to_owned()),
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

    pub fn iter(&self) -> impl Iterator<Item = &Source> {
        self.0.iter()
    }

    pub fn total_bytes(&self) -> usize {
        self.0.last().map_or(0, |last| last.span().hi.0 as usize)
    }

    /// Says how the file that was added last was reached.
    pub fn set_request(&mut self, request: Span) {
        self.0.last_mut().into_iter().for_each(|source| source.request = Some(request));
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
        Self { path, text: text.to_owned(), request: None, shared: OnceLock::new(), start, line_starts, surplus }
    }

    pub fn span(&self) -> Span {
        Span::new(BytePos(self.start), BytePos(self.start + self.text.len() as u32))
    }

    pub fn span_at(&self, offset: usize) -> Span {
        self.span_of(offset..offset + 1)
    }

    pub fn span_of(&self, bytes: Range<usize>) -> Span {
        Span::new(BytePos(self.start + bytes.start as u32), BytePos(self.start + bytes.end as u32))
    }

    /// One copy of the text, for any number of diagnostics.
    pub fn shared_text(&self) -> Arc<str> {
        self.shared.get_or_init(|| self.text.as_str().into()).clone()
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

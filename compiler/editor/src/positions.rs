//! Places as people and editors count them.

use std::fmt;
use std::ops::Range;

use line_index::{LineIndex, TextSize, WideEncoding, WideLineCol};
use serde::{Deserialize, Serialize};

/// Both count from 1, and columns in UTF-16 units.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Position {
    pub line: u32,
    pub column: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
pub struct Location {
    /// Relative to the project's base, if it is under it.
    pub file: String,
    pub start: Position,
    pub end: Position,
}

impl Location {
    pub fn contains(&self, position: Position) -> bool {
        (self.start..=self.end).contains(&position)
    }
}

impl fmt::Display for Location {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}:{}:{}", self.file, self.start.line, self.start.column)
    }
}

pub struct Lines {
    file: String,
    index: LineIndex,
}

impl Lines {
    pub fn new(file: String, text: &str) -> Self {
        Self { file, index: LineIndex::new(text) }
    }

    pub fn location(&self, span: Range<usize>) -> Location {
        Location { file: self.file.clone(), start: self.position(span.start), end: self.position(span.end) }
    }

    /// A position past the end of its line is that end.
    pub fn offset(&self, Position { line, column }: Position) -> Option<usize> {
        let wide = WideLineCol { line: line.checked_sub(1)?, col: column.checked_sub(1)? };
        let range = self.index.line(wide.line)?;
        let wide = WideLineCol { col: wide.col.min(range.len().into()), ..wide };
        Some(self.index.offset(self.index.to_utf8(WideEncoding::Utf16, wide)?)?.min(range.end()).into())
    }

    fn position(&self, offset: usize) -> Position {
        let offset = u32::try_from(offset).unwrap_or(u32::MAX).min(self.index.len().into());
        let narrow = (0..=offset).rev().find_map(|start| self.index.try_line_col(TextSize::new(start)));
        let wide = narrow.and_then(|it| self.index.to_wide(WideEncoding::Utf16, it));
        wide.map_or(Position { line: 1, column: 1 }, |it| Position { line: it.line + 1, column: it.col + 1 })
    }
}

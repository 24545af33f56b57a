//! A diagnostic as text, with a code frame.

use std::ops::Range;
use std::path::Path;

use codespan_reporting::diagnostic::{Diagnostic as Report, Label};
use codespan_reporting::files::{Error, Files};
use codespan_reporting::term::termcolor::Buffer;
use codespan_reporting::term::{self, Config};
use medlar_front::{Diagnostic, Severity};

/// How many characters are shown before the fault, of it, and after it. A minified file is all one line.
const CLIP: usize = 80;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Plain,
    Colored,
}

/// Paths under `base` are shown relative to it.
pub fn render(diagnostic: &Diagnostic, base: &Path, style: Style) -> String {
    let name = diagnostic.path.strip_prefix(base).unwrap_or(&diagnostic.path).display().to_string();
    let excerpt = Excerpt::new(name, &diagnostic.source, diagnostic.span.clone());
    let report = if diagnostic.severity == Severity::Error { Report::error() } else { Report::warning() };
    let mut report = report.with_message(&diagnostic.message).with_notes_iter(diagnostic.hint.clone());
    if !diagnostic.source.is_empty() {
        report = report.with_label(Label::primary((), excerpt.fault.clone()));
    } else if !diagnostic.path.file_name().is_some_and(|name| diagnostic.message.contains(&*name.to_string_lossy())) {
        report.message = format!("{}: {}", excerpt.name, report.message);
    }
    let mut buffer = if style == Style::Colored { Buffer::ansi() } else { Buffer::no_color() };
    term::emit_to_write_style(&mut buffer, &Config::default(), &excerpt, &report).expect("the label is in the excerpt");
    format!("{}\n", String::from_utf8_lossy(buffer.as_slice()).trim_end())
}

/// The part of one line that surrounds a fault, standing in for its whole file.
struct Excerpt {
    name: String,
    text: String,
    /// Bytes of `text`.
    fault: Range<usize>,
    line: usize,
    column: usize,
}

impl Excerpt {
    fn new(name: String, source: &str, span: Range<usize>) -> Self {
        let (before, rest) = source.split_at(source.floor_char_boundary(span.start));
        let line = before.split('\n').count();
        let before = before.rsplit('\n').next().unwrap_or_default();
        let rest = rest.lines().next().unwrap_or_default();
        let (fault, after) = rest.split_at(rest.floor_char_boundary(span.len().min(CLIP)));

        let width = before.chars().count();
        let mut text = String::from(if width > CLIP { "…" } else { "" });
        text.extend(before.chars().skip(width.saturating_sub(CLIP)).map(printable));
        let start = text.len();
        text.extend(fault.chars().map(printable));
        let fault = start..text.len();
        text.extend(after.chars().take(CLIP).map(printable));
        text.extend(after.chars().nth(CLIP).map(|_| '…'));
        Self { name, text, fault, line, column: width + 1 }
    }
}

fn printable(character: char) -> char {
    if character.is_control() && character != '\t' { char::REPLACEMENT_CHARACTER } else { character }
}

impl<'a> Files<'a> for Excerpt {
    type FileId = ();
    type Name = &'a str;
    type Source = &'a str;

    fn name(&'a self, (): ()) -> Result<&'a str, Error> {
        Ok(&self.name)
    }

    fn source(&'a self, (): ()) -> Result<&'a str, Error> {
        Ok(&self.text)
    }

    fn line_index(&self, (): (), _byte: usize) -> Result<usize, Error> {
        Ok(0)
    }

    fn line_range(&self, (): (), _line: usize) -> Result<Range<usize>, Error> {
        Ok(0..self.text.len())
    }

    fn line_number(&self, (): (), _line: usize) -> Result<usize, Error> {
        Ok(self.line)
    }

    fn column_number(&self, (): (), _line: usize, _byte: usize) -> Result<usize, Error> {
        Ok(self.column)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rendered(source: &str, span: Range<usize>) -> String {
        let path = "/app/src/main.ts".into();
        let diagnostic = Diagnostic {
            severity: Severity::Error,
            message: "wrong".into(),
            path,
            source: source.into(),
            span,
            hint: None,
        };
        render(&diagnostic, Path::new("/app"), Style::Plain)
    }

    #[test]
    fn the_frame_underlines_the_fault() {
        let expected = "error: wrong\n  ┌─ src/main.ts:2:9\n  │\n2 │ let é = bad;\n  │         ^^^\n";
        assert_eq!(rendered("first;\r\nlet é = bad;\r\nlast;", 17..20), expected);
    }

    #[test]
    fn a_long_line_is_clipped_and_keeps_its_column() {
        let text = rendered(&"x".repeat(100_000), 50_000..50_001);
        assert!(text.contains("main.ts:1:50001") && text.len() < 400, "{text}");
    }

    #[test]
    fn a_fault_may_lie_at_the_end_of_the_file() {
        assert!(rendered("f(\n", 3..4).contains("main.ts:2:1"));
    }

    #[test]
    fn a_file_without_text_is_named() {
        assert_eq!(rendered("", 0..0), "error: src/main.ts: wrong\n");
    }
}

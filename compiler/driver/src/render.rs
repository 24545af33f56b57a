//! A diagnostic as text, with a code frame.

use std::ops::Range;
use std::path::Path;

use codespan_reporting::diagnostic::{Diagnostic as Report, Label};
use codespan_reporting::files::{Error, Files};
use codespan_reporting::term::termcolor::Buffer;
use codespan_reporting::term::{self, Config};
use medlar_front::{Code, Diagnostic, Severity, is_in_package};

/// How many characters are shown before the fault, of it, and after it. A minified file is all one line.
const CLIP: usize = 80;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Plain,
    Colored,
}

/// Paths under `base` are shown relative to it.
pub fn render(diagnostic: &Diagnostic, base: &Path, style: Style) -> String {
    let name = |path: &Path| printable(&path.strip_prefix(base).unwrap_or(path).to_string_lossy());
    let excerpt = |it: &medlar_front::Label| Excerpt::new(name(&it.path), &it.source, it.span.clone());
    let mut excerpts = vec![Excerpt::new(name(&diagnostic.path), &diagnostic.source, diagnostic.span.clone())];
    excerpts.extend(diagnostic.labels.iter().map(excerpt));

    let report = if diagnostic.severity == Severity::Error { Report::error() } else { Report::warning() };
    let mut report = report.with_message(printable(&diagnostic.message));
    report.notes.extend(diagnostic.hint.as_deref().map(printable));
    if diagnostic.code == Code::UnsupportedApi || is_in_package(&diagnostic.path) {
        let imports = diagnostic.imports.iter().map(excerpt);
        report.notes.extend(imports.map(|it| format!("imported from {}:{}:{}", it.name, it.line, it.column)));
    }
    if !diagnostic.source.is_empty() {
        report.labels.push(Label::primary(0, excerpts[0].fault.clone()));
    } else if !diagnostic.path.file_name().is_some_and(|name| diagnostic.message.contains(&*name.to_string_lossy())) {
        report.message = format!("{}: {}", excerpts[0].name, report.message);
    }
    for (index, label) in (1..).zip(&diagnostic.labels) {
        report.labels.push(Label::secondary(index, excerpts[index].fault.clone()).with_message(&label.message));
    }
    let mut buffer = if style == Style::Colored { Buffer::ansi() } else { Buffer::no_color() };
    term::emit_to_write_style(&mut buffer, &Config::default(), &Excerpts(excerpts), &report)
        .expect("each label is in its excerpt");
    format!("{}\n", String::from_utf8_lossy(buffer.as_slice()).trim_end())
}

/// The part of one line that surrounds a fault, standing in for its whole file.
struct Excerpt {
    name: String,
    text: String,
    /// Bytes of `text`.
    fault: Range<usize>,
    line: usize,
    /// In UTF-16 units, as in stack traces and editors.
    column: usize,
}

impl Excerpt {
    fn new(name: String, source: &str, span: Range<usize>) -> Self {
        let (before, rest) = source.split_at(source.floor_char_boundary(span.start));
        let line = before.split('\n').count();
        let before = before.rsplit('\n').next().unwrap_or_default();
        let rest = rest.lines().next().unwrap_or_default();
        let (fault, after) = rest.split_at(rest.floor_char_boundary(span.len().min(CLIP)));

        let mut text = match before.char_indices().rev().nth(CLIP) {
            Some((last_hidden, it)) => format!("…{}", printable(&before[last_hidden + it.len_utf8()..])),
            None => printable(before),
        };
        let start = text.len();
        text += &printable(fault);
        let fault = start..text.len();
        text += &printable(&after.chars().take(CLIP).collect::<String>());
        text.extend(after.chars().nth(CLIP).map(|_| '…'));
        Self { name, text, fault, line, column: before.encode_utf16().count() + 1 }
    }
}

/// The text without what a terminal would take as a command.
pub fn printable(text: &str) -> String {
    text.replace(|it: char| it.is_control() && it != '\t', "\u{fffd}")
}

struct Excerpts(Vec<Excerpt>);

impl<'a> Files<'a> for Excerpts {
    type FileId = usize;
    type Name = &'a str;
    type Source = &'a str;

    fn name(&'a self, id: usize) -> Result<&'a str, Error> {
        Ok(&self.0[id].name)
    }

    fn source(&'a self, id: usize) -> Result<&'a str, Error> {
        Ok(&self.0[id].text)
    }

    fn line_index(&self, _id: usize, _byte: usize) -> Result<usize, Error> {
        Ok(0)
    }

    fn line_range(&self, id: usize, _line: usize) -> Result<Range<usize>, Error> {
        Ok(0..self.0[id].text.len())
    }

    fn line_number(&self, id: usize, _line: usize) -> Result<usize, Error> {
        Ok(self.0[id].line)
    }

    fn column_number(&self, id: usize, _line: usize, _byte: usize) -> Result<usize, Error> {
        Ok(self.0[id].column)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rendered(source: &str, span: Range<usize>) -> String {
        let path = Path::new("/app/src/main.ts");
        render(
            &Diagnostic::new(Code::Syntax, "wrong".into(), path, &source.into(), span),
            Path::new("/app"),
            Style::Plain,
        )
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

//! One parsed file, and what can be read off its text.

use std::ops::Range;

use medlar_front::{Code, Diagnostic, Severity, Tree};
use swc_common::Spanned;

use crate::index::{Declared, Index};

const EXPORT_WORDS: [&str; 3] = ["declare", "default", "export"];
const LONGEST_SIGNATURE: usize = 400;

pub struct Document {
    pub tree: Tree,
    pub index: Index,
}

/// The bytes of its document that a node covers.
pub fn bytes(node: &impl Spanned) -> Range<usize> {
    let span = node.span();
    span.lo.0.saturating_sub(1) as usize..span.hi.0.max(span.lo.0).saturating_sub(1) as usize
}

impl Document {
    pub fn new(tree: Tree) -> Self {
        Self { index: Index::new(&tree), tree }
    }

    pub fn text(&self, range: Range<usize>) -> &str {
        self.tree.text.get(range).unwrap_or_default()
    }

    pub fn warning(&self, code: Code, span: Range<usize>, message: String) -> Diagnostic {
        Diagnostic {
            severity: Severity::Warning,
            ..Diagnostic::new(code, message, &self.tree.path, &self.tree.text, span)
        }
    }

    /// The declaration without its body, on one line.
    pub fn signature(&self, declared: &Declared) -> String {
        let words = self.text(declared.header.clone()).split_whitespace();
        let is_prefix = |word: &&str| declared.header.start < declared.name.start && EXPORT_WORDS.contains(word);
        let words: Vec<_> = declared.keyword.into_iter().chain(words.skip_while(is_prefix)).collect();
        let line = words.join(" ").replace("( ", "(").replace(", )", ")").replace(" )", ")");
        let line = line.trim_end_matches([';', ',', ' ']);
        match line.char_indices().nth(LONGEST_SIGNATURE) {
            Some((end, _)) => format!("{}…", &line[..end]),
            None if line.ends_with("=>") => format!("{line} …"),
            None => line.into(),
        }
    }

    /// The `/** … */` before a declaration, without its stars.
    pub fn doc(&self, declared: &Declared) -> Option<String> {
        let comment = self.doc_comment(declared.extent.start)?;
        let lines = self.text(comment.start + 3..comment.end - 2).lines().map(|line| {
            let line = line.trim();
            let line = line.strip_prefix('*').unwrap_or(line);
            line.strip_prefix(' ').unwrap_or(line)
        });
        Some(lines.collect::<Vec<_>>().join("\n").trim().to_owned()).filter(|text| !text.is_empty())
    }

    fn doc_comment(&self, start: usize) -> Option<Range<usize>> {
        let before = self.text(0..start).trim_end();
        let before = EXPORT_WORDS.iter().fold(before, |text, word| text.strip_suffix(word).unwrap_or(text).trim_end());
        let inside = before.strip_suffix("*/")?;
        let earliest = inside.rfind("*/").map_or(0, |end| end + 2);
        Some(earliest + inside[earliest..].rfind("/**")?..before.len())
    }

    /// What takes a statement away: with its doc comment, and its lines if it has them to itself.
    pub fn removal_of_statement(&self, statement: Range<usize>) -> (Range<usize>, String) {
        let start = self.doc_comment(statement.start).map_or(statement.start, |comment| comment.start);
        let (before, after) = (self.text(0..start), self.text(statement.end..self.tree.text.len()));
        // Without a semicolon, the next statement could become part of the one before.
        if after.trim_start().starts_with(['(', '[', '`', '+', '-']) && !before.trim_end().ends_with([';', '{']) {
            return (start..statement.end, ";".into());
        }
        let (margin, rest) = (before.trim_end_matches([' ', '\t']), after.trim_start_matches([' ', '\t', '\r']));
        let end = self.tree.text.len() - rest.len();
        let has_lines = (margin.is_empty() || margin.ends_with('\n')) && rest.starts_with('\n');
        (if has_lines { margin.len()..end + 1 } else { start..statement.end }, String::new())
    }

    /// The spaces before the offset, if nothing else is on its line.
    pub fn indentation(&self, offset: usize) -> Option<&str> {
        let before = self.text(0..offset);
        let margin = before.trim_end_matches([' ', '\t']);
        (margin.is_empty() || margin.ends_with('\n')).then(|| &before[margin.len()..])
    }

    pub fn line_ending(&self) -> &'static str {
        if self.tree.text.split('\n').next().is_some_and(|line| line.ends_with('\r')) { "\r\n" } else { "\n" }
    }
}

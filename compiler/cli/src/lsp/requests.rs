//! The requests that are answered from the text alone.

use std::path::Path;

use anyhow::{Result, anyhow};
use lsp_types as lsp;
use medlar_editor::Problem;

use super::workspace::{Workspace, path_of};

impl Workspace {
    pub fn definition(&self, parameters: lsp::TextDocumentPositionParams) -> Result<Option<lsp::Location>> {
        let Some(path) = path_of(&parameters.text_document.uri) else { return Ok(None) };
        let found = self.project().definition(&path, self.position_in(&path, parameters.position));
        Ok(found.and_then(|location| self.location(&location)))
    }

    pub fn outline(&self, parameters: lsp::DocumentSymbolParams) -> Result<Vec<lsp::DocumentSymbol>> {
        let declarations = path_of(&parameters.text_document.uri).map(|path| self.project().outline(&path));
        Ok(declarations.iter().flatten().map(|it| self.symbol(it)).collect())
    }

    /// No edits for a file that does not parse.
    pub fn format(&self, parameters: lsp::DocumentFormattingParams) -> Result<Vec<lsp::TextEdit>> {
        let path = path_of(&parameters.text_document.uri).filter(|path| self.project().can_format(path).is_ok());
        let Some((path, document)) = path.as_ref().and_then(|it| Some((it, self.document(it)?))) else {
            return Ok(Vec::new());
        };
        let text = medlar_format::format(path, &document.text).map_err(|why| anyhow!(why))?;
        let (last, line) = document.text.split('\n').enumerate().last().unwrap_or_default();
        let end = lsp::Position::new(last as u32, line.encode_utf16().count() as u32);
        let whole = lsp::Range::new(lsp::Position::default(), end);
        Ok(if text == *document.text { Vec::new() } else { vec![lsp::TextEdit::new(whole, text)] })
    }

    /// The fixes of the problems on the lines that are asked about, and then what applies to the whole file.
    pub fn actions(
        &self,
        path: &Path,
        parameters: &lsp::CodeActionParams,
        problems: &[Problem],
    ) -> Vec<lsp::CodeAction> {
        let (uri, asked) = (&parameters.text_document.uri, parameters.range);
        let mut actions = Vec::new();
        for problem in problems.iter().filter(|it| Path::new(&it.location.file) == path) {
            let range = self.range(&problem.location);
            if range.start.line <= asked.end.line && asked.start.line <= range.end.line {
                actions.extend(problem.fixes.iter().map(|fix| lsp::CodeAction {
                    diagnostics: self.diagnostic(path, problem).map(|it| vec![it]),
                    ..self.code_action(uri, fix, lsp::CodeActionKind::QUICKFIX)
                }));
            }
        }
        let general = self.project().actions(path);
        actions.extend(general.iter().map(|it| self.code_action(uri, it, lsp::CodeActionKind::REFACTOR_REWRITE)));
        if let Some(only) = &parameters.context.only {
            actions.retain(|it| {
                only.iter().any(|kind| it.kind.as_ref().is_some_and(|own| own.as_str().starts_with(kind.as_str())))
            });
        }
        actions
    }
}

//! The editor services' values in the protocol's types.

use std::path::Path;

use lsp_types as lsp;
use medlar_editor::{Action, Code, Declaration, Hover, Kind, Location, Position, Problem};

use super::workspace::Workspace;

impl Workspace {
    /// The compiler does not count a byte order mark, but a client that sends one does.
    fn first_column(&self, path: &Path, line: u32) -> u32 {
        u32::from(line == 0 && self.document(path).is_some_and(|it| it.text.starts_with('\u{feff}')))
    }

    pub fn position_in(&self, path: &Path, lsp::Position { line, character }: lsp::Position) -> Position {
        let column = character.saturating_sub(self.first_column(path, line));
        Position { line: line.saturating_add(1), column: column.saturating_add(1) }
    }

    pub fn position_out(&self, path: &Path, Position { line, column }: Position) -> lsp::Position {
        lsp::Position::new(line - 1, column - 1 + self.first_column(path, line - 1))
    }

    pub fn range(&self, location: &Location) -> lsp::Range {
        let path = Path::new(&location.file);
        lsp::Range::new(self.position_out(path, location.start), self.position_out(path, location.end))
    }

    pub fn location(&self, location: &Location) -> Option<lsp::Location> {
        Some(lsp::Location::new(self.uri_of(Path::new(&location.file))?, self.range(location)))
    }

    /// A problem of another file is shown at the import that leads there, if it stops or fails this program.
    pub fn diagnostic(&self, path: &Path, problem: &Problem) -> Option<lsp::Diagnostic> {
        let is_here = |location: &Location| Path::new(&location.file) == path;
        let is_own = is_here(&problem.location);
        let place = if is_own { &problem.location } else { problem.imports.last().filter(|it| is_here(it))? };
        let mut related: Vec<_> = problem.labels.iter().map(|it| (&it.location, &*it.message)).collect();
        let mut message = problem.message.clone();
        if !is_own {
            related.insert(0, (&problem.location, &problem.message));
            related.extend(problem.imports.iter().filter(|it| !is_here(it)).map(|it| (it, "imported here")));
            message = format!("{}: {message}", Path::new(&problem.location.file).file_name()?.display());
        }
        let relate = |(location, message): (_, &str)| {
            Some(lsp::DiagnosticRelatedInformation { location: self.location(location)?, message: message.into() })
        };
        let is_unused = [Code::UnusedBinding, Code::UnusedImport].map(Code::name).contains(&problem.code);
        Some(lsp::Diagnostic {
            range: self.range(place),
            severity: Some(if problem.severity == "error" {
                lsp::DiagnosticSeverity::ERROR
            } else {
                lsp::DiagnosticSeverity::WARNING
            }),
            code: Some(lsp::NumberOrString::String(problem.code.into())),
            source: Some("medlar".into()),
            message: problem.hint.iter().fold(message, |message, hint| format!("{message}\n{hint}")),
            related_information: Some(related.into_iter().filter_map(relate).collect()),
            tags: is_unused.then(|| vec![lsp::DiagnosticTag::UNNECESSARY]),
            ..Default::default()
        })
    }

    pub fn code_action(&self, uri: &lsp::Uri, action: &Action, kind: lsp::CodeActionKind) -> lsp::CodeAction {
        let edits = action.edits.iter().map(|it| lsp::TextEdit::new(self.range(&it.location), it.text.clone()));
        let edit = lsp::WorkspaceEdit::new([(uri.clone(), edits.collect())].into());
        lsp::CodeAction { title: action.title.clone(), kind: Some(kind), edit: Some(edit), ..Default::default() }
    }

    pub fn symbol(&self, declaration: &Declaration) -> lsp::DocumentSymbol {
        use lsp::SymbolKind as Symbol;
        let kind = match declaration.kind {
            Kind::Const => Symbol::CONSTANT,
            Kind::Let | Kind::Var | Kind::Parameter | Kind::Import => Symbol::VARIABLE,
            Kind::Function => Symbol::FUNCTION,
            Kind::Class => Symbol::CLASS,
            Kind::Interface | Kind::Type => Symbol::INTERFACE,
            Kind::Enum => Symbol::ENUM,
            Kind::EnumMember => Symbol::ENUM_MEMBER,
            Kind::Namespace => Symbol::NAMESPACE,
            Kind::Property => Symbol::PROPERTY,
            Kind::Method => Symbol::METHOD,
            Kind::Constructor => Symbol::CONSTRUCTOR,
        };
        #[expect(deprecated, reason = "the type has no default to take the field from")]
        lsp::DocumentSymbol {
            name: declaration.name.clone(),
            detail: Some(declaration.signature.clone()),
            kind,
            tags: None,
            deprecated: None,
            range: self.range(&declaration.extent),
            selection_range: self.range(&declaration.location),
            children: Some(declaration.members.iter().map(|it| self.symbol(it)).collect()),
        }
    }

    pub fn hover_out(&self, hover: Hover) -> lsp::Hover {
        let mut parts = vec![fenced("typescript", &hover.signature)];
        parts.extend(hover.doc);
        parts.extend((!hover.facts.is_empty()).then(|| fenced("text", &hover.facts.join("\n"))));
        let content = lsp::MarkupContent { kind: lsp::MarkupKind::Markdown, value: parts.join("\n\n") };
        lsp::Hover { contents: lsp::HoverContents::Markup(content), range: Some(self.range(&hover.location)) }
    }
}

/// With a fence that nothing in the text can close.
fn fenced(language: &str, text: &str) -> String {
    let longest = text.split(|it| it != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(3.max(longest + 1));
    format!("{fence}{language}\n{text}\n{fence}")
}

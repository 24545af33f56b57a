//! Declarations that nothing reads.

use medlar_front::{Code, Diagnostic, Fix};

use crate::document::Document;
use crate::index::{Kind, Removal, Symbol, Usage};

#[derive(Clone, Copy, Default)]
struct Uses {
    is_read: bool,
    is_assigned: bool,
    /// Its own body names it.
    is_recursive: bool,
}

pub fn bindings(document: &Document) -> Vec<Diagnostic> {
    let index = &document.index;
    let mut uses = vec![Uses::default(); index.symbols.len()];
    for (reference, id) in index.references.iter().filter_map(|it| Some((it, it.symbol?))) {
        let declarations = &index.symbols[id].declarations;
        let around = declarations[..declarations.partition_point(|it| it.extent.start <= reference.span.start)].last();
        match reference.usage {
            _ if around.is_some_and(|it| it.body.contains(&reference.span.start)) => uses[id].is_recursive = true,
            Usage::Write => uses[id].is_assigned = true,
            _ => uses[id].is_read = true,
        }
    }
    let symbols = index.symbols.iter().zip(uses);
    let unused = symbols.filter(|(it, uses)| !(it.is_needed || uses.is_read || it.name.starts_with('_')));
    unused.map(|(symbol, uses)| report(document, symbol, uses)).collect()
}

fn report(document: &Document, symbol: &Symbol, uses: Uses) -> Diagnostic {
    let (first, name) = (&symbol.declarations[0], &symbol.name);
    let (code, message) = match first.kind {
        Kind::Import => (Code::UnusedImport, format!("`{name}` is imported but never used")),
        _ if uses.is_assigned => (Code::UnusedBinding, format!("`{name}` is assigned but never read")),
        _ => (Code::UnusedBinding, format!("`{name}` is declared but never used")),
    };
    let removal = |declared: &crate::index::Declared| match &declared.removal {
        Removal::Statement(statement) => Some(document.removal_of_statement(statement.clone())),
        Removal::Text(range) => Some((range.clone(), String::new())),
        Removal::Never { .. } => None,
    };
    let fix = match (symbol.declarations.iter().map(removal).collect(), &first.removal) {
        _ if uses.is_assigned => None,
        (Some(edits), _) => Some(Fix { title: format!("Remove `{name}`"), edits }),
        (None, &Removal::Never { is_shorthand }) if symbol.declarations.len() == 1 && !uses.is_recursive => {
            Some(Fix::replace(
                first.name.clone(),
                &if is_shorthand { format!("{name}: _{name}") } else { format!("_{name}") },
            ))
        }
        _ => None,
    };
    let hint = (first.kind != Kind::Import).then(|| "if that is intended, start its name with `_`".into());
    Diagnostic { hint, fixes: fix.into_iter().collect(), ..document.warning(code, first.name.clone(), message) }
}

//! What is under the cursor.

use std::ops::Range;
use std::path::Path;
use std::rc::Rc;

use serde::Serialize;
use swc_ecma_ast as ast;
use swc_ecma_visit::{Visit, VisitWith};

use crate::document::{Document, bytes};
use crate::index::{Kind, Meaning, Term, Usage, of_expr, property_name};
use crate::types::{Definition, Typed, Types};
use crate::{Explanation, Location, Position, Project};

/// All of it is plain text.
#[derive(Clone, Debug, Serialize)]
pub struct Hover {
    pub location: Location,
    pub signature: String,
    pub doc: Option<String>,
    /// What the compiler made of it.
    pub facts: Vec<String>,
}

impl Project {
    pub fn definition(&self, path: &Path, position: Position) -> Option<Location> {
        let document = self.document(path).ok()?;
        let offset = self.lines_of(&document).offset(position)?;
        if let Some((specifier, _)) = document.index.specifiers.iter().find(|it| it.1.contains(&offset)) {
            return Some(self.lines_of(&*self.imported(&document, specifier)?).location(0..0));
        }
        let (_, found) = self.definition_at(&document, offset)?;
        Some(self.lines_of(&found.document).location(found.declarations[0].name.clone()))
    }

    pub fn hover(&self, path: &Path, position: Position, explanation: Option<&Explanation>) -> Option<Hover> {
        let document = self.document(path).ok()?;
        let lines = self.lines_of(&document);
        let (span, found) = self.definition_at(&document, lines.offset(position)?)?;
        let signatures: Vec<_> = found.visible().map(|it| found.document.signature(it)).collect();
        let location = lines.location(span);
        Some(Hover {
            signature: signatures.join("\n"),
            doc: found.declarations.iter().find_map(|it| found.document.doc(it)),
            facts: explanation.map_or_else(Vec::new, |it| self.facts(&found, &location, it)),
            location,
        })
    }

    fn facts(&self, found: &Definition, hovered: &Location, explanation: &Explanation) -> Vec<String> {
        let (document, first) = (&found.document, &found.declarations[0]);
        let lines = self.lines_of(document);
        let writes = document.index.references.iter().filter(|it| it.symbol.is_some() && it.symbol == found.symbol);
        let writes = writes.filter(|it| matches!(it.usage, Usage::Write | Usage::Update)).map(|it| &it.span);
        let stores = found.declarations.iter().map(|it| &it.name).chain(writes);
        let mut facts = Vec::new();
        for declared in found.declarations.iter().filter(|it| !it.body.is_empty() && it.header != it.extent) {
            facts.extend(explanation.about_function(&lines.location(declared.extent.clone())));
        }
        if facts.is_empty() {
            facts.extend(explanation.about_variable(stores.map(|it| lines.location(it.clone()))));
        }
        if first.kind == Kind::Property {
            facts.extend(
                explanation.about_field(&lines.location(first.name.clone()), document.text(first.name.clone())),
            );
        }
        facts.extend(explanation.about_operation(hovered));
        facts
    }

    /// With the name that is there.
    fn definition_at(&self, document: &Rc<Document>, offset: usize) -> Option<(Range<usize>, Definition)> {
        let covers = |span: &Range<usize>| !span.is_empty() && (span.start..=span.end).contains(&offset);
        let follow = |span, term: Term| {
            Some((span, Types::new(self).definition(&Typed::new(document, term.into()), Meaning::Either)?))
        };
        let index = &document.index;
        if let Some(reference) = index.reference_at(offset).filter(|it| it.name != "this") {
            return follow(reference.span.clone(), Term::Name(reference.span.start));
        }
        for (id, symbol) in index.symbols.iter().enumerate() {
            if let Some(declared) = symbol.declarations.iter().find(|it| covers(&it.name)) {
                return follow(declared.name.clone(), Term::Symbol(id));
            }
        }
        let mut finder = AccessFinder { offset, found: None };
        document.tree.body.visit_with(&mut finder);
        if let Some((span, term)) = finder.found {
            return follow(span, term);
        }
        let mut terms: Vec<&Term> =
            index.symbols.iter().flat_map(|it| it.value.iter().chain(&it.ty)).map(|it| &**it).collect();
        while let Some(term) = terms.pop() {
            match term {
                Term::Intersection(parts) | Term::Union(parts) => terms.extend(parts.iter().map(|it| &**it)),
                Term::Object(members) => match members.iter().find(|it| covers(&it.declared.name)) {
                    Some(it) => {
                        return Some((it.declared.name.clone(), Definition::of_part(document, &it.declared, &it.term)));
                    }
                    None => terms.extend(members.iter().map(|it| &*it.term)),
                },
                _ => {}
            }
        }
        None
    }
}

/// Finds the `object.name` whose name is at an offset.
struct AccessFinder {
    offset: usize,
    found: Option<(Range<usize>, Term)>,
}

impl Visit for AccessFinder {
    fn visit_member_expr(&mut self, member: &ast::MemberExpr) {
        let span = bytes(&member.prop);
        match property_name(&member.prop).filter(|_| (span.start..=span.end).contains(&self.offset)) {
            Some(name) => self.found = Some((span, Term::Member(of_expr(&member.obj), name, Meaning::Value))),
            None => member.visit_children_with(self),
        }
    }
}

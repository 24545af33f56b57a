//! What a file declares and exports.

use std::path::Path;
use std::rc::Rc;

use medlar_front::Diagnostic;
use rustc_hash::FxHashSet;
use serde::Serialize;
use swc_atoms::Atom;

use crate::document::Document;
use crate::index::{Declared, Kind, MODULE_SCOPE, Meaning, ScopeId, Term};
use crate::types::{Definition, Types};
use crate::{Location, Project};

#[derive(Clone, Debug, Serialize)]
pub struct Declaration {
    pub name: String,
    pub kind: Kind,
    /// As written, without the body.
    pub signature: String,
    pub doc: Option<String>,
    /// Of its name, and of all of it.
    pub location: Location,
    pub extent: Location,
    pub members: Vec<Declaration>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Audience {
    Author,
    Importer,
}

impl Project {
    /// Each under the name by which it is imported, and with the place where it is written.
    pub fn exports(&self, path: &Path) -> Result<Vec<Declaration>, Diagnostic> {
        let document = self.document(path)?;
        document.tree.errors.first().cloned().map_or(Ok(()), Err)?;
        let (mut names, mut seen, mut pending) = (Vec::new(), FxHashSet::default(), vec![document.clone()]);
        while let Some(next) = pending.pop() {
            if seen.insert(next.tree.path.clone()) {
                names.extend(next.index.exports.iter().map(|it| (next.clone(), it.name.clone())));
                pending.extend(next.index.stars.iter().rev().filter_map(|star| self.imported(&next, star)));
            }
        }
        let mut seen = FxHashSet::default();
        names.retain(|(owner, name)| (name != "default" || Rc::ptr_eq(owner, &document)) && seen.insert(name.clone()));
        let declare = |(owner, name): &(Rc<Document>, Atom)| {
            let found = Types::new(self).export(owner, name, Meaning::Either)?;
            Some(self.declarations(name, &found, Audience::Importer))
        };
        Ok(names.iter().filter_map(declare).flatten().collect())
    }

    /// All that is declared at the top of the file, but for imports.
    pub fn outline(&self, path: &Path) -> Vec<Declaration> {
        self.document(path).map_or_else(|_| Vec::new(), |it| self.in_scope(&it, MODULE_SCOPE, Audience::Author))
    }

    fn in_scope(&self, document: &Rc<Document>, scope: ScopeId, audience: Audience) -> Vec<Declaration> {
        let symbols = document.index.scopes[scope].names.iter();
        let all = symbols.flat_map(|(name, &id)| {
            self.declarations(name, &Definition::of_symbol(document, id, Meaning::Either), audience)
        });
        all.filter(|it| it.kind != Kind::Import).collect()
    }

    /// One for each overload, and for each part of what is merged.
    fn declarations(&self, name: &str, found: &Definition, audience: Audience) -> Vec<Declaration> {
        let document = &found.document;
        let symbol = found.symbol.map(|id| &document.index.symbols[id]);
        let describe = |declared: &Declared| {
            let mut members = Vec::new();
            match (declared.kind, symbol) {
                (Kind::Enum | Kind::Namespace, Some(symbol)) => {
                    members
                        .extend(symbol.members.into_iter().flat_map(|scope| self.in_scope(document, scope, audience)));
                }
                (Kind::Class | Kind::Interface, Some(symbol)) => {
                    let terms = symbol.ty.iter().chain(symbol.value.iter().filter(|_| declared.kind == Kind::Class));
                    terms.for_each(|term| self.add_members(document, term, audience, &mut members));
                }
                _ => {}
            }
            let own = self.declaration(document, name, declared);
            members.retain(|it| own.extent.contains(it.location.start));
            members.sort_by_key(|it| it.location.start);
            Declaration { members, ..own }
        };
        found.visible().map(describe).collect()
    }

    fn add_members(&self, document: &Document, term: &Term, audience: Audience, out: &mut Vec<Declaration>) {
        match term {
            Term::Intersection(parts) => parts.iter().for_each(|part| self.add_members(document, part, audience, out)),
            Term::Object(members) => {
                let visible = members.iter().filter(|it| audience == Audience::Author || !it.is_private);
                out.extend(visible.map(|it| self.declaration(document, &it.name, &it.declared)));
            }
            _ => {}
        }
    }

    fn declaration(&self, document: &Document, name: &str, declared: &Declared) -> Declaration {
        let (lines, Declared { extent, name: at, .. }) = (self.lines_of(document), declared);
        Declaration {
            name: name.into(),
            kind: declared.kind,
            signature: document.signature(declared),
            doc: document.doc(declared),
            location: lines.location(at.clone()),
            extent: lines.location(extent.start.min(at.start)..extent.end.max(at.end)),
            members: Vec::new(),
        }
    }
}

impl Definition {
    /// Its declarations, without the one that implements a function's overloads.
    pub fn visible(&self) -> impl Iterator<Item = &Declared> {
        let is_overload = |it: &Declared| it.kind == Kind::Function && it.header == it.extent;
        let has_overloads = self.declarations.iter().any(is_overload);
        self.declarations.iter().filter(move |it| !has_overloads || it.kind != Kind::Function || is_overload(it))
    }
}

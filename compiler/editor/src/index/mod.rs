//! The names of one file, as it is written.
//!
//! The compiler's binder sees only what runs, in a whole program without errors. This also has types, ambient
//! declarations and overloads, and keeps every position.

mod declare;
mod modules;
mod terms;
mod walk;

use std::ops::Range;
use std::rc::Rc;

use indexmap::IndexMap;
use medlar_front::Tree;
use rustc_hash::FxBuildHasher;
use serde::Serialize;
use swc_atoms::Atom;
use swc_ecma_visit::VisitWith;

pub use self::terms::{Literal, Member, Term, of_expr, property_name, quoted};

pub type SymbolId = usize;
pub type ScopeId = usize;

pub const MODULE_SCOPE: ScopeId = 0;

#[derive(Default)]
pub struct Index {
    pub symbols: Vec<Symbol>,
    pub scopes: Vec<Scope>,
    /// In order of position.
    pub references: Vec<Reference>,
    pub exports: Vec<Export>,
    /// The specifiers of `export *`.
    pub stars: Vec<String>,
    /// Of every import, and of each `require` of a literal.
    pub specifiers: Vec<(String, Range<usize>)>,
    /// Names that the file gives to the global object.
    pub own_globals: Vec<Atom>,
    /// With `with` or `eval`, the text does not say what each name means.
    pub has_dynamic_scope: bool,
}

#[derive(Default)]
pub struct Scope {
    pub parent: Option<ScopeId>,
    pub names: IndexMap<Atom, SymbolId, FxBuildHasher>,
    holds_vars: bool,
}

/// All that one scope declares under one name.
pub struct Symbol {
    pub name: Atom,
    pub declarations: Vec<Declared>,
    /// What it is in an expression, and in a type.
    pub value: Option<Rc<Term>>,
    pub ty: Option<Rc<Term>>,
    /// Of an enum or a namespace.
    pub members: Option<ScopeId>,
    /// Something other than a name in this file gives it a purpose: an export, for one.
    pub is_needed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    Const,
    Let,
    Var,
    Parameter,
    Function,
    Class,
    Interface,
    Type,
    Enum,
    EnumMember,
    Namespace,
    Import,
    Property,
    Method,
    Constructor,
}

#[derive(Clone)]
pub struct Declared {
    pub kind: Kind,
    pub name: Range<usize>,
    /// All of it, from its first keyword.
    pub extent: Range<usize>,
    /// Its signature is the keyword, and then this text.
    pub keyword: Option<&'static str>,
    pub header: Range<usize>,
    /// The part that only runs when the name is used, so that a use in there keeps nothing alive.
    pub body: Range<usize>,
    pub removal: Removal,
}

/// How a declaration can be taken out without changing what the program does.
#[derive(Clone)]
pub enum Removal {
    Statement(Range<usize>),
    Text(Range<usize>),
    /// It cannot. The flag says whether its name is also a key: `{ name }`.
    Never {
        is_shorthand: bool,
    },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Meaning {
    Value,
    Type,
    Either,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Usage {
    Read,
    /// As `{ name }`.
    Shorthand,
    /// As the operand of `typeof`.
    Probe,
    Write,
    /// Read, and then written.
    Update,
    /// In a type or an export list, which the compiler or a type checker answers for.
    Mention,
}

pub struct Reference {
    pub name: Atom,
    pub span: Range<usize>,
    pub scope: ScopeId,
    pub meaning: Meaning,
    pub usage: Usage,
    pub symbol: Option<SymbolId>,
}

pub struct Export {
    pub name: Atom,
    pub term: Rc<Term>,
    /// Stands in where the term leads to no declaration.
    pub declared: Declared,
}

impl Declared {
    fn new(kind: Kind, name: Range<usize>, extent: Range<usize>) -> Self {
        let removal = Removal::Never { is_shorthand: false };
        Self { kind, name, keyword: None, header: extent.clone(), body: 0..0, extent, removal }
    }

    /// For one whose body starts at this offset.
    fn with_body(self, start: Option<usize>) -> Self {
        Self { header: self.header.start..start.unwrap_or(self.header.end), body: self.extent.clone(), ..self }
    }
}

impl Symbol {
    pub fn term(&self, meaning: Meaning) -> Option<&Rc<Term>> {
        match meaning {
            Meaning::Value => self.value.as_ref(),
            Meaning::Type => self.ty.as_ref(),
            Meaning::Either => self.value.as_ref().or(self.ty.as_ref()),
        }
    }
}

impl Index {
    pub fn new(tree: &Tree) -> Self {
        let mut indexer = walk::Indexer::new(tree);
        tree.body.visit_with(&mut indexer);
        let mut index = indexer.index;
        let mut references = std::mem::take(&mut index.references);
        references.iter_mut().for_each(|it| it.symbol = index.look_up(it.scope, &it.name, it.meaning));
        references.sort_by_key(|it| it.span.start);
        Self { references, ..index }
    }

    pub fn scopes_from(&self, scope: ScopeId) -> impl Iterator<Item = &Scope> {
        std::iter::successors(Some(&self.scopes[scope]), |it| Some(&self.scopes[it.parent?]))
    }

    pub fn look_up(&self, scope: ScopeId, name: &Atom, meaning: Meaning) -> Option<SymbolId> {
        let mut named = self.scopes_from(scope).filter_map(|it| it.names.get(name).copied());
        named.find(|&id| self.symbols[id].term(meaning).is_some())
    }

    /// The reference that covers the offset, or ends there.
    pub fn reference_at(&self, offset: usize) -> Option<&Reference> {
        let earlier = &self.references[..self.references.partition_point(|it| it.span.start <= offset)];
        earlier.last().filter(|it| offset <= it.span.end)
    }
}

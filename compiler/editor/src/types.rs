//! Follows the names in a term, across files, as far as a plain reading of the declarations allows.

use std::rc::Rc;

use swc_atoms::Atom;

use crate::Project;
use crate::document::Document;
use crate::index::{Declared, Literal, Meaning, Member, SymbolId, Term, quoted};

/// Steps for one question. They also end a cycle.
const FUEL: u32 = 20_000;
const MOST_DEPTH: u32 = 100;

/// A term, with the file in which its names stand.
#[derive(Clone)]
pub struct Typed {
    pub document: Rc<Document>,
    pub term: Rc<Term>,
}

/// What a name or a member leads to.
pub struct Definition {
    pub document: Rc<Document>,
    pub declarations: Vec<Declared>,
    pub symbol: Option<SymbolId>,
    term: Option<Rc<Term>>,
}

pub struct Types<'a> {
    project: &'a Project,
    fuel: u32,
    depth: u32,
}

impl Typed {
    pub fn new(document: &Rc<Document>, term: Rc<Term>) -> Self {
        Self { document: document.clone(), term }
    }

    fn with(&self, term: &Rc<Term>) -> Self {
        Self::new(&self.document, term.clone())
    }
}

impl Definition {
    pub fn of_symbol(document: &Rc<Document>, id: SymbolId, meaning: Meaning) -> Self {
        let symbol = &document.index.symbols[id];
        let (declarations, term) = (symbol.declarations.clone(), symbol.term(meaning).cloned());
        Self { document: document.clone(), declarations, symbol: Some(id), term }
    }

    pub fn of_part(document: &Rc<Document>, declared: &Declared, term: &Rc<Term>) -> Self {
        Self {
            document: document.clone(),
            declarations: vec![declared.clone()],
            symbol: None,
            term: Some(term.clone()),
        }
    }

    fn typed(&self) -> Option<Typed> {
        Some(Typed::new(&self.document, self.term.clone()?))
    }
}

impl<'a> Types<'a> {
    pub fn new(project: &'a Project) -> Self {
        Self { project, fuel: FUEL, depth: 0 }
    }

    /// Every value of the type but `null` and `undefined`, if they are all literals.
    pub fn literals(&mut self, typed: &Typed) -> Option<Vec<Literal>> {
        let literal = |it: Typed| if let Term::Literal(literal) = &*it.term { Some(literal.clone()) } else { None };
        self.alternatives(typed, Meaning::Value)?.into_iter().map(literal).collect()
    }

    /// The declaration that a name or a member means, past any imports and exports.
    pub fn definition(&mut self, typed: &Typed, meaning: Meaning) -> Option<Definition> {
        self.step(|this| {
            let found = match &*typed.term {
                &Term::Symbol(id) => Definition::of_symbol(&typed.document, id, meaning),
                &Term::Name(offset) => {
                    let reference = typed.document.index.reference_at(offset)?;
                    let meaning = if reference.meaning == Meaning::Either { meaning } else { reference.meaning };
                    return this.definition(&typed.with(&Term::Symbol(reference.symbol?).into()), meaning);
                }
                Term::Member(object, name, own) => {
                    let meaning = if *own == Meaning::Either { meaning } else { *own };
                    let owners = this.alternatives(&typed.with(object), Meaning::Value)?;
                    return owners.iter().find_map(|owner| this.members(owner, name, meaning).into_iter().next());
                }
                _ => return None,
            };
            let is_import = found.declarations[0].kind == crate::Kind::Import;
            found.typed().filter(|_| is_import).and_then(|imported| this.definition(&imported, meaning)).or(Some(found))
        })
    }

    /// The export of this name, from the file or from those that it passes on.
    pub fn export(&mut self, document: &Rc<Document>, name: &Atom, meaning: Meaning) -> Option<Definition> {
        self.step(|this| match document.index.exports.iter().find(|it| it.name == *name) {
            Some(export) => (this.definition(&Typed::new(document, export.term.clone()), meaning))
                .or_else(|| Some(Definition::of_part(document, &export.declared, &export.term))),
            None => (document.index.stars.iter().filter(|_| name != "default"))
                .find_map(|star| this.export(&this.project.imported(document, star)?, name, meaning)),
        })
    }

    fn step<T>(&mut self, work: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.fuel = self.fuel.checked_sub(1).filter(|_| self.depth < MOST_DEPTH)?;
        self.depth += 1;
        let result = work(self);
        self.depth -= 1;
        result
    }

    /// The members of the union, with their names followed. `None` if any is not known.
    fn alternatives(&mut self, typed: &Typed, meaning: Meaning) -> Option<Vec<Typed>> {
        self.step(|this| match &*typed.term {
            Term::Unknown => None,
            Term::Union(parts) => this.each(parts, |this, part| this.alternatives(&typed.with(part), meaning)),
            Term::Name(_) | Term::Symbol(_) => {
                let found = this.definition(typed, meaning)?;
                this.alternatives(&found.typed()?, meaning)
            }
            &Term::Cases(scope) => {
                let index = &typed.document.index;
                let cases = index.scopes[scope].names.values().map(|&id| &index.symbols[id]);
                let cases = cases.filter(|it| it.declarations[0].kind == crate::Kind::EnumMember);
                cases.map(|it| Some(typed.with(it.value.as_ref()?))).collect()
            }
            Term::Member(object, name, own) => {
                let meaning = if *own == Meaning::Either { meaning } else { *own };
                let owners = this.alternatives(&typed.with(object), Meaning::Value)?;
                this.each(&owners, |this, owner| this.read(owner, name, meaning))
            }
            Term::Indexed(object, keys) => {
                let owners = this.alternatives(&typed.with(object), Meaning::Value)?;
                let keys = this.literals(&typed.with(keys))?;
                this.each(&keys, |this, key| {
                    let name = key.value.trim_matches('"').into();
                    this.each(&owners, |this, owner| this.read(owner, &name, Meaning::Value))
                })
            }
            Term::Element(of) | Term::Result(of) | Term::Keys(of) => {
                let owners = this.alternatives(&typed.with(of), Meaning::Value)?;
                this.each(&owners, |this, owner| this.apply(&typed.term, owner))
            }
            _ => Some(vec![typed.clone()]),
        })
    }

    fn each<T>(
        &mut self,
        items: &[T],
        mut part: impl FnMut(&mut Self, &T) -> Option<Vec<Typed>>,
    ) -> Option<Vec<Typed>> {
        items.iter().try_fold(Vec::new(), |mut all, item| {
            all.extend(part(self, item)?);
            Some(all)
        })
    }

    fn apply(&mut self, operator: &Term, operand: &Typed) -> Option<Vec<Typed>> {
        let key = |name: &Atom| operand.with(&Term::Literal(Literal { value: quoted(name), member: None }).into());
        match (operator, &*operand.term) {
            (Term::Element(_), Term::Array(inner)) | (Term::Result(_), Term::Function(inner)) => {
                self.alternatives(&operand.with(inner), Meaning::Value)
            }
            (Term::Result(_), Term::Intersection(parts)) => {
                parts.iter().find_map(|it| self.apply(operator, &operand.with(it)))
            }
            (Term::Keys(_), Term::Object(members)) => Some(members.iter().map(|it| key(&it.name)).collect()),
            (Term::Keys(_), &Term::Scope(scope)) => {
                Some(operand.document.index.scopes[scope].names.keys().map(key).collect())
            }
            _ => None,
        }
    }

    /// Of several declarations of a member, the one that allows the fewest values.
    fn read(&mut self, owner: &Typed, name: &Atom, meaning: Meaning) -> Option<Vec<Typed>> {
        let declared = self.members(owner, name, meaning);
        declared.iter().filter_map(|it| self.alternatives(&it.typed()?, meaning)).min_by_key(Vec::len)
    }

    fn members(&mut self, owner: &Typed, name: &Atom, meaning: Meaning) -> Vec<Definition> {
        let document = &owner.document;
        match &*owner.term {
            Term::Object(members) => {
                let named = members.iter().filter(|it: &&Member| it.name == *name);
                named.map(|it| Definition::of_part(document, &it.declared, &it.term)).collect()
            }
            Term::Intersection(parts) => {
                let search = |this: &mut Self| {
                    let owners: Vec<_> =
                        parts.iter().filter_map(|it| this.alternatives(&owner.with(it), Meaning::Value)).collect();
                    // Within an intersection, a union would need all of its members to be taken together.
                    let single = owners.iter().filter(|it| it.len() == 1).flatten();
                    Some(single.flat_map(|it| this.members(it, name, meaning)).collect())
                };
                self.step(search).unwrap_or_default()
            }
            &Term::Scope(scope) | &Term::Cases(scope) => {
                let symbol = document.index.scopes[scope].names.get(name);
                symbol.map(|&id| Definition::of_symbol(document, id, meaning)).into_iter().collect()
            }
            Term::Module(specifier) => self
                .project
                .imported(document, specifier)
                .and_then(|it| self.export(&it, name, meaning))
                .into_iter()
                .collect(),
            _ => Vec::new(),
        }
    }
}

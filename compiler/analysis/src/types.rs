//! The lattice of abstract values.

use std::rc::Rc;

use indexmap::IndexSet;
use medlar_ir::{Atom, Const, Kinds, Numbers, SymbolId, Ty};
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::budget;
use crate::heap::ObjectId;
use crate::solver::Analysis;

/// A value that the analysis knows by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Item {
    Atom(Atom),
    Symbol(SymbolId),
    /// With its kind, which is `CELL` for a variable's box.
    Object(ObjectId, Kinds),
}

/// A `Ty`, narrowed by a set of items. Strings, symbols, objects and cells are each a *class*. A class of which the
/// type has items holds just those. One with kinds but no items is *open*: any string, or any escaped object.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Type {
    pub ty: Ty,
    /// Index into `ItemSets`.
    set: u32,
    /// The classes of the items.
    closed: Kinds,
}

/// Sorted sets of items, each stored once. The first is empty.
pub struct ItemSets(IndexSet<Rc<[Item]>, FxBuildHasher>);

/// The outcome of merging two sets, given the classes that are open and the cap on objects.
pub type Merges = FxHashMap<(u32, u32, Kinds, usize), (u32, Kinds)>;

const CLASSES: [Kinds; 4] = [Kinds::STRING, Kinds::SYMBOL, Kinds::OBJECT, Kinds::CELL];

impl Default for ItemSets {
    fn default() -> Self {
        Self(std::iter::once(Rc::from([])).collect())
    }
}

impl Item {
    pub fn kinds(self) -> Kinds {
        match self {
            Self::Atom(_) => Kinds::STRING,
            Self::Symbol(_) => Kinds::SYMBOL,
            Self::Object(_, kinds) => kinds,
        }
    }

    fn class(self) -> Kinds {
        if self.kinds().intersects(Kinds::OBJECT) { Kinds::OBJECT } else { self.kinds() }
    }
}

impl From<Ty> for Type {
    fn from(ty: Ty) -> Self {
        Self::open(ty)
    }
}

impl From<Numbers> for Type {
    fn from(numbers: Numbers) -> Self {
        Self::open(Ty::number(numbers))
    }
}

impl Type {
    pub const NEVER: Self = Self::open(Ty::NEVER);
    pub const ANY: Self = Self::open(Ty::ANY);
    pub const UNDEFINED: Self = Self::open(Ty::UNDEFINED);
    pub const BOOLEAN: Self = Self::open(Ty::BOOLEAN);

    const fn open(ty: Ty) -> Self {
        Self { ty, set: 0, closed: Kinds::empty() }
    }

    pub const fn of(kinds: Kinds) -> Self {
        Self::open(Ty::of(kinds))
    }

    pub fn boolean(known: Option<bool>) -> Self {
        Ty::boolean(known).into()
    }

    pub fn is_never(self) -> bool {
        self.ty.is_never()
    }

    pub fn is(self, kinds: Kinds) -> bool {
        self.ty.is(kinds)
    }

    pub fn may_be(self, kinds: Kinds) -> bool {
        self.ty.may_be(kinds)
    }

    pub fn is_open(self, class: Kinds) -> bool {
        self.may_be(class) && !self.closed.intersects(class)
    }

    fn open_classes(self) -> Kinds {
        CLASSES.into_iter().filter(|&class| self.is_open(class)).collect()
    }

    /// With other numbers.
    pub fn with_numbers(self, numbers: Numbers) -> Self {
        Self { ty: Ty::new(self.ty.kinds(), numbers), ..self }
    }

    /// With these oddballs too.
    pub fn or(self, oddballs: Kinds) -> Self {
        Self { ty: self.ty.join(Ty::of(oddballs)), ..self }
    }
}

impl Analysis<'_> {
    pub fn items(&self, of: Type) -> Rc<[Item]> {
        self.sets.0[of.set as usize].clone()
    }

    /// `items` must be sorted, and of the type's kinds.
    pub fn with_items(&mut self, ty: Ty, items: &[Item]) -> Type {
        let sets = &mut self.sets.0;
        let set = sets.get_index_of(items).unwrap_or_else(|| sets.insert_full(items.into()).0) as u32;
        Type { ty, set, closed: items.iter().map(|item| item.class()).collect() }
    }

    pub fn type_of_object(&mut self, object: ObjectId) -> Type {
        let kind = self.objects[object].kind;
        if object == ObjectId::UNTRACKED {
            return Type::of(kind);
        }
        self.with_items(Ty::of(kind), &[Item::Object(object, kind)])
    }

    pub fn type_of_const(&mut self, constant: Const) -> Type {
        let ty = Ty::of_const(constant);
        match constant {
            Const::String(atom) => self.with_items(ty, &[Item::Atom(atom)]),
            Const::Symbol(symbol) => self.with_items(ty, &[Item::Symbol(symbol)]),
            Const::Object(id, kinds) => self.with_items(ty, &[Item::Object(ObjectId::of_static(id), kinds)]),
            _ => ty.into(),
        }
    }

    /// The one value of this type, if it exists before the program starts.
    pub fn as_const(&self, of: Type) -> Option<Const> {
        match self.sets.0[of.set as usize][..] {
            [] => of.ty.as_const(),
            [item] if !of.is(item.kinds()) => None,
            [Item::Atom(atom)] => Some(Const::String(atom)),
            [Item::Symbol(symbol)] => Some(Const::Symbol(symbol)),
            [Item::Object(object, kinds)] => self.static_id(object).map(|id| Const::Object(id, kinds)),
            _ => None,
        }
    }

    /// The objects and boxes in a type; `UNTRACKED` stands for all escaped objects.
    pub fn objects_in(&self, of: Type) -> Vec<ObjectId> {
        let known = self.sets.0[of.set as usize].iter().filter_map(|item| match item {
            Item::Object(object, _) => Some(*object),
            _ => None,
        });
        known.chain(of.is_open(Kinds::OBJECT).then_some(ObjectId::UNTRACKED)).collect()
    }

    /// The object, if the type is nothing but one abstract object.
    pub fn sole_object(&self, of: Type) -> Option<ObjectId> {
        match self.sets.0[of.set as usize][..] {
            [Item::Object(object, kinds)] if of.is(kinds) => Some(object),
            _ => None,
        }
    }

    /// The part of a type that is within `ty`.
    pub fn meet(&mut self, of: Type, ty: Ty) -> Type {
        let met = of.ty.meet(ty);
        if of.set == 0 || met.kinds() == of.ty.kinds() {
            return Type { ty: met, ..of };
        }
        let kept: Vec<_> = self.items(of).iter().copied().filter(|item| met.may_be(item.kinds())).collect();
        self.with_items(met, &kept)
    }

    pub fn only(&mut self, of: Type, kinds: Kinds) -> Type {
        self.meet(of, of.ty.only(kinds))
    }

    pub fn without(&mut self, of: Type, kinds: Kinds) -> Type {
        self.only(of, !kinds)
    }

    /// Drops the items that `keep` refuses, and the kinds that are left without any.
    pub fn retain(&mut self, of: Type, mut keep: impl FnMut(&mut Self, Item) -> bool) -> Type {
        let kept: Vec<_> = self.items(of).iter().copied().filter(|&item| keep(self, item)).collect();
        let still: Kinds = kept.iter().map(|item| item.kinds()).collect();
        self.with_items(of.ty.without(of.closed - still), &kept)
    }

    /// Objects that the result no longer names escape.
    #[inline]
    pub fn join(&mut self, a: Type, b: Type) -> Type {
        if b.is_never() { a } else { self.merge(a, b, a.ty.join(b.ty), self.effort.objects_in_type) }
    }

    /// A join for what may go on growing.
    pub fn widen(&mut self, old: Type, new: Type) -> Type {
        self.merge(old, new, old.ty.widen(new.ty), self.effort.objects_in_type)
    }

    /// A join that never loses track of known objects.
    pub fn union(&mut self, a: Type, b: Type) -> Type {
        self.merge(a, b, a.ty.join(b.ty), usize::MAX)
    }

    #[inline]
    fn merge(&mut self, a: Type, b: Type, ty: Ty, most_objects: usize) -> Type {
        if b.is_never() || a == b { Type { ty, ..a } } else { self.merge_items(a, b, ty, most_objects) }
    }

    fn merge_items(&mut self, a: Type, b: Type, ty: Ty, most_objects: usize) -> Type {
        let mut open = a.open_classes() | b.open_classes();
        if !open.intersects(a.closed | b.closed) && (a.set == b.set || a.set == 0 || b.set == 0) {
            return Type { ty, set: a.set.max(b.set), closed: a.closed | b.closed };
        }
        let memo = (a.set, b.set, open, most_objects);
        if let Some(&(set, closed)) = self.merges.get(&memo) {
            return Type { ty, set, closed };
        }
        let mut items = [&self.items(a)[..], &self.items(b)[..]].concat();
        items.sort();
        items.dedup();
        for (class, most) in [(Kinds::STRING, budget::ATOMS_IN_TYPE), (Kinds::OBJECT, most_objects)] {
            let counts = |item: &&Item| !matches!(**item, Item::Object(object, _) if self.effort.spares_library && self.is_common(object));
            if items.iter().filter(|item| item.class() == class).filter(counts).count() > most {
                open |= class;
            }
        }
        items.retain(|&item| {
            let lost = open.contains(item.class());
            if let (true, Item::Object(object, _)) = (lost, item) {
                self.escape_object(object);
            }
            !lost
        });
        let merged = self.with_items(ty, &items);
        self.merges.insert(memo, (merged.set, merged.closed));
        merged
    }

    /// The answer of `===`, if the types decide it.
    pub fn strict_equality(&mut self, a: Type, b: Type) -> Option<bool> {
        if self.when_equal(a, b).is_never() {
            return Some(false);
        }
        let same_constant = self.as_const(a).is_some_and(|it| it.as_number().is_none() && self.as_const(b) == Some(it));
        if same_constant { Some(true) } else { a.ty.strict_equality(b.ty) }
    }

    /// The part of a type that can be `===` to a value of the other.
    pub fn when_equal(&mut self, of: Type, other: Type) -> Type {
        let strings = if other.may_be(Kinds::STRING) { Kinds::STRING } else { Kinds::empty() };
        let mut part = self.only(of, other.ty.kinds() | strings);
        if medlar_ir::Comparison::Eq.decide(part.ty.numbers(), other.ty.numbers()) == Some(false) {
            part = part.with_numbers(Numbers::None);
        } else if let (Numbers::Int(_), numbers @ Numbers::Int(_)) = (part.ty.numbers(), other.ty.numbers()) {
            part = part.with_numbers(part.ty.numbers().meet(numbers));
        }
        let named = self.items(other);
        if part.is(Kinds::STRING) && part.is_open(Kinds::STRING) && other.is(Kinds::STRING) {
            return self.with_items(part.ty, &named);
        }
        self.retain(part, |_, item| other.is_open(item.class()) || named.binary_search(&item).is_ok())
    }

    /// The part of a type that can be `!==` to a value of the other.
    pub fn when_unequal(&mut self, of: Type, other: Type) -> Type {
        match (self.as_const(other), &self.items(other)[..]) {
            (None, _) => of,
            (Some(_), &[constant]) => self.retain(of, |_, item| item != constant),
            (Some(Const::Number(bits)), _) => {
                let number = f64::from_bits(bits);
                match of.ty.numbers() {
                    numbers if numbers.as_const() == Some(number) => of.with_numbers(Numbers::None),
                    Numbers::Int(mut range) => {
                        range.lo += i64::from(range.lo as f64 == number);
                        range.hi -= i64::from(range.hi as f64 == number);
                        of.with_numbers(Numbers::Int(range))
                    }
                    _ => of,
                }
            }
            (Some(_), _) => self.without(of, other.ty.kinds()),
        }
    }

    /// The part of a type of which ToBoolean can give this answer.
    pub fn when_truthy(&mut self, of: Type, truthy: bool) -> Type {
        let part = self.meet(of, of.ty.when_truthy(truthy));
        self.retain(part, |this, item| match item {
            Item::Atom(atom) => this.program.tables.atoms.units(atom).is_empty() != truthy,
            _ => true,
        })
    }
}

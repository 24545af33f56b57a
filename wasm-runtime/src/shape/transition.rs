//! Shared shapes that differ from their parent by one change.
//!
//! A shape's children are a weak list in order of last use, of bounded length. Nothing relies on equal shapes being
//! the same shape, so a child that drops off the list is simply made again.

use medlar_abi::PropertyFlags;
use medlar_abi::cell::record;
use medlar_abi::shape as layout;

use super::{
    DEPTH, Dictionary, EDGE_ACTION, EDGE_SUBJECT, FIRST_CHILD, PARENT, Place, Property, SIBLING, Shape, State,
};
use crate::cell::Ref;
use crate::key::Key;

const MAX_CHILDREN: u32 = 64;
/// Beyond this many transitions or properties, an object is better off with a dictionary.
const MAX_DEPTH: u32 = 128;
/// Redefining a property copies the list, which must not make freezing an object quadratic.
const MAX_REDEFINABLE: usize = 32;

// An action is one of these, plus its operand.
const ADD: u32 = 1 << 16;
const REDEFINE: u32 = 2 << 16;
const SET_PROTOTYPE: u32 = 3 << 16;
const PREVENT_EXTENSIONS: u32 = 4 << 16;
const MAKE_ROOM: u32 = 5 << 16;
const BECOME_PROXY: u32 = 6 << 16;
const FREEZE: u32 = 7 << 16;
const OPERAND: u32 = 0xFFFF;
/// In the operand of `REDEFINE`, beside the flags.
const RELOCATE: u32 = 1 << 8;

impl Shape {
    fn depth(self) -> u32 {
        if self.is_derived() { self.0.get(DEPTH) } else { 0 }
    }

    /// Whether a change should lead to a shared shape.
    #[inline(always)]
    pub fn has_transitions(self) -> bool {
        !self.is(State::Dictionary) && self.depth().max(self.short(layout::PROPERTY_COUNT)) < MAX_DEPTH
    }

    pub fn can_redefine(self) -> bool {
        self.has_transitions() && self.properties().len() <= MAX_REDEFINABLE
    }

    #[inline(always)]
    fn has_edge(self, subject: Ref, action: u32) -> bool {
        self.0.get::<Ref>(EDGE_SUBJECT) == subject && self.0.get::<u32>(EDGE_ACTION) == action
    }

    /// The child that was used last, if it is for this change.
    #[inline(always)]
    fn recent_child(self, subject: Ref, action: u32) -> Option<Self> {
        self.0.get::<Ref>(FIRST_CHILD).present().map(Self).filter(|child| child.has_edge(subject, action))
    }

    /// The child for a change. `apply` makes the change to a new one.
    #[inline(always)]
    fn child(self, subject: Ref, action: u32, apply: impl FnOnce(Self)) -> Self {
        self.recent_child(subject, action).or_else(|| self.other_child(subject, action)).unwrap_or_else(|| {
            let child = self.new_child(subject, action);
            apply(child);
            child
        })
    }

    #[inline(never)]
    fn other_child(self, subject: Ref, action: u32) -> Option<Self> {
        let (mut previous, mut link) = (self.0, FIRST_CHILD);
        for _ in 0..MAX_CHILDREN {
            let child = Self(previous.get::<Ref>(link).present()?);
            if child.has_edge(subject, action) {
                previous.set(link, child.0.get::<Ref>(SIBLING));
                self.put_first(child);
                return Some(child);
            }
            (previous, link) = (child.0, SIBLING);
        }
        previous.set(link, Ref::NONE);
        None
    }

    #[inline(never)]
    fn new_child(self, subject: Ref, action: u32) -> Self {
        let child = self.copy();
        child.0.set(PARENT, self);
        child.0.set(EDGE_SUBJECT, subject);
        child.0.set(EDGE_ACTION, action);
        child.0.set(DEPTH, self.depth() + 1);
        self.put_first(child);
        child
    }

    fn put_first(self, child: Self) {
        child.0.set(SIBLING, self.0.get::<Ref>(FIRST_CHILD));
        self.0.set(FIRST_CHILD, child);
    }

    /// With one more property, which comes last.
    #[inline(always)]
    pub fn with_property(self, name: Ref, flags: PropertyFlags) -> Self {
        self.child(name, ADD | u32::from(flags.bits()), |child| child.append(name, flags))
    }

    #[inline(never)]
    fn append(self, name: Ref, flags: PropertyFlags) {
        let count = self.short(layout::PROPERTY_COUNT);
        let shared = self.list().filter(|list| list.len() == count && !list.is_full());
        shared.unwrap_or_else(|| self.unshare_list(1)).push(Property::new(name, self.take_place(), flags));
        self.0.set(layout::PROPERTY_COUNT, count as u16 + 1);
    }

    /// The child that was used last, if it adds this plain property. So this shape does not have it.
    #[inline(always)]
    pub fn expecting(self, name: Ref) -> Option<Self> {
        self.recent_child(name, ADD | u32::from(PropertyFlags::PLAIN.bits()))
    }

    /// Whether its objects have just the properties that the compiler gave them, and the same accessors.
    pub fn is_unaltered(self) -> bool {
        !self.is_derived()
            || self.is(State::Unaltered)
            || (self.0.get::<u32>(EDGE_ACTION) == SET_PROTOTYPE && self.depth() == 1)
    }

    /// The parent, if this shape is that with this property added.
    pub fn without_last(self, name: Ref) -> Option<Self> {
        let is_last = self.is_derived() && self.has_edge(name, ADD | self.0.get::<u32>(EDGE_ACTION) & OPERAND);
        is_last.then(|| self.0.get(PARENT))
    }

    /// With other flags for a property, and with its value out of line if `relocate`.
    pub fn with_redefined(self, property: Property, flags: PropertyFlags, relocate: bool) -> Self {
        let action = REDEFINE | u32::from(flags.bits()) | if relocate { RELOCATE } else { 0 };
        self.child(property.key(), action, |child| {
            child.unshare_list(0);
            Dictionary(child).redefine(property, flags, relocate);
        })
    }

    #[inline(always)]
    pub fn with_prototype(self, prototype: Ref) -> Self {
        self.child(prototype, SET_PROTOTYPE, |child| child.0.set(layout::PROTOTYPE, prototype))
    }

    pub fn not_extensible(self) -> Self {
        self.child(Ref::NONE, PREVENT_EXTENSIONS, |child| Dictionary(child).prevent_extensions())
    }

    /// With nothing left to change but private names.
    pub fn frozen(self) -> Self {
        self.child(Ref::NONE, FREEZE, |child| {
            child.unshare_list(0);
            for &property in self.properties().iter().filter(|property| !Key::name(property.key()).is_private()) {
                let flags = property.flags() - PropertyFlags::WRITABLE - PropertyFlags::CONFIGURABLE;
                Dictionary(child).redefine(property, flags, false);
            }
            Dictionary(child).prevent_extensions();
            child.set_state(State::Frozen, true);
            child.set_state(State::FixedLength, self.kinds() == medlar_abi::Kinds::ARRAY);
        })
    }

    pub fn of_proxy(self) -> Self {
        let flags = self.flags() | medlar_abi::ShapeFlags::PROXY;
        self.child(Ref::NONE, BECOME_PROXY, |child| child.0.set(layout::FLAGS, flags.bits()))
    }

    /// For a shape without properties: one whose records have spare fields for this many, within reason.
    #[inline(always)]
    pub fn with_room(self, field_count: u32) -> Self {
        let size = (record::FIELDS + field_count.min(MAX_DEPTH - 1) * 8) as u16;
        self.child(Ref::NONE, MAKE_ROOM | u32::from(size), |child| {
            child.0.set(layout::RECORD_SIZE, size);
            child.0.set(layout::BOXED_END, size);
            child.0.set(layout::REFS_END, size);
            child.0.set(layout::SPARE, record::FIELDS as u16);
        })
    }

    /// Points this shape's weak links past dead shapes, and at the places that live ones will move to.
    pub fn sweep_transitions(self, survivor: impl Fn(Ref) -> Option<Ref>) {
        let sweep = |link: u32| {
            let mut target: Ref = self.0.get(link);
            loop {
                match survivor(target) {
                    Some(moved) => return self.0.set(link, moved),
                    None => target = target.get(SIBLING),
                }
            }
        };
        sweep(FIRST_CHILD);
        if self.is_derived() {
            sweep(SIBLING);
        }
    }
}

impl Dictionary {
    pub fn redefine(self, property: Property, flags: PropertyFlags, relocate: bool) {
        let place: Place = if relocate { self.0.take_slot() } else { property.place() };
        self.replace(Key::from_stored(property.key()), Property::new(property.key(), place, flags));
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn shape_with_prototype(shape: Shape, prototype: Ref) -> Shape {
    shape.with_prototype(prototype)
}

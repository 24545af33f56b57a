//! Shapes. A static one is the root of a tree of *transitions*, whose shapes are immutable and shared. An object that
//! leaves the trees, by being large or irregular, has a *dictionary*: a shape of its own that changes in place.
//!
//! Derived shapes and property lists are born old, so a minor collection never moves one.

mod list;
mod property;
mod transition;

use medlar_abi::shape::{self as layout, Builtin, Geometry};
use medlar_abi::{Kinds, PropertyFlags, ShapeFlags, Storage, cell};

pub use self::list::PropertyList;
pub use self::property::{Place, Property};
use crate::cell::Ref;
use crate::heap::{self, old};
use crate::key::Key;
use crate::memory::{self, Plain};

// The runtime's part of every shape.
/// Weak reference: the most recently used transition.
const FIRST_CHILD: u32 = layout::RUNTIME_STATE;
/// Reference: the property list. Without one, the entries are the static ones.
const LIST: u32 = FIRST_CHILD + 4;
/// `u32`: the `State` in the low byte, and above it the number of out-of-line slots in use.
const STATE: u32 = LIST + 4;

// Only in derived shapes.
/// Reference. It keeps the path to a shape in use alive, so that later objects take the same one.
const PARENT: u32 = layout::SIZE;
/// Weak reference: the parent's next transition.
const SIBLING: u32 = PARENT + 4;
/// Reference and `u32`: the change that leads here from the parent.
const EDGE_SUBJECT: u32 = SIBLING + 4;
const EDGE_ACTION: u32 = EDGE_SUBJECT + 4;
/// `u32`: the number of transitions from a static shape.
const DEPTH: u32 = EDGE_ACTION + 4;
pub const DERIVED_SIZE: u32 = heap::align(DEPTH + 4);

/// Up to this many properties, a search is faster than hashing.
const LINEAR_SEARCH_LIMIT: usize = 16;

/// What the runtime knows of a shape's objects. Only a dictionary or a frozen shape has any of it.
#[derive(Clone, Copy)]
#[repr(u8)]
pub enum State {
    Dictionary = 1,
    /// An inline cache may hold this shape, and the place of one of its properties.
    Cached = 2,
    /// An inline cache may depend on its object as a prototype.
    Watched = 4,
    /// Some keys may be numbers.
    NumberKeys = 8,
    /// Some keys may be array indices. They are all beyond the dense elements.
    Sparse = 16,
    /// It is of an array whose `length` is not writable.
    FixedLength = 32,
    /// It stands in for a static shape, only so that it can be watched.
    Unaltered = 64,
    /// Its dense elements are neither writable nor configurable.
    Frozen = 128,
}

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(transparent)]
pub struct Shape(pub Ref);

impl Plain for Shape {}

impl Shape {
    #[inline(always)]
    pub const fn builtin(builtin: Builtin) -> Self {
        Self(Ref(builtin.address()))
    }

    #[inline(always)]
    pub fn kinds(self) -> Kinds {
        Kinds::from_bits_retain(self.0.get(layout::KINDS))
    }

    #[inline(always)]
    pub fn flags(self) -> ShapeFlags {
        ShapeFlags::from_bits_retain(self.0.get(layout::FLAGS))
    }

    /// An object or `null`.
    #[inline(always)]
    pub fn prototype(self) -> Ref {
        self.0.get(layout::PROTOTYPE)
    }

    #[inline(always)]
    pub fn elements(self) -> Storage {
        storage_from(self.0.get(layout::ELEMENTS))
    }

    /// Zero unless its cells are records.
    #[inline(always)]
    pub fn record_size(self) -> u32 {
        self.short(layout::RECORD_SIZE)
    }

    #[inline(always)]
    pub fn boxed_end(self) -> u32 {
        self.short(layout::BOXED_END)
    }

    #[inline(always)]
    pub fn refs_end(self) -> u32 {
        self.short(layout::REFS_END)
    }

    #[inline(always)]
    fn short(self, field: u32) -> u32 {
        self.0.get::<u16>(field).into()
    }

    #[inline(always)]
    pub fn is(self, state: State) -> bool {
        self.0.get::<u8>(STATE) & state as u8 != 0
    }

    #[inline(always)]
    pub fn set_state(self, state: State, is_on: bool) {
        let others = self.0.get::<u8>(STATE) & !(state as u8);
        self.0.set(STATE, if is_on { others | state as u8 } else { others });
    }

    fn is_derived(self) -> bool {
        self.0.0 >= old::start()
    }

    fn list(self) -> Option<PropertyList> {
        self.0.get::<Ref>(LIST).present().map(PropertyList)
    }

    /// In order of creation. A dictionary's include the deleted ones.
    #[inline(always)]
    pub fn properties<'call>(self) -> &'call [Property] {
        let count = self.short(layout::PROPERTY_COUNT);
        match self.list() {
            Some(list) if self.is(State::Dictionary) => list.entries(list.len()),
            Some(list) => list.entries(count),
            None if count == 0 => &[],
            None => memory::slice(self.0.get(layout::PROPERTIES), count),
        }
    }

    #[inline(never)]
    pub fn find<'call>(self, key: Key) -> Option<&'call Property> {
        match key.as_name() {
            Some(name) => self.find_name(name),
            None if self.is(State::NumberKeys) => self.find_hashed(self.properties(), key),
            None => None,
        }
    }

    /// `find`, for the few paths that are worth a copy of it.
    #[inline(always)]
    pub fn find_name<'call>(self, name: Ref) -> Option<&'call Property> {
        let properties = self.properties();
        if properties.len() > LINEAR_SEARCH_LIMIT {
            return self.find_hashed(properties, Key::name(name));
        }
        let mut position = property::position_among_eight(properties, name);
        if position == 8 && properties.len() > 8 {
            position += property::position_among_eight(&properties[8..], name);
        }
        properties.get(position)
    }

    #[inline(always)]
    fn find_hashed<'call>(self, properties: &[Property], key: Key) -> Option<&'call Property> {
        let list = self.list().unwrap_or_else(|| self.unshare_list(0));
        // A list may go on with the properties of this shape's descendants.
        list.entries(properties.len() as u32).get(list.position(key) as usize)
    }

    /// Gives it a list of its own, with room for this many more properties.
    #[inline(never)]
    fn unshare_list(self, room: u32) -> PropertyList {
        let properties = self.properties();
        let list = PropertyList::with_capacity(properties.len() as u32 + room);
        properties.iter().for_each(|&property| list.push(property));
        self.0.set(LIST, list.0);
        list
    }

    /// A copy that is in no tree, and in no cache.
    #[inline(never)]
    fn copy(self) -> Self {
        let copy = heap::allocate_old(DERIVED_SIZE);
        memory::copy_words(self.0.0, copy.0, layout::SIZE);
        memory::zero_words(copy.0 + layout::SIZE, DERIVED_SIZE - layout::SIZE);
        copy.set_shape(Self::builtin(Builtin::Shape));
        copy.set(FIRST_CHILD, Ref::NONE);
        Self(copy).set_state(State::Cached, false);
        Self(copy)
    }

    /// A place for one more property: a spare field if there is one.
    fn take_place(self) -> Place {
        let spare = self.short(layout::SPARE);
        if spare < self.boxed_end() {
            self.0.set(layout::SPARE, spare as u16 + 8);
            return Place::Field { offset: spare, storage: Storage::Boxed };
        }
        self.take_slot()
    }

    pub fn slot_count(self) -> u32 {
        self.0.get::<u32>(STATE) >> u8::BITS
    }

    /// The next out-of-line slot.
    pub fn take_slot(self) -> Place {
        let state: u32 = self.0.get(STATE);
        self.0.set(STATE, state.checked_add(1 << u8::BITS).unwrap_or_else(|| heap::out_of_memory()));
        Place::Slot(state >> u8::BITS)
    }

    /// A new dictionary with the same properties. It takes over the list of a shape that is one already.
    pub fn to_dictionary(self) -> Dictionary {
        let copy = self.copy();
        if !self.is(State::Dictionary) {
            copy.unshare_list(1);
            copy.set_state(State::Dictionary, true);
        }
        Dictionary(copy)
    }

    /// The strong references of a shape, for the collector.
    pub fn for_each_slot(self, visit: impl Fn(u32)) {
        visit(self.0.0 + layout::PROTOTYPE);
        visit(self.0.0 + LIST);
        if self.is_derived() {
            visit(self.0.0 + PARENT);
            visit(self.0.0 + EDGE_SUBJECT);
        }
    }
}

/// A shape that one object owns, and that may be changed.
#[derive(Clone, Copy)]
pub struct Dictionary(pub Shape);

impl Dictionary {
    fn list(self) -> PropertyList {
        PropertyList(self.0.0.get(LIST))
    }

    pub fn is_full(self) -> bool {
        self.list().is_full()
    }

    /// For a dictionary that is not full.
    pub fn add(self, key: Key, flags: PropertyFlags) -> Property {
        let property = Property::new(key.to_stored(), self.0.take_place(), flags);
        self.list().push(property);
        if key.is_number() {
            self.0.set_state(State::NumberKeys, true);
        }
        property
    }

    /// For a key that it has.
    pub fn replace(self, key: Key, property: Property) {
        self.list().replace(key, property);
    }

    /// Makes room by leaving out deleted entries, and numbers the slots afresh. Calls `move_slot(from, to)` for each.
    pub fn rebuild(self, mut move_slot: impl FnMut(u32, u32)) {
        let live = self.0.properties().iter().filter(|property| !property.is_deleted());
        let count = live.clone().count() as u32;
        let list = PropertyList::with_capacity(count + count / 2 + 1);
        self.0.0.set(STATE, u32::from(self.0.0.get::<u8>(STATE)));
        for property in live {
            let mut place = property.place();
            if let Place::Slot(from) = place {
                place = self.0.take_slot();
                if let Place::Slot(to) = place {
                    move_slot(from, to);
                }
            }
            list.push(Property::new(property.key(), place, property.flags()));
        }
        self.0.0.set(LIST, list.0);
    }

    pub fn set_prototype(self, prototype: Ref) {
        self.0.0.store_ref(layout::PROTOTYPE, prototype);
    }

    pub fn prevent_extensions(self) {
        self.0.0.set(layout::FLAGS, (self.0.flags() | ShapeFlags::NOT_EXTENSIBLE).bits());
    }
}

/// The shape of cells that only the runtime makes.
#[repr(align(8))]
pub struct InternalShape([u16; layout::SIZE as usize / 2]);

impl InternalShape {
    /// Without a geometry, its cells are sized as stores are.
    pub const fn new(geometry: Option<Geometry>) -> Self {
        let mut halves = [0; layout::SIZE as usize / 2];
        halves[layout::KINDS as usize / 2] = Kinds::CELL.bits() as u16;
        if let Some(geometry) = geometry {
            halves[layout::RECORD_SIZE as usize / 2] = geometry.size as u16;
            halves[layout::BOXED_END as usize / 2] = geometry.boxed_end as u16;
            halves[layout::REFS_END as usize / 2] = geometry.refs_end as u16;
        }
        const { assert!(cell::ALIGN as usize == align_of::<Self>()) };
        Self(halves)
    }

    #[inline(always)]
    pub fn get(&'static self) -> Shape {
        Shape(Ref(self.0.as_ptr().expose_provenance() as u32))
    }
}

#[inline(always)]
fn storage_from(code: u8) -> Storage {
    const { assert!(Storage::U64 as usize == Storage::ALL.len() - 1 && Storage::ALL.len().is_power_of_two()) };
    // SAFETY: the codes run from zero to that of `U64`. Looking it up in `ALL` would cost a load on every access.
    unsafe { core::mem::transmute(code & Storage::U64 as u8) }
}

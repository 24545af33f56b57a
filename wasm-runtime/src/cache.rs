//! Inline caches for properties with constant names.
//!
//! A site remembers the last shape that it saw, and a table shared by all sites remembers the others. An entry holds
//! plain addresses, and is valid only in the *epoch* in which it was made. A new epoch starts whenever one of those
//! addresses may have moved, and whenever a prototype that an entry depends on changes its structure.

use medlar_abi::cell::{array, cache, string};
use medlar_abi::{Kinds, PropertyFlags, Storage};

use crate::cell::Ref;
use crate::key::Key;
use crate::memory::{self, Global};
use crate::object::{Object, is_writable_data};
use crate::shape::{Place, Shape, State};
use crate::value::Value;

// An entry, after its key.
const SHAPE: u32 = cache::KEY + 4;
/// `u64`.
const EPOCH: u32 = SHAPE + 4;
/// `u32`: one of the `action` constants.
const ACTION: u32 = EPOCH + 8;
/// `u32`: what the action says.
const OPERAND: u32 = ACTION + 4;
/// `u32`, for reading. A field is at `(receiver & MASK) + OPERAND`, so one path serves own and inherited ones.
const MASK: u32 = OPERAND + 4;
/// For assigning: the receiver's shape afterwards.
const NEXT_SHAPE: u32 = MASK + 4;

mod action {
    pub const BOXED_FIELD: u32 = 0;
    pub const REF_FIELD: u32 = 1;
    pub const I32_FIELD: u32 = 2;
    pub const U32_FIELD: u32 = 3;
    /// The operand is the number of an own slot.
    pub const SLOT: u32 = 4;
    /// The operand is the result: `undefined` or the hole.
    pub const CONSTANT: u32 = 5;
}

const TABLE_BITS: u32 = 11;
type Table = Global<[[u64; cache::SIZE as usize / 8]; 1 << TABLE_BITS]>;

static GET_TABLE: Table = Global::new([[0; _]; _]);
static SET_TABLE: Table = Global::new([[0; _]; _]);
static CURRENT_EPOCH: Global<u64> = Global::new(0);
static POINTS_INTO_NURSERY: Global<bool> = Global::new(false);

pub fn invalidate() {
    CURRENT_EPOCH.set(CURRENT_EPOCH.get() + 1);
    POINTS_INTO_NURSERY.set(false);
}

pub fn nursery_moved() {
    if POINTS_INTO_NURSERY.get() {
        invalidate();
    }
}

#[derive(Clone, Copy)]
struct Access {
    action: u32,
    operand: u32,
    mask: u32,
}

impl Access {
    const fn own(action: u32, operand: u32) -> Self {
        Self { action, operand, mask: u32::MAX }
    }

    const fn constant(result: Ref) -> Self {
        Self::own(action::CONSTANT, result.0)
    }

    fn at(place: Place) -> Self {
        match place {
            Place::Slot(slot) => Self::own(action::SLOT, slot),
            Place::Field { offset, storage: Storage::Ref } => Self::own(action::REF_FIELD, offset),
            Place::Field { offset, storage: Storage::I32 } => Self::own(action::I32_FIELD, offset),
            Place::Field { offset, .. } => Self::own(action::BOXED_FIELD, offset),
        }
    }

    /// The same access, always to this object whatever the receiver is.
    fn on(self, holder: Object) -> Self {
        let (action, address) = match self.action {
            action::CONSTANT => return self,
            action::SLOT => (action::BOXED_FIELD, holder.slot_address(self.operand)),
            action => (action, holder.0.0 + self.operand),
        };
        if Ref(address).is_young() {
            POINTS_INTO_NURSERY.set(true);
        }
        Self { action, operand: address, mask: 0 }
    }
}

#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Entry(Ref);

impl Entry {
    #[inline(always)]
    fn name(self) -> Ref {
        self.0.get(cache::KEY)
    }

    #[inline(always)]
    fn is_for(self, shape: Shape) -> bool {
        self.0.get::<Shape>(SHAPE) == shape && self.0.get::<u64>(EPOCH) == CURRENT_EPOCH.get()
    }

    /// The entry of a table in which this site's name and a shape belong.
    #[inline(always)]
    fn shared(self, table: &Table, shape: Shape) -> Self {
        let hash = (shape.0.0 ^ self.name().0.rotate_left(13)).wrapping_mul(0x9E37_79B9);
        Self(Ref(table.address() + (hash >> (u32::BITS - TABLE_BITS)) * cache::SIZE))
    }

    /// Takes over a shared entry, if that is for this site's name and this shape.
    #[inline(always)]
    fn adopt(self, shared: Self, shape: Shape) -> bool {
        let is_hit = shared.name() == self.name() && shared.is_for(shape);
        if is_hit {
            shared.copy_to(self);
        }
        is_hit
    }

    #[inline(always)]
    fn copy_to(self, other: Self) {
        memory::copy_words(self.0.0, other.0.0, cache::SIZE);
    }

    fn fill(self, shape: Shape, access: Access, next_shape: Shape) {
        const { assert!(NEXT_SHAPE + 4 <= cache::SIZE) };
        self.0.set(SHAPE, shape);
        self.0.set(EPOCH, CURRENT_EPOCH.get());
        self.0.set(ACTION, access.action);
        self.0.set(OPERAND, access.operand);
        self.0.set(MASK, access.mask);
        self.0.set(NEXT_SHAPE, next_shape);
    }

    #[inline(always)]
    fn read(self, receiver: Ref) -> Value {
        let (action, operand): (u32, u32) = (self.0.get(ACTION), self.0.get(OPERAND));
        let field = Ref((receiver.0 & self.0.get::<u32>(MASK)).wrapping_add(operand));
        // Tests in order of likelihood cost less than a jump table.
        if action <= action::REF_FIELD {
            if action == action::BOXED_FIELD { field.get(0) } else { field.get::<Ref>(0).into() }
        } else if action <= action::U32_FIELD {
            Value::number(if action == action::I32_FIELD {
                field.get::<i32>(0).into()
            } else {
                field.get::<u32>(0).into()
            })
        } else if action == action::SLOT {
            Object(receiver).read_slot(operand)
        } else {
            Ref(operand).into()
        }
    }

    #[inline(always)]
    fn write(self, receiver: Ref, value: Value) {
        let (action, operand): (u32, u32) = (self.0.get(ACTION), self.0.get(OPERAND));
        receiver.set_shape(self.0.get(NEXT_SHAPE));
        match action {
            action::BOXED_FIELD => receiver.store_value(operand, value),
            action::REF_FIELD => receiver.store_ref(operand, value.to_reference()),
            action::I32_FIELD => receiver.set(operand, value.to_number() as i32),
            _ => Object(receiver).write_slot(operand, value),
        }
    }
}

/// `receiver.name`. The hole if that must run code or throw.
#[unsafe(no_mangle)]
pub extern "C" fn get_cached(receiver: Value, site: Entry) -> Value {
    let shape = receiver.shape();
    if !site.is_for(shape) && !site.adopt(site.shared(&GET_TABLE, shape), shape) {
        return get_missed(receiver, site);
    }
    site.read(receiver.to_reference())
}

#[cold]
#[inline(never)]
fn get_missed(receiver: Value, site: Entry) -> Value {
    let (shape, key) = (receiver.shape(), Key::name(site.name()));
    let own = own_access(shape, key);
    site.fill(shape, own.unwrap_or_else(|| inherited_access(shape, key)), shape);
    let value = site.read(receiver.to_reference());
    if shape.is(State::Dictionary) {
        if own.is_none() {
            // The object can gain the property without changing its shape.
            site.0.set(SHAPE, Ref::NONE);
            return value;
        }
        shape.set_state(State::Cached, true);
    }
    site.copy_to(site.shared(&GET_TABLE, shape));
    value
}

/// How to read a name from cells of this shape, unless their prototype has the answer.
#[inline(never)]
fn own_access(shape: Shape, key: Key) -> Option<Access> {
    let kinds = shape.kinds();
    let is_proxy = shape.flags().contains(medlar_abi::ShapeFlags::PROXY);
    if kinds.intersects(Kinds::NULLISH) || (is_proxy && !key.is_private()) {
        return Some(Access::constant(Ref::HOLE));
    }
    if kinds.intersects(Kinds::ARRAY | Kinds::STRING) && key.is_length() {
        return Some(Access::own(
            action::U32_FIELD,
            if kinds == Kinds::ARRAY { array::LENGTH } else { string::LENGTH },
        ));
    }
    let property = shape.find(key)?;
    let is_accessor = property.flags().contains(PropertyFlags::ACCESSOR);
    Some(if is_accessor { Access::constant(Ref::HOLE) } else { Access::at(property.place()) })
}

/// Looks for a name among the prototypes of a shape, and watches each that the answer depends on.
#[inline(never)]
fn inherited_access(shape: Shape, key: Key) -> Access {
    let mut next = Object::prototype_in(shape).filter(|_| !key.is_private());
    while let Some(holder) = next {
        holder.watch();
        if let Some(access) = own_access(holder.shape(), key) {
            return access.on(holder);
        }
        next = Object::prototype_in(holder.shape());
    }
    Access::constant(Ref::UNDEFINED)
}

/// `receiver.name = value`. False, with nothing done, if that must run code or fail.
#[unsafe(no_mangle)]
pub extern "C" fn set_cached(receiver: Value, value: Value, site: Entry) -> bool {
    let shape = receiver.shape();
    if !site.is_for(shape) && !site.adopt(site.shared(&SET_TABLE, shape), shape) {
        return set_missed(receiver, value, site);
    }
    site.write(receiver.to_reference(), value);
    true
}

#[cold]
#[inline(never)]
fn set_missed(receiver: Value, value: Value, site: Entry) -> bool {
    let Some(object) = receiver.as_kind(Kinds::OBJECT).map(Object) else { return false };
    let (shape, key) = (object.shape(), Key::name(site.name()));
    if !object.set_named(key, value) {
        return false;
    }
    let next_shape = object.shape();
    let Some(property) = next_shape.find(key).filter(|property| is_writable_data(property.flags())) else {
        return true;
    };
    // Only a transition can be repeated. A dictionary has the property from now on.
    let seen = if next_shape.is(State::Dictionary) { next_shape } else { shape };
    if seen != next_shape {
        // It holds for as long as no prototype gets in the way.
        inherited_access(shape, key);
    } else if seen.is(State::Dictionary) {
        seen.set_state(State::Cached, true);
    }
    site.fill(seen, Access::at(property.place()), next_shape);
    site.copy_to(site.shared(&SET_TABLE, seen));
    true
}

//! Inline caches for properties with constant names, and the table behind them, which serves computed names too.
//!
//! A site remembers the last shape that it saw, and a table shared by all sites remembers the others. An entry holds
//! plain addresses. So all are forgotten whenever one of those may have moved, and whenever a prototype that an entry
//! depends on changes its structure: the sites by walking a list of those in use, and the table by a new *epoch*.

use core::arch::wasm32::v128;

use medlar_abi::cell::cache::{KEY, MASK, NEXT_SHAPE, OFFSET, SHAPE};
use medlar_abi::cell::{accessors, array, cache, string};
use medlar_abi::{Kinds, PropertyFlags, ShapeFlags, Storage};

use crate::cell::Ref;
use crate::key::Key;
use crate::memory::Global;
use crate::object::{Object, is_writable_data};
use crate::shape::{Place, Property, Shape, State};
use crate::value::Value;

/// In a site: the one that was in use before it. Zero while it is not in use.
const LINK: u32 = KEY + 4;
/// `u32`: one of the `action` constants.
const ACTION: u32 = MASK + 4;
/// `u64`, in the table.
const EPOCH: u32 = cache::SIZE;
const SHARED_SIZE: u32 = EPOCH + 8;

/// Added to an entry's shape unless its action is `BOXED_FIELD`, which is the only one that generated code does.
const IRREGULAR: u32 = 1;
/// In `LINK`, so that the last site does not look unused.
const LINKED: u32 = 1;

mod action {
    pub const BOXED_FIELD: u32 = 0;
    pub const REF_FIELD: u32 = 1;
    pub const I32_FIELD: u32 = 2;
    pub const U32_FIELD: u32 = 3;
    /// The offset is the number of an own slot.
    pub const SLOT: u32 = 4;
}

/// What an entry answers. In the table, it is added to the key.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u32)]
pub enum Query {
    Get,
    Has,
    /// The record of an accessor, or `undefined`.
    Accessors,
    Set,
    /// With the shape of a source for a name: the shape that spreading it gives.
    Spread,
}

const TABLE_BITS: u32 = 12;

static TABLE: Global<[[u64; SHARED_SIZE as usize / 8]; 1 << TABLE_BITS]> = Global::new([[0; _]; _]);
static CURRENT_EPOCH: Global<u64> = Global::new(0);
static LATEST_SITE: Global<Ref> = Global::new(Ref::NONE);
static POINTS_INTO_NURSERY: Global<bool> = Global::new(false);

/// Answers that depend on the shape alone are read from here, as if they were inherited.
static CONSTANTS: [Value; 4] = [Value::UNDEFINED, Value::HOLE, Value::FALSE, Value::TRUE];
const UNDEFINED: usize = 0;
const UNFINISHED: usize = 1;
const NO: usize = 2;
const YES: usize = 3;

#[inline(never)]
pub fn invalidate() {
    CURRENT_EPOCH.set(CURRENT_EPOCH.get() + 1);
    POINTS_INTO_NURSERY.set(false);
    while let Some(site) = LATEST_SITE.get().present() {
        LATEST_SITE.set(Ref(site.get::<u32>(LINK) - LINKED));
        const { assert!(SHAPE == LINK + 4) };
        site.set(LINK, 0u64);
    }
}

pub fn nursery_moved() {
    if POINTS_INTO_NURSERY.get() {
        invalidate();
    }
}

#[derive(Clone, Copy)]
struct Access {
    action: u32,
    offset: u32,
    /// Or the next shape.
    mask: u32,
}

impl Access {
    const fn own(action: u32, offset: u32) -> Self {
        Self { action, offset, mask: u32::MAX }
    }

    fn constant(index: usize) -> Self {
        let offset = core::ptr::from_ref(&CONSTANTS[index]).expose_provenance() as u32;
        Self { action: action::BOXED_FIELD, offset, mask: 0 }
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
            _ if self.mask == 0 => return self,
            action::SLOT => (action::BOXED_FIELD, holder.slot_address(self.offset)),
            action => (action, holder.0.0 + self.offset),
        };
        if Ref(address).is_young() {
            POINTS_INTO_NURSERY.set(true);
        }
        Self { action, offset: address, mask: 0 }
    }
}

/// A site, or an entry of the table.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Entry(Ref);

impl Entry {
    #[inline(always)]
    fn name(self) -> Ref {
        self.0.get(KEY)
    }

    #[inline(always)]
    fn is_for(self, shape: Shape) -> bool {
        self.0.get::<u32>(SHAPE) & !IRREGULAR == shape.0.0
    }

    /// The table's place for a query, and whether the answer is there.
    #[inline(always)]
    fn shared(query: Query, name: Ref, shape: Shape) -> (Self, bool) {
        let key = name.0 + query as u32;
        let hash = (shape.0.0 ^ key.rotate_left(13)).wrapping_mul(0x9E37_79B9);
        let entry = Self(Ref(TABLE.address() + (hash >> (u32::BITS - TABLE_BITS)) * SHARED_SIZE));
        (entry, entry.name().0 == key && entry.is_for(shape) && entry.0.get::<u64>(EPOCH) == CURRENT_EPOCH.get())
    }

    /// Puts an answer in the table.
    #[inline(never)]
    fn share(query: Query, name: Ref, shape: Shape, access: Access) -> Self {
        let (entry, _) = Self::shared(query, name, shape);
        entry.0.set(KEY, name.0 + query as u32);
        entry.0.set(EPOCH, CURRENT_EPOCH.get());
        entry.0.set(SHAPE, shape.0.0 + if access.action == action::BOXED_FIELD { 0 } else { IRREGULAR });
        entry.0.set(OFFSET, access.offset);
        entry.0.set(MASK, access.mask);
        entry.0.set(ACTION, access.action);
        entry
    }

    /// Makes a site say what an entry of the table does.
    #[inline(always)]
    fn adopt(self, shared: Self) {
        const { assert!(SHAPE + size_of::<v128>() as u32 == cache::SIZE && ACTION + 4 == cache::SIZE) };
        self.0.set(SHAPE, shared.0.get::<v128>(SHAPE));
        if self.0.get::<u32>(LINK) == 0 {
            self.0.set(LINK, LATEST_SITE.get().0 + LINKED);
            LATEST_SITE.set(self.0);
        }
    }

    /// Whether a site has the answer for a shape, if need be from the table.
    #[inline(always)]
    fn prepare(self, query: Query, shape: Shape) -> bool {
        self.is_for(shape) || {
            let (shared, is_hit) = Self::shared(query, self.name(), shape);
            if is_hit {
                self.adopt(shared);
            }
            is_hit
        }
    }

    #[inline(always)]
    fn field(self, receiver: Ref) -> Ref {
        Ref((receiver.0 & self.0.get::<u32>(MASK)).wrapping_add(self.0.get(OFFSET)))
    }

    #[inline(always)]
    fn read(self, receiver: Ref) -> Value {
        let (action, field): (u32, _) = (self.0.get(ACTION), self.field(receiver));
        // Tests in order of likelihood cost less than a jump table.
        if action <= action::REF_FIELD {
            if action == action::BOXED_FIELD { field.get(0) } else { field.get::<Ref>(0).into() }
        } else if action <= action::U32_FIELD {
            Value::number(if action == action::I32_FIELD {
                field.get::<i32>(0).into()
            } else {
                field.get::<u32>(0).into()
            })
        } else {
            Object(receiver).read_slot(self.0.get(OFFSET))
        }
    }

    #[inline(always)]
    fn write(self, receiver: Ref, value: Value) {
        let (action, offset): (u32, u32) = (self.0.get(ACTION), self.0.get(OFFSET));
        receiver.set_shape(self.0.get(NEXT_SHAPE));
        match action {
            action::BOXED_FIELD => receiver.store_value(offset, value),
            action::SLOT => Object(receiver).write_slot(offset, value),
            action::REF_FIELD => receiver.store_ref(offset, value.to_reference()),
            _ => receiver.set(offset, value.to_number() as i32),
        }
    }
}

/// `receiver.name`. The hole if that must run code or throw.
#[unsafe(no_mangle)]
pub extern "C" fn get_cached(receiver: Value, site: Entry) -> Value {
    let shape = receiver.shape();
    if site.0.get::<Shape>(SHAPE) == shape {
        site.field(receiver.to_reference()).get(0)
    } else if site.prepare(Query::Get, shape) {
        site.read(receiver.to_reference())
    } else {
        answer(receiver, Query::Get, site.name(), site.0)
    }
}

/// `name in receiver`. The hole at a proxy.
#[unsafe(no_mangle)]
pub extern "C" fn has_cached(receiver: Value, site: Entry) -> Value {
    if site.prepare(Query::Has, receiver.shape()) {
        site.field(Ref::NONE).get(0)
    } else {
        answer(receiver, Query::Has, site.name(), site.0)
    }
}

/// What the table has for `Query::Get` or `Query::Has`.
#[inline(always)]
pub fn recall(query: Query, receiver: Ref, name: Ref) -> Option<Value> {
    let (entry, is_hit) = Entry::shared(query, name, receiver.shape());
    is_hit.then(|| entry.read(receiver))
}

/// Makes an assignment, if the table knows how.
#[inline(always)]
pub fn repeat_set(receiver: Ref, name: Ref, value: Value) -> bool {
    let (entry, is_hit) = Entry::shared(Query::Set, name, receiver.shape());
    if is_hit {
        entry.write(receiver, value);
    }
    is_hit
}

/// Whether to put a computed name in the table. Those of a dictionary would crowd out the rest, and watching a
/// prototype that keeps changing, such as an outer scope of an interpreter, would keep emptying it.
#[inline(always)]
pub fn is_worth_keeping(object: Object, name: Ref) -> bool {
    !object.shape().is(State::Dictionary) && !name.is_young() && has_steady_answer(object, name)
}

#[inline(never)]
fn has_steady_answer(object: Object, name: Ref) -> bool {
    object.prototypes().all(|it| it.shape().is_unaltered()) || object.shape().find(Key::name(name)).is_some()
}

#[inline(always)]
pub fn recall_spread(target: Shape, source: Shape) -> Option<Shape> {
    let (entry, is_hit) = Entry::shared(Query::Spread, source.0, target);
    is_hit.then(|| entry.0.get(NEXT_SHAPE))
}

pub fn remember_spread(target: Shape, source: Shape, result: Shape) {
    Entry::share(Query::Spread, source.0, target, Access { action: action::BOXED_FIELD, offset: 0, mask: result.0.0 });
}

/// The getter that `receiver[key]` calls. `undefined` if there is none, and in some cases where there is.
#[unsafe(no_mangle)]
pub extern "C" fn getter_cached(receiver: Value, key: Value) -> Ref {
    let Some(name) = Key::of(key).as_name().filter(|name| !name.is_young()) else { return Ref::UNDEFINED };
    let record = match Entry::shared(Query::Accessors, name, receiver.shape()) {
        (entry, true) => entry.read(receiver.to_reference()),
        _ => answer(receiver, Query::Accessors, name, Ref::NONE),
    };
    if record == Value::UNDEFINED { Ref::UNDEFINED } else { record.to_reference().get(accessors::GETTER) }
}

/// Looks the answer up, and remembers it, in a site too if one is given.
#[cold]
#[inline(never)]
pub fn answer(receiver: Value, query: Query, name: Ref, site: Ref) -> Value {
    let (shape, key) = (receiver.shape(), Key::name(name));
    let own = own_access(query, shape, key);
    let entry = Entry::share(query, name, shape, own.unwrap_or_else(|| inherited_access(query, shape, key)));
    if shape.is(State::Dictionary) && own.is_none() {
        // The object can gain the property without changing its shape.
        entry.0.set(SHAPE, Ref::NONE);
    } else {
        shape.set_state(State::Cached, shape.is(State::Dictionary));
        site.present().inspect(|&site| Entry(site).adopt(entry));
    }
    entry.read(receiver.to_reference())
}

/// How to answer for cells of this shape, unless their prototype decides.
#[inline(never)]
fn own_access(query: Query, shape: Shape, key: Key) -> Option<Access> {
    let kinds = shape.kinds();
    let (access, is_accessor) =
        if kinds.intersects(Kinds::NULLISH) || (shape.flags().contains(ShapeFlags::PROXY) && !key.is_private()) {
            return Some(Access::constant(if query == Query::Accessors { UNDEFINED } else { UNFINISHED }));
        } else if kinds.intersects(Kinds::ARRAY | Kinds::STRING) && key.is_length() {
            (Access::own(action::U32_FIELD, if kinds == Kinds::ARRAY { array::LENGTH } else { string::LENGTH }), false)
        } else {
            let property: Property = *shape.find(key)?;
            (Access::at(property.place()), property.flags().contains(PropertyFlags::ACCESSOR))
        };
    Some(match (query, is_accessor) {
        (Query::Has, _) => Access::constant(YES),
        (Query::Get, true) => Access::constant(UNFINISHED),
        (Query::Accessors, false) => Access::constant(UNDEFINED),
        _ => access,
    })
}

/// Looks for a name among the prototypes of a shape, and watches each that the answer depends on.
#[inline(never)]
fn inherited_access(query: Query, shape: Shape, key: Key) -> Access {
    let mut next = Object::prototype_in(shape).filter(|_| !key.is_private());
    while let Some(holder) = next {
        holder.watch();
        if let Some(access) = own_access(query, holder.shape(), key) {
            return access.on(holder);
        }
        next = Object::prototype_in(holder.shape());
    }
    Access::constant(if query == Query::Has { NO } else { UNDEFINED })
}

/// `receiver.name = value`. False, with nothing done, if that must run code or fail.
#[unsafe(no_mangle)]
pub extern "C" fn set_cached(receiver: Value, value: Value, site: Entry) -> bool {
    if !site.prepare(Query::Set, receiver.shape()) {
        return assign(receiver, value, site.name(), site.0);
    }
    site.write(receiver.to_reference(), value);
    true
}

/// Makes an assignment, and remembers how, in a site too if one is given.
#[cold]
#[inline(never)]
pub fn assign(receiver: Value, value: Value, name: Ref, site: Ref) -> bool {
    let Some(object) = receiver.as_kind(Kinds::OBJECT).map(Object) else { return false };
    let (shape, key) = (object.shape(), Key::name(name));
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
        inherited_access(Query::Has, shape, key);
    } else if seen.is(State::Dictionary) {
        seen.set_state(State::Cached, true);
    }
    let access = Access { mask: next_shape.0.0, ..Access::at(property.place()) };
    let entry = Entry::share(Query::Set, name, seen, access);
    site.present().inspect(|&site| Entry(site).adopt(entry));
    true
}

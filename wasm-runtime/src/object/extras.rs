//! What a record has no field for. Its `EXTRA` word is zero, an identity hash alone, or a reference to a boxed store
//! with the hash, the dense elements of an object that is no array, and the slots of out-of-line properties.

use medlar_abi::cell::record::EXTRA;
use medlar_abi::cell::store::DATA;
use medlar_abi::shape::{Builtin, Geometry};

use super::Object;
use crate::array::Array;
use crate::cell::Ref;
use crate::heap::old;
use crate::memory::{self, Global};
use crate::shape::InternalShape;
use crate::store::Store;
use crate::value::Value;

/// A hash word has these bits set. That puts it above every cell, so the collector passes over it.
const HASH_TAG: u32 = 0xFC00_0000;

/// `u32`: a hash word or zero. With the zero above it, it reads as a number.
const HASH: u32 = DATA;
/// Boxed: an array that programs never see, or zero.
const ELEMENTS: u32 = HASH + 8;
const SLOTS: u32 = ELEMENTS + 8;
const LEAST_SLOTS: u32 = 3;

static HASHES_GIVEN: Global<u32> = Global::new(0);
static ELEMENTS_SHAPE: InternalShape = InternalShape::new(Some(Geometry::ARRAY));

#[derive(Clone, Copy)]
pub struct Extras(Ref);

impl Extras {
    #[inline(always)]
    fn of(record: Ref) -> Option<Self> {
        const { assert!(HASH_TAG > old::LIMIT) };
        record.get::<Ref>(EXTRA).present().filter(|word| word.0 < HASH_TAG).map(Self)
    }

    #[inline(always)]
    fn capacity(self) -> u32 {
        (Store(self.0).byte_length() - (SLOTS - DATA)) / 8
    }

    #[inline(always)]
    pub fn read(self, slot: u32) -> Value {
        self.0.get(SLOTS + slot * 8)
    }
}

impl Object {
    /// For an object that has some.
    #[inline(always)]
    fn extras(self) -> Extras {
        Extras(self.0.get(EXTRA))
    }

    /// Gives it extras with at least this many slots, and more than before.
    #[inline(never)]
    fn grow_extras(self, slots: u32) -> Extras {
        let bytes = |slots: u32| SLOTS - DATA + slots.max(LEAST_SLOTS) * 8;
        let store = match Extras::of(self.0) {
            Some(extras) => Store(extras.0).grown(bytes(slots.max(extras.capacity() * 2))),
            None => {
                let store = Store::zeroed_inline(Builtin::BoxedStore, bytes(slots));
                store.0.set(HASH, self.0.get::<u32>(EXTRA));
                store
            }
        };
        self.0.store_ref(EXTRA, store.0);
        Extras(store.0)
    }

    #[inline(always)]
    pub fn read_slot(self, slot: u32) -> Value {
        self.extras().read(slot)
    }

    #[inline(never)]
    pub fn write_slot(self, slot: u32, value: Value) {
        let extras = Extras::of(self.0).filter(|extras| slot < extras.capacity());
        extras.unwrap_or_else(|| self.grow_extras(slot + 1)).0.store_value(SLOTS + slot * 8, value);
    }

    /// Where a slot is, until the object gains a property or the collector runs.
    pub fn slot_address(self, slot: u32) -> u32 {
        self.extras().0.0 + SLOTS + slot * 8
    }

    /// Gives it this many empty slots, and returns those that it had.
    pub(super) fn detach_slots(self, room: u32) -> Extras {
        let Some(former) = Extras::of(self.0) else { return Extras(Ref::NONE) };
        self.0.set(EXTRA, Ref::NONE);
        memory::copy_words(former.0.0 + HASH, self.grow_extras(room).0.0 + HASH, SLOTS - HASH);
        former
    }

    /// The array that holds its dense elements: itself, if it is one.
    #[inline(always)]
    pub(super) fn dense_elements(self) -> Option<Array> {
        self.as_array().or_else(|| Extras::of(self.0)?.0.get::<Value>(ELEMENTS).as_reference().map(Array))
    }

    #[inline(never)]
    pub(super) fn ensure_dense_elements(self) -> Array {
        self.dense_elements().unwrap_or_else(|| {
            let elements = Array::empty(ELEMENTS_SHAPE.get());
            Extras::of(self.0).unwrap_or_else(|| self.grow_extras(0)).0.store_value(ELEMENTS, elements.0.into());
            elements
        })
    }
}

/// A number that stays with an object or a symbol for life. Its low bits are well spread.
#[unsafe(no_mangle)]
pub extern "C" fn identity_hash(record: Ref) -> u32 {
    let (holder, offset) = Extras::of(record).map_or((record, EXTRA), |extras| (extras.0, HASH));
    if holder.get::<u32>(offset) == 0 {
        HASHES_GIVEN.set(HASHES_GIVEN.get().wrapping_add(0x9E37_79B9));
        holder.set(offset, HASH_TAG | HASHES_GIVEN.get() >> HASH_TAG.leading_ones());
    }
    holder.get::<u32>(offset) & !HASH_TAG
}

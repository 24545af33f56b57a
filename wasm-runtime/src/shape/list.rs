//! Property entries in order of creation, with a hash index. A chain of transitions shares one list, of which each
//! shape sees a prefix.

use medlar_abi::cell::store;
use medlar_abi::shape::property;

use super::{InternalShape, Property, Shape};
use crate::cell::Ref;
use crate::key::Key;
use crate::store::Store;
use crate::{heap, memory};

/// `u32`.
const LENGTH: u32 = store::DATA;
/// `u32`: a power of two.
const CAPACITY: u32 = LENGTH + 4;
/// After the entries come the buckets, which are probed linearly. Each is a `u32`: an entry's position plus one,
/// under a `TAG` from its hash that spares most looks at other entries.
const ENTRIES: u32 = CAPACITY + 4;
const BUCKETS_PER_ENTRY: u32 = 2;
const TAG: u32 = 0xFC00_0000;
const LEAST_CAPACITY: u32 = 4;

static SHAPE: InternalShape = InternalShape::new(None);

#[derive(Clone, Copy)]
pub struct PropertyList(pub Ref);

impl PropertyList {
    pub fn shape() -> Shape {
        SHAPE.get()
    }

    #[inline(never)]
    pub fn with_capacity(capacity: u32) -> Self {
        let capacity = capacity.max(LEAST_CAPACITY).next_power_of_two();
        let size = ENTRIES + capacity * (property::SIZE + BUCKETS_PER_ENTRY * 4);
        let cell = heap::allocate_old(size);
        memory::zero_words(cell.0, size);
        Store::format(cell, Self::shape(), size - store::DATA);
        cell.set(CAPACITY, capacity);
        Self(cell)
    }

    #[inline(always)]
    pub fn len(self) -> u32 {
        self.0.get(LENGTH)
    }

    #[inline(always)]
    fn capacity(self) -> u32 {
        self.0.get(CAPACITY)
    }

    pub fn is_full(self) -> bool {
        self.len() == self.capacity()
    }

    #[inline(always)]
    pub fn entries<'call>(self, count: u32) -> &'call [Property] {
        memory::slice(self.0.0 + ENTRIES, count)
    }

    #[inline(always)]
    fn entry_offset(position: u32) -> u32 {
        ENTRIES + position * property::SIZE
    }

    /// Looks at the buckets for a hash until `is_wanted` accepts a stored key. Gives its position, or else the
    /// offset of the empty bucket where it would go, with the tag.
    #[inline(always)]
    fn probe(self, hash: u32, is_wanted: impl Fn(Ref) -> bool) -> Result<u32, (u32, u32)> {
        let (buckets, mask) = (Self::entry_offset(self.capacity()), self.capacity() * BUCKETS_PER_ENTRY - 1);
        let (mut index, tag) = (hash, hash.wrapping_mul(0x9E37_79B9) & TAG);
        loop {
            let bucket = buckets + (index & mask) * 4;
            let word: u32 = self.0.get(bucket);
            if word == 0 {
                return Err((bucket, tag));
            }
            let position = (word & !TAG) - 1;
            if word & TAG == tag && is_wanted(self.0.get(Self::entry_offset(position))) {
                return Ok(position);
            }
            index = index.wrapping_add(1);
        }
    }

    /// Past the end if the key is not there. An `Option` would be returned through memory.
    #[inline(never)]
    pub fn position(self, key: Key) -> u32 {
        self.probe(key.hash(), |stored| key.is_stored_as(stored)).unwrap_or(u32::MAX)
    }

    /// For a list that is not full, and does not have the key.
    #[inline(never)]
    pub fn push(self, property: Property) {
        let position = self.len();
        if let Err((bucket, tag)) = self.probe(Key::from_stored(property.key()).hash(), |_| false) {
            self.0.set(bucket, tag | (position + 1));
        }
        self.0.set(Self::entry_offset(position), property);
        if Key::is_cell(property.key()) {
            self.0.store_ref(Self::entry_offset(position) + property::KEY, property.key());
        }
        self.0.set(LENGTH, position + 1);
    }

    /// The new entry has the same key, or is deleted.
    pub fn replace(self, key: Key, property: Property) {
        let position = self.position(key);
        if position < self.len() {
            self.0.set(Self::entry_offset(position), property);
        }
    }

    /// The list's references, for the collector.
    pub fn for_each_slot(self, visit: impl Fn(u32)) {
        for position in 0..self.len() {
            let offset = Self::entry_offset(position) + property::KEY;
            if Key::is_cell(self.0.get(offset)) {
                visit(self.0.0 + offset);
            }
        }
    }
}

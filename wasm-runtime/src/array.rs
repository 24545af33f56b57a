//! The dense part of an array: its store, and the counts that generated code reads.

use core::arch::wasm32::{u32x4_lt, u32x4_splat, u32x4_sub, v128_any_true};

use medlar_abi::cell::array::{CAPACITY, DENSE, LENGTH, SIZE, STORE};
use medlar_abi::cell::{ALIGN, record, store};
use medlar_abi::memory::{NURSERY_SIZE, NURSERY_START};
use medlar_abi::shape::Builtin;
use medlar_abi::value::{HOLE, I32_HOLE};
use medlar_abi::{ShapeFlags, Storage};

use crate::cell::Ref;
use crate::heap::remembered::{remember_boxed, remember_ref};
use crate::memory::{self, Plain};
use crate::object::Object;
use crate::shape::{Shape, State};
use crate::store::Store;
use crate::string::vector;
use crate::value::Value;
use crate::{heap, storage};

/// In bytes: the store for a first element, the least that one gains, and the size up to which it doubles.
const FIRST_SIZE: u32 = 32;
const LEAST_GROWTH: u32 = 96;
const DOUBLING_LIMIT: u32 = 16 << 20;
/// For fewer elements the barrier is cheap, and a larger store is too dear to copy after each collection.
const LEAST_REJUVENATED: u32 = 8;
const MOST_REJUVENATED_BYTES: u32 = 8 << 10;

#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Array(pub Ref);

impl Plain for Array {}

impl Array {
    #[inline(always)]
    pub fn empty(shape: Shape) -> Self {
        let cell = heap::allocate(SIZE);
        cell.set_shape(shape);
        cell.set(record::EXTRA, Ref::NONE);
        memory::zero_words(cell.0 + STORE, SIZE - STORE);
        Self(cell)
    }

    #[inline(never)]
    pub fn from_values(shape: Shape, values: &[Value]) -> Self {
        let (array, count) = (Self::empty(shape), values.len() as u32);
        if shape.elements() == Storage::Boxed && count > 0 {
            let cell = heap::allocate(Store::cell_size(count * 8));
            let store = Store::format(cell, Shape::builtin(Builtin::BoxedStore), count * 8);
            memory::copy_words(values.as_ptr().addr() as u32, store.data(), count * 8);
            array.0.set(STORE, store);
            for field in [LENGTH, DENSE, CAPACITY] {
                array.0.set(field, count);
            }
        } else {
            array.fill(count, values.iter().copied());
        }
        array
    }

    #[inline(always)]
    pub fn length(self) -> u32 {
        self.0.get(LENGTH)
    }

    /// Sets the number, and does nothing about the elements.
    #[inline(always)]
    pub fn write_length(self, length: u32) {
        self.0.set(LENGTH, length);
    }

    #[inline(always)]
    pub fn dense_count(self) -> u32 {
        self.0.get(DENSE)
    }

    #[inline(always)]
    fn storage(self) -> Storage {
        self.0.shape().elements()
    }

    /// What the offsets of elements count from: the store, or a few bytes into it.
    #[inline(always)]
    fn base(self) -> Ref {
        self.0.get(STORE)
    }

    #[inline(always)]
    fn store(self) -> Option<Store> {
        self.base().unskewed().present().map(Store)
    }

    /// As a power of two. It is computed, since a table would be data in every module.
    #[inline(always)]
    fn element_shift(self) -> u32 {
        const SHIFTS: u32 = {
            let (mut shifts, mut code) = (0, 0);
            while code < Storage::ALL.len() {
                shifts |= Storage::ALL[code].size_log2() << (2 * code);
                code += 1;
            }
            shifts
        };
        SHIFTS >> (2 * self.storage() as u32) & 3
    }

    #[inline(always)]
    fn offset(self, index: u32) -> u32 {
        store::DATA + (index << self.element_shift())
    }

    #[inline(always)]
    fn store_bytes(self) -> u32 {
        self.store().map_or(0, |store| store.byte_length() - self.base().skew())
    }

    /// The element, or the hole if the dense part does not have it.
    #[inline]
    pub fn dense(self, index: u32) -> Value {
        if index >= self.dense_count() {
            return Value::HOLE;
        }
        storage::read_element(self.base(), self.offset(index), self.storage())
    }

    /// The dense elements, holes too.
    #[inline(always)]
    pub fn values(self) -> impl Iterator<Item = Value> {
        let (base, storage, shift) = (self.base(), self.storage(), self.element_shift());
        (0..self.dense_count()).map(move |index| storage::read_element(base, store::DATA + (index << shift), storage))
    }

    /// Gives a new, empty array this many elements.
    #[inline(always)]
    pub fn fill(self, count: u32, values: impl Iterator<Item = Value>) {
        self.reserve(count);
        let (base, storage, shift) = (self.base(), self.storage(), self.element_shift());
        (0..)
            .zip(values)
            .for_each(|(index, value)| storage::write(base, store::DATA + (index << shift), storage, value));
        self.0.set(DENSE, count);
        self.write_length(count);
    }

    /// Takes elements off the front by moving the start of the store, unless they are not all dense.
    #[inline(always)]
    fn drop_first(self, count: u32) -> bool {
        let Some(store) = self.store().filter(|_| count <= self.dense_count() && self.is_ordinary()) else {
            return false;
        };
        let dropped = self.base().skew() + (count << self.element_shift());
        let (skew, rest) = (dropped % ALIGN, store.without_first(dropped - dropped % ALIGN));
        if skew == Storage::Ref.size() {
            rest.0.set(store::DATA, Ref::NONE);
        }
        // It is as young as it was, so the barrier has nothing new to note.
        self.0.set(STORE, rest.0.0 + skew);
        for field in [LENGTH, DENSE, CAPACITY] {
            self.0.set(field, self.0.get::<u32>(field) - count);
        }
        true
    }

    /// For an index that the store has room for.
    #[inline(never)]
    pub fn write(self, index: u32, value: Value) {
        storage::write(self.base(), self.offset(index), self.storage(), value);
    }

    /// Appends to an array that can take it.
    #[inline]
    pub fn push(self, value: Value) {
        let length = self.length();
        if length == self.dense_count() {
            self.append(value);
        } else {
            Object(self.0).add_element(length, value);
        }
    }

    /// Adds an element at the end of the dense part.
    #[inline(always)]
    pub fn append(self, value: Value) {
        if !self.start_with(value) {
            self.append_to_store(value);
        }
    }

    /// `append` for a young and empty array, which is how most stores are made. Being young spares it the barrier.
    #[inline(always)]
    fn start_with(self, value: Value) -> bool {
        const { assert!(LENGTH == STORE + 4 && CAPACITY == DENSE + 4) };
        let is_new = self.0.get::<u64>(STORE) == 0 && self.0.is_young() && self.is_ordinary();
        let Some(cell) = is_new.then(|| heap::allocate_short(Store::cell_size(FIRST_SIZE))).flatten() else {
            return false;
        };
        let (storage, capacity) = (self.storage(), FIRST_SIZE >> self.element_shift());
        Store::format(cell, Shape::builtin(storage::store_kind(storage)), FIRST_SIZE);
        cell.set(store::DATA, [storage::bits_of(storage, value), 0, 0, 0]);
        self.0.set(STORE, [cell.0, 1, 1, capacity]);
        true
    }

    #[inline(never)]
    fn append_to_store(self, value: Value) {
        let index = self.dense_count();
        let has_room = |array: Self| index < array.0.get(CAPACITY);
        if !has_room(self) {
            self.reserve(index + 1);
        }
        storage::write(self.base(), self.offset(index), self.storage(), value);
        self.0.set(DENSE, index + 1);
        self.write_length(self.length().max(index + 1));
        if !has_room(self) {
            self.0.set(CAPACITY, index + 1);
        }
    }

    /// Takes the last element off, if that leaves this length and is all there is to do.
    #[inline(always)]
    pub fn pop_to(self, length: u32) -> bool {
        let is_pop = self.length().checked_sub(1) == Some(length) && length < self.dense_count() && self.is_ordinary();
        if is_pop {
            storage::write(self.base(), self.offset(length), self.storage(), Value::HOLE);
            self.0.set(DENSE, length);
            self.write_length(length);
        }
        is_pop
    }

    /// Makes room in the store for this many elements.
    #[inline(never)]
    pub fn reserve(self, count: u32) {
        let (needed, bytes) = (heap::size_of_items(count, 1 << self.element_shift()), self.store_bytes());
        if needed <= bytes {
            return;
        }
        let skew = self.base().skew();
        let store = match self.store() {
            Some(store) => {
                let growth = bytes.clamp(LEAST_GROWTH, DOUBLING_LIMIT).max(bytes / 2);
                store.grown(heap::align(needed.max(bytes.saturating_add(growth).min(heap::TOO_LARGE)) + skew))
            }
            None => Store::zeroed_inline(storage::store_kind(self.storage()), heap::align(needed).max(FIRST_SIZE)),
        };
        self.0.store_ref(STORE, Ref(store.0.0 + skew));
        self.update_capacity();
    }

    /// Makes the dense part this long, with holes.
    #[inline(never)]
    pub fn extend_dense(self, count: u32) {
        self.reserve(count);
        self.fill_with_holes(self.dense_count(), count);
        self.set_dense_count(count);
    }

    /// Drops the dense elements from this index on.
    pub fn truncate_dense(self, count: u32) {
        if count == 0 && self.store_bytes() >= heap::LARGE {
            self.0.set(STORE, Ref::NONE);
        } else {
            self.fill_with_holes(count, self.dense_count());
        }
        self.set_dense_count(count);
    }

    /// Eight bytes of holes.
    #[inline(always)]
    fn hole_pattern(self) -> u64 {
        match self.storage() {
            Storage::Oddball => u64::from(HOLE) * 0x0101_0101_0101_0101,
            Storage::Ref => u64::from(HOLE) * 0x1_0000_0001,
            Storage::I32 => u64::from(I32_HOLE as u32) * 0x1_0000_0001,
            _ => Value::HOLE.0,
        }
    }

    #[inline(always)]
    fn fill_with_holes(self, start: u32, end: u32) {
        let (store, pattern) = (self.base(), self.hole_pattern());
        let (mut offset, end) = (self.offset(start), self.offset(end));
        while end - offset >= 8 {
            memory::write_volatile(store.0, offset, pattern);
            offset += 8;
        }
        if end - offset >= 4 {
            store.set(offset, pattern as u32);
            offset += 4;
        }
        if offset < end {
            memory::fill(store.0 + offset, pattern as u8, end - offset);
        }
    }

    /// Copies elements, holes too, between ranges of the dense part that may overlap.
    pub fn copy_within(self, from: u32, to: u32, count: u32) {
        let has_pointers = storage::store_kind(self.storage()) != Builtin::RawStore;
        if has_pointers && count >= LEAST_REJUVENATED && !self.base().is_young() {
            self.rejuvenate();
        }
        let store = self.base();
        memory::copy(store.0 + self.offset(from), store.0 + self.offset(to), count << self.element_shift());
        self.remember_young(to, count);
    }

    /// Moves a small store to the nursery, where moving its elements again needs no barrier.
    fn rejuvenate(self) {
        let Some(store) = self.store().filter(|store| store.byte_length() <= MOST_REJUVENATED_BYTES) else { return };
        let (size, skew) = (Store::cell_size(store.byte_length()), self.base().skew());
        let copy = heap::allocate(size);
        memory::copy_words(store.0.0, copy.0, size);
        self.0.store_ref(STORE, Ref(copy.0 + skew));
    }

    /// Appends up to `count` of another array's dense elements, stopping at a hole. Returns how many it took.
    fn extend_from(self, source: Self, from: u32, count: u32, may_have_holes: bool) -> u32 {
        let (to, mut count) = (self.dense_count(), count.min(source.dense_count().saturating_sub(from)));
        if may_have_holes {
            count = (0..count).find(|&offset| source.dense(from + offset) == Value::HOLE).unwrap_or(count);
        }
        if count == 0 || to != self.length() || self.storage() != source.storage() {
            return 0;
        }
        self.reserve(to + count);
        let (first, target) = (source.base().0 + source.offset(from), self.base().0 + self.offset(to));
        memory::copy(first, target, count << self.element_shift());
        self.set_dense_count(to + count);
        self.remember_young(to, count);
        count
    }

    /// The write barrier for a range of elements.
    #[inline(never)]
    fn remember_young(self, to: u32, count: u32) {
        let store = self.base();
        if store.is_young() {
            return;
        }
        let is_boxed = match self.storage() {
            Storage::Boxed => true,
            Storage::Ref => false,
            _ => return,
        };
        let (mut slot, end) = (store.0 + self.offset(to), store.0 + self.offset(to + count));
        while slot < end {
            // Most elements are old, and a block of words rules them out at once.
            let ages = u32x4_sub(vector::load(slot), u32x4_splat(NURSERY_START));
            if !v128_any_true(u32x4_lt(ages, u32x4_splat(NURSERY_SIZE))) {
                slot += vector::WIDTH;
            } else if is_boxed {
                if memory::read::<Value>(slot, 0).as_reference().is_some_and(Ref::is_young) {
                    remember_boxed(slot);
                }
                slot += Storage::Boxed.size();
            } else {
                if memory::read::<Ref>(slot, 0).is_young() {
                    remember_ref(slot);
                }
                slot += Storage::Ref.size();
            }
        }
    }

    #[inline(never)]
    fn set_dense_count(self, count: u32) {
        self.0.set(DENSE, count);
        self.write_length(self.length().max(count));
        self.update_capacity();
    }

    /// Whether generated code may append to it, and its elements are all dense.
    #[inline(always)]
    pub fn is_ordinary(self) -> bool {
        let shape = self.0.shape();
        !(shape.is(State::Sparse) | shape.is(State::FixedLength) | shape.flags().contains(ShapeFlags::NOT_EXTENSIBLE))
    }

    /// To be called whenever `is_ordinary` may have changed.
    #[inline(always)]
    pub fn update_capacity(self) {
        let capacity = if self.is_ordinary() { self.store_bytes() >> self.element_shift() } else { self.dense_count() };
        self.0.set(CAPACITY, capacity);
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn array_extend(array: Array, source: Array, from: f64, count: f64, may_have_holes: bool) -> u32 {
    array.extend_from(source, from as u32, count as u32, may_have_holes)
}

#[unsafe(no_mangle)]
extern "C" fn array_drop_first(array: Array, count: f64) -> bool {
    array.drop_first(count as u32)
}

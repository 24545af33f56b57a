//! Weak tables, which give each key a position in an ordinary array of values. The prelude reads and writes that
//! array, so the analysis knows the values as precisely as any array's.
//!
//! A minor collection treats keys and values as strong. A full one hides both from marking, marks the values of live
//! keys until nothing changes, and clears the other entries.

use medlar_abi::cell::{array, record, store};
use medlar_abi::shape::{Builtin, Geometry};

use super::full::{self, WeakStep};
use super::trace::Phase;
use crate::array::Array;
use crate::cell::Ref;
use crate::memory::{self, Global};
use crate::object::identity_hash;
use crate::shape::{InternalShape, Shape};
use crate::store::Store;
use crate::value::Value;
use crate::{heap, storage};

/// Reference: a store with the key at each position, or zero.
const KEYS: u32 = record::FIELDS;
/// Reference: a raw store, probed linearly. Each `u32` is a position plus one, and that position may be stale.
const BUCKETS: u32 = KEYS + 4;
/// Reference: an array, which is empty for a set.
const VALUES: u32 = BUCKETS + 4;
/// Weak reference: the next of all tables. They are born old.
const NEXT: u32 = VALUES + 4;
/// `u32`: no position below this is taken again before the buckets are rebuilt.
const CURSOR: u32 = NEXT + 4;
/// `u32`: the table is strong while this is the current turn, which is never zero.
const KEPT_IN_TURN: u32 = CURSOR + 4;
const SIZE: u32 = KEPT_IN_TURN + 4;

const LEAST_CAPACITY: u32 = 4;
const BUCKETS_PER_KEY: u32 = 2;
/// A chain of entries in no order takes a pass for every few links. After this many passes, all entries are kept.
const MAX_PASSES: u32 = 32;

static SHAPE: InternalShape =
    InternalShape::new(Some(Geometry { size: SIZE, boxed_end: record::FIELDS, refs_end: NEXT, spare: record::FIELDS }));
static FIRST: Global<Ref> = Global::new(Ref::NONE);
static TURNS_ENDED: Global<u32> = Global::new(0);

#[derive(Clone, Copy)]
#[repr(transparent)]
struct Table(Ref);

impl Table {
    fn all() -> impl Iterator<Item = Self> {
        core::iter::successors(FIRST.get().present(), |table| table.get::<Ref>(NEXT).present()).map(Self)
    }

    fn keys(self) -> Store {
        self.0.get(KEYS)
    }

    fn capacity(self) -> u32 {
        self.keys().byte_length() / 4
    }

    fn key_slot(self, position: u32) -> u32 {
        self.keys().data() + position * 4
    }

    fn key(self, position: u32) -> Option<Ref> {
        memory::read::<Ref>(self.key_slot(position), 0).present()
    }

    fn values(self) -> Array {
        self.0.get(VALUES)
    }

    /// The bucket that has the key, or the empty one where it would go.
    fn bucket<'call>(self, key: Ref) -> &'call mut u32 {
        let buckets = memory::slice_mut::<u32>(self.0.get::<Store>(BUCKETS).data(), self.capacity() * BUCKETS_PER_KEY);
        let mask = buckets.len() - 1;
        let mut index = identity_hash(key) as usize & mask;
        while buckets[index] != 0 && self.key(buckets[index] - 1) != Some(key) {
            index = (index + 1) & mask;
        }
        &mut buckets[index]
    }

    /// Makes at least half of the positions free to take.
    fn rebuild(self) {
        let positions = 0..self.capacity();
        if positions.clone().filter_map(|position| self.key(position)).count() as u32 > self.capacity() / 2 {
            self.0.store_ref(KEYS, self.keys().grown(heap::size_of_items(self.capacity(), 8)).0);
        }
        let bytes = heap::size_of_items(self.capacity(), BUCKETS_PER_KEY * 4);
        self.0.store_ref(BUCKETS, Store::zeroed(Builtin::RawStore, bytes).0);
        self.0.set(CURSOR, 0u32);
        for position in positions {
            if let Some(key) = self.key(position) {
                *self.bucket(key) = position + 1;
            }
        }
    }

    fn take_position(self) -> u32 {
        loop {
            if let Some(position) = (self.0.get(CURSOR)..self.capacity()).find(|&at| self.key(at).is_none()) {
                self.0.set(CURSOR, position + 1);
                return position;
            }
            self.rebuild();
        }
    }

    /// The prelude never reads a value without its key, so any bits will do that are no pointer.
    fn clear(self, position: u32) {
        memory::write(self.key_slot(position), 0, Ref::NONE);
        if position < self.values().dense_count() {
            self.values().write(position, Value::number(0.0));
        }
    }

    /// Makes its stores look raw, or gives them their shapes back.
    fn set_hidden(self, is_hidden: bool) {
        let shape = |kind| Shape::builtin(if is_hidden { Builtin::RawStore } else { kind });
        self.keys().0.set_shape(shape(Builtin::RefStore));
        if let Some(store) = self.values().0.get::<Ref>(array::STORE).present() {
            store.set_shape(shape(storage::store_kind(self.values().0.shape().elements())));
        }
    }

    /// Marks the values of live keys, or every entry. Returns whether that found anything new.
    fn mark_entries(self, keeps_all: bool, is_backwards: bool) -> bool {
        let keeps_all = keeps_all || self.0.get::<u32>(KEPT_IN_TURN) == current_turn();
        let mut has_marked = false;
        let mut mark = |cell: Ref, slot: u32| {
            if full::is_unmarked(cell) {
                Phase::Mark.visit(slot);
                full::mark_reachable();
                has_marked = true;
            }
        };
        for step in 0..self.capacity() {
            let position = if is_backwards { self.capacity() - 1 - step } else { step };
            let Some(key) = self.key(position).filter(|&key| keeps_all || !full::is_unmarked(key)) else { continue };
            mark(key, self.key_slot(position));
            if let Some(value) = self.values().dense(position).as_reference() {
                let size = self.values().0.shape().elements().size();
                mark(value, self.values().0.get::<u32>(array::STORE) + store::DATA + position * size);
            }
        }
        has_marked
    }
}

fn current_turn() -> u32 {
    TURNS_ENDED.get() + 1
}

fn take_part(step: WeakStep) {
    match step {
        WeakStep::BeforeMarking => Table::all().for_each(|table| table.set_hidden(true)),
        WeakStep::AfterMarking => {
            mark_ephemerons();
            for table in Table::all() {
                let is_dead = |key| full::is_unmarked(table.0) || full::is_unmarked(key);
                (0..table.capacity()).filter(|&at| table.key(at).is_some_and(is_dead)).for_each(|at| table.clear(at));
                table.set_hidden(false);
            }
        }
        WeakStep::AfterPlanning => {
            let (mut link, mut table) = (FIRST.address(), FIRST.get());
            while table != Ref::NONE {
                if let Some(moved) = full::survivor(table) {
                    memory::write(link, 0, moved);
                    link = table.0 + NEXT;
                }
                table = table.get(NEXT);
            }
            memory::write(link, 0, Ref::NONE);
        }
    }
}

/// The passes alternate in direction, so a chain in order of insertion, or in reverse, takes just one.
fn mark_ephemerons() {
    for pass in 0.. {
        let live = Table::all().filter(|table| !full::is_unmarked(table.0));
        if !live.fold(false, |any, table| table.mark_entries(pass >= MAX_PASSES, pass % 2 == 1) | any) {
            return;
        }
    }
}

#[unsafe(no_mangle)]
extern "C" fn weak_new(values: Array) -> Table {
    let keys = Store::zeroed(Builtin::RefStore, LEAST_CAPACITY * 4);
    let table = Table(heap::allocate_old(SIZE));
    memory::zero_words(table.0.0, SIZE);
    table.0.set_shape(SHAPE.get());
    table.0.set(KEYS, keys);
    table.0.set(VALUES, values);
    table.0.set(NEXT, FIRST.get());
    table.rebuild();
    FIRST.set(table.0);
    full::WEAK_TABLES.set(Some(take_part));
    table
}

#[unsafe(no_mangle)]
extern "C" fn weak_find(table: Table, key: Ref) -> i32 {
    *table.bucket(key) as i32 - 1
}

#[unsafe(no_mangle)]
extern "C" fn weak_add(table: Table, key: Ref) -> u32 {
    table.bucket(key).checked_sub(1).unwrap_or_else(|| {
        let position = table.take_position();
        *table.bucket(key) = position + 1;
        table.keys().0.store_ref(store::DATA + position * 4, key);
        position
    })
}

#[unsafe(no_mangle)]
extern "C" fn weak_delete(table: Table, key: Ref) -> bool {
    table.bucket(key).checked_sub(1).map(|position| table.clear(position)).is_some()
}

#[unsafe(no_mangle)]
extern "C" fn weak_is_taken(table: Table, position: u32) -> bool {
    table.key(position).is_some()
}

#[unsafe(no_mangle)]
extern "C" fn weak_keep(table: Table) {
    table.0.set(KEPT_IN_TURN, current_turn());
}

#[unsafe(no_mangle)]
extern "C" fn weak_end_turn() {
    TURNS_ENDED.set(current_turn() % (u32::MAX - 1));
}

//! The weak table of interned strings, through which equal property keys have equal addresses.
//!
//! The table and its strings are never young, so only full collections sweep it. It takes in the program's static
//! strings when it is first used, which many programs never do.

use medlar_abi::cell::string::{HASH, INTERNED};
use medlar_abi::memory::{RUNTIME_END, STATIC_START, header};
use medlar_abi::shape::Builtin;

use super::{FLAG_BITS, Flat, NAME, Str, Units};
use crate::cell::Ref;
use crate::heap::{self, old};
use crate::memory::{self, Global, Plain};
use crate::shape::Shape;
use crate::store::Store;

const MINIMUM_CAPACITY: u32 = 256;
/// Stands for a string that has died, so that probing goes on past it.
const DEAD: Ref = Ref::HOLE;

/// A raw store of entries, a power of two in number, and a root for the collector.
pub static TABLE: Global<Ref> = Global::new(Ref::NONE);
/// How many more entries may be taken before the table is rebuilt.
static ROOM: Global<u32> = Global::new(0);

#[derive(Clone, Copy)]
#[repr(C)]
struct Entry {
    hash: u32,
    text: Ref,
}

impl Plain for Entry {}

impl Entry {
    const SIZE: u32 = size_of::<Self>() as u32;

    fn is_live(&self) -> bool {
        self.text != Ref::NONE && self.text != DEAD
    }
}

#[inline(always)]
fn entries<'call>() -> &'call mut [Entry] {
    match TABLE.get().present().map(Store) {
        Some(table) => memory::slice_mut(table.data(), table.byte_length() / Entry::SIZE),
        None => &mut [],
    }
}

impl Str {
    /// The one interned string that is equal to this.
    #[inline(always)]
    pub fn intern(self) -> Self {
        if self.is_interned() { self } else { self.find_or_add() }
    }

    /// Interns a string that is no number as a key, and remembers that for `known_name`.
    #[inline(always)]
    pub fn to_name(self) -> Self {
        let name = self.intern();
        name.0.set(HASH, name.0.get::<u32>(HASH) | NAME);
        // The collector does not visit the runtime's own strings, so their names must be ones that never move.
        if name.0 != self.0 && (self.address() >= RUNTIME_END || name.address() < old::start()) {
            self.0.set(HASH, name.address() | NAME);
        }
        name
    }

    #[inline(always)]
    pub fn known_name(self) -> Option<Self> {
        let word: u32 = self.0.get(HASH);
        (word & NAME != 0).then(|| if word & INTERNED != 0 { self } else { Self(Ref(word - NAME)) })
    }

    /// For a full collection, in which the interned string may move or die.
    #[inline(always)]
    pub fn forget_name(self) {
        if self.0.get::<u32>(HASH) & (NAME | INTERNED) == NAME {
            self.0.set(HASH, 0u32);
        }
    }

    /// Allocates nothing if the string is known.
    #[inline(always)]
    pub fn intern_units(units: Units) -> Self {
        find_or_add(units, units.hash())
    }

    #[unsafe(export_name = "string_intern")]
    #[inline(never)]
    extern "C" fn find_or_add(self) -> Self {
        let (units, hash) = (self.units(), self.hash());
        find(units, hash).unwrap_or_else(|| {
            // One of the runtime's own strings lasts for ever, and needs no copy.
            if self.address() >= RUNTIME_END {
                return add_copy(units, hash);
            }
            self.0.set(HASH, hash << FLAG_BITS | INTERNED);
            add(hash, self.0);
            self
        })
    }
}

#[inline(always)]
fn find(units: Units, hash: u32) -> Option<Str> {
    if TABLE.get() == Ref::NONE {
        add_static_strings();
    }
    let entries = entries();
    let mut index = hash as usize;
    loop {
        let entry = entries[index & (entries.len() - 1)];
        let text = Flat(entry.text.present()?);
        if entry.hash == hash && text.units(0, text.len()).equals(units) {
            return Some(text.into());
        }
        index += 1;
    }
}

#[inline(never)]
fn find_or_add(units: Units, hash: u32) -> Str {
    find(units, hash).unwrap_or_else(|| add_copy(units, hash))
}

#[inline(never)]
fn add_copy(units: Units, hash: u32) -> Str {
    let (len, is_wide) = (units.len() as u32, units.is_wide());
    let copy = Flat::format(heap::allocate_old(Flat::cell_size(len, is_wide)), len, is_wide);
    copy.write(0, units);
    copy.0.set(HASH, hash << FLAG_BITS | INTERNED);
    add(hash, copy.0);
    copy.into()
}

#[inline(never)]
fn add(hash: u32, text: Ref) {
    if ROOM.get() == 0 {
        rebuild();
    }
    ROOM.set(ROOM.get() - 1);
    let entries = entries();
    let mask = entries.len() - 1;
    let mut index = hash as usize;
    while entries[index & mask].text != Ref::NONE {
        index += 1;
    }
    entries[index & mask] = Entry { hash, text };
}

/// Moves the live entries to a table that they fill by a quarter at most. It may get half full.
#[inline(never)]
fn rebuild() {
    let old = entries();
    let live = || old.iter().filter(|entry| entry.is_live());
    let capacity = (4 * live().count() as u32).next_power_of_two().max(MINIMUM_CAPACITY);
    let bytes = heap::size_of_items(capacity, Entry::SIZE);
    let table = Store::format(heap::allocate_old(Store::cell_size(bytes)), Shape::builtin(Builtin::RawStore), bytes);
    memory::fill(table.data(), 0, bytes);
    TABLE.set(table.0);
    ROOM.set(capacity / 2);
    live().for_each(|entry| add(entry.hash, entry.text));
}

#[inline(never)]
fn add_static_strings() {
    rebuild();
    let mut address: u32 = memory::read(STATIC_START, header::STRINGS_START);
    while address < memory::read(STATIC_START, header::STRINGS_END) {
        let text = Flat(Ref(address));
        add(Str::from(text).hash(), text.0);
        address += Flat::cell_size(text.len(), text.is_wide());
    }
}

/// Forgets the strings that a full collection found dead. `survivor` gives the others' new addresses.
pub fn sweep(survivor: impl Fn(Ref) -> Option<Ref>) {
    for entry in entries().iter_mut().filter(|entry| entry.is_live()) {
        // No string has a hash of zero.
        *entry = survivor(entry.text).map_or(Entry { hash: 0, text: DEAD }, |text| Entry { text, ..*entry });
    }
}

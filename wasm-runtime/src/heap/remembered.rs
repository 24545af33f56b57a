//! The slots outside the nursery that may point into it.
//!
//! The barrier appends to a log. A full log is purged of stale and repeated entries, and grows if that frees too
//! little. So it is bounded by the number of distinct slots, however long the next safepoint takes to come.

use medlar_abi::shape::Builtin;

use super::{allocate_old, want_collection};
use crate::cell::Ref;
use crate::memory::{self, Global};
use crate::shape::Shape;
use crate::store::Store;
use crate::value::Value;

const FIRST_ENTRIES: usize = 16 << 10;
/// In an entry: the slot holds a boxed value.
const BOXED: u32 = 1;
/// In a slot, during a purge: it has an entry already. With this bit, a reference is not young.
const SEEN: u32 = 1 << 31;

static FIRST_LOG: Global<[u32; FIRST_ENTRIES]> = Global::new([0; FIRST_ENTRIES]);
/// All zero while there is no entry.
static START: Global<u32> = Global::new(0);
static NEXT: Global<u32> = Global::new(0);
static END: Global<u32> = Global::new(0);

#[unsafe(no_mangle)]
#[inline(never)]
pub extern "C" fn remember_ref(slot: u32) {
    append(slot);
}

#[unsafe(no_mangle)]
#[inline(never)]
pub extern "C" fn remember_boxed(slot: u32) {
    append(slot | BOXED);
}

#[inline(always)]
fn append(entry: u32) {
    if NEXT.get() == END.get() {
        make_room();
    }
    memory::write(NEXT.get(), 0, entry);
    NEXT.set(NEXT.get() + 4);
}

/// Visits each slot that points into the nursery, and forgets them all.
pub fn drain(visit: impl FnMut(u32)) {
    entries().iter().filter_map(|&entry| young_slot(entry)).for_each(visit);
    use_log(0, 0, 0);
}

fn entries<'call>() -> &'call mut [u32] {
    if START.get() == 0 { &mut [] } else { memory::slice_mut(START.get(), (NEXT.get() - START.get()) / 4) }
}

/// The address of the entry's reference, if that is young.
#[inline(always)]
fn young_slot(entry: u32) -> Option<u32> {
    let slot = entry & !BOXED;
    let is_reference = if entry & BOXED == 0 {
        // Shifting an array puts the headers of its store and of a gap where elements were.
        let header = Ref(slot).unskewed();
        !header.is_builtin(Builtin::RefStore) && !header.is_builtin(Builtin::RawStore)
    } else {
        memory::read::<Value>(slot, 0).as_reference().is_some()
    };
    (is_reference && memory::read::<Ref>(slot, 0).is_young()).then_some(slot)
}

fn use_log(start: u32, used: u32, size: u32) {
    START.set(start);
    NEXT.set(start + used);
    END.set(start + size);
}

#[cold]
#[inline(never)]
fn make_room() {
    let (start, size) = (START.get(), END.get() - START.get());
    if start == 0 {
        return use_log(FIRST_LOG.address(), 0, FIRST_ENTRIES as u32 * 4);
    }
    purge();
    let used = NEXT.get() - start;
    if used > size / 2 {
        let bytes = size.saturating_mul(2);
        let log = Store::format(allocate_old(Store::cell_size(bytes)), Shape::builtin(Builtin::RawStore), bytes);
        memory::copy(start, log.data(), used);
        use_log(log.data(), used, bytes);
        want_collection();
    }
}

fn purge() {
    let mut kept = START.get();
    for position in (START.get()..NEXT.get()).step_by(4) {
        let entry = memory::read(position, 0);
        let Some(slot) = young_slot(entry) else { continue };
        memory::write(slot, 0, memory::read::<u32>(slot, 0) | SEEN);
        memory::write(kept, 0, entry);
        kept += 4;
    }
    NEXT.set(kept);
    for entry in entries() {
        let slot = *entry & !BOXED;
        memory::write(slot, 0, memory::read::<u32>(slot, 0) & !SEEN);
    }
}

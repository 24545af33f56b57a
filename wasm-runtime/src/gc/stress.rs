//! `--gc-stress`, which makes a missing root or barrier show at once. Every safepoint then calls the collector.

use medlar_abi::memory::header;

use crate::heap::static_header;
use crate::memory::{self, Global};

/// The first collections come at every safepoint. Then each interval is longer by one part in `SLOWING`.
const EAGER_COLLECTIONS: u32 = 2000;
const SLOWING: u32 = 32;
const COLLECTIONS_PER_FULL: u32 = 7;
/// Four of these make an address beyond the memory of all but huge programs.
const POISON: u8 = 0xDB;

static SAFEPOINTS: Global<u32> = Global::new(0);
static NEXT_DUE: Global<u32> = Global::new(0);

pub fn is_on() -> bool {
    static_header(header::GC_STRESS) != 0
}

/// Counts a safepoint.
pub fn is_due() -> bool {
    let count = SAFEPOINTS.get();
    SAFEPOINTS.set(count.wrapping_add(1));
    let is_due = count == NEXT_DUE.get();
    if is_due {
        NEXT_DUE.set(count.wrapping_add(1 + count.saturating_sub(EAGER_COLLECTIONS) / SLOWING));
    }
    is_due
}

pub fn wants_full(collections: u32) -> bool {
    collections.is_multiple_of(COLLECTIONS_PER_FULL)
}

pub fn poison(address: u32, size: u32) {
    if is_on() {
        memory::fill(address, POISON, size);
    }
}

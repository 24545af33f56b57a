//! Old space: one run of cells, from the end of static data to the end of memory.

use core::arch::wasm32::{memory_grow, memory_size};

use medlar_abi::memory::{PAGE_SIZE, SLACK};

use crate::memory::Global;

/// The unit in which the collector keeps its marks, and the alignment of large cells.
pub const BLOCK: u32 = 512;
/// No cell lies above this. The rest of the 4 GiB is for the collector's tables.
pub const LIMIT: u32 = 0xFA00_0000;
/// How much old space may grow before the first full collection, and at least between any two.
pub const LEAST_ROOM: u32 = 3 << 20;
const LEAST_GROWTH: u32 = 1 << 20;

static START: Global<u32> = Global::new(0);
static TOP: Global<u32> = Global::new(0);
/// Cells may lie below this without more memory.
static END: Global<u32> = Global::new(0);
/// The cells from here on are new since the last collection, and were filled in without a barrier.
static UNSCANNED: Global<u32> = Global::new(0);
/// The end of the memory above `TOP` that has been used before.
static TOUCHED: Global<u32> = Global::new(0);
/// A full collection is due once `TOP` is above this.
static THRESHOLD: Global<u32> = Global::new(0);

pub fn init(static_end: u32) {
    let start = (static_end + BLOCK - 1) & !(BLOCK - 1);
    START.set(start);
    TOP.set(start);
    UNSCANNED.set(start);
    THRESHOLD.set(start + LEAST_ROOM);
}

#[inline(always)]
pub fn start() -> u32 {
    START.get()
}

#[inline(always)]
pub fn top() -> u32 {
    TOP.get()
}

pub fn unscanned() -> u32 {
    UNSCANNED.get()
}

pub fn set_scanned() {
    UNSCANNED.set(top());
}

/// Memory from here on is still zero.
#[inline(always)]
pub fn untouched() -> u32 {
    TOUCHED.get().max(top())
}

/// Whether a full collection is due, or would be after allocating this much more.
pub fn is_over_threshold(additional: u32) -> bool {
    top().saturating_add(additional) > THRESHOLD.get()
}

pub fn set_threshold(address: u32) {
    THRESHOLD.set(address);
}

/// Allocates for the program.
pub fn take(size: u32) -> u32 {
    let address = bump(size);
    if top() > THRESHOLD.get() {
        super::want_collection();
    }
    address
}

/// Allocates for the collector.
#[inline(always)]
pub fn bump(size: u32) -> u32 {
    let address = top();
    if u64::from(address) + u64::from(size) > u64::from(END.get()) {
        provide(size, LIMIT);
    }
    TOP.set(address + size);
    address
}

/// Memory above the last cell, for use until the next allocation.
pub fn borrow(size: u32) -> u32 {
    provide(size, u32::MAX - PAGE_SIZE);
    TOUCHED.set(untouched().max(top() + size));
    top()
}

/// Frees everything from this address on.
pub fn release_from(address: u32) {
    TOUCHED.set(untouched());
    TOP.set(address);
    set_scanned();
}

/// Sees to it that `size` bytes of memory follow the last cell and end below `limit`, or ends the program.
#[cold]
#[inline(never)]
fn provide(size: u32, limit: u32) {
    if size > limit - top() {
        super::out_of_memory();
    }
    let pages = |bytes: u32| bytes.div_ceil(PAGE_SIZE) as usize;
    let missing = pages(top() + size + SLACK).saturating_sub(memory_size(0));
    // Growing is slow in some engines, so take more than is needed while that can be had.
    let ample = missing.max(pages(LEAST_GROWTH + (top() - start()) / 8));
    if missing != 0 && memory_grow(0, ample) == usize::MAX && memory_grow(0, missing) == usize::MAX {
        super::out_of_memory();
    }
    END.set(memory_size(0).min(pages(LIMIT)) as u32 * PAGE_SIZE - SLACK);
}

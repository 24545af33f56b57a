//! Allocation. It never collects and never fails: it asks for a collection, and goes on in old space meanwhile.

pub mod allocator;
pub mod nursery;
pub mod old;
pub mod remembered;

use medlar_abi::cell::{ALIGN, store};
use medlar_abi::memory::{ALLOCATION_LIMIT, ALLOCATION_TOP, COLLECTION_WANTED, PAGE_SIZE, STATIC_START, header};
use medlar_abi::shape::Builtin;

use crate::cell::Ref;
use crate::memory::{self, Global};
use crate::shape::Shape;
use crate::store::Store;
use crate::string::vector;

/// A size that no allocation can have, with room above it to add a header.
pub const TOO_LARGE: u32 = 0xFF00_0000;
/// Cells of this size are born old, and are aligned so that the collector can leave them in place.
pub const LARGE: u32 = 2 << 20;
/// Up to this size, a loop that overshoots is the fastest way to fill a cell.
const MAX_SHORT_SIZE: u32 = 512;

/// Bytes allocated before the last collection.
static ALLOCATED: Global<u64> = Global::new(0);

#[unsafe(no_mangle)]
pub extern "C" fn heap_init() {
    // Every turn of the event loop comes this way.
    if old::start() != 0 {
        return;
    }
    nursery::reset(nursery::SMALLEST);
    old::init(static_header(header::END));
    memory::write(COLLECTION_WANTED, 0, static_header(header::GC_STRESS));
}

#[inline(always)]
pub fn static_header(field: u32) -> u32 {
    memory::read(STATIC_START, field)
}

#[inline(always)]
pub const fn align(size: u32) -> u32 {
    (size + ALIGN - 1) & !(ALIGN - 1)
}

/// The product, or `TOO_LARGE`.
#[inline(always)]
pub fn size_of_items(count: u32, item_size: u32) -> u32 {
    (u64::from(count) * u64::from(item_size)).min(u64::from(TOO_LARGE)) as u32
}

/// Memory with arbitrary contents, of an aligned size. It must be a well-formed cell by the next safepoint.
#[inline(always)]
pub fn allocate(size: u32) -> Ref {
    let top = nursery::top();
    if size >= LARGE || size > memory::read::<u32>(ALLOCATION_LIMIT, 0) - top {
        return allocate_slow(size);
    }
    memory::write(ALLOCATION_TOP, 0, top + size);
    Ref(top)
}

/// Like `allocate`, with free memory after the cell for a vector loop to spoil. `None` for a cell that is not short,
/// and near the end of the nursery.
#[inline(always)]
pub fn allocate_short(size: u32) -> Option<Ref> {
    let top = nursery::top();
    if size > MAX_SHORT_SIZE || top + size + vector::WIDTH > memory::read(ALLOCATION_LIMIT, 0) {
        return None;
    }
    memory::write(ALLOCATION_TOP, 0, top + size);
    Some(Ref(top))
}

#[unsafe(no_mangle)]
#[cold]
#[inline(never)]
pub extern "C" fn allocate_slow(size: u32) -> Ref {
    if size < LARGE
        && let Some(cell) = nursery::allocate_past_limit(size)
    {
        return cell;
    }
    allocate_old(size)
}

/// Like `allocate`, for a cell that only a full collection will move.
#[inline(never)]
pub fn allocate_old(size: u32) -> Ref {
    if size >= LARGE {
        let padding = old::top().wrapping_neg() % old::BLOCK;
        fill_gap(old::take(padding), padding);
    }
    Ref(old::take(size))
}

#[inline(always)]
pub fn allocate_zeroed(size: u32) -> Ref {
    let untouched = old::untouched();
    let cell = allocate(size);
    clear(cell.0, size, untouched);
    cell
}

/// Lengthens a cell with zeros, if it is the last one and there is room after it.
pub fn extend(cell: Ref, size: u32, new_size: u32) -> bool {
    let (end, added, untouched) = (cell.0 + size, new_size - size, old::untouched());
    if end == nursery::top() && new_size < LARGE && added <= memory::read::<u32>(ALLOCATION_LIMIT, 0) - end {
        memory::write(ALLOCATION_TOP, 0, end + added);
    } else if end == old::top() {
        old::take(added);
        if old::unscanned() == end {
            count_allocation(added);
            old::set_scanned();
        }
    } else {
        return false;
    }
    clear(end, added, untouched);
    true
}

/// Gives back the end of a cell that was allocated since the last safepoint.
pub fn shrink(cell: Ref, size: u32, new_size: u32) {
    if cell.0 + size == nursery::top() {
        memory::write(ALLOCATION_TOP, 0, cell.0 + new_size);
    } else {
        fill_gap(cell.0 + new_size, size - new_size);
    }
}

/// Clears new memory, except for pages that were never used: the system need not even provide those.
#[inline(always)]
fn clear(address: u32, size: u32, untouched: u32) {
    /// Up to this size, looking at the pages costs more than it is likely to save.
    const HUGE: u32 = 64 << 20;
    let size = size.min(untouched.saturating_sub(address));
    if size < HUGE { memory::zero_words(address, size) } else { memory::zero_sparingly(address, size) }
}

/// Keeps old space walkable from cell to cell.
pub fn fill_gap(address: u32, size: u32) {
    if size != 0 {
        Store::format(Ref(address), Shape::builtin(Builtin::RawStore), size - store::DATA);
    }
}

#[inline(always)]
pub fn want_collection() {
    memory::write(COLLECTION_WANTED, 0, 1u32);
}

#[cold]
#[inline(never)]
pub fn out_of_memory() -> ! {
    medlar_imports::guest::fatal(b"out of memory");
    core::arch::wasm32::unreachable()
}

pub fn allocated_since_collection() -> u32 {
    nursery::used() + (old::top() - old::unscanned())
}

pub fn count_allocation(size: u32) {
    ALLOCATED.set(ALLOCATED.get() + u64::from(size));
}

#[unsafe(no_mangle)]
extern "C" fn heap_used() -> f64 {
    f64::from(nursery::used()) + f64::from(old::top() - old::start())
}

#[unsafe(no_mangle)]
extern "C" fn heap_total() -> f64 {
    core::arch::wasm32::memory_size(0) as f64 * f64::from(PAGE_SIZE)
}

#[unsafe(no_mangle)]
pub extern "C" fn stat_bytes_allocated() -> u64 {
    ALLOCATED.get() + u64::from(allocated_since_collection())
}

//! When to collect.

use crate::heap::{self, nursery, old};
use crate::memory::Global;

/// Below this, memory is cheaper than the time that tighter collections would take.
const AMPLE_ROOM: u32 = 48 << 20;

/// How far the nursery's budget is above the smallest.
static EXTRA_BUDGET: Global<u32> = Global::new(0);
/// The size of the allocation that waits for a full collection.
static AWAITED: Global<u32> = Global::new(0);

/// A larger nursery gives cells time to die, and a smaller one stays in cache. `work` is in bytes copied or scanned.
pub fn next_nursery_budget(used: u32, work: u32) -> u32 {
    let budget = nursery::SMALLEST + EXTRA_BUDGET.get();
    let next = if work > used / 32 {
        (budget * 2).min(nursery::LARGEST)
    } else if work < used / 512 {
        (budget - budget / 4).max(nursery::SMALLEST) & !7
    } else {
        budget
    };
    EXTRA_BUDGET.set(next - nursery::SMALLEST);
    next
}

/// The room until the next full collection is in proportion to what is live, which keeps the total work linear.
/// `expected` is memory that will soon be needed again.
pub fn plan_next_full(expected: u32) {
    let top = old::top().saturating_add(AWAITED.get()).saturating_add(expected / 2).min(old::LIMIT);
    let live = top - old::start();
    let room = (live.min(AMPLE_ROOM / 3) * 3).max(live / 2).min((old::LIMIT - top) / 2).max(old::LEAST_ROOM);
    old::set_threshold(top + room);
}

/// Whether to pass a safepoint before allocating this many bytes. Allocation cannot collect, so a large one could
/// otherwise fail for the sake of garbage. It never says so twice in a row.
#[unsafe(no_mangle)]
pub extern "C" fn heap_needs_collection(size: f64) -> bool {
    let size = size as u32;
    request_full(if size >= heap::LARGE && old::is_over_threshold(size) { size } else { 0 })
}

/// Like `heap_needs_collection`, for a full collection whatever the state of the heap.
#[unsafe(no_mangle)]
pub extern "C" fn heap_collects_all() -> bool {
    request_full(1)
}

/// Asks for a full collection unless the size is zero, or the last call asked for one.
fn request_full(awaited: u32) -> bool {
    let is_needed = awaited != 0 && AWAITED.get() == 0;
    AWAITED.set(if is_needed { awaited } else { 0 });
    if is_needed {
        old::set_threshold(0);
        heap::want_collection();
    }
    is_needed
}

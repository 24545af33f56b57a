//! The collector. A minor collection moves the nursery's survivors to old space. A full one follows a minor one,
//! and slides the live cells of old space together.

mod full;
mod marks;
mod minor;
mod policy;
mod roots;
mod stress;
mod trace;
mod weak;

use medlar_abi::memory::{COLLECTION_WANTED, NURSERY_START};

use crate::heap::{self, allocator, nursery, old};
use crate::memory::{self, Global};

static COLLECTIONS: Global<u32> = Global::new(0);

/// Called at a safepoint, with the end of the innermost frame.
#[unsafe(no_mangle)]
pub extern "C" fn collect(stack_pointer: u32) {
    let is_stressed = stress::is_on();
    if is_stressed && !stress::is_due() && !nursery::is_full() && !old::is_over_threshold(0) {
        return;
    }
    COLLECTIONS.set(COLLECTIONS.get().wrapping_add(1));
    heap::count_allocation(heap::allocated_since_collection());

    let (used, top) = (nursery::used(), old::top());
    let root_bytes = minor::collect(stack_pointer);
    nursery::reset(policy::next_nursery_budget(used, old::top() - top + root_bytes));
    stress::poison(NURSERY_START, used);

    if old::is_over_threshold(0) || (is_stressed && stress::wants_full(COLLECTIONS.get())) {
        let top = old::top();
        full::collect(stack_pointer);
        stress::poison(old::top(), top - old::top());
        policy::plan_next_full(allocator::reclaim());
    }
    memory::write(COLLECTION_WANTED, 0, u32::from(is_stressed));
}

#[unsafe(no_mangle)]
pub extern "C" fn stat_collections() -> u32 {
    COLLECTIONS.get()
}

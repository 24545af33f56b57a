//! Where cells are born. Only its start is used while few of them survive, so that it stays in the processor's cache.

use medlar_abi::memory::{ALLOCATION_LIMIT, ALLOCATION_TOP, NURSERY_SIZE, NURSERY_START};

use crate::cell::Ref;
use crate::memory;

const END: u32 = NURSERY_START + NURSERY_SIZE;

/// The bounds on how much is allocated before a collection is wanted. The rest serves until the next safepoint.
pub const SMALLEST: u32 = 512 << 10;
pub const LARGEST: u32 = NURSERY_SIZE - (128 << 10);

#[inline(always)]
pub fn top() -> u32 {
    memory::read(ALLOCATION_TOP, 0)
}

pub fn used() -> u32 {
    top() - NURSERY_START
}

/// Whether its budget is spent.
pub fn is_full() -> bool {
    memory::read::<u32>(ALLOCATION_LIMIT, 0) == END
}

pub fn reset(budget: u32) {
    memory::write(ALLOCATION_TOP, 0, NURSERY_START);
    memory::write(ALLOCATION_LIMIT, 0, NURSERY_START + budget);
}

pub fn allocate_past_limit(size: u32) -> Option<Ref> {
    super::want_collection();
    memory::write(ALLOCATION_LIMIT, 0, END);
    let top = top();
    if size > END - top {
        return None;
    }
    memory::write(ALLOCATION_TOP, 0, top + size);
    Some(Ref(top))
}

//! Rust's allocator, for the crates that need one.
//!
//! Its memory lies in old space, and nothing there refers to it. So it stays put until the next full collection,
//! which frees all of it. Whatever is kept beyond an exported call must be forgotten, not dropped, once `generation`
//! has changed.

use core::alloc::{GlobalAlloc, Layout};
use core::ptr::with_exposed_provenance_mut;

use medlar_abi::shape::Builtin;

use super::{LARGE, allocate_old};
use crate::cell::Ref;
use crate::memory::{self, Global};
use crate::shape::Shape;
use crate::store::Store;

/// The size of the smallest block, and the alignment of all.
const GRAIN: u32 = 16;
/// The most that `reclaim` reports.
const WORKING_SET_LIMIT: u32 = 16 * LARGE;

/// For each power of two, the first free block of that size. A free block starts with the address of the next.
static FREE_LISTS: Global<[u32; u32::BITS as usize]> = Global::new([0; _]);
static GENERATION: Global<u32> = Global::new(0);
/// Bytes taken from old space in this generation.
static TAKEN: Global<u32> = Global::new(0);

pub fn generation() -> u32 {
    GENERATION.get()
}

/// Starts a generation. Returns how much memory is likely to be taken again to rebuild what was kept.
pub fn reclaim() -> u32 {
    let taken = TAKEN.get();
    memory::fill(FREE_LISTS.address(), 0, size_of_val(&FREE_LISTS) as u32);
    GENERATION.set(generation().wrapping_add(1));
    TAKEN.set(0);
    taken.min(WORKING_SET_LIMIT)
}

struct Allocator;

#[global_allocator]
static ALLOCATOR: Allocator = Allocator;

/// The power of two of the block for a size, which is below 2³¹.
#[inline(always)]
fn size_class(size: usize) -> u32 {
    u32::BITS - ((size as u32).max(GRAIN) - 1).leading_zeros()
}

#[inline(never)]
fn take(class: u32) -> u32 {
    if let Some(block) = memory::read::<Ref>(FREE_LISTS.address(), class * 4).present() {
        memory::write(FREE_LISTS.address(), class * 4, block.get::<u32>(0));
        return block.0;
    }
    // A store's data is aligned to half a grain.
    let bytes = (1 << class) + GRAIN / 2;
    TAKEN.set(TAKEN.get().saturating_add(bytes));
    let store = Store::format(allocate_old(Store::cell_size(bytes)), Shape::builtin(Builtin::RawStore), bytes);
    store.data().next_multiple_of(GRAIN)
}

#[inline(never)]
fn give_back(block: u32, class: u32) {
    memory::write(block, 0, memory::read::<u32>(FREE_LISTS.address(), class * 4));
    memory::write(FREE_LISTS.address(), class * 4, block);
}

// SAFETY: a block is large enough, is aligned for every type that Wasm has, and has one owner at a time.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let is_aligned = layout.align() <= GRAIN as usize;
        with_exposed_provenance_mut(if is_aligned { take(size_class(layout.size())) as usize } else { 0 })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        give_back(block.expose_provenance() as u32, size_class(layout.size()));
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        let (class, new_class) = (size_class(layout.size()), size_class(new_size));
        if class == new_class {
            return block;
        }
        let (old, new) = (block.expose_provenance() as u32, take(new_class));
        memory::copy(old, new, layout.size().min(new_size) as u32);
        give_back(old, class);
        with_exposed_provenance_mut(new as usize)
    }
}

//! The side table of a full collection. For each block of old space it has a bit for every live word, and the address
//! to which the first of them moves. Any cell's new address follows from those by counting bits.

use medlar_abi::cell::ALIGN;

use crate::cell::Ref;
use crate::heap::LARGE;
use crate::heap::old::{self, BLOCK};
use crate::memory::{self, Global};

/// `u64`.
const BITS: u32 = 0;
/// `u32`. Until `plan`, it is the size of the large cell that starts the block, if one does.
const DESTINATION: u32 = 8;
const ENTRY_SIZE: u32 = 12;

/// A large cell stays where it is, unless the gap before it is more than this fraction of its size.
const TOLERATED_GAP: u32 = 8;

/// Where the entry for address zero would be.
static ORIGIN: Global<u32> = Global::new(0);

pub fn clear() {
    const { assert!(BLOCK == u64::BITS * ALIGN) };
    let size = ((old::top() - old::start()) / BLOCK + 1) * ENTRY_SIZE;
    let table = old::borrow(size);
    memory::fill(table, 0, size);
    ORIGIN.set(table - old::start() / BLOCK * ENTRY_SIZE);
}

#[inline(always)]
fn entry(address: u32) -> u32 {
    ORIGIN.get() + address / BLOCK * ENTRY_SIZE
}

#[inline(always)]
fn bits(address: u32) -> u64 {
    memory::read(entry(address), BITS)
}

#[inline(always)]
fn bit_index(address: u32) -> u32 {
    address % BLOCK / ALIGN
}

#[inline(always)]
pub fn is_marked(cell: Ref) -> bool {
    bits(cell.0) >> bit_index(cell.0) & 1 != 0
}

#[inline(always)]
pub fn mark(cell: Ref, size: u32) {
    let (mut entry, mut first, mut words) = (entry(cell.0), bit_index(cell.0), size / ALIGN);
    if size >= LARGE && first == 0 {
        memory::write(entry, DESTINATION, size);
    }
    while words != 0 {
        let count = words.min(u64::BITS - first);
        memory::write(entry, BITS, memory::read::<u64>(entry, BITS) | u64::MAX >> (u64::BITS - count) << first);
        (entry, first, words) = (entry + ENTRY_SIZE, 0, words - count);
    }
}

/// The first live word at or after an address.
#[inline(always)]
pub fn next_live(mut address: u32) -> Option<u32> {
    while address < old::top() {
        let ahead = bits(address) >> bit_index(address);
        if ahead != 0 {
            return Some(address + ahead.trailing_zeros() * ALIGN);
        }
        address = (address | (BLOCK - 1)) + 1;
    }
    None
}

/// The end of the live words that start at an address, and move as one.
#[inline(never)]
pub fn end_of_run(start: u32) -> u32 {
    let mut end = start;
    loop {
        end += (bits(end) >> bit_index(end)).trailing_ones() * ALIGN;
        let continues = end.is_multiple_of(BLOCK) && is_marked(Ref(end));
        if !continues || destination(end) - destination(start) != end - start {
            return end;
        }
    }
}

/// Decides where everything goes. Returns the end of the cells after the move.
pub fn plan() -> u32 {
    let (mut block, mut next) = (old::start(), old::start());
    while block < old::top() {
        let large_size: u32 = memory::read(entry(block), DESTINATION);
        if large_size != 0 {
            next = if block - next <= large_size / TOLERATED_GAP { block } else { next.next_multiple_of(BLOCK) };
        }
        memory::write(entry(block), DESTINATION, next);
        next += bits(block).count_ones() * ALIGN;
        block += BLOCK;
    }
    next
}

#[inline(always)]
pub fn destination(address: u32) -> u32 {
    let before = bits(address) & ((1 << bit_index(address)) - 1);
    memory::read::<u32>(entry(address), DESTINATION) + before.count_ones() * ALIGN
}

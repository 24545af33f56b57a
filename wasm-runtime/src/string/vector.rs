//! Work on 16 bytes at a time. Most strings are short, and for those a bulk instruction costs the engine a call.
//!
//! Reads may run past the end of a string. The heap keeps the end of memory clear for that.

use core::arch::wasm32::{u8x16, u8x16_lt, u8x16_splat, v128, v128_bitselect};

use crate::memory::{self, Plain};

pub const WIDTH: u32 = 16;
/// From this many bytes on, the engine's own copy is worth its call.
const BULK_THRESHOLD: u32 = 256;

impl Plain for v128 {}

#[inline(always)]
pub fn load(address: u32) -> v128 {
    memory::read(address, 0)
}

/// All ones in the first `count` bytes.
#[inline(always)]
pub fn first_bytes(count: u32) -> v128 {
    const POSITIONS: v128 = u8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    u8x16_lt(POSITIONS, u8x16_splat(count.min(WIDTH) as u8))
}

/// Changes no more than `count` bytes.
#[inline(always)]
pub fn store_first(address: u32, bytes: v128, count: u32) {
    memory::write(address, 0, v128_bitselect(bytes, load(address), first_bytes(count)));
}

/// Copies between ranges that do not overlap.
#[inline(always)]
pub fn copy(from: u32, to: u32, size: u32) {
    if size <= WIDTH { store_first(to, load(from), size) } else { copy_long(from, to, size) }
}

#[inline(never)]
fn copy_long(from: u32, to: u32, size: u32) {
    if size >= BULK_THRESHOLD {
        return memory::copy(from, to, size);
    }
    let last = size - WIDTH;
    copy_overshooting(from, to, last);
    memory::write(to + last, 0, load(from + last));
}

/// Like `copy`, but may spoil `WIDTH` bytes after the destination.
#[inline(always)]
pub fn copy_overshooting(from: u32, to: u32, size: u32) {
    let mut offset = 0;
    loop {
        memory::write_volatile(to + offset, 0, load(from + offset));
        offset += WIDTH;
        if offset >= size {
            return;
        }
    }
}

/// Clears `size` bytes, and may clear `WIDTH` more.
#[inline(always)]
pub fn clear_overshooting(address: u32, size: u32) {
    let mut offset = 0;
    loop {
        memory::write_volatile(address + offset, 0, u8x16_splat(0));
        offset += WIDTH;
        if offset >= size {
            return;
        }
    }
}

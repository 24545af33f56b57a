//! UTF-16 text as bytes, so that one parser and one writer serve strings of both widths.
//!
//! A unit that fits no byte is a mark and then its two bytes. The mark is a control character, which is special
//! wherever it occurs in JSON, so the fast paths need no test for it.

use crate::memory;
use crate::string::{Flat, Str};

pub const MARK: u8 = 1;
pub const MARKED_SIZE: u32 = 3;

#[inline(always)]
pub fn needs_mark(unit: u16) -> bool {
    unit > 0xFF || unit == MARK.into()
}

/// Returns the address after the unit.
#[inline(always)]
pub fn write(at: u32, unit: u16) -> u32 {
    if needs_mark(unit) {
        memory::write(at, 0, MARK);
        memory::write(at, 1, unit);
        return at + MARKED_SIZE;
    }
    memory::write(at, 0, unit as u8);
    at + 1
}

/// The unit at an address, and the address after it.
#[inline(always)]
pub fn read(at: u32) -> (u16, u32) {
    match memory::read::<u8>(at, 0) {
        MARK => (memory::read(at, 1), at + MARKED_SIZE),
        byte => (byte.into(), at + 1),
    }
}

/// For bytes that hold this many units.
pub fn decode(mut at: u32, length: u32) -> Str {
    let flat = Flat::allocate(length, true);
    for unit in memory::slice_mut(flat.address_of(0), length) {
        (*unit, at) = read(at);
    }
    flat.into()
}

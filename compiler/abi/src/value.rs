//! A value is a number or a *reference*: the address of a cell. `undefined`, `null`, the booleans and the
//! hole are static cells, so every value but a number fits in 32 bits and has a shape.
//!
//! A *boxed* value is 64 bits: the number's own bits, or `REFERENCE_TAG` above a reference. The tag is a NaN that
//! arithmetic never yields, so only floats from outside (typed arrays, the host) need canonicalising.

pub const REFERENCE_TAG: u32 = 0xFFFC_0000;
pub const CANONICAL_NAN: u64 = 0x7FF8_0000_0000_0000;

// The order makes `x <= NULL` the test for nullish, and `x <= FALSE` the test for a falsy oddball.
pub const UNDEFINED: u32 = 8;
pub const NULL: u32 = 16;
pub const FALSE: u32 = 24;
pub const TRUE: u32 = 32;
pub const HOLE: u32 = 40;

/// The hole among `Storage::I32` array elements. The compiler proves that no stored number equals it.
pub const I32_HOLE: i32 = i32::MIN;

pub const fn box_reference(address: u32) -> u64 {
    (REFERENCE_TAG as u64) << 32 | address as u64
}

pub const fn is_reference(boxed: u64) -> bool {
    (boxed >> 32) as u32 == REFERENCE_TAG
}

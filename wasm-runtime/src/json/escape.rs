//! The characters that a JSON string cannot hold as they are, and their escapes.

use core::arch::wasm32::{u8x16_bitmask, u8x16_eq, u8x16_lt, u8x16_splat, v128, v128_or};

/// Each character that has a short escape, and the letter after the backslash. `/` may have one, but needs none.
const SHORT: [(u8, u8); 8] = [
    (b'"', b'"'),
    (b'\\', b'\\'),
    (b'\n', b'n'),
    (b'\t', b't'),
    (b'\r', b'r'),
    (0x08, b'b'),
    (0x0C, b'f'),
    (b'/', b'/'),
];

#[inline(always)]
pub fn is_special(unit: u16) -> bool {
    unit < 0x20 || unit == b'"'.into() || unit == b'\\'.into()
}

/// The position of the first special byte, or 32 if there is none.
#[inline(always)]
pub fn first_special(bytes: v128) -> u32 {
    let delimiters = v128_or(u8x16_eq(bytes, u8x16_splat(b'"')), u8x16_eq(bytes, u8x16_splat(b'\\')));
    u32::from(u8x16_bitmask(v128_or(delimiters, u8x16_lt(bytes, u8x16_splat(0x20))))).trailing_zeros()
}

pub fn letter_for(unit: u16) -> Option<u8> {
    SHORT.iter().find(|&&(character, _)| unit == character.into()).map(|&(_, letter)| letter)
}

pub fn character_for(letter: u8) -> Option<u8> {
    SHORT.iter().find(|&&(_, known)| known == letter).map(|&(character, _)| character)
}

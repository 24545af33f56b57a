//! Unicode's default case conversion, with the mappings of `core`.

use core::arch::wasm32::{
    u8x16_bitmask, u8x16_lt, u8x16_splat, u8x16_sub, v128, v128_and, v128_any_true, v128_or, v128_xor,
};

use super::case_ignorable::CASE_IGNORABLE;
use super::{Builder, Flat, Str, Units, or_hole, vector};
use crate::cell::Ref;

/// The bit in which the two cases of an ASCII letter differ.
const CASE_BIT: u8 = 0x20;

#[unsafe(no_mangle)]
extern "C" fn string_to_lower_case(text: Str) -> Ref {
    or_hole(convert_ascii(text, b'A').or_else(|| to_lower_case(text)))
}

#[unsafe(no_mangle)]
extern "C" fn string_to_upper_case(text: Str) -> Ref {
    or_hole(convert_ascii(text, b'a').or_else(|| to_upper_case(text)))
}

/// Flips the case of the 26 letters from `first_letter` on. `None` unless the string is narrow and all ASCII.
#[inline(always)]
fn convert_ascii(text: Str, first_letter: u8) -> Option<Str> {
    let Units::Latin1(bytes) = text.units() else { return None };
    if let &[byte @ ..0x80] = bytes {
        let flip = if byte.wrapping_sub(first_letter) < 26 { CASE_BIT } else { 0 };
        return Some(Str::from_code_unit((byte ^ flip).into()));
    }
    let (source, len) = (Units::Latin1(bytes).address(), text.len());
    let offsets = || (0..len).step_by(vector::WIDTH as usize);
    let flips = |block: v128| {
        v128_and(u8x16_lt(u8x16_sub(block, u8x16_splat(first_letter)), u8x16_splat(26)), u8x16_splat(CASE_BIT))
    };

    let mut all_flips = u8x16_splat(0);
    for offset in offsets() {
        let block = v128_and(vector::load(source + offset), vector::first_bytes(len - offset));
        if u8x16_bitmask(block) != 0 {
            return None;
        }
        all_flips = v128_or(all_flips, flips(block));
    }
    if !v128_any_true(all_flips) {
        return Some(text);
    }
    let result = Flat::allocate(len, false);
    for offset in offsets() {
        let block = vector::load(source + offset);
        vector::store_first(result.address_of(offset), v128_xor(block, flips(block)), len - offset);
    }
    Some(result.into())
}

#[inline(never)]
fn to_upper_case(text: Str) -> Option<Str> {
    let mut builder = Builder::with_capacity(text.len());
    for code_point in text.units().code_points() {
        match char::from_u32(code_point) {
            Some(character) => character.to_uppercase().for_each(|upper| builder.push_code_point(upper.into())),
            None => builder.push_code_point(code_point),
        }
    }
    builder.finish()
}

#[inline(never)]
fn to_lower_case(text: Str) -> Option<Str> {
    let units = text.units();
    let mut builder = Builder::with_capacity(text.len());
    let mut rest = units.code_points();
    while let Some(code_point) = rest.next() {
        match char::from_u32(code_point) {
            Some('Σ') if ends_word(units, units.len() - rest.0.len() - 1) => builder.push_code_point('ς'.into()),
            Some(character) => character.to_lowercase().for_each(|lower| builder.push_code_point(lower.into())),
            None => builder.push_code_point(code_point),
        }
    }
    builder.finish()
}

/// The condition `Final_Sigma`, for the unit at `index`.
fn ends_word(units: Units, index: usize) -> bool {
    let counts = |code_point: &u32| !is_case_ignorable(*code_point);
    units.slice(0, index).code_points().rfind(counts).is_some_and(is_cased)
        && !units.slice(index + 1, units.len()).code_points().find(counts).is_some_and(is_cased)
}

#[inline(never)]
fn is_cased(code_point: u32) -> bool {
    // Title-case letters are in neither case, but have a lower one.
    char::from_u32(code_point)
        .is_some_and(|letter| letter.is_lowercase() || letter.is_uppercase() || !letter.to_lowercase().eq([letter]))
}

#[inline(never)]
fn is_case_ignorable(code_point: u32) -> bool {
    let (mut end, mut is_inside) = (0, false);
    for run in CASE_IGNORABLE.chars() {
        end += u32::from(run);
        if code_point < end {
            break;
        }
        is_inside = !is_inside;
    }
    is_inside
}

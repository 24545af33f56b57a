//! Strings made of many pieces, whose length is known before they are written.

use medlar_abi::Kinds;

use super::indirect::write_leaves;
use super::{Flat, MAX_LENGTH, Str};
use crate::array::Array;
use crate::cell::Ref;

/// Writes `len` units from `start` on: the pattern, which is not empty, over and over.
fn fill(target: Flat, start: u32, len: u32, pattern: Str) {
    let mut written = pattern.len().min(len);
    target.write(start, pattern.units().slice(0, written as usize));
    while written < len {
        let count = written.min(len - written);
        target.write(start + written, target.units(start, count));
        written += count;
    }
}

#[unsafe(no_mangle)]
extern "C" fn string_repeat(text: Str, count: u32) -> Ref {
    match text.len().saturating_mul(count) {
        0 => Str::empty().0,
        len if len == text.len() => text.0,
        len if len > MAX_LENGTH => Ref::HOLE,
        len => {
            let flat = Flat::allocate(len, text.is_wide());
            fill(flat, 0, len, text);
            flat.0
        }
    }
}

#[unsafe(no_mangle)]
extern "C" fn string_pad(text: Str, len: u32, filler: Str, at_start: bool) -> Ref {
    if len > MAX_LENGTH {
        return Ref::HOLE;
    }
    let padding = len - text.len();
    let flat = Flat::allocate(len, text.is_wide() || filler.is_wide());
    fill(flat, if at_start { 0 } else { text.len() }, padding, filler);
    write_leaves(text, flat, if at_start { padding } else { 0 });
    flat.0
}

#[unsafe(no_mangle)]
extern "C" fn string_join(parts: Array, separator: Str) -> Ref {
    let count = parts.length();
    let mut len = u64::from(count.saturating_sub(1)) * u64::from(separator.len());
    let mut is_wide = separator.is_wide();
    for index in 0..count {
        let Some(part) = parts.dense(index).as_kind(Kinds::STRING).map(Str) else { return Ref::UNDEFINED };
        if count == 1 {
            return part.0;
        }
        len += u64::from(part.len());
        is_wide |= part.is_wide();
    }
    if len > MAX_LENGTH.into() {
        return Ref::HOLE;
    }

    let (flat, separator) = (Flat::allocate(len as u32, is_wide), separator.units());
    let mut position = 0;
    for index in 0..count {
        if index > 0 && !separator.is_empty() {
            flat.write(position, separator);
            position += separator.len() as u32;
        }
        let part = Str(parts.dense(index).to_reference());
        write_leaves(part, flat, position);
        position += part.len();
    }
    flat.0
}

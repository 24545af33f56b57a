//! Text to bytes and back, and searches in bytes, for `Buffer` and the text codecs.

mod base64;
pub mod utf8;

use medlar_abi::cell::string::MAX_LENGTH;

use crate::cell::Ref;
use crate::memory;
use crate::store::Store;
use crate::string::{Flat, Str, Units};

// The prelude's numbers for the encodings.
const UTF8: u32 = 0;
const LATIN1: u32 = 1;
const ASCII: u32 = 2;
const UTF16: u32 = 3;
const HEX: u32 = 4;
const BASE64: u32 = 5;

/// As much of a range as lies in the store.
pub fn range<'call>(store: Store, start: u32, length: u32) -> &'call mut [u8] {
    let start = start.min(store.byte_length());
    memory::slice_mut(store.data() + start, length.min(store.byte_length() - start))
}

/// Returns how many bytes were written.
fn fill(target: &mut [u8], bytes: impl Iterator<Item = u8>) -> usize {
    target.iter_mut().zip(bytes).map(|(slot, byte)| *slot = byte).count()
}

fn hex_pairs(units: Units) -> impl Iterator<Item = u8> {
    let digit = move |index| char::from(units.at(index) as u8).to_digit(16);
    (0..units.len() / 2).map_while(move |pair| Some((digit(2 * pair)? << 4 | digit(2 * pair + 1)?) as u8))
}

#[unsafe(no_mangle)]
extern "C" fn bytes_needed(text: Str, encoding: u32) -> u32 {
    match encoding {
        UTF8 => utf8::length(text.units()),
        LATIN1 | ASCII => text.len(),
        UTF16 => 2 * text.len(),
        HEX => text.len() / 2,
        _ => base64::decoded_length(text.units()),
    }
}

#[unsafe(no_mangle)]
extern "C" fn bytes_from_text(text: Str, encoding: u32, store: Store, start: u32, room: u32) -> usize {
    let (units, target) = (text.units(), range(store, start, room));
    match encoding {
        UTF8 => utf8::encode(units, target),
        LATIN1 | ASCII => fill(target, units.iter().map(|unit| unit as u8)),
        UTF16 => fill(range(store, start, room & !1), units.iter().flat_map(u16::to_le_bytes)),
        HEX => fill(target, hex_pairs(units)),
        _ => fill(target, base64::decode(units)),
    }
}

#[unsafe(no_mangle)]
extern "C" fn bytes_to_text(store: Store, start: u32, length: u32, encoding: u32) -> Ref {
    let bytes = &*range(store, start, length);
    let latin1 = |length: u64, write: &dyn Fn(&mut [u8])| {
        (length <= MAX_LENGTH.into()).then(|| Str::new_latin1(length as usize, write))
    };
    let count = bytes.len() as u64;
    let text = match encoding {
        UTF8 if !bytes.is_ascii() => utf8::decode_quickly(bytes),
        UTF8 | LATIN1 => latin1(count, &|text| text.copy_from_slice(bytes)),
        ASCII => latin1(count, &|text| _ = fill(text, bytes.iter().map(|byte| byte & 0x7F))),
        UTF16 => (count / 2 <= MAX_LENGTH.into()).then(|| {
            let flat = Flat::allocate(count as u32 / 2, true);
            memory::copy(store.data() + start, flat.address_of(0), count as u32 & !1);
            flat.into()
        }),
        HEX => latin1(2 * count, &|text| {
            fill(
                text,
                bytes.iter().flat_map(|byte| [byte >> 4, byte & 0xF]).map(|digit| b"0123456789abcdef"[digit as usize]),
            );
        }),
        BASE64 => latin1(count.div_ceil(3) * 4, &|text| base64::encode(bytes, *b"+/", text)),
        _ => latin1((count * 4).div_ceil(3), &|text| base64::encode(bytes, *b"-_", text)),
    };
    text.map_or(Ref::HOLE, Ref::from)
}

#[unsafe(no_mangle)]
extern "C" fn bytes_are_utf8(store: Store, start: u32, length: u32) -> bool {
    str::from_utf8(range(store, start, length)).is_ok()
}

#[unsafe(no_mangle)]
extern "C" fn bytes_compare(a: Store, a_start: u32, a_length: u32, b: Store, b_start: u32, b_length: u32) -> i32 {
    range(a, a_start, a_length).iter().cmp(range(b, b_start, b_length).iter()) as i32
}

#[unsafe(no_mangle)]
extern "C" fn bytes_find(
    store: Store,
    start: u32,
    length: u32,
    part: Store,
    part_start: u32,
    part_length: u32,
    is_last: bool,
) -> f64 {
    let (bytes, part) = (&*range(store, start, length), &*range(part, part_start, part_length));
    let found = if is_last {
        (0..=bytes.len()).rev().find(|&position| bytes[position..].starts_with(part))
    } else {
        Units::Latin1(bytes).find(Units::Latin1(part), 0)
    };
    found.map_or(-1.0, |position| position as f64)
}

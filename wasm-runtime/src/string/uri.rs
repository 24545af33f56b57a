//! Percent-encoding of UTF-8.

use super::{Builder, Str, Units, or_hole};
use crate::cell::Ref;

const ESCAPE_LENGTH: usize = "%00".len();

fn is_among(character: char, set: Str) -> bool {
    set.units().iter().any(|unit| u32::from(unit) == character.into())
}

#[unsafe(no_mangle)]
extern "C" fn uri_encode(text: Str, kept: Str) -> Ref {
    let hex = |digit: u8| b"0123456789ABCDEF"[usize::from(digit)];
    let mut builder = Builder::with_capacity(text.len());
    for code_point in text.units().code_points() {
        let Some(character) = char::from_u32(code_point) else { return Ref::UNDEFINED };
        if character.is_ascii_alphanumeric() || is_among(character, kept) {
            builder.push(character as u16);
            continue;
        }
        for byte in character.encode_utf8(&mut [0; 4]).bytes() {
            builder.push_latin1(&[b'%', hex(byte >> 4), hex(byte & 0xF)]);
        }
    }
    or_hole(builder.finish())
}

#[unsafe(no_mangle)]
extern "C" fn uri_decode(text: Str, kept: Str) -> Ref {
    decode(text.units(), kept).map_or(Ref::UNDEFINED, Ref::from)
}

fn decode(units: Units, kept: Str) -> Option<Str> {
    let mut builder = Builder::with_capacity(units.len() as u32);
    let mut index = 0;
    while let Some(unit) = units.get(index) {
        let decoded = if unit == b'%'.into() { Some(escaped_character(units, index)?) } else { None };
        if let Some(character) = decoded.filter(|&character| !is_among(character, kept)) {
            builder.push_code_point(character.into());
            index += character.len_utf8() * ESCAPE_LENGTH;
        } else {
            builder.push(unit);
            index += 1;
        }
    }
    builder.finish()
}

fn escaped_character(units: Units, start: usize) -> Option<char> {
    let len = escaped_byte(units, start)?.leading_ones().max(1) as usize;
    let mut buffer = [0; 4];
    let bytes = buffer.get_mut(..len)?;
    for (index, byte) in bytes.iter_mut().enumerate() {
        *byte = escaped_byte(units, start + index * ESCAPE_LENGTH)?;
    }
    str::from_utf8(bytes).ok()?.chars().next()
}

fn escaped_byte(units: Units, start: usize) -> Option<u8> {
    let digit = |offset| char::from_u32(units.get(start + offset)?.into())?.to_digit(16);
    (units.get(start)? == b'%'.into()).then_some((digit(1)? << 4 | digit(2)?) as u8)
}

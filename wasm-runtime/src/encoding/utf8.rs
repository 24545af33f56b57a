//! UTF-8. In both directions, what is not a character becomes U+FFFD.

use core::arch::wasm32::{u8x16_narrow_i16x8, u32x4_splat, u64x2_extract_lane};

use crate::memory;
use crate::string::{Builder, Str, Units, ascii_lanes, vector};

const REPLACEMENT: u32 = char::REPLACEMENT_CHARACTER as u32;

/// Encodes the character at `index` and moves past it. Returns its bytes, the first lowest, and their count.
#[inline(always)]
pub fn encode_next(units: Units, index: &mut usize) -> (u32, u32) {
    let mut code = u32::from(units.at(*index));
    *index += 1;
    if code >> 11 == 0xD800 >> 11 {
        code = match units.get(*index).map(u32::from) {
            Some(low) if code < 0xDC00 && low >> 10 == 0xDC00 >> 10 => {
                *index += 1;
                0x10000 + ((code & 0x3FF) << 10 | low & 0x3FF)
            }
            _ => REPLACEMENT,
        };
    }
    let (mut tail, mut length, mut lead, mut room) = (0, 1, 0, 0x7F);
    while code > room {
        tail = (tail | 0x80 | code & 0x3F) << 8;
        code >>= 6;
        length += 1;
        (lead, room) = (0xFF00 >> length & 0xFF, 0x7F >> length);
    }
    (tail | lead | code, length)
}

pub fn length(units: Units) -> u32 {
    let (mut index, mut total) = (0, 0);
    loop {
        let ascii = units.slice(index, units.len()).ascii_length();
        (index, total) = (index + ascii, total + ascii as u32);
        if index == units.len() {
            return total;
        }
        total += encode_next(units, &mut index).1;
    }
}

/// Writes as many whole characters as fit. Returns the number of bytes.
pub fn encode(units: Units, target: &mut [u8]) -> usize {
    if let (Units::Latin1(bytes), true) = (units, units.is_ascii()) {
        let count = bytes.len().min(target.len());
        target[..count].copy_from_slice(&bytes[..count]);
        return count;
    }
    let (mut index, mut used) = (0, 0);
    let (start, room) = (target.as_mut_ptr().expose_provenance() as u32, target.len());
    while index < units.len() {
        let (bytes, count) = if units.at(index) < 0x80 {
            let lanes = units.lanes(index);
            let count = ascii_lanes(lanes).min(units.len() - index).min(room - used);
            index += count;
            (u8x16_narrow_i16x8(lanes, lanes), count)
        } else {
            let (bytes, count) = encode_next(units, &mut index);
            (u32x4_splat(bytes), count as usize)
        };
        if count == 0 || count > room - used {
            break;
        }
        // Reading back what has just been written is slow, so only the end of the text takes care of what follows.
        if units.len() - index >= 8 && room - used >= 32 {
            memory::write(start + used as u32, 0, u64x2_extract_lane::<0>(bytes));
        } else {
            vector::store_first(start + used as u32, bytes, count as u32);
        }
        used += count;
    }
    used
}

/// `None` if the string would be too long. A sequence that is cut short becomes one replacement.
pub fn decode(bytes: &[u8]) -> Option<Str> {
    let mut text = Builder::new();
    decode_into(&mut text, bytes);
    text.finish()
}

/// `decode`, with more code to take runs of ASCII at once.
pub fn decode_quickly(mut bytes: &[u8]) -> Option<Str> {
    let mut text = Builder::with_capacity(bytes.len() as u32);
    while !bytes.is_empty() {
        let (ascii, rest) = bytes.split_at(Units::Latin1(bytes).ascii_length());
        text.push_latin1(ascii);
        let (others, rest) = rest.split_at(rest.iter().take_while(|byte| !byte.is_ascii()).count());
        decode_into(&mut text, others);
        bytes = rest;
    }
    text.finish()
}

#[inline(never)]
fn decode_into(text: &mut Builder, bytes: &[u8]) {
    let mut rest = bytes.iter().copied().peekable();
    while let Some(lead) = rest.next() {
        let length = lead.leading_ones();
        let mut code = u32::from(lead) & 0x7F >> length;
        // The second byte rules out overlong forms, surrogates and what lies beyond Unicode.
        let mut allowed = match lead {
            0xE0 => 0xA0..=0xBF,
            0xED => 0x80..=0x9F,
            0xF0 => 0x90..=0xBF,
            0xF4 => 0x80..=0x8F,
            _ => 0x80..=0xBF,
        };
        let is_valid = lead < 0x80
            || (0xC2..=0xF4).contains(&lead)
                && (1..length).all(|_| {
                    let byte = rest.next_if(|byte| allowed.contains(byte));
                    (code, allowed) = (code << 6 | u32::from(byte.unwrap_or(0) & 0x3F), 0x80..=0xBF);
                    byte.is_some()
                });
        text.push_code_point(if is_valid { code } else { REPLACEMENT });
    }
}

//! UTF-8. In both directions, what is not a character becomes U+FFFD.

use crate::string::{Builder, Str, Units};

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
    if units.is_ascii() {
        return units.len() as u32;
    }
    let (mut index, mut total) = (0, 0);
    while index < units.len() {
        total += encode_next(units, &mut index).1;
    }
    total
}

/// Writes as many whole characters as fit. Returns the number of bytes.
pub fn encode(units: Units, target: &mut [u8]) -> usize {
    if let (Units::Latin1(bytes), true) = (units, units.is_ascii()) {
        let count = bytes.len().min(target.len());
        target[..count].copy_from_slice(&bytes[..count]);
        return count;
    }
    let (mut index, mut used) = (0, 0);
    while index < units.len() {
        let (bytes, count) = encode_next(units, &mut index);
        let Some(slots) = target.get_mut(used..used + count as usize) else { break };
        used += super::fill(slots, bytes.to_le_bytes().into_iter());
    }
    used
}

/// `None` if the string would be too long. A sequence that is cut short becomes one replacement.
pub fn decode(bytes: &[u8]) -> Option<Str> {
    let mut text = Builder::new();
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
    text.finish()
}

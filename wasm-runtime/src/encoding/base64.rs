//! Base64, read as leniently as Node reads it.

use crate::string::Units;

const PADDING: u8 = b'=';

/// Fills the text, with padding if there is room for it. `last` are the digits for 62 and 63.
pub fn encode(bytes: &[u8], last: [u8; 2], text: &mut [u8]) {
    for (group, digits) in bytes.chunks(3).zip(text.chunks_mut(4)) {
        let bits = (0..3).fold(0, |bits, index| bits << 8 | u32::from(group.get(index).copied().unwrap_or(0)));
        for (index, digit) in digits.iter_mut().enumerate() {
            *digit = match (bits >> (18 - 6 * index) & 0x3F) as u8 {
                _ if index > group.len() => PADDING,
                value @ 0..26 => b'A' + value,
                value @ 26..52 => b'a' + value - 26,
                value @ 52..62 => b'0' + value - 52,
                value => last[usize::from(value & 1)],
            };
        }
    }
}

/// Exact for well-formed text, and otherwise enough.
pub fn decoded_length(units: Units) -> u32 {
    let padding = units.iter().rev().take(2).take_while(|&unit| unit == PADDING.into()).count();
    (units.len() - padding) as u32 * 3 / 4
}

/// Takes the digits of both alphabets, skips what is neither, and stops at padding.
pub fn decode(units: Units) -> impl Iterator<Item = u8> {
    let (mut bits, mut count) = (0u32, 0);
    units.iter().map(|unit| unit as u8).take_while(|&byte| byte != PADDING).filter_map(move |byte| {
        let value = match byte {
            b'A'..=b'Z' => byte - b'A',
            b'a'..=b'z' => byte - b'a' + 26,
            b'0'..=b'9' => byte - b'0' + 52,
            b'+' | b'-' => 62,
            b'/' | b'_' => 63,
            _ => return None,
        };
        (bits, count) = (bits << 6 | u32::from(value), count + 6);
        (count >= 8).then(|| {
            count -= 8;
            (bits >> count) as u8
        })
    })
}

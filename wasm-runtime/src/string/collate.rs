//! The order of Unicode's root collation, which English uses, for ASCII.

use super::{Str, Units};

/// What `string_collate` gives for other strings.
const UNKNOWN_ORDER: i32 = 2;

/// The characters in order, with one case of each letter. The other control characters are ignored.
const ORDER: &[u8] = b"\t\n\x0B\x0C\r _-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$0123456789abcdefghijklmnopqrstuvwxyz";

/// Each character's place in `ORDER`, from 1.
static WEIGHTS: [u8; 128] = {
    let (mut weights, mut index) = ([0; 128], 0);
    while index < ORDER.len() {
        weights[ORDER[index] as usize] = index as u8 + 1;
        weights[ORDER[index].to_ascii_uppercase() as usize] = index as u8 + 1;
        index += 1;
    }
    weights
};

fn weight(byte: u8) -> u8 {
    WEIGHTS[usize::from(byte & 0x7F)]
}

fn significant(units: Units<'_>) -> impl Iterator<Item = u8> {
    units.iter().map(|unit| unit as u8).filter(|&byte| weight(byte) != 0)
}

#[unsafe(no_mangle)]
extern "C" fn string_collate(left: Str, right: Str) -> i32 {
    let (a, b) = (left.units(), right.units());
    if !a.is_ascii() || !b.is_ascii() {
        return if left.equals(right) { 0 } else { UNKNOWN_ORDER };
    }
    // Case only breaks ties, and lower case, which has the higher codes, comes first.
    let by_letters = significant(a).map(weight).cmp(significant(b).map(weight));
    by_letters.then_with(|| significant(b).cmp(significant(a))) as i32
}

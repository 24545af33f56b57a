//! Which characters are the same when case is ignored.

use alloc::vec::Vec;

use super::set::Set;
use crate::heap::allocator;
use crate::memory::Global;

/// The first and last of runs of blocks, outside of which no character has case.
const CASED_BLOCKS: [[u32; 2]; 10] = [
    [0x41, 0x58F],
    [0x10A0, 0x13FF],
    [0x1C80, 0x24FF],
    [0x2C00, 0x2D2F],
    [0xA640, 0xABBF],
    [0xFB00, 0xFF5F],
    [0x1_0400, 0x1_0DFF],
    [0x1_18A0, 0x1_18FF],
    [0x1_6E40, 0x1_6EDF],
    [0x1_E900, 0x1_E95F],
];
/// Those that have, or may fold to, an ASCII letter: the letters, the long s and the Kelvin sign.
const ASCII_BLOCKS: [[u32; 2]; 3] = [[0x41, 0x7A], [0x17F, 0x17F], [0x212A, 0x212A]];

fn only(mut mapping: impl ExactSizeIterator<Item = char>) -> Option<char> {
    if mapping.len() == 1 { mapping.next() } else { None }
}

/// Canonicalize: the same for characters that match each other.
#[inline(never)]
pub fn canonical(code_point: u32, is_unicode: bool) -> u32 {
    let Some(character) = char::from_u32(code_point) else { return code_point };
    let upper = only(character.to_uppercase()).unwrap_or(character);
    u32::from(match character {
        _ if !is_unicode && upper.is_ascii() && !character.is_ascii() => character,
        _ if !is_unicode => upper,
        // Simple case folding is the round trip through upper case, but for these.
        'ı' => character,
        '\u{1FD3}' => '\u{390}',
        '\u{1FE3}' => '\u{3B0}',
        '\u{FB05}' => '\u{FB06}',
        _ => only(upper.to_lowercase()).unwrap_or(upper),
    })
}

/// Each character that is not canonical, beside the one that is.
type Pairs = &'static [[u32; 2]];

type KeptPairs = Global<Option<(Pairs, u32)>>;

/// By mode and by range, with the generation of the allocator in which they are valid.
static PAIRS: [[KeptPairs; 2]; 2] = [const { [const { Global::new(None) }; _] }; _];

#[inline(never)]
fn pairs(is_unicode: bool, is_ascii: bool) -> Pairs {
    let known = &PAIRS[usize::from(is_unicode)][usize::from(is_ascii)];
    if let Some((pairs, _)) = known.get().filter(|it| it.1 == allocator::generation()) {
        return pairs;
    }
    let blocks = if is_ascii { &ASCII_BLOCKS[..] } else { &CASED_BLOCKS[..] };
    let mut pairs = Vec::new();
    for code_point in blocks.iter().flat_map(|&[first, last]| first..last + 1) {
        let folded = canonical(code_point, is_unicode);
        if folded != code_point {
            pairs.push([code_point, folded]);
        }
    }
    let pairs = &*pairs.leak();
    known.set(Some((pairs, allocator::generation())));
    pairs
}

/// Closes a set under case.
#[inline(never)]
pub fn close(mut set: Set, is_unicode: bool) -> Set {
    let pairs = pairs(is_unicode, set.is_uniform_from(0x80));
    for (from, to) in [(0, 1), (1, 0)] {
        let Some((&[start, _], &[_, end])) = set.ranges().first().zip(set.ranges().last()) else { break };
        for pair in pairs.iter().filter(|pair| (start..end).contains(&pair[from])) {
            if set.contains(pair[from]) && !set.contains(pair[to]) {
                set.add(pair[to], pair[to]);
            }
        }
    }
    set
}

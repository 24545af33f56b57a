//! Finding one string in another.

use core::arch::wasm32::{u8x16_bitmask, u8x16_eq, u8x16_splat, u16x8_bitmask, u16x8_eq, u16x8_splat};

use super::{Str, Units, vector};

impl Units<'_> {
    /// The first match at or after `from`, which is at most the length.
    #[inline(always)]
    pub fn find(self, pattern: Units, from: usize) -> Option<usize> {
        let last_start = self.len().checked_sub(pattern.len())?;
        let Some(span) = pattern.len().checked_sub(1) else { return Some(from) };
        let (first, last) = (pattern.at(0), pattern.at(span));
        if !self.is_wide() && first | last > 0xFF {
            return None;
        }
        // Few positions have both ends of the pattern, and a whole block of them is tested at once.
        let mut block = from;
        while block <= last_start {
            let mut candidates = self.positions_of(first, block) & self.positions_of(last, block + span);
            while candidates != 0 {
                let start = block + candidates.trailing_zeros() as usize;
                if start > last_start {
                    return None;
                }
                if span < 2 || self.matches_at(pattern, start) {
                    return Some(start);
                }
                candidates &= candidates - 1;
            }
            block += vector::WIDTH as usize >> u32::from(self.is_wide());
        }
        None
    }

    /// A bit for each unit that equals `unit`, in the 16 bytes from `index` on.
    #[inline(always)]
    fn positions_of(self, unit: u16, index: usize) -> u32 {
        let block = vector::load(self.address_of(index));
        if self.is_wide() {
            u16x8_bitmask(u16x8_eq(block, u16x8_splat(unit))).into()
        } else {
            u8x16_bitmask(u8x16_eq(block, u8x16_splat(unit as u8))).into()
        }
    }

    /// The pattern must fit.
    #[inline(always)]
    fn matches_at(self, pattern: Units, start: usize) -> bool {
        self.slice(start, self.len()).starts_with(pattern)
    }
}

#[unsafe(no_mangle)]
#[inline(never)]
pub extern "C" fn string_index_of(text: Str, pattern: Str, from: u32) -> i32 {
    // Most searches are for one character in a few words, where setting up the general loop would cost the most.
    let (Some(bytes), Some(&[byte])) = (text.ready_latin1(), pattern.ready_latin1()) else {
        return index_of_any(text, pattern, from);
    };
    let mut block = from as usize;
    loop {
        let skipped = (Units::Latin1(bytes).positions_of(byte.into(), block) as u16).trailing_zeros();
        block += skipped as usize;
        if skipped < vector::WIDTH || block >= bytes.len() {
            return if block < bytes.len() { block as i32 } else { -1 };
        }
    }
}

#[inline(never)]
fn index_of_any(text: Str, pattern: Str, from: u32) -> i32 {
    // With the widths known, the loop has no tests for them.
    let found = match (text.units(), pattern.units()) {
        (Units::Latin1(text), Units::Latin1(pattern)) => {
            Units::Latin1(text).find(Units::Latin1(pattern), from as usize)
        }
        (text, pattern) => text.find(pattern, from as usize),
    };
    found.map_or(-1, |index| index as i32)
}

#[unsafe(no_mangle)]
extern "C" fn string_last_index_of(text: Str, pattern: Str, from: u32) -> i32 {
    let Some(last_start) = text.len().checked_sub(pattern.len()) else { return -1 };
    let (text, pattern) = (text.units(), pattern.units());
    let starts = 0..last_start.min(from) as usize + 1;
    starts.rev().find(|&start| text.matches_at(pattern, start)).map_or(-1, |index| index as i32)
}

#[unsafe(no_mangle)]
extern "C" fn string_matches_at(text: Str, pattern: Str, position: u32) -> bool {
    position + pattern.len() <= text.len() && text.units().matches_at(pattern.units(), position as usize)
}

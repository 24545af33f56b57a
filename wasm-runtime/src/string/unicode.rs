//! Code points, surrogates and white space.

use core::arch::wasm32::{u16x8_bitmask, u16x8_gt, u16x8_splat};

use super::units::LANES;
use super::{Builder, Flat, Str, Units, or_hole};
use crate::cell::Ref;

const LEAD_SURROGATES: u32 = 0xD800;
const TRAIL_SURROGATES: u32 = 0xDC00;
const SURROGATE_BITS: u32 = 10;
const SUPPLEMENTARY_START: u32 = 0x1_0000;

/// `WhiteSpace` or `LineTerminator`.
#[inline(always)]
pub fn is_space(unit: u16) -> bool {
    if unit < 0x80 { matches!(unit, 0x09..=0x0D | 0x20) } else { is_rare_space(unit) }
}

#[inline(never)]
fn is_rare_space(unit: u16) -> bool {
    matches!(unit, 0xA0 | 0x1680 | 0x2000..=0x200A | 0x2028 | 0x2029 | 0x202F | 0x205F | 0x3000 | 0xFEFF)
}

impl<'a> Units<'a> {
    #[inline(always)]
    pub fn is_ascii(self) -> bool {
        self.ascii_length() == self.len()
    }

    /// How many ASCII characters it starts with.
    #[inline(always)]
    pub fn ascii_length(self) -> usize {
        let mut index = 0;
        loop {
            let ascii = ascii_lanes(self.lanes(index));
            index += ascii;
            if ascii < LANES || index >= self.len() {
                return index.min(self.len());
            }
        }
    }

    /// A lone surrogate is a code point of its own.
    pub fn code_points(self) -> CodePoints<'a> {
        CodePoints(self)
    }

    /// The code point of a surrogate pair at `index`.
    fn pair_at(self, index: usize) -> Option<u32> {
        join_surrogates(self.get(index)?.into(), self.get(index + 1)?.into())
    }
}

/// The code point that two units stand for, if they are a pair.
#[inline(always)]
pub fn join_surrogates(lead: u32, trail: u32) -> Option<u32> {
    let (high, low) = (lead.wrapping_sub(LEAD_SURROGATES), trail.wrapping_sub(TRAIL_SURROGATES));
    ((high | low) >> SURROGATE_BITS == 0).then(|| SUPPLEMENTARY_START + (high << SURROGATE_BITS | low))
}

/// Holds the units that are left.
pub struct CodePoints<'a>(pub Units<'a>);

impl Iterator for CodePoints<'_> {
    type Item = u32;

    fn next(&mut self) -> Option<u32> {
        let first = self.0.get(0)?;
        let pair = self.0.pair_at(0);
        self.0 = self.0.slice(1 + usize::from(pair.is_some()), self.0.len());
        Some(pair.unwrap_or(first.into()))
    }
}

impl DoubleEndedIterator for CodePoints<'_> {
    fn next_back(&mut self) -> Option<u32> {
        let index = self.0.len().checked_sub(1)?;
        let (last, pair) = (self.0.at(index), self.0.pair_at(index.wrapping_sub(1)));
        self.0 = self.0.slice(0, index - usize::from(pair.is_some()));
        Some(pair.unwrap_or(last.into()))
    }
}

#[unsafe(no_mangle)]
extern "C" fn string_trim(text: Str, trims_start: bool, trims_end: bool) -> Str {
    let units = text.units();
    let (mut start, mut end) = (0, units.len());
    while trims_start && start < end && is_space(units.at(start)) {
        start += 1;
    }
    while trims_end && start < end && is_space(units.at(end - 1)) {
        end -= 1;
    }
    text.slice(start as u32, end as u32)
}

#[unsafe(no_mangle)]
extern "C" fn string_from_code_point(code_point: u32) -> Str {
    let Some(offset) = code_point.checked_sub(SUPPLEMENTARY_START) else {
        return Str::from_code_unit(code_point as u16);
    };
    let pair = Flat::allocate(2, true);
    pair.set(0, (LEAD_SURROGATES + (offset >> SURROGATE_BITS)) as u16);
    pair.set(1, (TRAIL_SURROGATES + offset % (1 << SURROGATE_BITS)) as u16);
    pair.into()
}

#[unsafe(no_mangle)]
extern "C" fn string_is_well_formed(text: Str) -> bool {
    !text.is_wide() || text.units().code_points().all(|code_point| char::from_u32(code_point).is_some())
}

#[unsafe(no_mangle)]
extern "C" fn string_to_well_formed(text: Str) -> Ref {
    if string_is_well_formed(text) {
        return text.0;
    }
    let mut builder = Builder::with_capacity(text.len());
    for code_point in text.units().code_points() {
        builder.push_code_point(char::from_u32(code_point).unwrap_or(char::REPLACEMENT_CHARACTER).into());
    }
    or_hole(builder.finish())
}

/// How many of eight units are ASCII before one is not.
#[inline(always)]
pub fn ascii_lanes(lanes: core::arch::wasm32::v128) -> usize {
    u16x8_bitmask(u16x8_gt(lanes, u16x8_splat(0x7F))).trailing_zeros() as usize
}

//! The text that is searched, as characters on either side of a position.

use core::arch::wasm32::{
    u8x16_bitmask, u8x16_narrow_i16x8, u8x16_ne, u8x16_splat, u16x8_bitmask, u16x8_extend_low_u8x16, u16x8_ne,
    u16x8_shr,
};

use super::fold::canonical;
use super::node::{Assertion, UNBOUNDED};
use super::program::{Class, TEXT_UNITS};
use crate::string::{Units, join_surrogates, vector};

pub trait Unit: Copy + Into<u32> {
    fn view(units: &[Self]) -> Units<'_>;
}

impl Unit for u8 {
    fn view(units: &[Self]) -> Units<'_> {
        Units::Latin1(units)
    }
}

impl Unit for u16 {
    fn view(units: &[Self]) -> Units<'_> {
        Units::Utf16(units)
    }
}

#[derive(Clone, Copy)]
pub struct Input<'a, U> {
    pub units: &'a [U],
    /// Whether a surrogate pair is one character.
    pub is_unicode: bool,
}

impl Class {
    #[inline(always)]
    fn contains(&self, character: u32) -> bool {
        u8::try_from(character).map_or_else(|_| self.set.contains(character), |byte| self.latin1.contains(byte))
    }
}

impl<U: Unit> Input<'_, U> {
    const IS_WIDE: bool = size_of::<U>() == 2;

    pub fn len(self) -> u32 {
        self.units.len() as u32
    }

    #[inline(always)]
    pub fn unit(self, index: u32) -> Option<u32> {
        self.units.get(index as usize).map(|&unit| unit.into())
    }

    #[inline(always)]
    pub fn has_pairs(self) -> bool {
        Self::IS_WIDE && self.is_unicode
    }

    /// The character whose halves lie on both sides of a position.
    #[inline(always)]
    pub fn pair_around(self, position: u32) -> Option<u32> {
        if self.has_pairs() { self.join_around(position) } else { None }
    }

    #[inline(always)]
    fn join_around(self, position: u32) -> Option<u32> {
        join_surrogates(self.unit(position.wrapping_sub(1))?, self.unit(position)?)
    }

    /// The next character in a direction, and the position past it.
    #[inline(always)]
    pub fn step(self, position: u32, is_backward: bool) -> Option<(u32, u32)> {
        let stride = if is_backward { -1 } else { 1 };
        let past = position.wrapping_add_signed(stride);
        let unit = self.unit(if is_backward { past } else { position })?;
        Some(self.pair_around(past).map_or((unit, past), |pair| (pair, past.wrapping_add_signed(stride))))
    }

    #[inline(always)]
    pub fn step_in(self, class: &Class, position: u32, is_backward: bool) -> Option<u32> {
        self.step(position, is_backward).filter(|&(character, _)| class.contains(character)).map(|(_, past)| past)
    }

    #[inline(always)]
    fn address_of(self, index: u32) -> u32 {
        self.units.as_ptr().expose_provenance() as u32 + index * size_of::<U>() as u32
    }

    /// Whether the first `len` of these units come next.
    #[inline(always)]
    pub fn has_text(self, position: u32, units: &[u16; TEXT_UNITS], len: u32) -> bool {
        let next = vector::load(self.address_of(position));
        let next = if Self::IS_WIDE { next } else { u16x8_extend_low_u8x16(next) };
        let differences = u16x8_bitmask(u16x8_ne(next, vector::load(units.as_ptr().expose_provenance() as u32)));
        u32::from(differences).trailing_zeros() >= len && position + len <= self.len()
    }

    /// Where a text next occurs.
    #[inline(always)]
    pub fn find(self, text: &[u16], from: u32) -> Option<u32> {
        U::view(self.units).find(Units::Utf16(text), from as usize).map(|index| index as u32)
    }

    /// The position after the characters of a class that come next, up to a limit that is not within one.
    #[inline(always)]
    pub fn pass(self, class: &Class, mut position: u32, limit: u32) -> u32 {
        loop {
            let block = vector::load(self.address_of(position));
            let stops = if Self::IS_WIDE {
                let more = vector::load(self.address_of(position) + vector::WIDTH);
                let high_bytes = u8x16_narrow_i16x8(u16x8_shr(block, 8), u16x8_shr(more, 8));
                let wide = u8x16_bitmask(u8x16_ne(high_bytes, u8x16_splat(0)));
                class.latin1.outsiders(u8x16_narrow_i16x8(block, more)) | wide
            } else {
                class.latin1.outsiders(block)
            };
            let count = stops.trailing_zeros();
            position += count;
            if position >= limit {
                return limit;
            }
            if count < vector::WIDTH {
                let is_wide = Self::IS_WIDE && self.unit(position).is_some_and(|unit| unit > 0xFF);
                match is_wide.then(|| self.step_in(class, position, false)).flatten() {
                    Some(past) => position = past,
                    None => return position,
                }
            }
        }
    }

    /// Passes up to `max` characters of a class. Returns the least position that leaves `min` of them behind, which
    /// may be within a character, and the position after all.
    #[inline(always)]
    pub fn run(self, class: &Class, start: u32, min: u32, max: u32) -> Option<(u32, u32)> {
        if self.has_pairs() && (min > 1 || max != UNBOUNDED) {
            return self.run_by_steps(class, start, min, max, false);
        }
        let end = self.pass(class, start, start + max.min(self.len() - start));
        (end - start >= min).then(|| (start + min, end))
    }

    #[inline(never)]
    pub fn run_by_steps(self, class: &Class, start: u32, min: u32, max: u32, is_backward: bool) -> Option<(u32, u32)> {
        let (mut count, mut required, mut position) = (0, start, start);
        while count < max
            && let Some(past) = self.step_in(class, position, is_backward)
        {
            (count, position) = (count + 1, past);
            if count == min {
                required = past;
            }
        }
        (count >= min).then_some((required, position))
    }

    #[inline(always)]
    pub fn satisfies(self, assertion: Assertion, position: u32) -> bool {
        let before = position.wrapping_sub(1);
        match assertion {
            Assertion::TextStart => position == 0,
            Assertion::TextEnd => position == self.len(),
            Assertion::LineStart => self.unit(before).is_none_or(ends_line),
            Assertion::LineEnd => self.unit(position).is_none_or(ends_line),
            Assertion::Boundary { is_negated, folds } => {
                let is_word = |index| self.unit(index).is_some_and(|unit| is_word_character(unit, folds));
                (is_word(before) != is_word(position)) != is_negated
            }
        }
    }

    /// Passes a repetition of the text from `start` to `end`.
    #[inline(never)]
    pub fn repeat(
        self,
        [start, end]: [u32; 2],
        mut position: u32,
        ignores_case: bool,
        is_backward: bool,
    ) -> Option<u32> {
        let (mut cursor, last) = if is_backward { (end, start) } else { (start, end) };
        while cursor != last {
            let (wanted, found);
            (wanted, cursor) = self.step(cursor, is_backward)?;
            (found, position) = self.step(position, is_backward)?;
            let fold = |character| canonical(character, self.is_unicode);
            if wanted != found && !(ignores_case && fold(wanted) == fold(found)) {
                return None;
            }
        }
        Some(position)
    }
}

fn ends_line(unit: u32) -> bool {
    matches!(unit, 0x0A | 0x0D | 0x2028 | 0x2029)
}

#[inline(always)]
fn is_word_character(unit: u32, folds: bool) -> bool {
    match u8::try_from(unit) {
        Ok(byte) => byte.is_ascii_alphanumeric() || byte == b'_',
        Err(_) => folds && canonical(unit, true) < 0x80,
    }
}

//! The text that is searched, as characters on either side of a position.

use super::fold::canonical;
use super::node::Assertion;
use super::program::Class;
use super::set::Latin1Set;
use crate::string::join_surrogates;

/// `u8` or `u16`.
pub trait Unit: Copy + Into<u32> {}
impl<U: Copy + Into<u32>> Unit for U {}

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
    pub fn len(self) -> u32 {
        self.units.len() as u32
    }

    #[inline(always)]
    pub fn unit(self, index: u32) -> Option<u32> {
        self.units.get(index as usize).map(|&unit| unit.into())
    }

    #[inline(always)]
    pub fn has_pairs(self) -> bool {
        size_of::<U>() == 2 && self.is_unicode
    }

    /// The character whose halves lie on both sides of a position.
    #[inline(always)]
    pub fn pair_around(self, position: u32) -> Option<u32> {
        if self.has_pairs() { self.join_around(position) } else { None }
    }

    #[inline(never)]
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

    /// Passes up to `max` characters of a class. Returns the position after the first `min` of them, and after all.
    #[inline(always)]
    pub fn run(self, class: &Class, start: u32, min: u32, max: u32, is_backward: bool) -> Option<(u32, u32)> {
        if is_backward || self.has_pairs() {
            return self.run_by_steps(class, start, min, max, is_backward);
        }
        let rest = self.units.get(start as usize..)?;
        let rest = rest.get(..max as usize).unwrap_or(rest);
        let count = rest.iter().position(|&unit| !class.contains(unit.into())).unwrap_or(rest.len()) as u32;
        (count >= min).then(|| (start + min, start + count))
    }

    #[inline(never)]
    fn run_by_steps(self, class: &Class, start: u32, min: u32, max: u32, is_backward: bool) -> Option<(u32, u32)> {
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

    /// False only if no match that starts with one of `first`, or with a wider character, can start here.
    #[inline(always)]
    pub fn may_start(self, first: &Latin1Set, position: u32) -> bool {
        self.unit(position).is_some_and(|unit| u8::try_from(unit).ok().is_none_or(|byte| first.contains(byte)))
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

//! JSON text under construction, and the tokens that go into it.
//!
//! The place to write is passed along by value, so that it stays in a register. Each method takes it and returns the
//! next, or `None` if the text would be too long. Writes may spoil up to `SLACK` bytes after what they add.

use core::num::NonZeroU32;

use medlar_abi::cell::string::{DATA, MAX_LENGTH};
use medlar_abi::shape::Builtin;

use super::{escape, narrow};
use crate::cell::Ref;
use crate::number::{ZEROS, eight_digits};
use crate::string::{Flat, Str, Units, vector};
use crate::{memory, number};

/// After `reserve`, there is room for any number, word or short string, with the punctuation around it.
const SLACK: u32 = 64;
/// A number below `FIXED_LIMIT` that is a multiple of 1 / `FRACTION_SCALE` has at most 15 digits, so they are the
/// shortest that identify it.
const FIXED_LIMIT: f64 = 1e8;
const FRACTION_SCALE: u64 = 10_000_000;
/// Smaller numbers are written with an exponent.
const LEAST_FIXED: f64 = 1e-6;

/// An address in the text.
#[derive(Clone, Copy)]
pub struct Place(NonZeroU32);

impl Place {
    #[inline(always)]
    fn new(address: u32) -> Self {
        // SAFETY: no cell lies at zero.
        Self(unsafe { NonZeroU32::new_unchecked(address) })
    }

    #[inline(always)]
    fn address(self) -> u32 {
        self.0.get()
    }

    #[inline(always)]
    fn after(self, count: u32) -> Self {
        Self::new(self.address() + count)
    }

    /// Takes back the last byte.
    #[inline(always)]
    pub fn back(self) -> Self {
        Self::new(self.address() - 1)
    }

    #[inline(always)]
    pub fn put<const LENGTH: usize>(self, bytes: &[u8; LENGTH]) -> Self {
        memory::write(self.address(), 0, *bytes);
        self.after(LENGTH as u32)
    }

    /// Writes the first bytes of a word.
    #[inline(always)]
    fn put_part(self, bytes: u64, count: u32) -> Self {
        memory::write(self.address(), 0, bytes);
        self.after(count)
    }

    /// In quotes, a string for which `is_short` holds.
    #[inline(always)]
    pub fn put_short(self, text: Str) -> Self {
        let (bytes, length) = (vector::load(text.address() + DATA), text.len());
        let at = self.put(b"\"");
        memory::write(at.address(), 0, bytes);
        at.after(length).put(b"\"")
    }

    #[inline(always)]
    pub fn put_number(self, x: f64) -> Self {
        let magnitude = x.abs();
        if magnitude < FIXED_LIMIT && (magnitude >= LEAST_FIXED || x == 0.0) {
            // Adding 2⁵² rounds to an integer, and leaves it in the low bits.
            const ROUNDER: f64 = (1u64 << 52) as f64;
            let rounded = magnitude * FRACTION_SCALE as f64 + ROUNDER;
            if (rounded - ROUNDER) / FRACTION_SCALE as f64 == magnitude {
                return self.put_part(b'-'.into(), u32::from(x < 0.0)).put_fixed(rounded.to_bits() - ROUNDER.to_bits());
            }
        }
        self.put_any_number(x)
    }

    #[inline(always)]
    fn put_fixed(self, scaled: u64) -> Self {
        let whole = scaled / FRACTION_SCALE;
        let digits = eight_digits(whole);
        let leading_zeros = (digits | 1 << 56).trailing_zeros() / 8;
        let at = self.put_part((digits | ZEROS) >> (8 * leading_zeros), 8 - leading_zeros);
        let fraction = scaled - whole * FRACTION_SCALE;
        if fraction == 0 {
            return at;
        }
        // The first of the eight digits is zero, and makes way for the point.
        let digits = eight_digits(fraction);
        at.put_part((digits | ZEROS) - u64::from(b'0' - b'.'), 8 - digits.leading_zeros() / 8)
    }

    #[inline(never)]
    fn put_any_number(self, x: f64) -> Self {
        if !x.is_finite() {
            return self.put(b"null");
        }
        number::format(x, &mut ryu_js::Buffer::new()).iter().fold(self, |at, &byte| at.put(&[byte]))
    }

    fn put_escape(self, unit: u16) -> Self {
        if let Some(letter) = escape::letter_for(unit) {
            return self.put(&[b'\\', letter]);
        }
        self.put(b"\\u").put(&[12, 8, 4, 0].map(|shift| b"0123456789abcdef"[usize::from(unit >> shift & 0xF)]))
    }
}

/// Whether it is a string that fits a vector, and needs no escapes.
#[inline(always)]
pub fn is_short(cell: Ref) -> bool {
    cell.is_builtin(Builtin::Latin1)
        && escape::first_special(vector::load(cell.0 + DATA)).min(vector::WIDTH) >= Str(cell).len()
}

pub struct Output {
    /// Its length is the capacity, and its bytes are narrowed text.
    flat: Flat,
    /// The last place that has `SLACK` bytes after it.
    limit: u32,
    marks: u32,
}

impl Output {
    pub fn new(capacity: u32) -> (Self, Place) {
        let flat = Flat::allocate(capacity + SLACK, false);
        (Self { flat, limit: flat.0.0 + DATA + capacity, marks: 0 }, Place::new(flat.0.0 + DATA))
    }

    #[inline(always)]
    fn used(&self, at: Place) -> u32 {
        at.address() - (self.flat.0.0 + DATA)
    }

    /// Makes room for `SLACK` bytes.
    #[inline(always)]
    pub fn reserve(&mut self, at: Place) -> Option<Place> {
        if at.address() <= self.limit { Some(at) } else { self.grow(at) }
    }

    #[cold]
    #[inline(never)]
    fn grow(&mut self, at: Place) -> Option<Place> {
        let used = self.used(at);
        if self.length(at) > MAX_LENGTH {
            return None;
        }
        let (grown, start) = Self::new(used + used.min(MAX_LENGTH / 4));
        memory::copy(self.flat.0.0 + DATA, start.address(), used);
        *self = Self { marks: self.marks, ..grown };
        Some(start.after(used))
    }

    fn length(&self, at: Place) -> u32 {
        self.used(at) - self.marks * (narrow::MARKED_SIZE - 1)
    }

    pub fn finish(self, at: Place) -> Option<Str> {
        let length = Some(self.length(at)).filter(|&length| length <= MAX_LENGTH)?;
        if self.marks > 0 {
            return Some(narrow::decode(self.flat.0.0 + DATA, length));
        }
        self.flat.truncate(length);
        Some(self.flat.into())
    }

    /// Gives the memory back.
    pub fn discard(self) {
        self.flat.truncate(0);
    }

    /// A code unit as it is.
    #[inline(always)]
    pub fn unit(&mut self, at: Place, unit: u16) -> Option<Place> {
        let at = self.reserve(at)?;
        self.marks += u32::from(narrow::needs_mark(unit));
        Some(Place::new(narrow::write(at.address(), unit)))
    }

    /// In quotes, and after `reserve`. Two of these fit in the slack.
    #[inline(always)]
    pub fn string(&mut self, at: Place, text: Str) -> Option<Place> {
        if is_short(text.0) { Some(at.put_short(text)) } else { self.finish_string(at.put(b"\""), text) }
    }

    #[inline(never)]
    fn finish_string(&mut self, at: Place, text: Str) -> Option<Place> {
        let at = match text.units() {
            Units::Latin1(bytes) => self.latin1(at, bytes),
            Units::Utf16(units) => self.utf16(at, units),
        };
        self.reserve(at?.put(b"\""))
    }

    #[inline(always)]
    fn latin1(&mut self, mut at: Place, bytes: &[u8]) -> Option<Place> {
        let mut from = bytes.as_ptr().expose_provenance() as u32;
        let end = from + bytes.len() as u32;
        loop {
            at = self.reserve(at)?;
            let chunk = vector::load(from);
            memory::write(at.address(), 0, chunk);
            let plain = escape::first_special(chunk).min(vector::WIDTH);
            if plain >= end - from {
                return Some(at.after(end - from));
            }
            (at, from) = (at.after(plain), from + plain);
            if plain < vector::WIDTH {
                at = at.put_escape(memory::read::<u8>(from, 0).into());
                from += 1;
            }
        }
    }

    #[inline(never)]
    fn utf16(&mut self, mut at: Place, units: &[u16]) -> Option<Place> {
        for character in char::decode_utf16(units.iter().copied()) {
            at = match character {
                Ok(character) if character.is_ascii() && escape::is_special(character as u16) => {
                    self.reserve(at)?.put_escape(character as u16)
                }
                Ok(character) => {
                    character.encode_utf16(&mut [0; 2]).iter().try_fold(at, |at, &unit| self.unit(at, unit))?
                }
                Err(lone) => self.reserve(at)?.put_escape(lone.unpaired_surrogate()),
            };
        }
        Some(at)
    }
}

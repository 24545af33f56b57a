//! The tokens of JSON text.

use core::arch::wasm32::{u8x16_bitmask, u8x16_ne};

use medlar_abi::cell::string::DATA;
use medlar_abi::shape::Builtin;

use super::source::Source;
use super::{escape, narrow};
use crate::cell::Ref;
use crate::string::{Builder, Flat, Str, Units, vector};
use crate::{memory, number};

/// What is wrong with a text. The prelude has the messages, in this order.
#[derive(Clone, Copy)]
pub enum Problem {
    UnexpectedToken,
    TrailingText,
    NoFirstKey,
    NoKey,
    NoColon,
    UnclosedObject,
    UnclosedArray,
    UnterminatedString,
    ControlCharacter,
    BadEscape,
    BadUnicodeEscape,
    NoDigitAfterMinus,
    NoFraction,
    NoExponent,
}

/// A problem, and the address at which it shows.
#[derive(Clone, Copy)]
pub struct Error(pub Problem, pub u32);

/// Up to this many digits make an exact float, and so does the power of ten that scales them.
const EXACT_DIGITS: u32 = 15;

/// A place in a text. What is not inlined takes it by value, so that it can stay in a register.
#[derive(Clone, Copy)]
pub struct Cursor<'source> {
    pub at: u32,
    pub source: &'source Source,
}

impl Cursor<'_> {
    /// Zero at the end. No token has a zero in it, so that is where every scan stops.
    #[inline(always)]
    fn peek(&self) -> u8 {
        memory::read(self.at, 0)
    }

    #[inline(always)]
    pub fn is_at_end(&self) -> bool {
        self.at == self.source.end
    }

    #[inline(always)]
    fn take(&mut self, byte: u8) -> bool {
        let is_there = self.peek() == byte;
        if is_there {
            self.at += 1;
        }
        is_there
    }

    /// Skips white space, and gives the byte after it.
    #[inline(always)]
    pub fn peek_token(&mut self) -> u8 {
        loop {
            let byte = self.peek();
            if byte > b' ' || !matches!(byte, b' ' | b'\n' | b'\r' | b'\t') {
                return byte;
            }
            self.at += 1;
        }
    }

    #[inline(always)]
    pub fn take_token(&mut self, token: u8) -> bool {
        let is_there = self.peek() == token || self.peek() <= b' ' && self.peek_token() == token;
        if is_there {
            self.at += 1;
        }
        is_there
    }

    #[inline(always)]
    pub fn expect(&mut self, token: u8, otherwise: Problem) -> Result<(), Error> {
        if self.take_token(token) { Ok(()) } else { Err(self.error(otherwise)) }
    }

    #[inline(always)]
    pub fn error(&self, problem: Problem) -> Error {
        Error(problem, self.at)
    }

    #[inline(always)]
    pub fn word<const LENGTH: usize>(&mut self, word: &[u8; LENGTH]) -> Result<(), Error> {
        if memory::read::<[u8; LENGTH]>(self.at, 0) != *word {
            return Err(Error(Problem::UnexpectedToken, first_difference(self.at, word)));
        }
        self.at += LENGTH as u32;
        Ok(())
    }

    /// Takes this interned string and the closing quote, if they come next. It has no special characters.
    #[inline(always)]
    pub fn take_name(&mut self, name: Ref) -> bool {
        let length = Str(name).len();
        let is_same = if length <= vector::WIDTH && name.is_builtin(Builtin::Latin1) {
            let differences = u8x16_bitmask(u8x16_ne(vector::load(self.at), vector::load(name.0 + DATA)));
            u32::from(differences).trailing_zeros() >= length
        } else {
            starts_with(*self, Str(name))
        };
        let is_there = is_same && memory::read::<u8>(self.at + length, 0) == b'"';
        if is_there {
            self.at += length + 1;
        }
        is_there
    }

    /// Takes the characters of a string that stand for themselves.
    #[inline(always)]
    fn take_plain<'call>(&mut self) -> &'call [u8] {
        let start = self.at;
        loop {
            let position = escape::first_special(vector::load(self.at));
            if position < vector::WIDTH {
                self.at += position;
                break;
            }
            self.at += vector::WIDTH;
        }
        memory::slice(start, self.at - start)
    }

    /// After the opening quote.
    #[inline(always)]
    pub fn string(&mut self) -> Result<Str, Error> {
        let start = self.at;
        let plain = self.take_plain();
        if !self.take(b'"') {
            let text;
            (text, self.at) = self.finish_string(plain)?;
            return Ok(text);
        }
        let Some(flat) = Flat::allocate_short(plain.len() as u32, false) else { return Ok(Str::from_latin1(plain)) };
        vector::copy_overshooting(start, flat.0.0 + DATA, plain.len() as u32);
        Ok(flat.into())
    }

    /// After the opening quote: the interned string, whether the text has it as it is, and the address after it.
    #[inline(never)]
    pub fn name(mut self) -> Result<(Str, bool, u32), Error> {
        let plain = self.take_plain();
        if self.take(b'"') {
            return Ok((Str::intern_units(Units::Latin1(plain)), true, self.at));
        }
        self.finish_string(plain).map(|(text, end)| (text.intern(), false, end))
    }

    /// A string that has more than these plain characters, and the address after it.
    #[inline(never)]
    fn finish_string(mut self, plain: &[u8]) -> Result<(Str, u32), Error> {
        let mut text = Builder::new();
        text.push_latin1(plain);
        while !self.take(b'"') {
            if self.is_at_end() {
                return Err(self.error(Problem::UnterminatedString));
            }
            if self.take(b'\\') {
                text.push(self.escape()?);
            } else if let Some(unit) = self.take_marked() {
                text.push(unit);
            } else if escape::is_special(self.peek().into()) {
                return Err(self.error(Problem::ControlCharacter));
            } else {
                text.push_latin1(self.take_plain());
            }
        }
        // No string is longer than the text that spells it.
        Ok((text.finish().unwrap_or_else(Str::empty), self.at))
    }

    /// Takes a narrowed unit beyond Latin-1.
    #[inline(always)]
    fn take_marked(&mut self) -> Option<u16> {
        let (unit, next) = narrow::read(self.at);
        (self.source.is_narrowed && unit > 0xFF).then(|| {
            self.at = next;
            unit
        })
    }

    /// After the backslash.
    #[inline(always)]
    fn escape(&mut self) -> Result<u16, Error> {
        if self.take(b'u') {
            return (0..4).try_fold(0, |unit, _| {
                let digit = char::from(self.peek()).to_digit(16).ok_or(self.error(Problem::BadUnicodeEscape))?;
                self.at += 1;
                Ok(unit << 4 | digit as u16)
            });
        }
        let Some(character) = escape::character_for(self.peek()) else {
            let is_latin1 = !self.is_at_end() && { *self }.take_marked().is_none();
            return Err(self.error(if is_latin1 { Problem::BadEscape } else { Problem::UnexpectedToken }));
        };
        self.at += 1;
        Ok(character.into())
    }

    #[inline(always)]
    pub fn number(&mut self) -> Result<f64, Error> {
        let start = self.at;
        let is_negative = self.take(b'-');
        let (first, mut significand) = (self.at, 0);
        let mut digits = self.take_digits(&mut significand);
        if digits == 0 {
            return Err(self.error(Problem::NoDigitAfterMinus));
        }
        if digits > 1 && memory::read::<u8>(first, 0) == b'0' {
            return Err(Error(Problem::UnexpectedToken, first + 1));
        }
        let mut magnitude = significand as f64;
        if self.take(b'.') {
            let fraction_digits = self.take_digits(&mut significand);
            if fraction_digits == 0 {
                return Err(self.error(Problem::NoFraction));
            }
            digits += fraction_digits;
            magnitude = significand as f64 / number::POWERS_OF_TEN[fraction_digits.min(EXACT_DIGITS) as usize];
        }
        if digits > EXACT_DIGITS || self.peek() | 0x20 == b'e' {
            let value;
            (value, self.at) = self.finish_number(start)?;
            return Ok(value);
        }
        Ok(if is_negative { -magnitude } else { magnitude })
    }

    /// Appends digits to a value, which may wrap. Returns their count.
    #[inline(always)]
    fn take_digits(&mut self, value: &mut i64) -> u32 {
        let start = self.at;
        while let digit @ 0..=9 = self.peek().wrapping_sub(b'0') {
            *value = value.wrapping_mul(10).wrapping_add(digit.into());
            self.at += 1;
        }
        self.at - start
    }

    /// At the exponent, if there is one: the number that began at `start`, and the address after it.
    #[inline(never)]
    fn finish_number(mut self, start: u32) -> Result<(f64, u32), Error> {
        if self.take(b'e') || self.take(b'E') {
            if !self.take(b'+') {
                self.take(b'-');
            }
            if self.take_digits(&mut 0) == 0 {
                return Err(self.error(Problem::NoExponent));
            }
        }
        Ok((number::parse_decimal(Units::Latin1(memory::slice(start, self.at - start))).0, self.at))
    }
}

#[cold]
#[inline(never)]
fn first_difference(at: u32, word: &[u8]) -> u32 {
    at + (at..).zip(word).take_while(|&(address, &wanted)| memory::read::<u8>(address, 0) == wanted).count() as u32
}

#[inline(never)]
fn starts_with(cursor: Cursor, name: Str) -> bool {
    name.len() <= cursor.source.end - cursor.at
        && name.units().equals(Units::Latin1(memory::slice(cursor.at, name.len())))
}

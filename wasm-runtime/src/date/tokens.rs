//! The numbers, words and signs of a written date.

use crate::string::{Units, is_space};

/// Later digits of a number are ignored.
const MAX_DIGITS: u32 = 9;

const MONTHS: &[u8; 36] = b"janfebmaraprmayjunjulaugsepoctnovdec";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Token {
    Number(Number),
    Word(Word),
    Symbol(u8),
    Space,
    /// Anything else, such as text in parentheses.
    Noise,
    End,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Number {
    pub value: i32,
    pub width: u32,
}

impl Number {
    /// Its value as the digits after the point in a number of seconds.
    pub fn milliseconds(self) -> i32 {
        match self.width.min(MAX_DIGITS) {
            width @ ..3 => self.value * 10i32.pow(3 - width),
            width => self.value / 10i32.pow(width - 3),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Word {
    /// From 1.
    Month(i32),
    /// The hours that AM or PM adds.
    HalfDay(i32),
    /// Hours ahead of UTC.
    Zone(i32),
    Z,
    T,
    Other,
}

pub struct Tokens<'a> {
    units: Units<'a>,
    position: usize,
    pub next: Token,
}

impl<'a> Tokens<'a> {
    pub fn new(units: Units<'a>) -> Self {
        let mut tokens = Self { units, position: 0, next: Token::End };
        tokens.take();
        tokens
    }

    #[inline(never)]
    pub fn take(&mut self) -> Token {
        let following = self.scan();
        core::mem::replace(&mut self.next, following)
    }

    #[inline(never)]
    pub fn skip(&mut self, symbol: u8) -> bool {
        let found = self.next == Token::Symbol(symbol);
        if found {
            self.take();
        }
        found
    }

    pub fn take_number(&mut self) -> Option<Number> {
        let Token::Number(number) = self.next else { return None };
        self.take();
        Some(number)
    }

    /// Takes a number only if it has this many digits and lies between the bounds.
    #[inline(never)]
    pub fn take_field(&mut self, width: u32, lowest: i32, highest: i32) -> Option<i32> {
        match self.next {
            Token::Number(number) if number.width == width && (lowest..=highest).contains(&number.value) => {
                self.take();
                Some(number.value)
            }
            _ => None,
        }
    }

    /// Zero at the end, which a zero in the text also marks.
    #[inline(never)]
    fn unit(&self) -> u16 {
        self.units.get(self.position).unwrap_or(0)
    }

    fn is_in_word(&self) -> bool {
        self.unit() >= b'A'.into() && !is_space(self.unit())
    }

    fn scan(&mut self) -> Token {
        let unit = self.unit();
        let token = match u8::try_from(unit) {
            Ok(0) => return Token::End,
            Ok(b'0'..=b'9') => return Token::Number(self.scan_number()),
            Ok(b'(') => return self.scan_parentheses(),
            Ok(symbol @ (b':' | b'-' | b'+' | b'.' | b')')) => Token::Symbol(symbol),
            _ if self.is_in_word() => return Token::Word(self.scan_word()),
            _ if is_space(unit) => Token::Space,
            _ => Token::Noise,
        };
        self.position += 1;
        token
    }

    fn scan_number(&mut self) -> Number {
        let mut number = Number { value: 0, width: 0 };
        while let digit @ 0..10 = i32::from(self.unit()) - i32::from(b'0') {
            if number.value < 10i32.pow(MAX_DIGITS - 1) {
                number.value = number.value * 10 + digit;
            }
            number.width += 1;
            self.position += 1;
        }
        number
    }

    fn scan_parentheses(&mut self) -> Token {
        let mut depth = 0;
        loop {
            depth += i32::from(self.unit() == b'('.into()) - i32::from(self.unit() == b')'.into());
            self.position += 1;
            if depth == 0 || self.unit() == 0 {
                return Token::Noise;
            }
        }
    }

    fn scan_word(&mut self) -> Word {
        let (mut prefix, mut len) = ([0; 3], 0);
        while self.is_in_word() {
            if let Some(letter) = prefix.get_mut(len) {
                *letter = u8::try_from(self.unit()).unwrap_or(u8::MAX).to_ascii_lowercase();
            }
            len += 1;
            self.position += 1;
        }
        if let Some(month) = MONTHS.as_chunks().0.iter().position(|name| *name == prefix) {
            return Word::Month(month as i32 + 1);
        }
        match prefix.get(..len).unwrap_or_default() {
            b"am" => Word::HalfDay(0),
            b"pm" => Word::HalfDay(12),
            b"t" => Word::T,
            b"z" => Word::Z,
            b"ut" | b"utc" | b"gmt" => Word::Zone(0),
            b"edt" => Word::Zone(-4),
            b"est" | b"cdt" => Word::Zone(-5),
            b"cst" | b"mdt" => Word::Zone(-6),
            b"mst" | b"pdt" => Word::Zone(-7),
            b"pst" => Word::Zone(-8),
            _ => Word::Other,
        }
    }
}

//! The text of a number, held on the stack.

use super::decimal::{count_digits, write_digits};
use crate::string::Str;

/// The longest is that of `toFixed(100)`: a sign, 21 digits, a point and 100 more.
const CAPACITY: usize = 124;

pub struct Text {
    bytes: [u8; CAPACITY],
    len: usize,
}

impl Text {
    /// Starts with the sign of `x`, which negative zero does not show.
    #[inline(always)]
    pub fn signed(x: f64) -> Self {
        let mut text = Self { bytes: [0; CAPACITY], len: usize::from(x < 0.0) };
        text.bytes[0] = b'-';
        text
    }

    pub fn to_str(&self) -> Str {
        Str::from_latin1(&self.bytes[..self.len])
    }

    pub fn push(&mut self, byte: u8) {
        self.bytes[self.len] = byte;
        self.len += 1;
    }

    pub fn push_integer(&mut self, value: u64) {
        let start = self.len;
        self.len += count_digits(value);
        write_digits(&mut self.bytes[start..self.len], value);
    }
}

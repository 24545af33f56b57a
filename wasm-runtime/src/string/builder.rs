//! A string of unknown length, made from left to right within one exported call.

use super::{Flat, MAX_LENGTH, Str, Units};

const MINIMUM_CAPACITY: u32 = 52;

/// It stays Latin-1 until something wider is pushed.
pub struct Builder {
    /// Its length is the capacity.
    flat: Flat,
    len: u32,
    is_too_long: bool,
}

impl Builder {
    pub fn new() -> Self {
        Self::with_capacity(MINIMUM_CAPACITY)
    }

    pub fn with_capacity(capacity: u32) -> Self {
        Self { flat: Flat::allocate(capacity.min(MAX_LENGTH), false), len: 0, is_too_long: false }
    }

    #[inline(always)]
    pub fn push(&mut self, unit: u16) {
        self.reserve(1, unit > 0xFF);
        self.flat.set(self.len, unit);
        self.len += 1;
    }

    #[inline(never)]
    pub fn push_code_point(&mut self, code_point: u32) {
        match code_point.checked_sub(0x1_0000) {
            Some(offset) => {
                self.push_code_point(0xD800 | (offset >> 10) & 0x3FF);
                self.push_code_point(0xDC00 | offset & 0x3FF);
            }
            None => self.push(code_point as u16),
        }
    }

    #[inline(always)]
    pub fn push_latin1(&mut self, bytes: &[u8]) {
        self.push_units(Units::Latin1(bytes));
    }

    #[inline]
    pub fn push_units(&mut self, units: Units) {
        self.reserve(units.len() as u32, units.is_wide());
        self.flat.write(self.len, units);
        self.len += units.len() as u32;
    }

    /// `None` if the string is too long.
    pub fn finish(self) -> Option<Str> {
        self.flat.truncate(self.len);
        (!self.is_too_long).then_some(self.flat.into())
    }

    #[inline(always)]
    fn reserve(&mut self, additional: u32, is_wide: bool) {
        if self.len + additional > self.flat.len() || is_wide && !self.flat.is_wide() {
            self.grow(additional, is_wide);
        }
    }

    #[inline(never)]
    fn grow(&mut self, additional: u32, is_wide: bool) {
        if self.len + additional > MAX_LENGTH {
            // The contents no longer matter, so pushes need not check for this.
            self.is_too_long = true;
            self.len = 0;
            return self.reserve(additional, is_wide);
        }
        let capacity = (2 * self.len + additional).max(self.flat.len()).min(MAX_LENGTH);
        let grown = Flat::allocate(capacity, is_wide || self.flat.is_wide());
        grown.write(0, self.flat.units(0, self.len));
        self.flat = grown;
    }
}

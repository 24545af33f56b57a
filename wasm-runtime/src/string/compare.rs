//! Equality, order and hashing, none of which depends on a string's width.

use core::arch::wasm32::{u8x16_bitmask, u8x16_ne, u16x8_bitmask, u16x8_ne, u64x2_extract_lane, v128_and};

use super::units::LANES;
use super::{FLAG_BITS, HASH, Str, Units, vector};

impl Units<'_> {
    #[inline(always)]
    pub fn equals(self, other: Units) -> bool {
        self.len() == other.len() && self.starts_with(other)
    }

    /// The prefix must be no longer than this.
    #[inline(always)]
    pub(super) fn starts_with(self, prefix: Units) -> bool {
        self.first_difference(prefix, prefix.len()) >= prefix.len()
    }

    /// The first index at which the two differ, or `len` or more if they agree that far.
    #[inline(always)]
    fn first_difference(self, other: Units, len: usize) -> usize {
        if self.is_wide() || other.is_wide() {
            return first_wide_difference(self.address(), self.is_wide(), other.address(), other.is_wide(), len);
        }
        let mut index = 0;
        loop {
            let (a, b) = (vector::load(self.address_of(index)), vector::load(other.address_of(index)));
            let agreeing = u8x16_bitmask(u8x16_ne(a, b)).trailing_zeros();
            index += agreeing as usize;
            if agreeing < vector::WIDTH || index >= len {
                return index;
            }
        }
    }

    /// Not zero, and small enough for the `HASH` field.
    #[inline(always)]
    pub fn hash(self) -> u32 {
        hash_units(self.address(), self.len() as u32, self.is_wide())
    }
}

#[inline(never)]
fn first_wide_difference(a: u32, a_is_wide: bool, b: u32, b_is_wide: bool, len: usize) -> usize {
    let (a, b) = (Units::from_raw(a, len as u32, a_is_wide), Units::from_raw(b, len as u32, b_is_wide));
    let mut index = 0;
    loop {
        let agreeing = u16x8_bitmask(u16x8_ne(a.lanes(index), b.lanes(index))).trailing_zeros() as usize;
        index += agreeing;
        if agreeing < LANES || index >= len {
            return index;
        }
    }
}

#[inline(never)]
fn hash_units(address: u32, len: u32, is_wide: bool) -> u32 {
    /// 2⁶⁴ over the golden ratio. A product's upper bits are its best, so each step folds them down.
    const MULTIPLIER: u64 = 0x9E37_79B9_7F4A_7C15;
    let mix = |state: u64, word: u64| (state ^ state >> 32 ^ word).wrapping_mul(MULTIPLIER);

    let units = Units::from_raw(address, len, is_wide);
    let (mut state, mut index) = (MULTIPLIER.wrapping_mul(len.into()), 0);
    while index < len {
        let lanes = v128_and(units.lanes(index as usize), vector::first_bytes(2 * (len - index)));
        state = mix(mix(state, u64x2_extract_lane::<0>(lanes)), u64x2_extract_lane::<1>(lanes));
        index += LANES as u32;
    }
    ((mix(state, 0) >> (32 + FLAG_BITS)) as u32).max(1)
}

impl Str {
    #[unsafe(export_name = "string_equal")]
    #[inline(never)]
    pub extern "C" fn equals(self, other: Self) -> bool {
        if self.0 == other.0 {
            return true;
        }
        self.len() == other.len()
            && !(self.is_interned() && other.is_interned())
            && self.units().starts_with(other.units())
    }

    #[inline(always)]
    pub fn hash(self) -> u32 {
        match self.known_name().unwrap_or(self).0.get::<u32>(HASH) >> FLAG_BITS {
            0 => self.compute_hash(),
            hash => hash,
        }
    }

    #[inline(never)]
    fn compute_hash(self) -> u32 {
        let hash = self.units().hash();
        self.0.set(HASH, self.0.get::<u32>(HASH) | hash << FLAG_BITS);
        hash
    }
}

#[unsafe(no_mangle)]
extern "C" fn string_hash(text: Str) -> u32 {
    text.hash()
}

#[unsafe(no_mangle)]
extern "C" fn string_compare(left: Str, right: Str) -> i32 {
    let (left, right) = (left.units(), right.units());
    let shared = left.len().min(right.len());
    match left.first_difference(right, shared) {
        index if index < shared => i32::from(left.at(index)) - i32::from(right.at(index)),
        _ => left.len() as i32 - right.len() as i32,
    }
}

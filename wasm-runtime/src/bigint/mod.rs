//! BigInts. A cell is laid out as a raw store of 32-bit words: the sign, and then the magnitude from its low end,
//! without leading zeros. Zero has no words at all, so equal values have equal bytes.
//!
//! Most values that programs meet fit in an `i128`, and are worked on as such. Sums, short products and short
//! quotients of the rest are made in place, and all else goes through `num_bigint`.

mod arithmetic;
mod conversion;
mod digits;

use core::arch::wasm32::{i64x2_extract_lane, u64x2_extract_lane, v128_and};

use medlar_abi::cell::store::DATA;
use medlar_abi::shape::Builtin;
use num_bigint::{BigInt, Sign};

use crate::cell::Ref;
use crate::shape::Shape;
use crate::store::Store;
use crate::string::vector;
use crate::{heap, memory};

/// As in V8. An export gives the hole in place of a larger result.
const MAX_BITS: u64 = 1 << 30;
const WORD: u32 = 4;
/// `u32`: 1 if negative.
const SIGN: u32 = DATA;
const DIGITS: u32 = SIGN + WORD;

#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Big(pub Ref);

impl Big {
    /// With digits for the caller to fill in.
    #[inline(always)]
    fn allocate(is_negative: bool, digit_count: u32) -> Self {
        let bytes = if digit_count == 0 { 0 } else { (digit_count + 1) * WORD };
        let cell = Store::format(heap::allocate(Store::cell_size(bytes)), Shape::builtin(Builtin::BigInt), bytes).0;
        if digit_count != 0 {
            cell.set(SIGN, u32::from(is_negative));
        }
        Self(cell)
    }

    #[inline(always)]
    pub fn digits<'call>(self) -> &'call [u32] {
        memory::slice(self.0.0 + DIGITS, (Store(self.0).byte_length() / WORD).saturating_sub(1))
    }

    #[inline(always)]
    pub fn is_negative(self) -> bool {
        !self.digits().is_empty() && self.0.get::<u32>(SIGN) != 0
    }

    /// The digits have no leading zeros.
    pub fn from_digits(is_negative: bool, digits: &[u32]) -> Self {
        let big = Self::allocate(is_negative, digits.len() as u32);
        memory::slice_mut(big.0.0 + DIGITS, digits.len() as u32).copy_from_slice(digits);
        big
    }

    /// The length of the magnitude.
    fn bits(self) -> u64 {
        self.digits().last().map_or(0, |top| self.digits().len() as u64 * 32 - u64::from(top.leading_zeros()))
    }

    /// The low 128 bits of its two's complement.
    #[inline(always)]
    pub fn wrapped(self) -> i128 {
        // The bytes past its end are masked off.
        let length = Store(self.0).byte_length().saturating_sub(WORD);
        let low = v128_and(vector::load(self.0.0 + DIGITS), vector::first_bytes(length));
        let magnitude =
            i128::from(i64x2_extract_lane::<1>(low)) << u64::BITS | i128::from(u64x2_extract_lane::<0>(low));
        if self.is_negative() { magnitude.wrapping_neg() } else { magnitude }
    }

    #[inline(always)]
    fn small(self) -> Option<i128> {
        let fits = self.digits().len() < 4 || self.bits() < u64::from(i128::BITS);
        fits.then(|| self.wrapped())
    }

    #[inline(always)]
    pub fn from_small(value: i128) -> Self {
        let magnitude = value.unsigned_abs();
        Self::from_halves(value < 0, magnitude as u64, (magnitude >> u64::BITS) as u64)
    }

    #[inline(never)]
    fn from_halves(is_negative: bool, low: u64, high: u64) -> Self {
        let zeros = if high == 0 { u64::BITS + low.leading_zeros() } else { high.leading_zeros() };
        let count = (u128::BITS - zeros).div_ceil(u32::BITS);
        let big = Self::allocate(is_negative, count);
        if count > 0 {
            big.0.set(DIGITS, low as u32);
        }
        if count > 1 {
            // The cell's padding has room for the third.
            big.0.set(DIGITS + WORD, low >> u32::BITS | high << u32::BITS);
        }
        if count > 3 {
            big.0.set(DIGITS + 3 * WORD, (high >> u32::BITS) as u32);
        }
        big
    }

    #[inline(never)]
    fn large(self) -> BigInt {
        BigInt::from_slice(if self.is_negative() { Sign::Minus } else { Sign::Plus }, self.digits())
    }

    /// The hole if it is too large.
    #[inline(never)]
    fn from_large(value: BigInt) -> Ref {
        if value.bits() > MAX_BITS {
            return Ref::HOLE;
        }
        let digits = value.iter_u32_digits();
        let count = digits.len() as u32;
        let big = Self::allocate(value.sign() == Sign::Minus, count);
        memory::slice_mut(big.0.0 + DIGITS, count).iter_mut().zip(digits).for_each(|(slot, digit)| *slot = digit);
        big.0
    }
}

/// Below 2³⁰.
#[unsafe(no_mangle)]
extern "C" fn bigint_hash(x: Big) -> u32 {
    let mix = |hash: u32, &digit: &u32| (hash.rotate_left(15) ^ digit).wrapping_mul(0x9E37_79B9);
    let hash = x.digits().iter().fold(u32::from(x.is_negative()), mix);
    (hash ^ hash << 15) >> 2
}

//! BigInts. A cell is laid out as a raw store of 32-bit words: the sign, and then the magnitude from its low end,
//! without leading zeros. Zero has no words at all, so equal values have equal bytes.
//!
//! Most values that programs meet fit in an `i128`, and are worked on as such. The rest go through `num_bigint`.

mod arithmetic;
mod conversion;

use medlar_abi::cell::store::DATA;
use medlar_abi::shape::Builtin;
use num_bigint::{BigInt, Sign};

use crate::cell::Ref;
use crate::shape::Shape;
use crate::store::Store;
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
    fn digits<'call>(self) -> &'call [u32] {
        memory::slice(self.0.0 + DIGITS, (Store(self.0).byte_length() / WORD).saturating_sub(1))
    }

    #[inline(always)]
    fn is_negative(self) -> bool {
        !self.digits().is_empty() && self.0.get::<u32>(SIGN) != 0
    }

    /// The length of the magnitude.
    fn bits(self) -> u64 {
        self.digits().last().map_or(0, |top| self.digits().len() as u64 * 32 - u64::from(top.leading_zeros()))
    }

    /// The low 128 bits of its two's complement.
    #[inline(always)]
    pub fn wrapped(self) -> i128 {
        let digit = |index: usize| u128::from(self.digits().get(index).copied().unwrap_or(0)) << (32 * index);
        let magnitude = (digit(0) | digit(1) | digit(2) | digit(3)) as i128;
        if self.is_negative() { magnitude.wrapping_neg() } else { magnitude }
    }

    #[inline]
    fn small(self) -> Option<i128> {
        (self.bits() < u64::from(i128::BITS)).then(|| self.wrapped())
    }

    #[inline(never)]
    pub fn from_small(value: i128) -> Self {
        let mut magnitude = value.unsigned_abs();
        let big = Self::allocate(value < 0, (u128::BITS - magnitude.leading_zeros()).div_ceil(32));
        let mut offset = DIGITS;
        while magnitude != 0 {
            big.0.set(offset, magnitude as u32);
            (magnitude, offset) = (magnitude >> 32, offset + WORD);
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

//! Arithmetic in one pass, straight from cell to cell. Copying to and from `num_bigint` would cost more than it does.

use super::{Big, DIGITS, MAX_BITS, WORD};
use crate::cell::Ref;
use crate::store::Store;
use crate::{heap, memory};

/// With a factor of more digits than this, `num_bigint` has better methods.
pub const SHORT_FACTOR: usize = 32;

impl Big {
    /// `fill` writes this many digits, of which the last may be zeros. The hole if the result is too large.
    #[inline(always)]
    fn compute(is_negative: bool, count: usize, fill: impl FnOnce(&mut [u32])) -> Ref {
        let big = Self::allocate(is_negative, count as u32);
        fill(memory::slice_mut(big.0.0 + DIGITS, count as u32));
        big.trimmed()
    }

    #[inline(never)]
    fn trimmed(self) -> Ref {
        let count = self.digits().iter().rposition(|&digit| digit != 0).map_or(0, |top| top as u32 + 1);
        let bytes = if count == 0 { 0 } else { (count + 1) * WORD };
        heap::shrink(self.0, Store::cell_size(Store(self.0).byte_length()), Store::cell_size(bytes));
        Store::format(self.0, self.0.shape(), bytes);
        if self.bits() > MAX_BITS { Ref::HOLE } else { self.0 }
    }
}

pub fn compare(a: &[u32], b: &[u32]) -> core::cmp::Ordering {
    a.len().cmp(&b.len()).then_with(|| a.iter().rev().cmp(b.iter().rev()))
}

/// `a + b`, or `a - b`.
#[inline(never)]
pub fn add(a: Big, b: Big, subtracts: bool) -> Ref {
    let (a, b) = ((a.digits(), a.is_negative()), (b.digits(), b.is_negative() != subtracts));
    let ((larger, is_negative), (smaller, _)) = if compare(a.0, b.0).is_lt() { (b, a) } else { (a, b) };
    // A difference is the sum with the two's complement.
    let flip = if a.1 == b.1 { 0 } else { u32::MAX };
    Big::compute(is_negative, larger.len() + 1, |sum| {
        let mut carry = u64::from(flip & 1);
        let mut next = |x: u32, y: u32| {
            let total = carry + u64::from(x) + u64::from(y ^ flip);
            carry = total >> u32::BITS;
            total as u32
        };
        let (low, high) = sum.split_at_mut(smaller.len());
        low.iter_mut().zip(larger).zip(smaller).for_each(|((digit, &x), &y)| *digit = next(x, y));
        high.iter_mut().zip(&larger[smaller.len()..]).for_each(|(digit, &x)| *digit = next(x, 0));
        sum[larger.len()] = next(0, 0);
    })
}

/// Long multiplication.
#[inline(never)]
pub fn multiply(long: Big, short: Big) -> Ref {
    let (digits, factors) = (long.digits(), short.digits());
    Big::compute(long.is_negative() != short.is_negative(), digits.len() + factors.len(), |product| {
        product.fill(0);
        for (row, &factor) in factors.iter().enumerate() {
            let mut carry = 0;
            for (place, &digit) in product[row..].iter_mut().zip(digits) {
                carry += u64::from(digit) * u64::from(factor) + u64::from(*place);
                (*place, carry) = (carry as u32, carry >> u32::BITS);
            }
            product[row + digits.len()] = carry as u32;
        }
    })
}

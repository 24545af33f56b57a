//! Arithmetic in one pass, straight from cell to cell. Copying to and from `num_bigint` would cost more than it does.

use super::{Big, DIGITS, MAX_BITS, WORD};
use crate::cell::Ref;
use crate::store::Store;
use crate::{heap, memory};

/// With a factor, or both a divisor and a quotient, of more digits than this, `num_bigint` has better methods.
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
        multiply_row(product, digits, factors.first().copied().unwrap_or(0), |_| 0);
        for (row, &factor) in factors.iter().enumerate().skip(1) {
            multiply_row(&mut product[row..], digits, factor, |earlier| earlier);
        }
    })
}

/// Takes two digits in each turn. `kept` says what to add of what is there.
#[inline(always)]
fn multiply_row(row: &mut [u32], digits: &[u32], factor: u32, kept: impl Fn(u32) -> u32) {
    let term = |digit: u32, earlier: u32| u64::from(digit) * u64::from(factor) + u64::from(kept(earlier));
    let (pairs, odd) = digits.as_chunks::<2>();
    let mut carry = 0;
    for (places, pair) in row.as_chunks_mut::<2>().0.iter_mut().zip(pairs) {
        let low = term(pair[0], places[0]) + carry;
        let high = term(pair[1], places[1]) + (low >> u32::BITS);
        (*places, carry) = ([low as u32, high as u32], high >> u32::BITS);
    }
    if let &[digit] = odd {
        let last = &mut row[digits.len() - 1];
        carry += term(digit, *last);
        (*last, carry) = (carry as u32, carry >> u32::BITS);
    }
    // A product with zero has no place for it.
    if let Some(top) = row.get_mut(digits.len()) {
        *top = carry as u32;
    }
}

/// Whether `divide` is the better method.
pub fn is_short_division(a: Big, b: Big) -> bool {
    let (dividend, divisor) = (a.digits().len(), b.digits().len());
    divisor.min(dividend.saturating_sub(divisor)) <= SHORT_FACTOR
}

/// The quotient or the remainder of long division, by Knuth's algorithm D. The divisor is not zero.
#[inline(never)]
pub fn divide(a: Big, b: Big, wants_remainder: bool) -> Ref {
    let divisor = b.digits();
    let Some(steps) = (a.digits().len() + 1).checked_sub(divisor.len()).filter(|&steps| steps > 0) else {
        return if wants_remainder { a.0 } else { Big::from_small(0).0 };
    };
    // Only the digits that an estimate looks at are scaled, so that the divisor's top bit is set.
    let shift = divisor[divisor.len() - 1].leading_zeros();
    let scaled = |digits: &[u32], index: usize| {
        let lower = index.checked_sub(1).map_or(0, |index| digits[index]);
        (u64::from(digits[index]) << u32::BITS | u64::from(lower)) << shift >> u32::BITS
    };
    let (width, leading) = (divisor.len(), scaled(divisor, divisor.len() - 1));
    let rest = Big::allocate(a.is_negative(), a.digits().len() as u32 + 1);
    let digits = memory::slice_mut(rest.0.0 + DIGITS, a.digits().len() as u32 + 1);
    digits[..a.digits().len()].copy_from_slice(a.digits());
    digits[a.digits().len()] = 0;
    let quotient = Big::compute(a.is_negative() != b.is_negative(), steps, |quotient| {
        for (step, place) in quotient.iter_mut().enumerate().rev() {
            let window = &mut digits[step..=step + width];
            let top = scaled(window, width) << u32::BITS | scaled(window, width - 1);
            *place = take_multiple(window, divisor, (top / leading).min(u32::MAX.into()) as u32);
        }
    });
    if wants_remainder { rest.trimmed() } else { quotient }
}

/// Subtracts the divisor as often as it fits, which is `estimate` times or up to two fewer, and says how often.
#[inline(always)]
fn take_multiple(window: &mut [u32], divisor: &[u32], mut estimate: u32) -> u32 {
    let (low, top) = window.split_at_mut(divisor.len());
    let mut borrow = 0;
    for (place, &digit) in low.iter_mut().zip(divisor) {
        let product = u64::from(digit) * u64::from(estimate) + borrow;
        let (difference, wraps) = place.overflowing_sub(product as u32);
        (*place, borrow) = (difference, (product >> u32::BITS) + u64::from(wraps));
    }
    let mut excess = i64::from(top[0]) - borrow as i64;
    while excess < 0 {
        let mut carry = 0;
        for (place, &digit) in low.iter_mut().zip(divisor) {
            carry += u64::from(*place) + u64::from(digit);
            (*place, carry) = (carry as u32, carry >> u32::BITS);
        }
        (excess, estimate) = (excess + carry as i64, estimate - 1);
    }
    top[0] = excess as u32;
    estimate
}

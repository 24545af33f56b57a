//! The operators. Each gives the hole for a result that is too large.

use num_bigint::BigInt;

use super::{Big, MAX_BITS, digits};
use crate::cell::Ref;

/// The result of `small`, unless an operand is large or it gives up, as on overflow.
#[inline(always)]
fn quickly(a: Big, b: Big, small: impl Fn(i128, i128) -> Option<i128>) -> Option<Ref> {
    Some(Big::from_small(small(a.small()?, b.small()?)?).0)
}

#[inline(always)]
fn binary(a: Big, b: Big, small: impl Fn(i128, i128) -> Option<i128>, large: impl Fn(BigInt, BigInt) -> BigInt) -> Ref {
    quickly(a, b, small).unwrap_or_else(|| slowly(a, b, large))
}

#[inline(never)]
fn slowly(a: Big, b: Big, large: impl Fn(BigInt, BigInt) -> BigInt) -> Ref {
    Big::from_large(large(a.large(), b.large()))
}

/// Wasm has instructions for 64 bits, and only long routines for 128.
#[inline(always)]
fn narrowly(a: i128, b: i128, operate: impl Fn(i64, i64) -> Option<i64>) -> Option<i128> {
    operate(a.try_into().ok()?, b.try_into().ok()?).map(i128::from)
}

#[unsafe(no_mangle)]
extern "C" fn bigint_add(a: Big, b: Big) -> Ref {
    quickly(a, b, i128::checked_add).unwrap_or_else(|| digits::add(a, b, false))
}

#[unsafe(no_mangle)]
extern "C" fn bigint_subtract(a: Big, b: Big) -> Ref {
    quickly(a, b, i128::checked_sub).unwrap_or_else(|| digits::add(a, b, true))
}

#[unsafe(no_mangle)]
extern "C" fn bigint_multiply(a: Big, b: Big) -> Ref {
    if let (&[x], &[y]) = (a.digits(), b.digits()) {
        return Big::from_halves(a.is_negative() != b.is_negative(), u64::from(x) * u64::from(y), 0).0;
    }
    let bits = a.bits() + b.bits();
    let (long, short) = if a.digits().len() < b.digits().len() { (b, a) } else { (a, b) };
    if bits < u64::from(i128::BITS) {
        Big::from_small(a.wrapped() * b.wrapped()).0
    } else if bits > MAX_BITS + 1 {
        Ref::HOLE
    } else if short.digits().len() <= digits::SHORT_FACTOR {
        digits::multiply(long, short)
    } else {
        slowly(a, b, |a, b| a * b)
    }
}

#[unsafe(no_mangle)]
extern "C" fn bigint_divide(a: Big, b: Big) -> Ref {
    let small = |a, b| narrowly(a, b, i64::checked_div).or_else(|| i128::checked_div(a, b));
    quickly(a, b, small).unwrap_or_else(|| divide_large(a, b, false))
}

#[unsafe(no_mangle)]
extern "C" fn bigint_remainder(a: Big, b: Big) -> Ref {
    let small = |a, b| narrowly(a, b, i64::checked_rem).or_else(|| i128::checked_rem(a, b));
    quickly(a, b, small).unwrap_or_else(|| divide_large(a, b, true))
}

/// A pure call may be moved above the test of its divisor, so zero must not trap.
#[inline(never)]
fn divide_large(a: Big, b: Big, wants_remainder: bool) -> Ref {
    if b.digits().is_empty() {
        b.0
    } else if digits::is_short_division(a, b) {
        digits::divide(a, b, wants_remainder)
    } else {
        slowly(a, b, |a, b| if wants_remainder { a % b } else { a / b })
    }
}

#[unsafe(no_mangle)]
extern "C" fn bigint_and(a: Big, b: Big) -> Ref {
    // A small mask leaves nothing of the other operand's high bits.
    if let Some(mask) = b.small().filter(|&mask| mask >= 0) {
        return Big::from_small(a.wrapped() & mask).0;
    }
    binary(a, b, |a, b| Some(a & b), |a, b| a & b)
}

#[unsafe(no_mangle)]
extern "C" fn bigint_or(a: Big, b: Big) -> Ref {
    binary(a, b, |a, b| Some(a | b), |a, b| a | b)
}

#[unsafe(no_mangle)]
extern "C" fn bigint_xor(a: Big, b: Big) -> Ref {
    binary(a, b, |a, b| Some(a ^ b), |a, b| a ^ b)
}

/// The exponent is a whole number.
#[unsafe(no_mangle)]
extern "C" fn bigint_power(base: Big, exponent: Big) -> Ref {
    let exponent = if base.bits() <= 1 {
        // For 0, 1 and -1 it matters only whether the exponent is zero, odd or even.
        exponent.digits().first().map_or(0, |low| 2 - (low & 1))
    } else {
        match exponent.small().and_then(|exponent| u32::try_from(exponent).ok()) {
            Some(exponent) if (base.bits() - 1) * u64::from(exponent) < MAX_BITS => exponent,
            _ => return Ref::HOLE,
        }
    };
    Big::from_large(base.large().pow(exponent))
}

/// Left by a positive count, and right by a negative one.
#[unsafe(no_mangle)]
extern "C" fn bigint_shift(x: Big, count: f64) -> Ref {
    let distance = count.abs() as u32;
    let bits = x.bits() + u64::from(distance);
    match x.small() {
        Some(0) => x.0,
        Some(small) if count < 0.0 => Big::from_small(small >> distance.min(i128::BITS - 1)).0,
        Some(small) if bits < u64::from(i128::BITS) => Big::from_small(small << distance).0,
        _ if count < 0.0 => Big::from_large(x.large() >> distance),
        _ if bits <= MAX_BITS => Big::from_large(x.large() << distance),
        _ => Ref::HOLE,
    }
}

/// `BigInt.asIntN` and `BigInt.asUintN`.
#[unsafe(no_mangle)]
extern "C" fn bigint_wrap(x: Big, width: f64, is_signed: bool) -> Ref {
    let width = width as u64;
    if x.bits() < width && (is_signed || !x.is_negative()) {
        return x.0;
    }
    if width == 0 {
        return Big::from_small(0).0;
    }
    if width < u64::from(i128::BITS) {
        let spare = i128::BITS - width as u32;
        let top = x.wrapped() << spare;
        return Big::from_small(if is_signed { top >> spare } else { (top as u128 >> spare) as i128 }).0;
    }
    if width > MAX_BITS {
        return Ref::HOLE;
    }
    let modulus = Big::from_small(1).large() << width as u32;
    let low = x.large() & (modulus.clone() - Big::from_small(1).large());
    Big::from_large(if is_signed && low.bits() == width { low - modulus } else { low })
}

/// -1, 0 or 1.
#[unsafe(no_mangle)]
extern "C" fn bigint_compare(a: Big, b: Big) -> i32 {
    let sign = if a.is_negative() { -1 } else { 1 };
    if a.is_negative() != b.is_negative() {
        return sign;
    }
    sign * digits::compare(a.digits(), b.digits()) as i32
}

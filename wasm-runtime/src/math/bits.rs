//! The parts of a float, and polynomials.

pub const EXPONENT_BIAS: i32 = 1023;
/// The part of the fraction that lies in the high word.
pub const HIGH_FRACTION: u32 = 0xF_FFFF;

/// The sign, the exponent and the first 20 bits of the fraction. fdlibm picks its cases by this word alone.
pub const fn high_word(x: f64) -> u32 {
    (x.to_bits() >> 32) as u32
}

/// For a normal number.
pub const fn exponent(x: f64) -> i32 {
    (high_word(x) >> 20 & 0x7FF) as i32 - EXPONENT_BIAS
}

/// For an exponent that a normal number can have.
pub const fn power_of_two(exponent: i32) -> f64 {
    f64::from_bits(((exponent + EXPONENT_BIAS) as u64) << 52)
}

/// Splits a positive, finite number into a significand in [1, 2) and an exponent.
pub fn decompose(x: f64) -> (f64, i32) {
    let (normal, scale) = if x < f64::MIN_POSITIVE { (x * power_of_two(54), -54) } else { (x, 0) };
    (f64::from_bits(normal.to_bits() & (u64::MAX >> 12) | 1f64.to_bits()), exponent(normal) + scale)
}

/// The nearest integer to a number below 2⁵¹, as a float and as its last 32 bits.
pub const fn nearest_integer(x: f64) -> (f64, i32) {
    // The sum has no room for a fraction, and ends with the integer's bits.
    const SHIFT: f64 = 1.5 * power_of_two(52);
    let shifted = x + SHIFT;
    (shifted - SHIFT, shifted.to_bits() as i32)
}

/// By Horner's rule, with the constant term first.
#[inline(always)]
pub fn polynomial<const N: usize>(x: f64, coefficients: [f64; N]) -> f64 {
    coefficients.into_iter().rev().reduce(|sum, coefficient| coefficient + x * sum).unwrap_or(0.0)
}

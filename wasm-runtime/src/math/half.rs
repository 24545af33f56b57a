//! IEEE 754 binary16.

use super::bits::{exponent, power_of_two};

const SIGN: u16 = 0x8000;
const INFINITY: u16 = 0x7C00;
const NAN: u16 = 0x7E00;
const FRACTION_BITS: i32 = 10;
const LEAST_EXPONENT: i32 = -14;
/// Halfway from the largest finite number to the next power of two.
const OVERFLOW: f64 = 65520.0;

pub fn round(x: f64) -> f64 {
    from_half(to_half(x))
}

pub fn to_half(x: f64) -> u16 {
    let size = x.abs();
    let magnitude = match size {
        ..OVERFLOW => {
            // The leading bit of the significand, and any carry from rounding, add to the exponent's field.
            let exponent = exponent(size).max(LEAST_EXPONENT);
            let significand = libm::rint(size * power_of_two(FRACTION_BITS - exponent)) as u16;
            (((exponent - LEAST_EXPONENT) as u16) << FRACTION_BITS) + significand
        }
        OVERFLOW.. => INFINITY,
        _ => return NAN,
    };
    if x.is_sign_negative() { SIGN | magnitude } else { magnitude }
}

pub fn from_half(bits: u16) -> f64 {
    let size = match bits & !SIGN {
        magnitude @ ..INFINITY => {
            let steps = (magnitude >> FRACTION_BITS).saturating_sub(1);
            let significand = magnitude - (steps << FRACTION_BITS);
            f64::from(significand) * power_of_two(i32::from(steps) + LEAST_EXPONENT - FRACTION_BITS)
        }
        INFINITY => f64::INFINITY,
        _ => return f64::NAN,
    };
    if bits & SIGN == 0 { size } else { -size }
}

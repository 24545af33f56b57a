//! The operations on numbers for which Wasm has no instruction.

use super::big::decompose;

/// The `%` operator.
#[unsafe(export_name = "number_rem")]
#[inline(never)]
pub extern "C" fn remainder(dividend: f64, divisor: f64) -> f64 {
    let (a, b) = (dividend.abs() as i64, divisor.abs() as i64);
    if a as f64 == dividend.abs() && b as f64 == divisor.abs() && b > 0 && a < i64::MAX && b < i64::MAX {
        return ((a % b) as f64).copysign(dividend);
    }
    if !dividend.is_finite() || divisor.is_nan() || divisor == 0.0 {
        return f64::NAN;
    }
    if dividend.abs() < divisor.abs() {
        return dividend;
    }
    // Long division of the significands, bringing down as many bits at a time as a word has to spare.
    let ((mut rest, high), (modulus, low)) = (decompose(dividend), decompose(divisor));
    let mut bits = high - low;
    loop {
        let step = bits.min(11);
        rest = (rest << step) % modulus;
        bits -= step;
        if bits == 0 {
            let last_place = divisor.abs() / modulus as f64;
            return (rest as f64 * last_place).copysign(dividend);
        }
    }
}

/// ToInt32.
#[inline(never)]
pub fn to_int32(x: f64) -> i32 {
    let (significand, exponent) = decompose(x);
    let magnitude = match exponent {
        -63..0 => significand >> -exponent,
        0..32 => significand << exponent,
        _ => 0,
    } as i32;
    if x < 0.0 { magnitude.wrapping_neg() } else { magnitude }
}

//! The shortest decimal that reads back as a given float, by Giulietti's Schubfach method.

use super::big::{Big, FRACTION_BITS, MIN_EXPONENT, decompose};

/// log₁₀ 2 and -log₁₀ ¾, in units of 2⁻²².
const LOG_TWO: i32 = 1_262_611;
const LOG_FOUR_THIRDS: i32 = 524_031;

/// Digits and a power of ten for the magnitude of a finite number other than zero. The digits may end in zeros.
pub fn shortest(x: f64) -> (u64, i32) {
    let (significand, exponent) = decompose(x);
    // Just below a power of two, floats are twice as dense.
    let is_lopsided = significand == 1 << FRACTION_BITS && exponent > MIN_EXPONENT;
    // The interval that rounds to `x` holds at least one multiple of this power, and at most one of the next.
    let power = (exponent * LOG_TWO - if is_lopsided { LOG_FOUR_THIRDS } else { 0 }) >> 22;

    let is_open = significand & 1;
    let lower = rescale(4 * significand - 2 + u64::from(is_lopsided), exponent, power) + is_open;
    let upper = rescale(4 * significand + 2, exponent, power) - is_open;
    let quarters = rescale(4 * significand, exponent, power);
    let below = quarters / 4;

    for step in [10, 1] {
        let down = below / step * step;
        let (down_fits, up_fits) = (lower <= 4 * down, 4 * (down + step) <= upper);
        if down_fits != up_fits && (step == 1 || below >= 10) {
            return (if up_fits { down + step } else { down }, power);
        }
    }
    let rounds_up = quarters + (below & 1) > 4 * below + 2;
    (below + u64::from(rounds_up), power)
}

/// `value` × 2^`exponent` / 10^`power`, rounded to odd.
#[inline(never)]
fn rescale(value: u64, exponent: i32, power: i32) -> u64 {
    let twos = exponent - power;
    let mut big = Big::new(value);
    big.scale(twos.max(0) as u32, -power);
    big.shift_to_odd((-twos).max(0) as u32)
}

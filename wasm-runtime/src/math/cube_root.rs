//! The cube root: a guess from the exponent, a polynomial that refines it to 23 bits, and one step of Halley's method.

use super::bits::{high_word, polynomial, power_of_two};

/// Two thirds of the exponent's bias, less a little that centres the error of the guess.
const GUESS_BIAS: u32 = 715_094_163;

pub fn cbrt(x: f64) -> f64 {
    if x == 0.0 || !x.is_finite() {
        return x;
    }
    let size = x.abs();
    let high = if size < f64::MIN_POSITIVE {
        high_word(size * power_of_two(54)) / 3 + (GUESS_BIAS - (18 << 20))
    } else {
        high_word(size) / 3 + GUESS_BIAS
    };
    let guess = f64::from_bits(u64::from(high) << 32).copysign(x);

    let ratio = (guess * guess) * (guess / x);
    let low_terms = polynomial(ratio, [1.87595182427177, -1.8849797954337717, 1.6214297201053545]);
    let high_terms = ratio * ratio * ratio * polynomial(ratio, [-0.758397934778766, 0.14599619288661245]);
    // Rounded away from zero to 23 bits, the root has an exact square.
    let root = f64::from_bits(((guess * (low_terms + high_terms)).to_bits() + (1 << 31)) & (u64::MAX << 30));

    let quotient = x / (root * root);
    root + root * ((quotient - root) / (root + root + quotient))
}

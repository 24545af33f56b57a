//! Logarithms. Each writes its argument as 2ᵏ(1 + f), and sums a series in s = f / (2 + f).

use core::f64::consts::LOG10_E;

use super::bits::{HIGH_FRACTION, decompose, high_word, polynomial, power_of_two};
use super::wide::Wide;

/// The high parts are short enough for exact products with any exponent.
pub const LN_2: Wide = Wide { high: 0.6931471803691238, low: 1.9082149292705877e-10 };
const LOG10_2: Wide = Wide { high: 0.30102999566361177, low: 3.694239077158931e-13 };

/// The coefficients of s², s⁴ and so on.
const SERIES: [f64; 7] = [
    0.6666666666666735,
    0.3999999999940942,
    0.2857142874366239,
    0.22222198432149784,
    0.1818357216161805,
    0.15313837699209373,
    0.14798198605116586,
];

/// The logarithm, in any base, of what is not positive and finite.
fn special(x: f64) -> Option<f64> {
    if x > 0.0 { (x == f64::INFINITY).then_some(x) } else { Some(if x == 0.0 { f64::NEG_INFINITY } else { f64::NAN }) }
}

/// k and f, with the significand halved if its high fraction is at least `split`.
fn center(significand: f64, exponent: i32, split: u32) -> (f64, f64) {
    let halved = i32::from(high_word(significand) & HIGH_FRACTION >= split);
    (f64::from(exponent + halved), significand * power_of_two(-halved) - 1.0)
}

pub fn log(x: f64) -> f64 {
    if let Some(result) = special(x) {
        return result;
    }
    let (significand, exponent) = decompose(x);
    let fraction = high_word(significand) & HIGH_FRACTION;
    let (k, f) = center(significand, exponent, 0x6_A09C);
    let low = k * LN_2.low;
    let shortfall = if (fraction + 2) & HIGH_FRACTION < 3 {
        f * f * (0.5 - 1.0 / 3.0 * f) - low
    } else {
        let s = f / (2.0 + f);
        let square = s * s;
        let fourth = square * square;
        let [c1, c2, c3, c4, c5, c6, c7] = SERIES;
        let series = square * polynomial(fourth, [c1, c3, c5, c7]) + fourth * polynomial(fourth, [c2, c4, c6]);
        if (0x6_147A..=0x6_B851).contains(&fraction) {
            let half_square = 0.5 * f * f;
            half_square - (s * (half_square + series) + low)
        } else {
            s * (f - series) - low
        }
    };
    k * LN_2.high - (shortfall - f)
}

pub fn log10(x: f64) -> f64 {
    if let Some(result) = special(x) {
        return result;
    }
    // Below 1 the significand is halved, so that the two terms have the same sign.
    let (significand, exponent) = decompose(x);
    let halved = i32::from(exponent < 0);
    let k = f64::from(exponent + halved);
    (k * LOG10_2.low + LOG10_E * log(significand * power_of_two(-halved))) + k * LOG10_2.high
}

pub fn log1p(x: f64) -> f64 {
    if let Some(result) = special(1.0 + x) {
        return result;
    }
    if x.abs() < power_of_two(-29) {
        return x - x * x * 0.5;
    }
    // Between √½ - 1 and √2 - 1, `x` is f itself.
    if high_word(x.abs()) < if x > 0.0 { 0x3FDA_827A } else { 0x3FD2_BEC5 } {
        return x - series_shortfall(x, 0.0);
    }
    let (sum, lost) = match 1.0 + x {
        _ if x >= power_of_two(53) => (x, 0.0),
        sum @ 2.0.. => (sum, 1.0 - (sum - x)),
        sum => (sum, x - (sum - 1.0)),
    };
    let (significand, exponent) = decompose(sum);
    let (k, f) = center(significand, exponent, 0x6_A09E);
    let low = k * LN_2.low + lost / sum;
    let shortfall = if (high_word(significand) + 3) & HIGH_FRACTION < 4 {
        0.5 * f * f * (1.0 - 2.0 / 3.0 * f) - low
    } else {
        series_shortfall(f, if k == 0.0 { 0.0 } else { low })
    };
    k * LN_2.high - (shortfall - f)
}

/// By how much ln(1 + f) + `low` falls short of f.
fn series_shortfall(f: f64, low: f64) -> f64 {
    let half_square = 0.5 * f * f;
    let s = f / (2.0 + f);
    let square = s * s;
    half_square - (s * (half_square + square * polynomial(square, SERIES)) + low)
}

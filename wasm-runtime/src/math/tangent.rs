//! The tangent, and the angle of a point.

use core::f64::consts::{FRAC_PI_2, FRAC_PI_4};

use super::bits::{high_word, polynomial, power_of_two};
use super::reduction::{QUARTER_PI_HIGH, reduce};
use super::wide::Wide;

const QUARTER_PI: Wide = Wide { high: FRAC_PI_4, low: 3.061616997868383e-17 };
/// About 0.6743. From here on, the series is taken around π/4.
const STEEP_HIGH: u32 = 0x3FE5_9428;

const CUBIC: f64 = 0.3333333333333341;
/// The coefficients of x⁵, x⁹ and so on, and of x⁷, x¹¹ and so on.
const SERIES: [[f64; 6]; 2] = [
    [
        0.13333333333320124,
        0.021869488294859542,
        0.0035920791075913124,
        0.0005880412408202641,
        7.817944429395571e-5,
        -1.8558637485527546e-5,
    ],
    [
        0.05396825397622605,
        0.0088632398235993,
        0.0014562094543252903,
        0.0002464631348184699,
        7.140724913826082e-5,
        2.590730518636337e-5,
    ],
];

pub fn tan(x: f64) -> f64 {
    if !x.is_finite() {
        return f64::NAN;
    }
    let (quadrant, angle) = if high_word(x.abs()) <= QUARTER_PI_HIGH { (0, Wide::of(x)) } else { reduce(x) };
    let is_turned = quadrant & 1 == 1;
    let size = angle.high.abs();
    if high_word(size) >= STEEP_HIGH {
        let sign = 1f64.copysign(angle.high);
        let x = (QUARTER_PI.high - size) + (QUARTER_PI.low - sign * angle.low);
        let excess = excess(Wide::of(x));
        let (tangent, unit) = (x + excess, if is_turned { -1.0 } else { 1.0 });
        return sign * (unit - 2.0 * (x - (tangent * tangent / (tangent + unit) - excess)));
    }
    match (size < power_of_two(-28), is_turned) {
        (true, false) => angle.high,
        (true, true) => negative_reciprocal(angle.high, angle.low),
        (false, false) => angle.high + excess(angle),
        (false, true) => negative_reciprocal(angle.high, excess(angle)),
    }
}

/// By how much the tangent exceeds the angle's high part.
fn excess(Wide { high: x, low }: Wide) -> f64 {
    let square = x * x;
    let (cube, fourth) = (square * x, square * square);
    let series = polynomial(fourth, SERIES[0]) + square * polynomial(fourth, SERIES[1]);
    (low + square * (cube * series + low)) + CUBIC * cube
}

/// -1 / (a + b), corrected for the rounding of the sum.
fn negative_reciprocal(a: f64, b: f64) -> f64 {
    let shorten = |x: f64| f64::from_bits(u64::from(high_word(x)) << 32);
    let quotient = -1.0 / (a + b);
    let (short_sum, short_quotient) = (shorten(a + b), shorten(quotient));
    short_quotient + quotient * ((1.0 + short_quotient * short_sum) + short_quotient * (b - (short_sum - a)))
}

/// V8 takes a slope for vertical from 2⁶¹ on, which is sooner than `libm` does.
pub fn atan2(y: f64, x: f64) -> f64 {
    let is_vertical = y.is_finite() && high_word(y.abs()).saturating_sub(high_word(x.abs())) >> 20 > 60;
    if is_vertical { FRAC_PI_2.copysign(y) } else { libm::atan2(y, x) }
}

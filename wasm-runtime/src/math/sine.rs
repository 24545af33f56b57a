//! Sine and cosine.

use super::bits::{high_word, polynomial};
use super::reduction::{QUARTER_PI_HIGH, reduce};
use super::wide::Wide;

/// 2⁻²⁷. Below it the sine rounds to its argument.
const TINY_HIGH: u32 = 0x3E40_0000;

const SINE_CUBIC: f64 = -0.16666666666666632;
const SINE_TAIL: [f64; 5] =
    [0.00833333333332249, -0.0001984126982985795, 2.7557313707070068e-6, -2.5050760253406863e-8, 1.58969099521155e-10];
const COSINE_TAIL: [f64; 6] = [
    0.0416666666666666,
    -0.001388888888887411,
    2.480158728947673e-5,
    -2.7557314351390663e-7,
    2.087572321298175e-9,
    -1.1359647557788195e-11,
];

pub fn sin(x: f64) -> f64 {
    match high_word(x.abs()) {
        ..TINY_HIGH => x,
        TINY_HIGH..=QUARTER_PI_HIGH => {
            let square = x * x;
            x + square * x * (SINE_CUBIC + square * polynomial(square, SINE_TAIL))
        }
        _ => shifted_sine(x, 0),
    }
}

pub fn cos(x: f64) -> f64 {
    if high_word(x.abs()) <= QUARTER_PI_HIGH { cosine_near_zero(Wide::of(x)) } else { shifted_sine(x, 1) }
}

/// The sine of `x` plus some right angles.
fn shifted_sine(x: f64, right_angles: i32) -> f64 {
    if !x.is_finite() {
        return f64::NAN;
    }
    let (quadrant, angle) = reduce(x);
    let quadrant = quadrant + right_angles;
    let value = if quadrant & 1 == 0 { sine_near_zero(angle) } else { cosine_near_zero(angle) };
    if quadrant & 2 == 0 { value } else { -value }
}

fn sine_near_zero(Wide { high: x, low }: Wide) -> f64 {
    if high_word(x.abs()) < TINY_HIGH {
        return x;
    }
    let square = x * x;
    let cube = square * x;
    x - ((square * (0.5 * low - cube * polynomial(square, SINE_TAIL)) - low) - cube * SINE_CUBIC)
}

fn cosine_near_zero(Wide { high: x, low }: Wide) -> f64 {
    let square = x * x;
    let tail = square * polynomial(square, COSINE_TAIL);
    // About |x| / 4, moved between the two leading terms so that both differences are exact.
    let shift = match high_word(x.abs()) {
        ..0x3FD3_3333 => 0.0,
        0x3FE9_0001.. => 0.28125,
        high => f64::from_bits(u64::from(high - (2 << 20)) << 32),
    };
    (1.0 - shift) - ((0.5 * square - shift) - (square * tail - x * low))
}

//! xʸ as exp(y ln x), with the logarithm carried to about 68 bits.
//!
//! Node calls the system's `pow`, whose last digit varies between processors. The exponential here takes the same
//! steps as that of glibc, so that even results near a tie nearly always round the same way.

use super::bits::{decompose, nearest_integer, polynomial, power_of_two};
use super::logarithm::LN_2;
use super::wide::Wide;

const LOG_STEPS: i32 = 128;
const EXP_STEPS: i32 = 128;
/// A significand is brought into [FIRST_LOG_STEP, 2 × FIRST_LOG_STEP] / LOG_STEPS, which has 1 near its middle.
const FIRST_LOG_STEP: i32 = 90;

pub fn pow(x: f64, y: f64) -> f64 {
    if y == 0.0 {
        return 1.0;
    }
    if x.is_nan() || y.is_nan() {
        return f64::NAN;
    }
    if x.is_sign_positive() {
        return pow_of_size(x, y);
    }
    let is_integer = |y: f64| libm::trunc(y) == y;
    if is_integer(y) {
        let result = pow_of_size(-x, y);
        if is_integer(0.5 * y) { result } else { -result }
    } else if x == 0.0 || x.is_infinite() {
        pow_of_size(-x, y)
    } else {
        f64::NAN
    }
}

#[inline(never)]
fn pow_of_size(x: f64, y: f64) -> f64 {
    if x == 1.0 {
        return if y.is_finite() { 1.0 } else { f64::NAN };
    }
    if x > 0.0 && x.is_finite() {
        let logarithm = log(x);
        if (logarithm.high * y).abs() < 750.0 {
            let product = Wide::product(logarithm.high, y);
            return exp(Wide { low: product.low + logarithm.low * y, ..product });
        }
    }
    if (x > 1.0) == (y > 0.0) { f64::INFINITY } else { 0.0 }
}

/// Writes x as 2ᵏ(1 + r) / c, with c from a table and r small.
fn log(x: f64) -> Wide {
    let (significand, exponent) = decompose(x);
    let halved = i32::from(significand >= f64::from(2 * FIRST_LOG_STEP) / f64::from(LOG_STEPS));
    let (significand, k) = (significand * power_of_two(-halved), f64::from(exponent + halved));
    let (_, step) = nearest_integer(significand * f64::from(LOG_STEPS));
    let LogStep { factor, logarithm } = LOG_TABLE[((step - FIRST_LOG_STEP) as usize).min(LOG_TABLE.len() - 1)];

    let scaled = Wide::product(significand, factor);
    let Wide { high: r, low } = Wide::ordered_sum(scaled.high - 1.0, scaled.low);
    let square = Wide::product(r, r);
    let series = [1.0 / 3.0, -1.0 / 4.0, 1.0 / 5.0, -1.0 / 6.0, 1.0 / 7.0, -1.0 / 8.0, 1.0 / 9.0, -1.0 / 10.0];
    let tail = square.high * r * polynomial(r, series) + (low * (1.0 - r) - 0.5 * square.low);

    let coarse = Wide::ordered_sum(k * LN_2.high, -logarithm.high);
    let fine = Wide::ordered_sum(r, -0.5 * square.high);
    let sum = Wide::sum(coarse.high, fine.high);
    Wide::ordered_sum(sum.high, (sum.low + coarse.low + fine.low + (k * LN_2.low - logarithm.low)) + tail)
}

/// Writes eˣ as 2^(n / EXP_STEPS) × eʳ, with r small.
fn exp(x: Wide) -> f64 {
    let steps = f64::from(EXP_STEPS);
    let (n, index) = nearest_integer(x.high * (steps * core::f64::consts::LOG2_E));
    let r = x.high - n * (LN_2.high / steps) - n * (LN_2.low / steps) + x.low;
    let square = r * r;

    let base = EXP_TABLE[index.rem_euclid(EXP_STEPS) as usize];
    let growth = base.relative_error
        + r
        + square * polynomial(r, [1.0 / 2.0, 1.0 / 6.0])
        + square * square * polynomial(r, [1.0 / 24.0, 1.0 / 120.0, 1.0 / 720.0]);
    scale(Wide::of(base.power).add(Wide::product(base.power, growth)), index.div_euclid(EXP_STEPS))
}

/// A number near 1, times a power of two, rounded once.
fn scale(x: Wide, exponent: i32) -> f64 {
    const LEAST_NORMAL: i32 = f64::MIN_EXP - 1;
    if exponent <= LEAST_NORMAL {
        let factor = power_of_two(exponent - LEAST_NORMAL);
        if (x.high + x.low) * factor < 1.0 {
            // Adding 1 drops the same bits that a subnormal number has no room for.
            let sum = Wide::sum(1.0, x.high * factor);
            return (sum.high + (sum.low + x.low * factor) - 1.0) * f64::MIN_POSITIVE;
        }
    }
    (x.high + x.low) * power_of_two(exponent / 2) * power_of_two(exponent - exponent / 2)
}

#[derive(Clone, Copy)]
struct LogStep {
    factor: f64,
    logarithm: Wide,
}

static LOG_TABLE: [LogStep; FIRST_LOG_STEP as usize + 1] = {
    let mut table = [LogStep { factor: 0.0, logarithm: Wide::of(0.0) }; _];
    let mut index = 0;
    while index < table.len() {
        // Rounded to 24 bits, so that the sum and the difference below are exact.
        let factor = (LOG_STEPS as f32 / (FIRST_LOG_STEP + index as i32) as f32) as f64;
        let ratio = Wide::of(factor - 1.0).divide(factor + 1.0);
        table[index] = LogStep { factor, logarithm: slow_atanh(ratio).multiply(Wide::of(2.0)) };
        index += 1;
    }
    table
};

#[derive(Clone, Copy)]
struct ExpStep {
    power: f64,
    relative_error: f64,
}

static EXP_TABLE: [ExpStep; EXP_STEPS as usize] = {
    let ln_2 = Wide::sum(LN_2.high, LN_2.low);
    let mut table = [ExpStep { power: 0.0, relative_error: 0.0 }; _];
    let mut index = 0;
    while index < table.len() {
        let power = slow_exp(ln_2.multiply(Wide::of(index as f64 / EXP_STEPS as f64)));
        table[index] = ExpStep { power: power.high, relative_error: power.low / power.high };
        index += 1;
    }
    table
};

/// Enough for Taylor series of the tables' arguments to converge.
const SLOW_TERMS: i32 = 28;

const fn slow_atanh(x: Wide) -> Wide {
    let (mut sum, mut term) = (Wide::of(0.0), SLOW_TERMS);
    while term >= 0 {
        sum = sum.multiply(x).multiply(x).add(Wide::of(1.0).divide((2 * term + 1) as f64));
        term -= 1;
    }
    sum.multiply(x)
}

const fn slow_exp(x: Wide) -> Wide {
    let (mut sum, mut term) = (Wide::of(1.0), SLOW_TERMS);
    while term > 0 {
        sum = sum.multiply(x).divide(term as f64).add(Wide::of(1.0));
        term -= 1;
    }
    sum
}

//! xʸ as exp(y ln x), with the logarithm carried to about 68 bits.
//!
//! Node calls the system's `pow`, whose last digit varies between processors. The exponential here takes the same
//! steps as that of glibc, so that even results near a tie nearly always round the same way.

use super::bits::{nearest_integer, polynomial, power_of_two};
use super::logarithm::LN_2;
use super::wide::Wide;

/// The entries in each table.
const STEPS: usize = 128;
/// The distance between the bit patterns at which steps of the logarithm start.
const STEP_BITS: u64 = (1 << 52) / STEPS as u64;
/// Significands run from here, about 0.705, to twice that. So 1 is in the middle of a step.
const FIRST_STEP: u64 = 1f64.to_bits() - 75 * STEP_BITS - STEP_BITS / 2;

pub fn pow(x: f64, y: f64) -> f64 {
    if y == 0.0 {
        return 1.0;
    }
    if x.is_nan() || y.is_nan() {
        return f64::NAN;
    }
    let is_integer = |y: f64| libm::trunc(y) == y;
    let mut sign = 1.0;
    if x.is_sign_negative() {
        if is_integer(y) {
            sign = if is_integer(0.5 * y) { 1.0 } else { -1.0 };
        } else if x != 0.0 && x.is_finite() {
            return f64::NAN;
        }
    }
    sign * pow_of_size(x.abs(), y)
}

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
    let bits =
        if x < f64::MIN_POSITIVE { (x * power_of_two(52)).to_bits().wrapping_sub(52 << 52) } else { x.to_bits() };
    let distance = bits.wrapping_sub(FIRST_STEP);
    let k = (distance as i64 >> 52) as f64;
    let significand = FIRST_STEP + distance % (1 << 52);
    let LogStep { factor, logarithm } = LOG_TABLE[(distance / STEP_BITS) as usize % STEPS];

    // The factor and the head are so short that r and the square of its head are exact.
    let head = f64::from_bits((significand + (1 << 31)) & (u64::MAX << 32));
    let (r_head, r_tail) = (head * factor - 1.0, (f64::from_bits(significand) - head) * factor);
    let r = r_head + r_tail;
    let linear = Wide::ordered_sum(k * LN_2.high - logarithm.high, r);
    let quadratic = Wide::ordered_sum(linear.high, -0.5 * r_head * r_head);
    let low = (k * LN_2.low - logarithm.low) + linear.low - 0.5 * r_tail * (r + r_head) + quadratic.low;

    let square = r * r;
    let pairs = [3.0, 5.0, 7.0, 9.0].map(|n| 1.0 / n - r * (1.0 / (n + 1.0)));
    Wide::ordered_sum(quadratic.high, low + square * r * polynomial(square, pairs))
}

/// Writes eˣ as 2^(n / STEPS) × eʳ, with r small.
fn exp(x: Wide) -> f64 {
    let steps = STEPS as f64;
    let (n, index) = nearest_integer(x.high * (steps * core::f64::consts::LOG2_E));
    let r = x.high - n * (LN_2.high / steps) - n * (LN_2.low / steps) + x.low;
    let square = r * r;

    let base = EXP_TABLE[index as usize % STEPS];
    let growth = base.relative_error
        + r
        + square * polynomial(r, [1.0 / 2.0, 1.0 / 6.0])
        + square * square * polynomial(r, [1.0 / 24.0, 1.0 / 120.0, 1.0 / 720.0]);
    let result = Wide { high: base.power, low: base.power * growth };
    match index >> STEPS.ilog2() {
        exponent @ -1000..=1000 => (result.high + result.low) * power_of_two(exponent),
        exponent => scale_far(result, exponent),
    }
}

/// A number near 1, times a power of two that may be out of range, rounded once.
#[cold]
fn scale_far(x: Wide, exponent: i32) -> f64 {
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

static LOG_TABLE: [LogStep; STEPS] = {
    let mut table = [LogStep { factor: 0.0, logarithm: Wide::of(0.0) }; _];
    let mut index = 0;
    while index < table.len() {
        let middle = f64::from_bits(FIRST_STEP + index as u64 * STEP_BITS + STEP_BITS / 2);
        let factor = round_to(1.0 / middle, if middle < 1.0 { -7 } else { -8 });
        let exact = slow_atanh(Wide::of(factor - 1.0).divide(factor + 1.0)).multiply(Wide::of(2.0));
        // Short enough for an exact sum with any multiple of ln 2.
        let high = round_to(exact.high, -42);
        table[index] = LogStep { factor, logarithm: Wide { high, low: exact.high - high + exact.low } };
        index += 1;
    }
    table
};

#[derive(Clone, Copy)]
struct ExpStep {
    power: f64,
    relative_error: f64,
}

static EXP_TABLE: [ExpStep; STEPS] = {
    let ln_2 = Wide::sum(LN_2.high, LN_2.low);
    let mut table = [ExpStep { power: 0.0, relative_error: 0.0 }; _];
    let mut index = 0;
    while index < table.len() {
        let power = slow_exp(ln_2.multiply(Wide::of(index as f64 / STEPS as f64)));
        table[index] = ExpStep { power: power.high, relative_error: power.low / power.high };
        index += 1;
    }
    table
};

/// The nearest multiple of a power of two.
const fn round_to(x: f64, exponent: i32) -> f64 {
    nearest_integer(x * power_of_two(-exponent)).0 * power_of_two(exponent)
}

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

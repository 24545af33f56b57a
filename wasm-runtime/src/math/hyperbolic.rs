//! The hyperbolic functions and their inverses, in terms of exponentials and logarithms.

use core::f64::consts::LN_2;

use libm::{expm1, sqrt};

use super::bits::{high_word, power_of_two};
use super::exp;
use super::logarithm::{log, log1p};

/// Below this, the odd functions round to their argument.
const TINY: f64 = power_of_two(-28);
/// Above this, 1 is lost beside the square.
const HUGE: f64 = power_of_two(28);
/// From here on, e⁻ˣ is lost beside eˣ.
const ONE_SIDED: f64 = 22.0;
/// Just below where eˣ overflows.
const NEAR_OVERFLOW: f64 = 709.782_226_562_5;

/// eˣ / 2, also where eˣ itself would overflow.
fn half_exp(x: f64) -> f64 {
    if x < NEAR_OVERFLOW {
        return 0.5 * exp(x);
    }
    let root = exp(0.5 * x);
    0.5 * root * root
}

pub fn sinh(x: f64) -> f64 {
    let size = x.abs();
    let result = match size {
        ..TINY => size,
        TINY..ONE_SIDED => {
            let t = expm1(size);
            0.5 * if size < 1.0 { 2.0 * t - t * t / (t + 1.0) } else { t + t / (t + 1.0) }
        }
        _ => half_exp(size),
    };
    result.copysign(x)
}

pub fn cosh(x: f64) -> f64 {
    let size = x.abs();
    if high_word(size) <= high_word(0.5 * LN_2) {
        let t = expm1(size);
        1.0 + t * t / (2.0 * (1.0 + t))
    } else if size < ONE_SIDED {
        let t = exp(size);
        0.5 * t + 0.5 / t
    } else {
        half_exp(size)
    }
}

pub fn tanh(x: f64) -> f64 {
    let size = x.abs();
    let result = match size {
        TINY..1.0 => {
            let t = expm1(-2.0 * size);
            -t / (t + 2.0)
        }
        1.0..ONE_SIDED => 1.0 - 2.0 / (expm1(2.0 * size) + 2.0),
        ONE_SIDED.. => 1.0,
        _ => size,
    };
    result.copysign(x)
}

pub fn asinh(x: f64) -> f64 {
    let size = x.abs();
    let square = x * x;
    let result = if size < TINY {
        size
    } else if high_word(size) > high_word(HUGE) {
        log(size) + LN_2
    } else if high_word(size) > high_word(2.0) {
        log(2.0 * size + 1.0 / (sqrt(square + 1.0) + size))
    } else {
        log1p(size + square / (1.0 + sqrt(1.0 + square)))
    };
    result.copysign(x)
}

pub fn acosh(x: f64) -> f64 {
    if x < 1.0 {
        f64::NAN
    } else if x >= HUGE {
        log(x) + LN_2
    } else if high_word(x) > high_word(2.0) {
        log(2.0 * x - 1.0 / (x + sqrt(x * x - 1.0)))
    } else {
        let t = x - 1.0;
        log1p(t + sqrt(2.0 * t + t * t))
    }
}

pub fn atanh(x: f64) -> f64 {
    let size = x.abs();
    let twice = size + size;
    let result = match size {
        ..TINY => size,
        TINY..0.5 => 0.5 * log1p(twice + twice * size / (1.0 - size)),
        0.5..=1.0 => 0.5 * log1p(twice / (1.0 - size)),
        _ => f64::NAN,
    };
    result.copysign(x)
}

//! The functions of `Math` that are not Wasm instructions.
//!
//! V8 computes them by the algorithms of fdlibm, so the order of operations here is part of the meaning: another
//! would be as accurate, and print other digits. The `libm` crate serves where it has kept those algorithms.

mod bits;
mod cube_root;
mod half;
mod hyperbolic;
mod logarithm;
mod power;
mod random;
mod reduction;
mod sine;
mod tangent;
mod wide;

pub use half::{from_half, to_half};

macro_rules! export {
    ($($name:ident($($param:ident),*) = $function:path;)*) => {$(
        #[unsafe(no_mangle)]
        pub extern "C" fn $name($($param: f64),*) -> f64 {
            $function($($param),*)
        }
    )*};
}

export! {
    math_acos(x) = libm::acos;
    math_acosh(x) = hyperbolic::acosh;
    math_asin(x) = libm::asin;
    math_asinh(x) = hyperbolic::asinh;
    math_atan(x) = libm::atan;
    math_atan2(y, x) = tangent::atan2;
    math_atanh(x) = hyperbolic::atanh;
    math_cbrt(x) = cube_root::cbrt;
    math_cos(x) = sine::cos;
    math_cosh(x) = hyperbolic::cosh;
    math_exp(x) = exp;
    math_expm1(x) = libm::expm1;
    math_f16round(x) = half::round;
    math_log(x) = logarithm::log;
    math_log10(x) = logarithm::log10;
    math_log1p(x) = logarithm::log1p;
    math_log2(x) = libm::log2;
    math_pow(x, y) = power::pow;
    math_random() = random::next;
    math_sin(x) = sine::sin;
    math_sinh(x) = hyperbolic::sinh;
    math_tan(x) = tangent::tan;
    math_tanh(x) = hyperbolic::tanh;
}

/// V8 makes one exception to fdlibm, so that `Math.exp(1) === Math.E`.
fn exp(x: f64) -> f64 {
    if x == 1.0 { core::f64::consts::E } else { libm::exp(x) }
}

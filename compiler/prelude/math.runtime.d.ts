// The functions of `Math` that are not Wasm instructions.

declare namespace pure {
  function math_acos(x: number): float;
  function math_acosh(x: number): float;
  function math_asin(x: number): float;
  function math_asinh(x: number): float;
  function math_atan(x: number): float;
  function math_atanh(x: number): float;
  function math_cbrt(x: number): float;
  function math_cos(x: number): float;
  function math_cosh(x: number): float;
  function math_exp(x: number): float;
  function math_expm1(x: number): float;
  function math_f16round(x: number): float;
  function math_log(x: number): float;
  function math_log10(x: number): float;
  function math_log1p(x: number): float;
  function math_log2(x: number): float;
  function math_sin(x: number): float;
  function math_sinh(x: number): float;
  function math_tan(x: number): float;
  function math_tanh(x: number): float;
  function math_atan2(y: number, x: number): float;
  function math_pow(base: number, exponent: number): number;
}

declare namespace acts {
  function math_random(): float;
}

import { toNumber } from "../core/conversions.ts";
import { SymbolToStringTag } from "../core/symbols.ts";

/** Adding a whole half would carry 0.49999999999999994, and odd numbers above 2⁵², up to the next integer. */
const ALMOST_HALF = 0.49999999999999994;

export const MathObject = {
  abs: (x: unknown): number => intrinsic.abs(toNumber(x)),
  acos: (x: unknown): number => pure.math_acos(toNumber(x)),
  acosh: (x: unknown): number => pure.math_acosh(toNumber(x)),
  asin: (x: unknown): number => pure.math_asin(toNumber(x)),
  asinh: (x: unknown): number => pure.math_asinh(toNumber(x)),
  atan: (x: unknown): number => pure.math_atan(toNumber(x)),
  atanh: (x: unknown): number => pure.math_atanh(toNumber(x)),
  atan2: (y: unknown, x: unknown): number => pure.math_atan2(toNumber(y), toNumber(x)),
  ceil: (x: unknown): number => intrinsic.ceil(toNumber(x)),
  cbrt: (x: unknown): number => pure.math_cbrt(toNumber(x)),
  expm1: (x: unknown): number => pure.math_expm1(toNumber(x)),
  clz32: (x: unknown): number => intrinsic.clz32(toNumber(x)),
  cos: (x: unknown): number => pure.math_cos(toNumber(x)),
  cosh: (x: unknown): number => pure.math_cosh(toNumber(x)),
  exp: (x: unknown): number => pure.math_exp(toNumber(x)),
  floor: (x: unknown): number => intrinsic.floor(toNumber(x)),
  f16round: (x: unknown): number => pure.math_f16round(toNumber(x)),
  fround: (x: unknown): number => intrinsic.fround(toNumber(x)),
  hypot,
  imul: (a: unknown, b: unknown): number => intrinsic.imul(toNumber(a), toNumber(b)),
  log: (x: unknown): number => pure.math_log(toNumber(x)),
  log1p: (x: unknown): number => pure.math_log1p(toNumber(x)),
  log2: (x: unknown): number => pure.math_log2(toNumber(x)),
  log10: (x: unknown): number => pure.math_log10(toNumber(x)),
  max,
  min,
  pow: (base: unknown, exponent: unknown): number => power(toNumber(base), toNumber(exponent)),
  random: (): number => acts.math_random(),
  round,
  sign,
  sin: (x: unknown): number => pure.math_sin(toNumber(x)),
  sinh: (x: unknown): number => pure.math_sinh(toNumber(x)),
  sqrt: (x: unknown): number => intrinsic.sqrt(toNumber(x)),
  tan: (x: unknown): number => pure.math_tan(toNumber(x)),
  tanh: (x: unknown): number => pure.math_tanh(toNumber(x)),
  trunc: (x: unknown): number => intrinsic.trunc(toNumber(x)),
  E: intrinsic.frozen(2.718281828459045),
  LN10: intrinsic.frozen(2.302585092994046),
  LN2: intrinsic.frozen(0.6931471805599453),
  LOG10E: intrinsic.frozen(0.4342944819032518),
  LOG2E: intrinsic.frozen(1.4426950408889634),
  PI: intrinsic.frozen(3.141592653589793),
  SQRT1_2: intrinsic.frozen(0.7071067811865476),
  SQRT2: intrinsic.frozen(1.4142135623730951),
  [SymbolToStringTag]: intrinsic.readOnly("Math"),
};

/** `base ** exponent`. The first cases are exact, and fold where an operand is constant. */
export function power(base: number, exponent: number): number {
  if (exponent === 2) return base * base;
  if (exponent === 0.5) return base === -Infinity ? Infinity : intrinsic.sqrt(base + 0);
  if (base === 2 && (exponent & 63) === exponent) {
    const root = (1 << (exponent >> 1)) >>> 0;
    return root * root * (1 + (exponent & 1));
  }
  return pure.math_pow(base, exponent);
}

function round(value: unknown): number {
  const x = toNumber(value);
  // oxlint-disable-next-line erasing-op -- from -0.5 to 0, the result is a zero of the same sign
  return intrinsic.abs(x + 0.25) <= 0.25 ? x * 0 : intrinsic.floor(x + ALMOST_HALF);
}

function sign(value: unknown): number {
  const x = toNumber(value);
  if (x > 0) return 1;
  return x < 0 ? -1 : x;
}

function max(a: unknown, b: unknown, c?: unknown): number {
  if (intrinsic.argumentCount() === 2) return intrinsic.max(toNumber(a), toNumber(b));
  if (intrinsic.argumentCount() === 3) return intrinsic.max(intrinsic.max(toNumber(a), toNumber(b)), toNumber(c));
  const values = intrinsic.rest(0);
  let result = -Infinity;
  for (let i = 0; i < values.length; i++) result = intrinsic.max(result, toNumber(intrinsic.getInRange(values, i)));
  return result;
}

function min(a: unknown, b: unknown, c?: unknown): number {
  if (intrinsic.argumentCount() === 2) return intrinsic.min(toNumber(a), toNumber(b));
  if (intrinsic.argumentCount() === 3) return intrinsic.min(intrinsic.min(toNumber(a), toNumber(b)), toNumber(c));
  const values = intrinsic.rest(0);
  let result = Infinity;
  for (let i = 0; i < values.length; i++) result = intrinsic.min(result, toNumber(intrinsic.getInRange(values, i)));
  return result;
}

/** Like V8, this scales by the longest side, and adds the squares by Kahan's method. */
function hypot(a: unknown, b: unknown): number {
  if (intrinsic.argumentCount() === 2) return hypotOfTwo(intrinsic.abs(toNumber(a)), intrinsic.abs(toNumber(b)));
  const values = intrinsic.rest(0);
  const sides: number[] = [];
  let longest = 0;
  let isInfinite = false;
  for (let i = 0; i < values.length; i++) {
    const side = intrinsic.abs(toNumber(intrinsic.getInRange(values, i)));
    intrinsic.push(sides, side);
    longest = intrinsic.max(longest, side);
    if (side === Infinity) isInfinite = true;
  }
  if (isInfinite) return Infinity;
  if (longest === 0) return 0;
  let sum = 0;
  let excess = 0;
  for (let i = 0; i < sides.length; i++) {
    const ratio = (intrinsic.getInRange(sides, i) as number) / longest;
    const term = ratio * ratio - excess;
    const next = sum + term;
    excess = next - sum - term;
    sum = next;
  }
  return intrinsic.sqrt(sum) * longest;
}

function hypotOfTwo(a: number, b: number): number {
  if (a === Infinity || b === Infinity) return Infinity;
  const longest = intrinsic.max(a, b);
  if (longest === 0) return 0;
  const ratio = intrinsic.min(a, b) / longest;
  return intrinsic.sqrt(1 + ratio * ratio) * longest;
}

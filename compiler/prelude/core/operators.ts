// What an operator does when its operands are not proved to be numbers. In here, an operator on numbers is the
// machine's own.

import { functionHasInstance, ordinaryHasInstance } from "../builtins/function.ts";
import { power as numberPower } from "../builtins/math.ts";
import { checkLength } from "../builtins/string-support.ts";
import {
  type Numeric,
  addInteger,
  big,
  bigIntPower,
  bigIntShift,
  bigIntsExist,
  checkSize,
  compareWithPrimitive,
  divisor,
  subtractFromInteger,
} from "./bigints.ts";
import { primitiveToNumber, primitiveToNumeric, toNumeric, toPrimitive, toString } from "./conversions.ts";
import { notAFunction, typeError } from "./errors.ts";
import { SymbolHasInstance } from "./symbols.ts";
import type { Properties } from "./types.ts";

export function add(a: unknown, b: unknown): unknown {
  if (typeof a === "number" && typeof b === "number") return a + b;
  const x = toPrimitive(a, "default");
  const y = toPrimitive(b, "default");
  if (typeof x === "string" || typeof y === "string") return checkLength(pure.string_concat(toString(x), toString(y)));
  return addNumeric(primitiveToNumeric(x), primitiveToNumeric(y));
}

function addNumeric(x: Numeric, y: Numeric): Numeric {
  return typeof x === "number" && typeof y === "number" ? x + y : checkSize(pure.bigint_add(big(x), big(y)));
}

export function subtract(a: unknown, b: unknown): Numeric {
  const x = toNumeric(a);
  const y = toNumeric(b);
  return typeof x === "number" && typeof y === "number" ? x - y : checkSize(pure.bigint_subtract(big(x), big(y)));
}

export function multiply(a: unknown, b: unknown): Numeric {
  const x = toNumeric(a);
  const y = toNumeric(b);
  return typeof x === "number" && typeof y === "number" ? x * y : checkSize(pure.bigint_multiply(big(x), big(y)));
}

export function divide(a: unknown, b: unknown): Numeric {
  const x = toNumeric(a);
  const y = toNumeric(b);
  return typeof x === "number" && typeof y === "number" ? x / y : pure.bigint_divide(big(x), divisor(big(y)));
}

export function remainder(a: unknown, b: unknown): Numeric {
  const x = toNumeric(a);
  const y = toNumeric(b);
  return typeof x === "number" && typeof y === "number" ? x % y : pure.bigint_remainder(big(x), divisor(big(y)));
}

export function power(a: unknown, b: unknown): Numeric {
  const x = toNumeric(a);
  const y = toNumeric(b);
  return typeof x === "number" && typeof y === "number" ? numberPower(x, y) : bigIntPower(big(x), big(y));
}

export function bitAnd(a: unknown, b: unknown): Numeric {
  const x = toNumeric(a);
  const y = toNumeric(b);
  return typeof x === "number" && typeof y === "number" ? x & y : checkSize(pure.bigint_and(big(x), big(y)));
}

export function bitOr(a: unknown, b: unknown): Numeric {
  const x = toNumeric(a);
  const y = toNumeric(b);
  return typeof x === "number" && typeof y === "number" ? x | y : checkSize(pure.bigint_or(big(x), big(y)));
}

export function bitXor(a: unknown, b: unknown): Numeric {
  const x = toNumeric(a);
  const y = toNumeric(b);
  return typeof x === "number" && typeof y === "number" ? x ^ y : checkSize(pure.bigint_xor(big(x), big(y)));
}

export function shiftLeft(a: unknown, b: unknown): Numeric {
  const x = toNumeric(a);
  const y = toNumeric(b);
  return typeof x === "number" && typeof y === "number" ? x << y : bigIntShift(big(x), big(y), 1);
}

export function shiftRight(a: unknown, b: unknown): Numeric {
  const x = toNumeric(a);
  const y = toNumeric(b);
  return typeof x === "number" && typeof y === "number" ? x >> y : bigIntShift(big(x), big(y), -1);
}

export function shiftRightUnsigned(a: unknown, b: unknown): number {
  const x = toNumeric(a);
  const y = toNumeric(b);
  if (typeof x === "number" && typeof y === "number") return x >>> y;
  big(x);
  big(y);
  throw typeError("BigInts have no unsigned right shift, use >> instead");
}

export function negate(a: unknown): Numeric {
  const x = toNumeric(a);
  return typeof x === "number" ? -x : subtractFromInteger(0, x);
}

export function bitNot(a: unknown): Numeric {
  const x = toNumeric(a);
  return typeof x === "number" ? ~x : subtractFromInteger(-1, x);
}

export function increment(a: unknown): Numeric {
  const x = toNumeric(a);
  return typeof x === "number" ? x + 1 : addInteger(x, 1);
}

export function decrement(a: unknown): Numeric {
  const x = toNumeric(a);
  return typeof x === "number" ? x - 1 : addInteger(x, -1);
}

export function lessThan(a: unknown, b: unknown): boolean {
  const x = toPrimitive(a, "number");
  const y = toPrimitive(b, "number");
  if (typeof x === "string" && typeof y === "string") return pure.string_compare(x, y) < 0;
  if (bigIntsExist && typeof x === "bigint") return compareWithPrimitive(x, y) < 0;
  if (bigIntsExist && typeof y === "bigint") return 0 < compareWithPrimitive(y, x);
  return primitiveToNumber(x) < primitiveToNumber(y);
}

export function lessOrEqual(a: unknown, b: unknown): boolean {
  const x = toPrimitive(a, "number");
  const y = toPrimitive(b, "number");
  if (typeof x === "string" && typeof y === "string") return pure.string_compare(x, y) <= 0;
  if (bigIntsExist && typeof x === "bigint") return compareWithPrimitive(x, y) <= 0;
  if (bigIntsExist && typeof y === "bigint") return 0 <= compareWithPrimitive(y, x);
  return primitiveToNumber(x) <= primitiveToNumber(y);
}

export function greaterThan(a: unknown, b: unknown): boolean {
  const x = toPrimitive(a, "number");
  return lessThan(toPrimitive(b, "number"), x);
}

export function greaterOrEqual(a: unknown, b: unknown): boolean {
  const x = toPrimitive(a, "number");
  return lessOrEqual(toPrimitive(b, "number"), x);
}

export function instanceOf(value: unknown, target: unknown): boolean {
  if (!intrinsic.isObject(target)) throw typeError("Right-hand side of 'instanceof' is not an object");
  const method = (target as Properties)[SymbolHasInstance];
  if (method === functionHasInstance) return ordinaryHasInstance(target, value);
  if (typeof method === "function") return !!intrinsic.call(method, target, value);
  if (method !== undefined && method !== null) throw notAFunction(method);
  if (typeof target !== "function") throw typeError("Right-hand side of 'instanceof' is not callable");
  return ordinaryHasInstance(target, value);
}

export function typeOf(value: unknown): string {
  if (typeof value === "number") return "number";
  if (typeof value === "string") return "string";
  if (typeof value === "undefined") return "undefined";
  if (typeof value === "boolean") return "boolean";
  if (typeof value === "function") return "function";
  if (typeof value === "symbol") return "symbol";
  return typeof value === "bigint" ? "bigint" : "object";
}

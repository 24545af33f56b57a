// Making BigInts, and the operators on them.

import { checkLength } from "../builtins/string-support.ts";
import { primitiveToNumber } from "./conversions.ts";
import { rangeError, typeError } from "./errors.ts";

export type Numeric = number | bigint;

/**
 * A value that the analysis does not track may be of any kind. So every test for a BigInt starts with this, which
 * folds to false, and links nothing, in a program that never makes one.
 */
export let bigIntsExist = false;

/** Every BigInt that is not computed from another passes through here. */
export function introduce(value: bigint | Hole): bigint {
  bigIntsExist = true;
  return checkSize(value);
}

export function checkSize(value: bigint | Hole): bigint {
  if (intrinsic.isHole(value)) throw rangeError("Maximum BigInt size exceeded");
  return value;
}

export function parseBigIntLiteral(text: string): bigint {
  return introduce(pure.bigint_parse(text));
}

/** StringToBigInt, with the hole for text that is no integer. */
export function stringToBigInt(text: string): bigint | Hole {
  return pure.bigint_parse(pure.string_trim(text, true, true));
}

export function bigIntToString(value: bigint, radix: number = 10): string {
  return checkLength(pure.bigint_to_string(value, radix));
}

/** An operand of an operator whose operands are not both numbers. */
export function big(value: Numeric): bigint {
  if (typeof value === "bigint") return value;
  throw typeError("Cannot mix BigInt and other types, use explicit conversions");
}

export function divisor(value: bigint): bigint {
  if (!value) throw rangeError("Division by zero");
  return value;
}

export function addInteger(value: bigint, integer: number): bigint {
  return checkSize(pure.bigint_add(value, pure.bigint_from_number(integer)));
}

export function subtractFromInteger(integer: number, value: bigint): bigint {
  return checkSize(pure.bigint_subtract(pure.bigint_from_number(integer), value));
}

export function bigIntPower(base: bigint, exponent: bigint): bigint {
  if (pure.bigint_to_number(exponent) < 0) throw rangeError("Exponent must be positive");
  return checkSize(pure.bigint_power(base, exponent));
}

/** `direction` is 1 for left and -1 for right. */
export function bigIntShift(value: bigint, count: bigint, direction: number): bigint {
  return checkSize(pure.bigint_shift(value, direction * pure.bigint_to_number(count)));
}

/** Negative, zero or positive as the BigInt is less, equal or greater, and NaN if there is no order. */
export function compareWithPrimitive(value: bigint, primitive: unknown): number {
  if (typeof primitive === "bigint") return pure.bigint_compare(value, primitive);
  if (typeof primitive === "string") {
    const parsed = stringToBigInt(primitive);
    return intrinsic.isHole(parsed) ? NaN : pure.bigint_compare(value, parsed);
  }
  const other = primitiveToNumber(primitive);
  if (other - other !== 0) return -other;
  const whole = intrinsic.floor(other);
  return pure.bigint_compare(value, pure.bigint_from_number(whole)) || whole - other;
}

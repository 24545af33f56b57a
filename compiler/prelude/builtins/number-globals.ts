// The global functions on numbers.

import { toNumber, toString } from "../core/conversions.ts";

export function isNaN(value: unknown): boolean {
  const x = toNumber(value);
  return x !== x;
}

export function isFinite(value: unknown): boolean {
  return intrinsic.abs(toNumber(value)) < Infinity;
}

export function parseFloat(text: unknown): number {
  return pure.parse_float(toString(text));
}

export function parseInt(text: unknown, radix: unknown): number {
  return pure.parse_int(toString(text), radix === undefined ? 0 : toNumber(radix) | 0);
}

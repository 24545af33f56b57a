// What arrays and typed arrays do differently. Shared by the modelled operations and the untracked ones.

import { toBigInt } from "../builtins/bigint.ts";
import { holdsBigInts } from "../builtins/typed-array-kinds.ts";
import { numberToString, primitiveToNumber } from "./conversions.ts";
import { rangeError } from "./errors.ts";
import { MAX_ARRAY_LENGTH } from "./types.ts";

/** CanonicalNumericIndexString: whether a typed array takes the key for an element's, valid or not. */
export function isNumericKey(key: Key): boolean {
  if (typeof key === "string") return key === "-0" || numberToString(pure.string_to_number(key)) === key;
  return typeof key === "number";
}

/** What a typed array stores for a primitive. */
export function toElement(array: object, primitive: unknown): number | bigint {
  return holdsBigInts(array) ? toBigInt(primitive) : primitiveToNumber(primitive);
}

/** The array index that the key stands for, or -1. */
export function arrayIndexOf(key: Key): number {
  if (typeof key === "number") return key >>> 0 === key && key < MAX_ARRAY_LENGTH ? key : -1;
  if (typeof key !== "string" || key === "") return -1;
  let index = 0;
  for (let i = 0; i < key.length; i++) {
    const digit = intrinsic.charCode(key, i) - 48;
    if (digit < 0 || digit > 9 || (i > 0 && index === 0)) return -1;
    index = index * 10 + digit;
  }
  return index < MAX_ARRAY_LENGTH ? index : -1;
}

export function invalidArrayLength(): object {
  return rangeError("Invalid array length");
}

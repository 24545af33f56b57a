// The abstract operations that convert between types. Each starts with the case that needs no work, so it
// disappears where the type is known.

import { wrapBigInt } from "../builtins/bigint.ts";
import { wrapBoolean } from "../builtins/boolean.ts";
import { wrapNumber } from "../builtins/number.ts";
import { wrapString } from "../builtins/string.ts";
import { wrapSymbol } from "../builtins/symbol.ts";
import { type Numeric, bigIntToString, bigIntsExist } from "./bigints.ts";
import { notAFunction, rangeError, typeError } from "./errors.ts";
import { SymbolToPrimitive } from "./symbols.ts";
import { MAX_SAFE_INTEGER, type Properties } from "./types.ts";

export type Hint = "default" | "number" | "string";
/** `object[key]`, or a stand-in for objects that the analysis does not track. */
type Reader = (object: object, key: Key) => unknown;

export function toPrimitive(value: unknown, hint: Hint): unknown {
  return intrinsic.isObject(value) ? objectToPrimitive(value, hint, readProperty) : value;
}

export function objectToPrimitive(object: object, hint: Hint, read: Reader): unknown {
  const exotic = read(object, SymbolToPrimitive);
  if (exotic === undefined || exotic === null) return ordinaryToPrimitive(object, hint, read);
  if (typeof exotic !== "function") throw notAFunction(exotic);
  const result = intrinsic.call(exotic, object, hint);
  if (intrinsic.isObject(result)) throw noPrimitive();
  return result;
}

export function ordinaryToPrimitive(object: object, hint: Hint, read: Reader): unknown {
  const first = read(object, hint === "string" ? "toString" : "valueOf");
  if (typeof first === "function") {
    const result = intrinsic.call(first, object);
    if (!intrinsic.isObject(result)) return result;
  }
  const second = read(object, hint === "string" ? "valueOf" : "toString");
  if (typeof second === "function") {
    const result = intrinsic.call(second, object);
    if (!intrinsic.isObject(result)) return result;
  }
  throw noPrimitive();
}

export function readProperty(object: object, key: Key): unknown {
  return (object as Properties)[key];
}

function noPrimitive(): object {
  return typeError("Cannot convert object to primitive value");
}

export function toNumber(value: unknown): number {
  return typeof value === "number" ? value : primitiveToNumber(toPrimitive(value, "number"));
}

export function primitiveToNumber(value: unknown): number {
  if (typeof value === "number") return value;
  if (typeof value === "string") return pure.string_to_number(value);
  if (typeof value === "symbol") throw typeError("Cannot convert a Symbol value to a number");
  if (bigIntsExist && typeof value === "bigint") throw typeError("Cannot convert a BigInt value to a number");
  if (value === undefined) return NaN;
  return value === true ? 1 : 0;
}

export function toNumeric(value: unknown): Numeric {
  return typeof value === "number" ? value : primitiveToNumeric(toPrimitive(value, "number"));
}

export function primitiveToNumeric(value: unknown): Numeric {
  return bigIntsExist && typeof value === "bigint" ? value : primitiveToNumber(value);
}

/** `Number(value)`. */
export function convertToNumber(value: unknown): number {
  const x = toNumeric(value);
  return typeof x === "number" ? x : pure.bigint_to_number(x);
}

export function toString(value: unknown): string {
  if (typeof value === "string") return value;
  const primitive = toPrimitive(value, "string");
  if (typeof primitive === "symbol") throw typeError("Cannot convert a Symbol value to a string");
  return primitiveToString(primitive);
}

/** Of any primitive but a symbol. */
export function primitiveToString(value: unknown): string {
  if (typeof value === "string") return value;
  if (typeof value === "number") return numberToString(value);
  if (bigIntsExist && typeof value === "bigint") return bigIntToString(value);
  if (value === undefined) return "undefined";
  if (value === null) return "null";
  return value === true ? "true" : "false";
}

export function numberToString(x: number): string {
  return (x | 0) === x ? pure.integer_to_string(x | 0) : pure.number_to_string(x);
}

/** ToPropertyKey, except that a number stays a number. */
export function toKey(value: unknown): Key {
  const primitive = toPrimitive(value, "string");
  if (typeof primitive === "number" || typeof primitive === "symbol") return primitive;
  return primitiveToString(primitive);
}

/** A key in the form in which programs see keys. */
export function publicKey(key: Key): string | symbol {
  return typeof key === "number" ? numberToString(key) : key;
}

export function toObject(value: unknown): Properties {
  if (intrinsic.isObject(value)) return value as Properties;
  if (typeof value === "string") return wrapString(value) as Properties;
  if (typeof value === "number") return wrapNumber(value) as Properties;
  if (typeof value === "boolean") return wrapBoolean(value) as Properties;
  if (typeof value === "symbol") return wrapSymbol(value) as Properties;
  if (bigIntsExist && typeof value === "bigint") return wrapBigInt(value) as Properties;
  throw typeError("Cannot convert undefined or null to object");
}

/** ToIntegerOrInfinity. */
export function toInteger(value: unknown): number {
  if (value === undefined) return 0;
  const x = toNumber(value);
  if ((x | 0) === x) return x | 0;
  // Adding zero turns -0 into 0.
  return x !== x ? 0 : intrinsic.trunc(x) + 0;
}

export function toLength(value: unknown): number {
  return clamp(toInteger(value), 0, MAX_SAFE_INTEGER);
}

/** `what` names the value in the message, as in `Invalid typed array length: -1`. */
export function toIndex(value: unknown, what: string = "index"): number {
  const index = toInteger(value);
  if (index < 0 || index > MAX_SAFE_INTEGER) throw rangeError(`Invalid ${what}: ${index}`);
  return index;
}

/** LengthOfArrayLike. */
export function lengthOf(object: object): number {
  if (intrinsic.isArray(object)) return intrinsic.trustNumber(object.length);
  return toLength((object as Properties).length);
}

/** A position from 0 to `length`: a negative value counts from the end, and `undefined` gives `fallback`. */
export function relativeIndex(value: unknown, length: number, fallback: number = 0): number {
  if (value === undefined) return fallback;
  const index = toInteger(value);
  return index < 0 ? intrinsic.max(length + index, 0) : intrinsic.min(index, length);
}

export function clamp(x: number, lowest: number, highest: number): number {
  return intrinsic.min(intrinsic.max(x, lowest), highest);
}

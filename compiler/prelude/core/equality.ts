import { bigIntsExist, compareWithPrimitive } from "./bigints.ts";
import { primitiveToNumber, toPrimitive } from "./conversions.ts";

export function sameValue(a: unknown, b: unknown): boolean {
  if (typeof a === "number" && typeof b === "number") return a === b ? a !== 0 || 1 / a === 1 / b : a !== a && b !== b;
  return a === b;
}

export function sameValueZero(a: unknown, b: unknown): boolean {
  if (typeof a === "number" && typeof b === "number") return a === b || (a !== a && b !== b);
  return a === b;
}

export function looseEquals(a: unknown, b: unknown): boolean {
  if (b === undefined || b === null) return a === undefined || a === null;
  if (a === undefined || a === null) return false;
  if (intrinsic.isObject(a) && intrinsic.isObject(b)) return a === b;
  const x = toPrimitive(a, "default");
  const y = toPrimitive(b, "default");
  if (typeof x === "string" && typeof y === "string") return x === y;
  if (x === undefined || x === null || y === undefined || y === null) return false;
  if (typeof x === "symbol" || typeof y === "symbol") return x === y;
  if (bigIntsExist && typeof x === "bigint") return compareWithPrimitive(x, y) === 0;
  if (bigIntsExist && typeof y === "bigint") return compareWithPrimitive(y, x) === 0;
  return primitiveToNumber(x) === primitiveToNumber(y);
}

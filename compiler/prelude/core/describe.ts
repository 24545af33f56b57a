// How V8 names values in its messages. None of this runs the program's code.

import { ERROR_DATA, errorHeader } from "../builtins/error.ts";
import { nativeSource } from "../builtins/function.ts";
import { symbolToString } from "./symbols.ts";
import { primitiveToString } from "./conversions.ts";

export function describe(value: unknown): string {
  if (!intrinsic.isObject(value)) return describePrimitive(value);
  const observed = intrinsic.observe(value, ["constructor", "name", "message", ERROR_DATA], [], false);
  return describeUntracked(intrinsic.trustObject(observed));
}

export function describeKey(key: Key): string {
  return describePrimitive(key);
}

export function describePrimitive(value: unknown): string {
  return typeof value === "symbol" ? symbolToString(value) : primitiveToString(value);
}

/** As in `number 1 is not a function`. */
export function describeWithType(value: unknown): string {
  if (typeof value === "string") return `string "${value}"`;
  if (typeof value === "number" || typeof value === "boolean" || value === null) return `${typeof value} ${value}`;
  return typeof value;
}

/** For an object that only the runtime's functions may read. */
export function describeUntracked(object: object): string {
  "use shared";
  if (intrinsic.isArray(object)) return "[object Array]";
  if (typeof object === "function") return nativeSource(textOf(object, "name"));
  if (reads.own_flags(object, ERROR_DATA) >= 0) return errorHeader(textOf(object, "name"), textOf(object, "message"));
  const maker = reads.property_get(object, "constructor");
  const name = typeof maker === "function" ? textOf(maker, "name") : "";
  return name === "" ? "[object Object]" : `#<${name}>`;
}

function textOf(object: object, key: string): string {
  const value = reads.property_get(object, key);
  return typeof value === "string" ? value : "";
}

// Operators and statements that work on all the keys of an object, or on one that may not be there.

import { ObjectPrototype } from "../builtins/object.ts";
import { publicKey, toKey, toObject } from "../core/conversions.ts";
import {
  deleteProperty,
  deletePropertyOrThrow,
  getOwn,
  getPrototypeOf,
  hasOwn,
  isEnumerable,
  ownKeys,
} from "../core/properties.ts";
import { SymbolUnscopables } from "../core/symbols.ts";
import { PLAIN, type Properties } from "../core/types.ts";
import { throwNotSearchable } from "./failures.ts";

/** `key in object`. */
export function isIn(key: unknown, object: unknown): boolean {
  if (!intrinsic.isObject(object)) throwNotSearchable(key, object);
  return intrinsic.has(object, toKey(key));
}

export function deleteSloppily(object: unknown, key: unknown): boolean {
  return deleteProperty(toObject(object), toKey(key));
}

export function deleteStrictly(object: unknown, key: unknown): boolean {
  deletePropertyOrThrow(toObject(object), toKey(key));
  return true;
}

/** Whether the object of a `with` statement has a name, and does not keep it to itself. */
export function providesName(object: object, name: string): boolean {
  if (!intrinsic.has(object, name)) return false;
  const unscopables = (object as Properties)[SymbolUnscopables];
  return !intrinsic.isObject(unscopables) || !(unscopables as Properties)[name];
}

/** `__proto__: value` in a literal, which ignores a primitive. */
export function literalPrototype(value: unknown): object | null {
  return value === null || intrinsic.isObject(value) ? value : ObjectPrototype;
}

/** An elision after a spread in an array literal. */
export function appendHole(array: unknown[]): void {
  intrinsic.setLength(array, array.length + 1);
}

/** `{ ...source }`, where the compiler does not know the fields. */
export function copyOf(source: unknown): object {
  const copy = {};
  copyProperties(copy, source);
  return copy;
}

/** `...source` in an object literal, or in a pattern, which has taken some keys already. */
export function copyProperties(target: object, source: unknown, taken?: Key[]): void {
  if (!intrinsic.isObject(source) && typeof source !== "string") return;
  const object = toObject(source);
  if (writes.object_spread(target, object, taken)) return;
  const keys = ownKeys(object);
  for (let index = 0; index < keys.length; index++) {
    const key = intrinsic.getInRange(keys, index) as string | symbol;
    if ((taken === undefined || !isAmong(key, taken)) && isEnumerable(object, key)) {
      intrinsic.defineValue(target, key, getOwn(object, key), PLAIN);
    }
  }
}

function isAmong(key: string | symbol, keys: Key[]): boolean {
  for (let index = 0; index < keys.length; index++) {
    if (publicKey(intrinsic.getInRange(keys, index) as Key) === key) return true;
  }
  return false;
}

/** The keys that `for … in` visits. */
export function enumerateKeys(source: unknown): string[] {
  const found: string[] = [];
  if (source === undefined || source === null) return found;
  const object = toObject(source);
  if (!reads.may_inherit_enumerable(object) && writes.object_enumerate(object, found, undefined)) return found;
  for (let holder: object | null = object; holder !== null; holder = getPrototypeOf(holder)) {
    const keys = ownKeys(holder);
    for (let index = 0; index < keys.length; index++) {
      const key = intrinsic.getInRange(keys, index);
      if (typeof key === "string" && isEnumerable(holder, key) && !isShadowed(key, object, holder)) {
        intrinsic.push(found, key);
      }
    }
  }
  return found;
}

function isShadowed(key: string, object: Properties, holder: object): boolean {
  for (let link: object | null = object; link !== null && link !== holder; link = getPrototypeOf(link)) {
    if (hasOwn(link, key)) return true;
  }
  return false;
}

/** `for … in` skips a key that was deleted before its turn. */
export function stillHasKey(source: unknown, key: string): boolean {
  return !intrinsic.isObject(source) || intrinsic.has(source, key);
}

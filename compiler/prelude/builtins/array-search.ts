// The methods of arrays that look for an element. Typed arrays share those that take a length.

import { lengthOf, relativeIndex, toInteger, toObject } from "../core/conversions.ts";
import { sameValueZero } from "../core/equality.ts";
import type { Properties } from "../core/types.ts";
import { elementAt, hasElement, thisObject } from "./array-support.ts";

export function at(this: unknown, index: unknown): unknown {
  const object = toObject(this);
  return itemAt(object, lengthOf(object), index);
}

export function itemAt(object: object, length: number, index: unknown): unknown {
  const relative = toInteger(index);
  const position = relative < 0 ? length + relative : relative;
  return position < 0 || position >= length ? undefined : (object as Properties)[position];
}

export function includes(this: unknown, wanted: unknown, from?: unknown): boolean {
  const object = thisObject(this, "includes");
  return includesIn(object, lengthOf(object), wanted, from);
}

export function includesIn(object: object, length: number, wanted: unknown, from: unknown): boolean {
  if (length === 0) return false;
  for (let i = relativeIndex(from, length); i < length; i++) {
    if (sameValueZero(elementAt(object, i), wanted)) return true;
  }
  return false;
}

export function indexOf(this: unknown, wanted: unknown, from?: unknown): number {
  const object = thisObject(this, "indexOf");
  return indexIn(object, lengthOf(object), wanted, from);
}

export function indexIn(object: object, length: number, wanted: unknown, from: unknown): number {
  if (length === 0) return -1;
  for (let i = relativeIndex(from, length); i < length; i++) {
    if (hasElement(object, i) && intrinsic.getPresent(object, i) === wanted) return i;
  }
  return -1;
}

export function lastIndexOf(this: unknown, wanted: unknown, from?: unknown): number {
  const object = toObject(this);
  return lastIndexIn(object, lengthOf(object), wanted, intrinsic.argumentCount() > 1 ? from : -1);
}

export function lastIndexIn(object: object, length: number, wanted: unknown, from: unknown): number {
  if (length === 0) return -1;
  const relative = toInteger(from);
  for (let i = relative < 0 ? length + relative : intrinsic.min(relative, length - 1); i >= 0; i--) {
    if (hasElement(object, i) && intrinsic.getPresent(object, i) === wanted) return i;
  }
  return -1;
}

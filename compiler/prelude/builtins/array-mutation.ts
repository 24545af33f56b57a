// The methods that change an array in place.

import { clamp, lengthOf, relativeIndex, toInteger, toObject } from "../core/conversions.ts";
import { typeError } from "../core/errors.ts";
import { deletePropertyOrThrow } from "../core/properties.ts";
import { MAX_SAFE_INTEGER, type Properties } from "../core/types.ts";
import {
  assignElement,
  copyToResult,
  createResult,
  elementAt,
  finishResult,
  hasElement,
  isPlainArray,
  speciesOf,
} from "./array-support.ts";

export function push(this: unknown, item: unknown, second?: unknown): number {
  if (intrinsic.isArray(this) && intrinsic.isPlainArray(this)) {
    if (intrinsic.argumentCount() === 1) {
      intrinsic.push(this, item);
    } else if (intrinsic.argumentCount() === 2) {
      intrinsic.push(this, item);
      intrinsic.push(this, second);
    } else {
      pushAll(this, intrinsic.rest(0));
    }
    return this.length;
  }
  const object = toObject(this);
  const length = lengthOf(object);
  const items = intrinsic.rest(0);
  if (length + items.length > MAX_SAFE_INTEGER) {
    const attempt = `Pushing ${items.length} elements on an array-like of length ${length}`;
    throw typeError(`${attempt} is disallowed, as the total surpasses 2**53-1`);
  }
  assignAll(object, length, items);
  return (object.length = length + items.length);
}

export function pop(this: unknown): unknown {
  if (intrinsic.isArray(this) && intrinsic.isPlainArray(this)) {
    if (this.length === 0) return undefined;
    const last = intrinsic.getInRange(this, this.length - 1);
    intrinsic.dropLast(this);
    return last;
  }
  const object = toObject(this);
  const length = lengthOf(object);
  const last = length === 0 ? undefined : object[length - 1];
  if (length > 0) deletePropertyOrThrow(object, length - 1);
  object.length = intrinsic.max(length - 1, 0);
  return last;
}

export function shift(this: unknown): unknown {
  const object = toObject(this);
  const length = lengthOf(object);
  if (length === 0) {
    if (!isPlainArray(object)) object.length = 0;
    return undefined;
  }
  const first = object[0];
  if (isPlainArray(object)) remove(object, 0, 1);
  else replaceRange(object, length, 0, 1, []);
  return first;
}

export function unshift(this: unknown, _item: unknown): number {
  const object = toObject(this);
  const length = lengthOf(object);
  const items = intrinsic.rest(0);
  if (isPlainArray(object)) insert(object, 0, items);
  else replaceRange(object, length, 0, 0, items);
  return length + items.length;
}

export function splice(this: unknown, from: unknown, count: unknown): object {
  const object = toObject(this);
  const length = lengthOf(object);
  const start = relativeIndex(from, length);
  const removed = removalCount(intrinsic.argumentCount(), count, length - start);
  const items = intrinsic.rest(2);
  checkSplicedLength(length - removed + items.length);
  const maker = speciesOf(object);
  const result = createResult(maker, removed);
  copyToResult(maker, result, 0, object, start, start + removed);
  finishResult(maker, result, removed);
  // Converting an object, or making another kind of result, runs code that may have changed the length.
  if (maker === undefined && !intrinsic.isObject(from) && !intrinsic.isObject(count) && isPlainArray(object)) {
    remove(object, start, removed);
    if (intrinsic.argumentCount() > 2) insert(object, start, items);
  } else {
    replaceRange(object, length, start, removed, items);
  }
  return result;
}

/** How many elements `splice` and `toSpliced` take out, of those `available`. */
export function removalCount(argumentCount: number, count: unknown, available: number): number {
  if (argumentCount === 0) return 0;
  return argumentCount === 1 ? available : clamp(toInteger(count), 0, available);
}

export function checkSplicedLength(length: number): void {
  if (length > MAX_SAFE_INTEGER) throw typeError("Invalid array length");
}

export function reverse(this: unknown): object {
  const object = toObject(this);
  for (let low = 0, high = lengthOf(object) - 1; low < high; low++, high--) {
    const lower = hasElement(object, low) ? intrinsic.getPresent(object, low) : intrinsic.hole;
    const upper = hasElement(object, high) ? intrinsic.getPresent(object, high) : intrinsic.hole;
    if (intrinsic.isHole(lower) && intrinsic.isHole(upper)) continue;
    assignOrDelete(object, low, upper);
    assignOrDelete(object, high, lower);
  }
  return object;
}

export function fill(this: unknown, value: unknown, from?: unknown, to?: unknown): object {
  const object = toObject(this);
  const length = lengthOf(object);
  const start = relativeIndex(from, length);
  const end = relativeIndex(to, length, length);
  for (let i = start; i < end; i++) assignElement(object, i, value);
  return object;
}

export function copyWithin(this: unknown, target: unknown, from: unknown, to?: unknown): object {
  const object = toObject(this);
  const length = lengthOf(object);
  const destination = relativeIndex(target, length);
  const start = relativeIndex(from, length);
  const count = intrinsic.min(relativeIndex(to, length, length) - start, length - destination);
  moveRange(object, start, destination, count, start < destination && destination < start + count);
  return object;
}

function pushAll(array: unknown[], items: unknown[]): void {
  for (let i = 0; i < items.length; i++) intrinsic.push(array, elementAt(items, i));
}

function assignAll(object: Properties, start: number, items: unknown[]): void {
  for (let i = 0; i < items.length; i++) object[start + i] = elementAt(items, i);
}

function remove(array: unknown[], start: number, count: number): void {
  if (start === 0 && writes.array_drop_first(array, count)) return;
  writes.array_move(array, start + count, start, array.length - start - count);
  intrinsic.truncate(array, array.length - count);
}

function insert(array: unknown[], start: number, items: unknown[]): void {
  const following = array.length - start;
  pushAll(array, items);
  writes.array_move(array, start, start + items.length, following);
  for (let i = 0; i < items.length; i++) intrinsic.replace(array, start + i, elementAt(items, i));
}

/** Puts the items in place of `removed` elements from `start` on, in the steps that the standard lists. */
function replaceRange(object: Properties, length: number, start: number, removed: number, items: unknown[]): void {
  const newLength = length - removed + items.length;
  checkSplicedLength(newLength);
  if (newLength !== length) {
    moveRange(object, start + removed, start + items.length, length - start - removed, newLength > length);
  }
  for (let i = length - 1; i >= newLength; i--) deletePropertyOrThrow(object, i);
  assignAll(object, start, items);
  object.length = newLength;
}

function moveRange(object: Properties, from: number, to: number, count: number, backwards: boolean): void {
  for (let moved = 0; moved < count; moved++) {
    const i = backwards ? count - 1 - moved : moved;
    if (hasElement(object, from + i)) object[to + i] = intrinsic.getPresent(object, from + i);
    else deletePropertyOrThrow(object, to + i);
  }
}

function assignOrDelete(object: Properties, index: number, value: unknown): void {
  if (intrinsic.isHole(value)) deletePropertyOrThrow(object, index);
  else assignElement(object, index, value);
}

// The methods that make a new array from the elements of others.

import { lengthOf, relativeIndex, toInteger, toObject } from "../core/conversions.ts";
import { describe, rangeError } from "../core/errors.ts";
import { invalidArrayLength } from "../core/exotic.ts";
import { isArray, isProxyOfArray, requireCallable } from "../core/properties.ts";
import { SymbolIsConcatSpreadable } from "../core/symbols.ts";
import { MAX_ARRAY_LENGTH, type Properties } from "../core/types.ts";
import { checkSplicedLength, removalCount } from "./array-mutation.ts";
import {
  type Maker,
  addToResult,
  arrayWithRoom,
  copyToResult,
  createEmptyResult,
  createResult,
  elementAt,
  finishResult,
  hasElement,
  speciesOf,
  thisObject,
} from "./array-support.ts";

export function slice(this: unknown, from: unknown, to: unknown): object {
  const object = toObject(this);
  const length = lengthOf(object);
  const start = relativeIndex(from, length);
  const end = intrinsic.max(relativeIndex(to, length, length), start);
  const maker = speciesOf(object);
  const result = createResult(maker, end - start);
  copyToResult(maker, result, 0, object, start, end);
  return finishResult(maker, result, end - start);
}

export function concat(this: unknown, first: unknown): object {
  const object = thisObject(this, "concat");
  const maker = speciesOf(object);
  const result = createEmptyResult(maker);
  let length = appendItem(maker, result, 0, object);
  if (intrinsic.argumentCount() > 0) length = appendItem(maker, result, length, first);
  if (intrinsic.argumentCount() > 1) {
    const others = intrinsic.rest(1);
    for (let i = 0; i < others.length; i++) length = appendItem(maker, result, length, elementAt(others, i));
  }
  return finishResult(maker, result, length);
}

/** Returns the result's new length. The tests are spelled out so that each branch sees only its own kinds of item. */
function appendItem(maker: Maker, result: object, at: number, item: unknown): number {
  if (intrinsic.isObject(item)) {
    const spreadable = (item as Properties)[SymbolIsConcatSpreadable];
    if (spreadable === undefined) {
      if (intrinsic.isArray(item)) return appendElements(maker, result, at, item);
      if (isProxyOfArray(item)) return appendElements(maker, result, at, item);
      addToResult(maker, result, at, item);
      return at + 1;
    }
    if (spreadable) return appendElements(maker, result, at, item);
    addToResult(maker, result, at, item);
  } else {
    addToResult(maker, result, at, item);
  }
  return at + 1;
}

function appendElements(maker: Maker, result: object, at: number, source: object): number {
  const length = lengthOf(source);
  checkSplicedLength(at + length);
  if (maker === undefined) {
    if (at + length > MAX_ARRAY_LENGTH) throw invalidArrayLength();
    writes.array_reserve(result, at + length);
  }
  copyToResult(maker, result, at, source, 0, length);
  return at + length;
}

export function flat(this: unknown, levels?: unknown): object {
  const object = toObject(this);
  const length = lengthOf(object);
  const depth = levels === undefined ? 1 : toInteger(levels);
  const maker = speciesOf(object);
  const result = createEmptyResult(maker);
  let count = 0;
  for (let i = 0; i < length; i++) {
    if (!hasElement(object, i)) continue;
    const element = intrinsic.getPresent(object, i);
    count = depth === 1 ? flattenOnce(maker, result, count, element) : flatten(maker, result, count, element, depth);
  }
  return result;
}

export function flatMap(this: unknown, callback: unknown, thisArg?: unknown): object {
  const object = thisObject(this, "flatMap");
  const length = lengthOf(object);
  const transform = requireCallable(callback);
  const maker = speciesOf(object);
  const result = createEmptyResult(maker);
  let count = 0;
  for (let i = 0; i < length; i++) {
    if (!hasElement(object, i)) continue;
    const mapped = intrinsic.call(transform, thisArg, intrinsic.getPresent(object, i), i, object);
    count = flattenOnce(maker, result, count, mapped);
  }
  return result;
}

/** `flatten` to a depth of one. Without recursion, the inner arrays do not count among the result's elements. */
function flattenOnce(maker: Maker, result: object, at: number, value: unknown): number {
  if (!intrinsic.isArray(value) && !isProxyOfArray(value)) {
    addToResult(maker, result, at, value);
    return at + 1;
  }
  let count = at;
  for (let i = 0, length = lengthOf(value); i < length; i++) {
    if (hasElement(value, i)) addToResult(maker, result, count++, intrinsic.getPresent(value, i));
  }
  return count;
}

function flatten(maker: Maker, result: object, at: number, value: unknown, depth: number): number {
  if (depth <= 0 || !isArray(value)) {
    addToResult(maker, result, at, value);
    return at + 1;
  }
  let count = at;
  for (let i = 0, length = lengthOf(value); i < length; i++) {
    if (hasElement(value, i)) count = flatten(maker, result, count, intrinsic.getPresent(value, i), depth - 1);
  }
  return count;
}

export function toReversed(this: unknown): unknown[] {
  const object = toObject(this);
  const length = lengthOf(object);
  const result = arrayWithRoom(length);
  for (let i = length - 1; i >= 0; i--) intrinsic.push(result, elementAt(object, i));
  return result;
}

export function toSpliced(this: unknown, from: unknown, count: unknown): unknown[] {
  const object = toObject(this);
  const length = lengthOf(object);
  const start = relativeIndex(from, length);
  const removed = removalCount(intrinsic.argumentCount(), count, length - start);
  const items = intrinsic.rest(2);
  checkSplicedLength(length - removed + items.length);
  const result = arrayWithRoom(length - removed + items.length);
  pushRange(result, object, 0, start);
  pushRange(result, items, 0, items.length);
  pushRange(result, object, start + removed, length);
  return result;
}

export function withElement(object: object, index: unknown, value: unknown): unknown[] {
  const length = lengthOf(object);
  const relative = toInteger(index);
  const position = relative < 0 ? length + relative : relative;
  if (position < 0 || position >= length) throw rangeError(`Invalid index : ${describe(relative)}`);
  const result = arrayWithRoom(length);
  pushRange(result, object, 0, position);
  intrinsic.push(result, value);
  pushRange(result, object, position + 1, length);
  return result;
}

/** Holes become `undefined`. */
function pushRange(result: unknown[], source: object, start: number, end: number): void {
  for (let i = start; i < end; i++) intrinsic.push(result, elementAt(source, i));
}

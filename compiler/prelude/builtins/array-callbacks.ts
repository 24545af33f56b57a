// The methods of arrays that call a function for each element. Typed arrays share those that take a length.

import { lengthOf } from "../core/conversions.ts";
import { typeError } from "../core/errors.ts";
import { requireCallable } from "../core/properties.ts";
import {
  addToResult,
  createEmptyResult,
  createResult,
  elementAt,
  hasElement,
  skipInResult,
  speciesOf,
  thisObject,
} from "./array-support.ts";

/** The methods of arrays skip a missing element. Those of typed arrays visit it, as `undefined`. */
function isVisited(object: object, skips: boolean, index: number): boolean {
  return !skips || hasElement(object, index);
}

function visitedAt(object: object, skips: boolean, index: number): unknown {
  return skips ? intrinsic.getPresent(object, index) : elementAt(object, index);
}

export function forEach(this: unknown, callback: unknown, thisArg?: unknown): void {
  const object = thisObject(this, "forEach");
  forEachIn(object, lengthOf(object), true, callback, thisArg);
}

export function forEachIn(object: object, length: number, skips: boolean, callback: unknown, thisArg: unknown): void {
  const visit = requireCallable(callback);
  for (let i = 0; i < length; i++) {
    if (isVisited(object, skips, i)) intrinsic.call(visit, thisArg, visitedAt(object, skips, i), i, object);
  }
}

export function map(this: unknown, callback: unknown, thisArg?: unknown): object {
  const object = thisObject(this, "map");
  const length = lengthOf(object);
  const transform = requireCallable(callback);
  const maker = speciesOf(object);
  const result = createResult(maker, length);
  for (let i = 0; i < length; i++) {
    if (!hasElement(object, i)) skipInResult(maker, result, i);
    else addToResult(maker, result, i, intrinsic.call(transform, thisArg, intrinsic.getPresent(object, i), i, object));
  }
  return result;
}

export function filter(this: unknown, callback: unknown, thisArg?: unknown): object {
  const object = thisObject(this, "filter");
  const length = lengthOf(object);
  const test = requireCallable(callback);
  const maker = speciesOf(object);
  const result = createEmptyResult(maker);
  let count = 0;
  for (let i = 0; i < length; i++) {
    if (!hasElement(object, i)) continue;
    const element = intrinsic.getPresent(object, i);
    if (intrinsic.call(test, thisArg, element, i, object)) addToResult(maker, result, count++, element);
  }
  return result;
}

export function every(this: unknown, callback: unknown, thisArg?: unknown): boolean {
  const object = thisObject(this, "every");
  return everyIn(object, lengthOf(object), true, callback, thisArg);
}

export function everyIn(object: object, length: number, skips: boolean, callback: unknown, thisArg: unknown): boolean {
  const test = requireCallable(callback);
  for (let i = 0; i < length; i++) {
    if (isVisited(object, skips, i) && !intrinsic.call(test, thisArg, visitedAt(object, skips, i), i, object))
      return false;
  }
  return true;
}

export function some(this: unknown, callback: unknown, thisArg?: unknown): boolean {
  const object = thisObject(this, "some");
  return someIn(object, lengthOf(object), true, callback, thisArg);
}

export function someIn(object: object, length: number, skips: boolean, callback: unknown, thisArg: unknown): boolean {
  const test = requireCallable(callback);
  for (let i = 0; i < length; i++) {
    if (isVisited(object, skips, i) && intrinsic.call(test, thisArg, visitedAt(object, skips, i), i, object))
      return true;
  }
  return false;
}

/** The first element in the direction of `step` that passes the test, or its index. */
export function search(
  object: object,
  length: number,
  callback: unknown,
  thisArg: unknown,
  step: 1 | -1,
  wantsIndex: boolean,
): unknown {
  const test = requireCallable(callback);
  for (let visited = 0; visited < length; visited++) {
    const i = step > 0 ? visited : length - 1 - visited;
    const element = elementAt(object, i);
    if (intrinsic.call(test, thisArg, element, i, object)) return wantsIndex ? i : element;
  }
  return wantsIndex ? -1 : undefined;
}

export function find(this: unknown, callback: unknown, thisArg?: unknown): unknown {
  const object = thisObject(this, "find");
  return search(object, lengthOf(object), callback, thisArg, 1, false);
}

export function findIndex(this: unknown, callback: unknown, thisArg?: unknown): unknown {
  const object = thisObject(this, "findIndex");
  return search(object, lengthOf(object), callback, thisArg, 1, true);
}

export function findLast(this: unknown, callback: unknown, thisArg?: unknown): unknown {
  const object = thisObject(this, "findLast");
  return search(object, lengthOf(object), callback, thisArg, -1, false);
}

export function findLastIndex(this: unknown, callback: unknown, thisArg?: unknown): unknown {
  const object = thisObject(this, "findLastIndex");
  return search(object, lengthOf(object), callback, thisArg, -1, true);
}

export function fold(
  object: object,
  length: number,
  skips: boolean,
  callback: unknown,
  hasInitial: boolean,
  initial: unknown,
  step: 1 | -1,
): unknown {
  const combine = requireCallable(callback);
  let visited = 0;
  let total = initial;
  if (!hasInitial) {
    while (visited < length && !isVisited(object, skips, step > 0 ? visited : length - 1 - visited)) visited++;
    if (visited === length) throw typeError("Reduce of empty array with no initial value");
    total = visitedAt(object, skips, step > 0 ? visited : length - 1 - visited);
    visited++;
  }
  for (; visited < length; visited++) {
    const i = step > 0 ? visited : length - 1 - visited;
    if (isVisited(object, skips, i))
      total = intrinsic.call(combine, undefined, total, visitedAt(object, skips, i), i, object);
  }
  return total;
}

export function reduce(this: unknown, callback: unknown, initial?: unknown): unknown {
  const object = thisObject(this, "reduce");
  return fold(object, lengthOf(object), true, callback, intrinsic.argumentCount() > 1, initial, 1);
}

export function reduceRight(this: unknown, callback: unknown, initial?: unknown): unknown {
  const object = thisObject(this, "reduceRight");
  return fold(object, lengthOf(object), true, callback, intrinsic.argumentCount() > 1, initial, -1);
}

// The iteration protocol. Where a function gives a value or the end, the end is the hole, so that no `undefined`
// gets into the type of the values.

import {
  ArrayIteratorPrototype,
  arrayIteratorNext,
  arrayValues,
  stepArrayIterator,
} from "../builtins/array-iterator.ts";
import { mapIteratorNext, setIteratorNext, stepMapIterator, stepSetIterator } from "../builtins/collection.ts";
import { describe, describeWithType, notAFunction, typeError } from "../core/errors.ts";
import { getMethod } from "../core/properties.ts";
import { SymbolIterator } from "../core/symbols.ts";
import type { Properties } from "../core/types.ts";
import { GENERATOR_STATE, generatorNext, stepGenerator } from "./generator.ts";

/** In all of these, `text` is the expression that gave the iterable. */
export function getIterator(iterable: unknown, text?: string): object {
  return openIterator(iterable, iteratorMethod(iterable, text));
}

/** Like `getIterator`, but `undefined` for an array that can just as well be indexed. */
export function iteratorUnlessArray(iterable: unknown, text?: string | null): object | undefined {
  const method = iteratorMethod(iterable, text);
  if (method === arrayValues && intrinsic.isArray(iterable)) {
    const shared = ArrayIteratorPrototype as Properties;
    if (shared.next === arrayIteratorNext && shared.return === undefined) return undefined;
  }
  return openIterator(iterable, method);
}

function iteratorMethod(iterable: unknown, text: string | null | undefined): unknown {
  if (iterable !== undefined && iterable !== null) {
    const method = (iterable as Properties)[SymbolIterator];
    if (typeof method === "function") return method;
  }
  if (text === null) throw typeError("Spread syntax requires ...iterable[Symbol.iterator] to be a function");
  if (text !== undefined) throw typeError(`${text} is not iterable`);
  throw typeError(`${describeWithType(iterable)} is not iterable (cannot read property Symbol(Symbol.iterator))`);
}

export function openIterator(iterable: unknown, method: unknown): object {
  const iterator = intrinsic.call(method, iterable);
  if (!intrinsic.isObject(iterator)) throw typeError("Result of the Symbol.iterator method is not an object");
  return iterator;
}

export function callNext(iterator: object, next: unknown): unknown {
  if (typeof next !== "function") throw notAFunction(next);
  return intrinsic.call(next, iterator);
}

/** The hole if the iterator has no `return`. */
export function callReturn(iterator: object): unknown {
  const method = getMethod(iterator, "return");
  return method === undefined ? intrinsic.hole : intrinsic.call(method, iterator);
}

export function requireResult(result: unknown): Properties {
  if (!intrinsic.isObject(result)) throw typeError(`Iterator result ${describe(result)} is not an object`);
  return result as Properties;
}

export function resultValue(result: unknown): unknown {
  const checked = requireResult(result);
  return checked.done ? intrinsic.hole : checked.value;
}

/** The next value. The library's own iterators give it without a result object. */
export function stepIterator(iterator: object, next: unknown): unknown {
  if (next === generatorNext && intrinsic.has(iterator, GENERATOR_STATE)) return stepGenerator(iterator);
  if (next === arrayIteratorNext) return stepArrayIterator(iterator);
  if (next === mapIteratorNext) return stepMapIterator(iterator);
  if (next === setIteratorNext) return stepSetIterator(iterator);
  return resultValue(callNext(iterator, next));
}

export function closeIterator(iterator: object): void {
  const result = callReturn(iterator);
  if (!intrinsic.isHole(result)) requireResult(result);
}

/** For when an exception is on its way, which is the one that counts. */
export function closeIteratorQuietly(iterator: object): void {
  try {
    callReturn(iterator);
  } catch {
    // The specification drops this error.
  }
}

/** Visits each value, and closes the iterator if `visit` throws. */
export function iterate(iterable: unknown, visit: (value: unknown) => void): void {
  const iterator = iteratorUnlessArray(iterable);
  if (iterator === undefined) {
    const array = iterable as unknown[];
    for (let index = 0; index < array.length; index++) visit(intrinsic.getInRange(array, index));
    return;
  }
  const next = (iterator as Properties).next;
  for (;;) {
    const value = stepIterator(iterator, next);
    if (intrinsic.isHole(value)) return;
    let hasFailed = true;
    try {
      visit(value);
      hasFailed = false;
    } finally {
      if (hasFailed) closeIteratorQuietly(iterator);
    }
  }
}

/** `...iterable` in an array literal or among arguments. */
export function spreadInto(target: unknown[], iterable: unknown, text?: string | null): void {
  const iterator = iteratorUnlessArray(iterable, text);
  if (iterator === undefined) {
    const array = iterable as unknown[];
    for (let index = 0; index < array.length; index++) intrinsic.push(target, intrinsic.getInRange(array, index));
    return;
  }
  const next = (iterator as Properties).next;
  for (;;) {
    const value = stepIterator(iterator, next);
    if (intrinsic.isHole(value)) return;
    intrinsic.push(target, value);
  }
}

/** The same, for the last argument of a call if no other is spread. V8 words its errors differently there. */
export function spreadLastArgument(target: unknown[], iterable: unknown, text: string): void {
  if (iterable === undefined || iterable === null) {
    throw typeError(`${text} is not iterable (cannot read property ${iterable === null ? "null" : "undefined"})`);
  }
  spreadInto(target, iterable, null);
}

export function iterableToArray(iterable: unknown): unknown[] {
  const array: unknown[] = [];
  spreadInto(array, iterable);
  return array;
}

// How the methods of arrays read their receiver and build their result. For ordinary arrays every test in here folds,
// which leaves plain loops, and results that are known to have no holes.

import { toObject } from "../core/conversions.ts";
import { invalidArrayLength } from "../core/exotic.ts";
import { isArray, requireSpecies } from "../core/properties.ts";
import { SymbolSpecies } from "../core/symbols.ts";
import { MAX_ARRAY_LENGTH, type Properties } from "../core/types.ts";
import { ArrayConstructor } from "./array.ts";
import { calledOnNullish } from "./object.ts";

/** Fewer elements are copied sooner than the runtime is called. */
const LEAST_BULK_COPY = 16;

export function thisObject(receiver: unknown, method: string): Properties {
  if (receiver === undefined || receiver === null) throw calledOnNullish(`Array.prototype.${method}`);
  return toObject(receiver);
}

export function isPlainArray(object: object): object is unknown[] {
  return intrinsic.isArray(object) && intrinsic.isPlainArray(object);
}

/** Whether an index below a length that the object once had may be missing. A constant. */
export function mayLackElements(object: object): boolean {
  // A program can give a typed array a `length` that is not its own.
  return intrinsic.isTypedArray(object) || intrinsic.mayHaveHoles(object) || intrinsic.mayShrink(object);
}

/** `index in object`, for an index below a length that it once had. */
export function hasElement(object: object, index: number): boolean {
  if (intrinsic.isTypedArray(object)) return index < intrinsic.typedLength(object);
  return !mayLackElements(object) || intrinsic.has(object, index);
}

/** `object[index]`, for an index below a length that it once had. */
export function elementAt(object: object, index: number): unknown {
  const mayBeOutside = intrinsic.isTypedArray(object) || intrinsic.mayShrink(object);
  return mayBeOutside ? (object as Properties)[index] : intrinsic.getInRange(object, index);
}

/** `object[index] = value`, for an index below a length that it once had. */
export function assignElement(object: object, index: number, value: unknown): void {
  if (mayLackElements(object)) (object as Properties)[index] = value;
  else intrinsic.replace(object, index, value);
}

/** An empty array, to which about `length` elements will be pushed. */
export function arrayWithRoom(length: number): unknown[] {
  if (length > MAX_ARRAY_LENGTH) throw invalidArrayLength();
  const array: unknown[] = [];
  writes.array_reserve(array, length);
  return array;
}

/**
 * The constructor of a method's result. `undefined` stands for `Array` itself: no program can see that result until
 * it is returned, so it starts empty and is filled in order.
 */
export type Maker = unknown;

export function speciesOf(original: object): Maker {
  if (!isArray(original)) return undefined;
  const maker = original.constructor as unknown;
  if (!intrinsic.isObject(maker)) return maker === undefined ? undefined : requireSpecies(maker);
  const species = (maker as Properties)[SymbolSpecies];
  return species === ArrayConstructor || species === undefined || species === null
    ? undefined
    : requireSpecies(species);
}

export function createResult(maker: Maker, length: number): object {
  return maker === undefined ? arrayWithRoom(length) : intrinsic.construct(maker, maker, [length]);
}

/** For a result whose length is not known beforehand. */
export function createEmptyResult(maker: Maker): object {
  return maker === undefined ? [] : intrinsic.construct(maker, maker, [0]);
}

/** For `Array.from` of an iterable, which passes no length. */
export function createUnsizedResult(maker: Maker): object {
  return maker === undefined ? [] : intrinsic.construct(maker, maker, []);
}

/** Each index of a result is, in order, either added or skipped. */
export function addToResult(maker: Maker, result: object, index: number, value: unknown): void {
  if (maker === undefined) intrinsic.push(result as unknown[], value);
  else intrinsic.define(result, index, value);
}

export function skipInResult(maker: Maker, result: object, index: number): void {
  if (maker === undefined) intrinsic.setLength(result as unknown[], index + 1);
}

export function finishResult(maker: Maker, result: object, length: number): object {
  if (maker !== undefined) (result as Properties).length = length;
  return result;
}

/** Adds the source's elements from `start` to `end`, holes included, from index `at` of the result on. */
export function copyToResult(
  maker: Maker,
  result: object,
  at: number,
  source: object,
  start: number,
  end: number,
): void {
  // The analysis learns what the result holds from the loop, which it takes to copy everything.
  const isBulk = maker === undefined && isPlainArray(source) && end - start >= LEAST_BULK_COPY;
  const copied = isBulk ? writes.array_extend(result, source, start, end - start, intrinsic.mayHaveHoles(source)) : 0;
  for (let i = start + copied; i < end; i++) {
    if (hasElement(source, i)) addToResult(maker, result, at + i - start, intrinsic.getPresent(source, i));
    else skipInResult(maker, result, at + i - start);
  }
}

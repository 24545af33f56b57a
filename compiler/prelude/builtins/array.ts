import { lengthOf, toObject } from "../core/conversions.ts";
import { invalidArrayLength } from "../core/exotic.ts";
import { getMethod, isArray, isConstructor, prototypeFrom, requireCallable } from "../core/properties.ts";
import { SymbolIterator, SymbolSpecies, SymbolUnscopables } from "../core/symbols.ts";
import { iterate, openIterator } from "../language/iteration.ts";
import {
  every,
  filter,
  find,
  findIndex,
  findLast,
  findLastIndex,
  forEach,
  map,
  reduce,
  reduceRight,
  some,
} from "./array-callbacks.ts";
import { concat, flat, flatMap, slice, toReversed, toSpliced, withElement } from "./array-copies.ts";
import { collectAsync } from "./array-from-async.ts";
import { ENTRIES, KEYS, arrayValues, createArrayIterator } from "./array-iterator.ts";
import { join, toLocaleString, toString } from "./array-join.ts";
import { copyWithin, fill, pop, push, reverse, shift, splice, unshift } from "./array-mutation.ts";
import { at, includes, indexOf, lastIndexOf } from "./array-search.ts";
import { sort, toSorted } from "./array-sort.ts";
import {
  type Maker,
  addToResult,
  copyToResult,
  createResult,
  createUnsizedResult,
  elementAt,
  finishResult,
} from "./array-support.ts";
import { drain, sourceOf } from "./iterator-source.ts";

function Array(first: unknown): unknown[] {
  const array = intrinsic.newArray(
    new.target === undefined ? ArrayPrototype : prototypeFrom(new.target, ArrayPrototype),
  );
  if (intrinsic.argumentCount() !== 1) {
    const items = intrinsic.rest(0);
    for (let i = 0; i < items.length; i++) intrinsic.push(array, elementAt(items, i));
  } else if (typeof first !== "number") {
    intrinsic.push(array, first);
  } else {
    if (first >>> 0 !== first) throw invalidArrayLength();
    intrinsic.setLength(array, first >>> 0);
  }
  return array;
}

function makerOf(receiver: unknown): Maker {
  return receiver === ArrayConstructor || !isConstructor(receiver) ? undefined : receiver;
}

function from(this: unknown, items: unknown, callback?: unknown, thisArg?: unknown): object {
  const transform = callback === undefined ? undefined : requireCallable(callback);
  const method = getMethod(items, SymbolIterator);
  const maker = makerOf(this);
  if (method === undefined) {
    const source = toObject(items);
    const length = lengthOf(source);
    const result = createResult(maker, length);
    for (let i = 0; i < length; i++) addToResult(maker, result, i, transformed(transform, thisArg, source[i], i));
    return finishResult(maker, result, length);
  }

  const result = createUnsizedResult(maker);
  let count = 0;
  const add = (item: unknown): void => {
    addToResult(maker, result, count, transformed(transform, thisArg, item, count));
    count++;
  };
  if (method === arrayValues) iterate(items, add);
  else drain(sourceOf(openIterator(items, method)), add);
  return finishResult(maker, result, count);
}

function transformed(transform: Callable | undefined, thisArg: unknown, item: unknown, index: number): unknown {
  return transform === undefined ? item : intrinsic.call(transform, thisArg, item, index);
}

function of(this: unknown): object {
  const items = intrinsic.rest(0);
  const maker = makerOf(this);
  const result = createResult(maker, items.length);
  copyToResult(maker, result, 0, items, 0, items.length);
  return finishResult(maker, result, items.length);
}

const unscopables = {
  __proto__: null,
  at: intrinsic.enumerable(true),
  copyWithin: intrinsic.enumerable(true),
  entries: intrinsic.enumerable(true),
  fill: intrinsic.enumerable(true),
  find: intrinsic.enumerable(true),
  findIndex: intrinsic.enumerable(true),
  findLast: intrinsic.enumerable(true),
  findLastIndex: intrinsic.enumerable(true),
  flat: intrinsic.enumerable(true),
  flatMap: intrinsic.enumerable(true),
  includes: intrinsic.enumerable(true),
  keys: intrinsic.enumerable(true),
  toReversed: intrinsic.enumerable(true),
  toSorted: intrinsic.enumerable(true),
  toSpliced: intrinsic.enumerable(true),
  values: intrinsic.enumerable(true),
};

export const ArrayPrototype: object = {
  length: 0,
  at,
  concat,
  copyWithin,
  fill,
  find,
  findIndex,
  findLast,
  findLastIndex,
  lastIndexOf,
  pop,
  push,
  reverse,
  shift,
  unshift,
  slice,
  sort,
  splice,
  includes,
  indexOf,
  join,
  keys(this: unknown): object {
    return createArrayIterator(toObject(this), KEYS);
  },
  entries(this: unknown): object {
    return createArrayIterator(toObject(this), ENTRIES);
  },
  values: arrayValues,
  forEach,
  filter,
  flat,
  flatMap,
  map,
  every,
  some,
  reduce,
  reduceRight,
  toReversed,
  toSorted,
  toSpliced,
  with(this: unknown, index: unknown, value: unknown): unknown[] {
    return withElement(toObject(this), index, value);
  },
  toLocaleString,
  toString,
  [SymbolIterator]: arrayValues,
  [SymbolUnscopables]: intrinsic.readOnly(unscopables),
};

export const ArrayConstructor: object = intrinsic.constructorOf(Array, ArrayPrototype, {
  isArray,
  from,
  fromAsync(this: unknown, items: unknown, callback?: unknown, thisArg?: unknown): object {
    return collectAsync(makerOf(this), items, callback, thisArg);
  },
  of,
  get [SymbolSpecies](): unknown {
    return this;
  },
});

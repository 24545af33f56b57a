// The methods of typed arrays. Those that only read are the algorithms of arrays, with the array's own length.

import { lengthOf, relativeIndex, toInteger, toNumber, toObject } from "../core/conversions.ts";
import { incompatibleReceiver, rangeError } from "../core/errors.ts";
import { requireCallable } from "../core/properties.ts";
import { SymbolIterator, SymbolToStringTag } from "../core/symbols.ts";
import type { Properties } from "../core/types.ts";
import { everyIn, fold, forEachIn, search, someIn } from "./array-callbacks.ts";
import { ENTRIES, KEYS, VALUES, createArrayIterator } from "./array-iterator.ts";
import { joinIn, localeTextOf, toString } from "./array-join.ts";
import { includesIn, indexIn, itemAt, lastIndexIn } from "./array-search.ts";
import { orderOf } from "./array-sort.ts";
import { type Precedes, sortValues } from "./sort.ts";
import {
  assignElements,
  bufferOf,
  bytePosition,
  copyElements,
  createAlike,
  createSpecies,
  createSpeciesView,
  listOf,
  requireTypedArray,
  typedArrayName,
} from "./typed-array.ts";
import { kindOf } from "./typed-array-kinds.ts";

/** Up to this many elements, a loop is faster than a call to the runtime. */
const SHORT_FILL = 24;

export const TypedArrayPrototype: object = {
  get buffer(): object {
    return bufferOf(receiverOf(this, "get TypedArray.prototype.buffer"));
  },
  get byteLength(): number {
    const array = receiverOf(this, "get TypedArray.prototype.byteLength");
    return intrinsic.typedLength(array) * kindOf(array).elementSize;
  },
  get byteOffset(): number {
    return intrinsic.typedByteOffset(receiverOf(this, "get TypedArray.prototype.byteOffset"));
  },
  get length(): number {
    return intrinsic.typedLength(receiverOf(this, "get TypedArray.prototype.length"));
  },
  entries(): object {
    return createArrayIterator(requireTypedArray(this), ENTRIES);
  },
  keys(): object {
    return createArrayIterator(requireTypedArray(this), KEYS);
  },
  values,
  at(index: unknown): unknown {
    const array = requireTypedArray(this);
    return itemAt(array, intrinsic.typedLength(array), index);
  },
  copyWithin,
  every(callback: unknown, thisArg?: unknown): boolean {
    const array = requireTypedArray(this);
    return everyIn(array, intrinsic.typedLength(array), callback, thisArg);
  },
  fill,
  filter,
  find(callback: unknown, thisArg?: unknown): unknown {
    const array = requireTypedArray(this);
    return search(array, intrinsic.typedLength(array), callback, thisArg, 1, false);
  },
  findIndex(callback: unknown, thisArg?: unknown): unknown {
    const array = requireTypedArray(this);
    return search(array, intrinsic.typedLength(array), callback, thisArg, 1, true);
  },
  findLast(callback: unknown, thisArg?: unknown): unknown {
    const array = requireTypedArray(this);
    return search(array, intrinsic.typedLength(array), callback, thisArg, -1, false);
  },
  findLastIndex(callback: unknown, thisArg?: unknown): unknown {
    const array = requireTypedArray(this);
    return search(array, intrinsic.typedLength(array), callback, thisArg, -1, true);
  },
  forEach(callback: unknown, thisArg?: unknown): void {
    const array = requireTypedArray(this);
    forEachIn(array, intrinsic.typedLength(array), callback, thisArg);
  },
  includes(wanted: unknown, from?: unknown): boolean {
    const array = requireTypedArray(this);
    return includesIn(array, intrinsic.typedLength(array), wanted, from);
  },
  indexOf(wanted: unknown, from?: unknown): number {
    const array = requireTypedArray(this);
    return indexIn(array, intrinsic.typedLength(array), wanted, from);
  },
  join(separator: unknown): string {
    const array = requireTypedArray(this);
    return joinIn(array, intrinsic.typedLength(array), separator);
  },
  lastIndexOf(wanted: unknown, from?: unknown): number {
    const array = requireTypedArray(this);
    return lastIndexIn(array, intrinsic.typedLength(array), wanted, intrinsic.argumentCount() > 1 ? from : -1);
  },
  map,
  reverse(): object {
    return reverseInPlace(requireTypedArray(this));
  },
  reduce(callback: unknown, initial?: unknown): unknown {
    const array = requireTypedArray(this);
    return fold(array, intrinsic.typedLength(array), callback, intrinsic.argumentCount() > 1, initial, 1);
  },
  reduceRight(callback: unknown, initial?: unknown): unknown {
    const array = requireTypedArray(this);
    return fold(array, intrinsic.typedLength(array), callback, intrinsic.argumentCount() > 1, initial, -1);
  },
  set,
  slice,
  some(callback: unknown, thisArg?: unknown): boolean {
    const array = requireTypedArray(this);
    return someIn(array, intrinsic.typedLength(array), callback, thisArg);
  },
  sort(comparator: unknown): object {
    const precedes = comparator === undefined ? undefined : orderOf(comparator);
    return sortInPlace(requireTypedArray(this), precedes);
  },
  subarray,
  toReversed(): object {
    return reverseInPlace(copyOf(requireTypedArray(this)));
  },
  toSorted(comparator: unknown): object {
    const precedes = comparator === undefined ? undefined : orderOf(comparator);
    return sortInPlace(copyOf(requireTypedArray(this)), precedes);
  },
  with(index: unknown, value: unknown): object {
    const array = requireTypedArray(this);
    const relative = toInteger(index);
    const position = relative < 0 ? intrinsic.typedLength(array) + relative : relative;
    const number = toNumber(value);
    if (position < 0 || position >= intrinsic.typedLength(array)) throw rangeError("Invalid typed array index");
    const copy = copyOf(array) as Properties;
    copy[position] = number;
    return copy;
  },
  toLocaleString(locales?: unknown, options?: unknown): string {
    const array = requireTypedArray(this);
    return localeTextOf(array, intrinsic.typedLength(array), locales, options);
  },
  toString,
  get [SymbolToStringTag](): string | undefined {
    return intrinsic.isObject(this) && intrinsic.isTypedArray(this) ? typedArrayName(this) : undefined;
  },
  [SymbolIterator]: values,
};

function receiverOf(value: unknown, method: string): object {
  if (intrinsic.isObject(value) && intrinsic.isTypedArray(value)) return value;
  throw incompatibleReceiver(method, value);
}

function values(this: unknown): object {
  return createArrayIterator(requireTypedArray(this), VALUES);
}

function copyWithin(this: unknown, target: unknown, from: unknown, to?: unknown): object {
  const array = requireTypedArray(this);
  const length = intrinsic.typedLength(array);
  const at = relativeIndex(target, length);
  const start = relativeIndex(from, length);
  const count = intrinsic.min(relativeIndex(to, length, length) - start, length - at);
  if (count > 0) copyElements(array, start, array, at, count);
  return array;
}

function fill(this: unknown, value: unknown, from?: unknown, to?: unknown): object {
  const array = requireTypedArray(this);
  const length = intrinsic.typedLength(array);
  const number = toNumber(value);
  const start = relativeIndex(from, length);
  const end = relativeIndex(to, length, length);
  const loopEnd = end - start > SHORT_FILL ? start + 1 : end;
  for (let i = start; i < loopEnd; i++) (array as Properties)[i] = number;
  if (loopEnd < end) {
    const size = kindOf(array).elementSize;
    writes.bytes_repeat(intrinsic.typedStore(array), bytePosition(array, start), size, ((end - start) * size) | 0);
  }
  return array;
}

function filter(this: unknown, callback: unknown, thisArg?: unknown): object {
  const array = requireTypedArray(this);
  const test = requireCallable(callback);
  const kept: unknown[] = [];
  for (let i = 0; i < intrinsic.typedLength(array); i++) {
    const element = intrinsic.getInRange(array, i);
    if (intrinsic.call(test, thisArg, element, i, array)) intrinsic.push(kept, element);
  }
  const result = createSpecies(array, kept.length);
  assignElements(kept, result, 0, kept.length);
  return result;
}

function map(this: unknown, callback: unknown, thisArg?: unknown): object {
  const array = requireTypedArray(this);
  const length = intrinsic.typedLength(array);
  const transform = requireCallable(callback);
  const result = createSpecies(array, length) as Properties;
  for (let i = 0; i < length; i++) {
    result[i] = intrinsic.call(transform, thisArg, intrinsic.getInRange(array, i), i, array);
  }
  return result;
}

function set(this: unknown, source: unknown, offset?: unknown): void {
  const array = requireTypedArray(this);
  const at = toInteger(offset);
  if (at < 0) throw offsetOutOfBounds();
  const room = intrinsic.typedLength(array) - at;
  if (intrinsic.isObject(source) && intrinsic.isTypedArray(source)) {
    if (intrinsic.typedLength(source) > room) throw offsetOutOfBounds();
    copyElements(source, 0, array, at, intrinsic.typedLength(source));
  } else {
    const items = toObject(source);
    const count = lengthOf(items);
    if (count > room) throw offsetOutOfBounds();
    assignElements(items, array, at, count);
  }
}

function offsetOutOfBounds(): object {
  return rangeError("offset is out of bounds");
}

function slice(this: unknown, from: unknown, to: unknown): object {
  const array = requireTypedArray(this);
  const length = intrinsic.typedLength(array);
  const start = relativeIndex(from, length);
  const count = intrinsic.max(relativeIndex(to, length, length) - start, 0);
  const result = createSpecies(array, count);
  copyElements(array, start, result, 0, count);
  return result;
}

function subarray(this: unknown, from: unknown, to: unknown): object {
  const array = receiverOf(this, "%TypedArray%.prototype.subarray");
  const length = intrinsic.typedLength(array);
  const start = relativeIndex(from, length);
  const count = intrinsic.max(relativeIndex(to, length, length) - start, 0);
  return createSpeciesView(array, bytePosition(array, start) >>> 0, count);
}

function copyOf(array: object): object {
  const copy = createAlike(array, intrinsic.typedLength(array));
  copyElements(array, 0, copy, 0, intrinsic.typedLength(array));
  return copy;
}

function reverseInPlace(array: object): object {
  for (let low = 0, high = intrinsic.typedLength(array) - 1; low < high; low++, high--) {
    const lower = intrinsic.getInRange(array, low);
    (array as Properties)[low] = intrinsic.getInRange(array, high);
    (array as Properties)[high] = lower;
  }
  return array;
}

function sortInPlace(array: object, precedes: Precedes | undefined): object {
  const length = intrinsic.typedLength(array);
  if (precedes === undefined) {
    sortByValue(array, length | 0);
  } else {
    const list = listOf(array, 0, length);
    sortValues(list, precedes);
    assignElements(list, array, 0, length);
  }
  return array;
}

function sortByValue(array: object, count: number): void {
  const store = intrinsic.typedStore(array);
  const offset = bytePosition(array, 0);
  const storage = pure.typed_storage(array);
  const size = kindOf(array).elementSize;
  if (size === 1) writes.bytes_sort_1(store, offset, count, storage);
  else if (size === 2) writes.bytes_sort_2(store, offset, count, storage);
  else if (size === 4) writes.bytes_sort_4(store, offset, count, storage);
  else writes.bytes_sort_8(store, offset, count, storage);
}

// The methods of typed arrays. Those that only read are the algorithms of arrays, with the array's own length.

import { lengthOf, relativeIndex, toInteger, toObject, toPrimitive } from "../core/conversions.ts";
import { incompatibleReceiver, rangeError } from "../core/errors.ts";
import { toElement } from "../core/exotic.ts";
import { requireCallable } from "../core/properties.ts";
import { SymbolIterator, SymbolToStringTag } from "../core/symbols.ts";
import type { Properties } from "../core/types.ts";
import { everyIn, fold, forEachIn, search, someIn } from "./array-callbacks.ts";
import { ENTRIES, KEYS, VALUES, createArrayIterator } from "./array-iterator.ts";
import { joinIn, localeTextOf, toString } from "./array-join.ts";
import { includesIn, indexIn, itemAt, lastIndexIn } from "./array-search.ts";
import { orderOf } from "./array-sort.ts";
import { elementAt } from "./array-support.ts";
import { isOutOfBounds, requireInBounds, tracksLength } from "./buffer-views.ts";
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
  requireSameContent,
  requireTypedArray,
  typedArrayName,
  validate,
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
    const array = receiverOf(this, "get TypedArray.prototype.byteOffset");
    return isOutOfBounds(array) ? 0 : intrinsic.typedByteOffset(array);
  },
  get length(): number {
    return intrinsic.typedLength(receiverOf(this, "get TypedArray.prototype.length"));
  },
  entries(): object {
    return createArrayIterator(validate(this, "%TypedArray%.prototype.entries"), ENTRIES);
  },
  keys(): object {
    return createArrayIterator(validate(this, "%TypedArray%.prototype.keys"), KEYS);
  },
  values,
  at(index: unknown): unknown {
    const array = validate(this, "%TypedArray%.prototype.at");
    return itemAt(array, intrinsic.typedLength(array), index);
  },
  copyWithin,
  every(callback: unknown, thisArg?: unknown): boolean {
    const array = validate(this, "%TypedArray%.prototype.every");
    return everyIn(array, intrinsic.typedLength(array), false, callback, thisArg);
  },
  fill,
  filter,
  find(callback: unknown, thisArg?: unknown): unknown {
    const array = validate(this, "%TypedArray%.prototype.find");
    return search(array, intrinsic.typedLength(array), callback, thisArg, 1, false);
  },
  findIndex(callback: unknown, thisArg?: unknown): unknown {
    const array = validate(this, "%TypedArray%.prototype.findIndex");
    return search(array, intrinsic.typedLength(array), callback, thisArg, 1, true);
  },
  findLast(callback: unknown, thisArg?: unknown): unknown {
    const array = validate(this, "%TypedArray%.prototype.findLast");
    return search(array, intrinsic.typedLength(array), callback, thisArg, -1, false);
  },
  findLastIndex(callback: unknown, thisArg?: unknown): unknown {
    const array = validate(this, "%TypedArray%.prototype.findLastIndex");
    return search(array, intrinsic.typedLength(array), callback, thisArg, -1, true);
  },
  forEach(callback: unknown, thisArg?: unknown): void {
    const array = validate(this, "%TypedArray%.prototype.forEach");
    forEachIn(array, intrinsic.typedLength(array), false, callback, thisArg);
  },
  includes(wanted: unknown, from?: unknown): boolean {
    const array = validate(this, "%TypedArray%.prototype.includes");
    return includesIn(array, intrinsic.typedLength(array), wanted, from);
  },
  indexOf(wanted: unknown, from?: unknown): number {
    const array = validate(this, "%TypedArray%.prototype.indexOf");
    return indexIn(array, intrinsic.typedLength(array), wanted, from);
  },
  join(separator: unknown): string {
    const array = validate(this, "%TypedArray%.prototype.join");
    return joinIn(array, intrinsic.typedLength(array), separator);
  },
  lastIndexOf(wanted: unknown, from?: unknown): number {
    const array = validate(this, "%TypedArray%.prototype.lastIndexOf");
    return lastIndexIn(array, intrinsic.typedLength(array), wanted, intrinsic.argumentCount() > 1 ? from : -1);
  },
  map,
  reverse(): object {
    return reverseInPlace(validate(this, "%TypedArray%.prototype.reverse"));
  },
  reduce(callback: unknown, initial?: unknown): unknown {
    const array = validate(this, "%TypedArray%.prototype.reduce");
    return fold(array, intrinsic.typedLength(array), false, callback, intrinsic.argumentCount() > 1, initial, 1);
  },
  reduceRight(callback: unknown, initial?: unknown): unknown {
    const array = validate(this, "%TypedArray%.prototype.reduceRight");
    return fold(array, intrinsic.typedLength(array), false, callback, intrinsic.argumentCount() > 1, initial, -1);
  },
  set,
  slice,
  some(callback: unknown, thisArg?: unknown): boolean {
    const array = validate(this, "%TypedArray%.prototype.some");
    return someIn(array, intrinsic.typedLength(array), false, callback, thisArg);
  },
  sort(comparator: unknown): object {
    const precedes = comparator === undefined ? undefined : orderOf(comparator);
    return sortInPlace(validate(this, "%TypedArray%.prototype.sort"), precedes);
  },
  subarray,
  toReversed(): object {
    return reverseInPlace(copyOf(validate(this, "%TypedArray%.prototype.toReversed")));
  },
  toSorted(comparator: unknown): object {
    const precedes = comparator === undefined ? undefined : orderOf(comparator);
    return sortInPlace(copyOf(validate(this, "%TypedArray%.prototype.toSorted")), precedes);
  },
  with(index: unknown, value: unknown): object {
    const array = validate(this, "%TypedArray%.prototype.with");
    const length = intrinsic.typedLength(array);
    const relative = toInteger(index);
    const position = relative < 0 ? length + relative : relative;
    const element = toElement(array, toPrimitive(value, "number"));
    if (position < 0 || position >= intrinsic.typedLength(array)) throw rangeError("Invalid typed array index");
    const copy = createAlike(array, length) as Properties;
    for (let i = 0; i < length; i++) copy[i] = i === position ? element : elementAt(array, i);
    return copy;
  },
  toLocaleString(locales?: unknown, options?: unknown): string {
    const array = validate(this, "%TypedArray%.prototype.toLocaleString");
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

/** The length after the program's code has run, which may have resized or detached the buffer. */
function lengthNow(array: object, method: string): number {
  requireInBounds(array, method);
  return intrinsic.typedLength(array);
}

function values(this: unknown): object {
  return createArrayIterator(validate(this, "%TypedArray%.prototype.values"), VALUES);
}

function copyWithin(this: unknown, target: unknown, from: unknown, to?: unknown): object {
  const array = validate(this, "%TypedArray%.prototype.copyWithin");
  const length = intrinsic.typedLength(array);
  const at = relativeIndex(target, length);
  const start = relativeIndex(from, length);
  const count = intrinsic.min(relativeIndex(to, length, length) - start, length - at);
  if (count <= 0) return array;
  const available = intrinsic.min(
    count,
    lengthNow(array, "%TypedArray%.prototype.copyWithin") - intrinsic.max(start, at),
  );
  if (available > 0) copyElements(array, start, array, at, available);
  return array;
}

function fill(this: unknown, value: unknown, from?: unknown, to?: unknown): object {
  const array = validate(this, "%TypedArray%.prototype.fill");
  const length = intrinsic.typedLength(array);
  const element = toElement(array, toPrimitive(value, "number"));
  const start = relativeIndex(from, length);
  const end = intrinsic.min(relativeIndex(to, length, length), lengthNow(array, "%TypedArray%.prototype.fill"));
  const loopEnd = end - start > SHORT_FILL ? start + 1 : end;
  for (let i = start; i < loopEnd; i++) (array as Properties)[i] = element;
  if (loopEnd < end) {
    const size = kindOf(array).elementSize;
    writes.bytes_repeat(intrinsic.typedStore(array), bytePosition(array, start), size, ((end - start) * size) | 0);
  }
  return array;
}

function filter(this: unknown, callback: unknown, thisArg?: unknown): object {
  const array = validate(this, "%TypedArray%.prototype.filter");
  const test = requireCallable(callback);
  const kept: unknown[] = [];
  for (let i = 0, length = intrinsic.typedLength(array); i < length; i++) {
    const element = elementAt(array, i);
    if (intrinsic.call(test, thisArg, element, i, array)) intrinsic.push(kept, element);
  }
  const result = createSpecies(array, kept.length);
  assignElements(kept, result, 0, kept.length);
  return result;
}

function map(this: unknown, callback: unknown, thisArg?: unknown): object {
  const array = validate(this, "%TypedArray%.prototype.map");
  const length = intrinsic.typedLength(array);
  const transform = requireCallable(callback);
  const result = createSpecies(array, length) as Properties;
  for (let i = 0; i < length; i++) {
    result[i] = intrinsic.call(transform, thisArg, elementAt(array, i), i, array);
  }
  return result;
}

function set(this: unknown, source: unknown, offset?: unknown): void {
  const array = requireTypedArray(this);
  const at = toInteger(offset);
  if (at < 0) throw offsetOutOfBounds();
  const room = lengthNow(array, "%TypedArray%.prototype.set") - at;
  if (intrinsic.isObject(source) && intrinsic.isTypedArray(source)) {
    if (lengthNow(source, "%TypedArray%.prototype.set") > room) throw offsetOutOfBounds();
    requireSameContent(source, array);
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
  const array = validate(this, "%TypedArray%.prototype.slice");
  const length = intrinsic.typedLength(array);
  const start = relativeIndex(from, length);
  const count = intrinsic.max(relativeIndex(to, length, length) - start, 0);
  const result = createSpecies(array, count);
  if (count === 0) return result;
  const available = intrinsic.min(count, lengthNow(array, "%TypedArray%.prototype.slice") - start);
  if (available <= 0) return result;
  if (intrinsic.typedStore(array) !== intrinsic.typedStore(result)) copyElements(array, start, result, 0, available);
  // A species that shares the buffer sees the elements copied one by one.
  else for (let i = 0; i < available; i++) (result as Properties)[i] = intrinsic.getInRange(array, start + i);
  return result;
}

function subarray(this: unknown, from: unknown, to: unknown): object {
  const array = receiverOf(this, "%TypedArray%.prototype.subarray");
  const length = intrinsic.typedLength(array);
  const start = relativeIndex(from, length);
  const count = intrinsic.max(relativeIndex(to, length, length) - start, 0);
  return createSpeciesView(
    array,
    bytePosition(array, start) >>> 0,
    to === undefined && tracksLength(array) ? undefined : count,
  );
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

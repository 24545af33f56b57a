// How typed arrays are made, and the abstract %TypedArray% from which their constructors inherit.

import { lengthOf, toIndex, toInteger, toObject } from "../core/conversions.ts";
import { describe, rangeError, requiresNew, typeError } from "../core/errors.ts";
import { getMethod, isConstructor, prototypeFrom, requireCallable, speciesConstructor } from "../core/properties.ts";
import { SymbolIterator, SymbolSpecies } from "../core/symbols.ts";
import { MAX_SAFE_INTEGER, type Properties } from "../core/types.ts";
import { iterableToArray, openIterator } from "../language/iteration.ts";
import {
  ArrayBufferPrototype,
  BUFFER_STORE,
  allocateBytes,
  byteLengthOf,
  createBuffer,
  startOutsideBuffer,
  storeOf,
} from "./array-buffer.ts";
import { arrayValues } from "./array-iterator.ts";
import { elementAt } from "./array-support.ts";
import { enlistArray, fixExtent, isResizable, requireAttached, requireInBounds } from "./buffer-views.ts";
import { drain, sourceOf } from "./iterator-source.ts";
import { holdsBigInts, kindOf } from "./typed-array-kinds.ts";
import { TypedArrayPrototype } from "./typed-array-prototype.ts";

export interface Kind {
  name: string;
  elementSize: number;
  defaultPrototype: object;
  create: (prototype: object, store: Cell, buffer: object | undefined, byteOffset: number, length: number) => object;
}

type Maker = new (...args: unknown[]) => unknown;

export const TypedArrayConstructor: object = intrinsic.constructorOf(TypedArray, TypedArrayPrototype, {
  of,
  from,
  get [SymbolSpecies](): unknown {
    return this;
  },
});

function TypedArray(): never {
  throw typeError("Abstract class TypedArray not directly constructable");
}

export function typedArrayName(array: object): string {
  return kindOf(array).name;
}

/** The body of every kind's constructor. */
export function construct(kind: Kind, newTarget: unknown, source: unknown, offset: unknown, length: unknown): object {
  if (newTarget === undefined) throw requiresNew(kind.name);
  if (!intrinsic.isObject(source)) {
    const count = toIndex(source, "typed array length");
    return allocate(kind, prototypeFrom(newTarget, kind.defaultPrototype), count);
  }
  const prototype = prototypeFrom(newTarget, kind.defaultPrototype);
  if (intrinsic.isTypedArray(source)) {
    requireInBounds(source, "Construct");
    const copy = allocate(kind, prototype, intrinsic.typedLength(source));
    requireSameContent(source, copy);
    copyElements(source, 0, copy, 0, intrinsic.typedLength(source));
    return copy;
  }
  if ((source as Properties)[BUFFER_STORE] !== undefined) return createView(kind, prototype, source, offset, length);
  const values = valuesOf(source);
  const count = lengthOf(values);
  const array = allocate(kind, prototype, count);
  assignElements(values, array, 0, count);
  return array;
}

export function allocate(kind: Kind, prototype: object, length: number): object {
  return kind.create(prototype, allocateBytes(length * kind.elementSize), undefined, 0, length);
}

export function createView(
  kind: Kind,
  prototype: object,
  buffer: object,
  byteOffset: unknown,
  length: unknown,
): object {
  const size = kind.elementSize;
  const offset = toInteger(byteOffset);
  if (offset < 0 || offset > MAX_SAFE_INTEGER) throw startOutsideBuffer(offset);
  if (offset % size > 0) throw misaligned("start offset", kind);
  const wanted = length === undefined ? undefined : toIndex(length, "typed array length");
  requireAttached(buffer, "Construct");
  const room = (byteLengthOf(buffer) - offset) / size;
  if (wanted === undefined) {
    if (byteLengthOf(buffer) % size > 0 && !isResizable(buffer)) throw misaligned("byte length", kind);
    if (room < 0) throw startOutsideBuffer(offset);
  } else if (wanted > room) {
    throw rangeError(`Invalid typed array length: ${wanted}`);
  }
  const array = kind.create(prototype, storeOf(buffer), buffer, offset >>> 0, (wanted ?? room) >>> 0);
  fixExtent(array, buffer, wanted === undefined ? undefined : wanted * size);
  enlistArray(buffer, array);
  return array;
}

function misaligned(what: string, kind: Kind): object {
  return rangeError(`${what} of ${kind.name} should be a multiple of ${kind.elementSize}`);
}

/** Most arrays are never asked for their buffer, so it is made on demand. */
export function bufferOf(array: object): object {
  const existing = intrinsic.typedBuffer(array);
  if (existing !== undefined) return existing;
  const buffer = createBuffer(ArrayBufferPrototype, intrinsic.typedStore(array));
  intrinsic.setTypedBuffer(array, buffer);
  enlistArray(buffer, array);
  return buffer;
}

/** A list of what an iterable yields, or else the source itself, to be read like an array. */
function valuesOf(source: unknown): object {
  const method = getMethod(source, SymbolIterator);
  if (method === undefined) return toObject(source);
  if (method === arrayValues) return iterableToArray(source);
  const values: unknown[] = [];
  drain(sourceOf(openIterator(source, method)), (value) => intrinsic.push(values, value));
  return values;
}

/** Where an element lies in the array's store, in the form that the runtime takes. */
export function bytePosition(array: object, index: number): number {
  return (intrinsic.typedByteOffset(array) + index * kindOf(array).elementSize) | 0;
}

/** Copies between typed arrays, as if all were read before any is written. */
export function copyElements(source: object, start: number, target: object, at: number, count: number): void {
  const store = intrinsic.typedStore(source);
  if (pure.typed_storage(source) === pure.typed_storage(target)) {
    const size = (count * kindOf(source).elementSize) | 0;
    writes.bytes_copy(store, bytePosition(source, start), intrinsic.typedStore(target), bytePosition(target, at), size);
  } else if (store === intrinsic.typedStore(target)) {
    assignElements(listOf(source, start, count), target, at, count);
  } else {
    for (let i = 0; i < count; i++) (target as Properties)[at + i] = intrinsic.getInRange(source, start + i);
  }
}

export function assignElements(values: object, target: object, at: number, count: number): void {
  for (let i = 0; i < count; i++) (target as Properties)[at + i] = itemOf(values, i);
}

function itemOf(values: object, index: number): unknown {
  return intrinsic.isArray(values) ? elementAt(values, index) : (values as Properties)[index];
}

export function listOf(array: object, start: number, count: number): unknown[] {
  const list: unknown[] = [];
  for (let i = 0; i < count; i++) intrinsic.push(list, intrinsic.getInRange(array, start + i));
  return list;
}

/** ValidateTypedArray. */
export function validate(value: unknown, method: string): object {
  const array = requireTypedArray(value);
  requireInBounds(array, method);
  return array;
}

export function requireSameContent(a: object, b: object): void {
  if (holdsBigInts(a) !== holdsBigInts(b))
    throw typeError("Cannot mix BigInt and other types, use explicit conversions");
}

export function requireTypedArray(value: unknown): object {
  if (intrinsic.isObject(value) && intrinsic.isTypedArray(value)) return value;
  throw typeError("this is not a typed array.");
}

/** A new array of the same kind, whatever `constructor` says. */
export function createAlike(array: object, length: number): object {
  const kind = kindOf(array);
  return allocate(kind, kind.defaultPrototype, length);
}

/** TypedArraySpeciesCreate, from a length. */
export function createSpecies(array: object, length: number): object {
  const maker = speciesConstructor(array, undefined);
  const result = maker === undefined ? createAlike(array, length) : createWith(maker, length);
  requireSameContent(array, result);
  return result;
}

/** TypedArraySpeciesCreate, as a view of the same buffer. */
export function createSpeciesView(array: object, byteOffset: number, length: number | undefined): object {
  const buffer = bufferOf(array);
  const maker = speciesConstructor(array, undefined);
  if (maker === undefined) return createView(kindOf(array), kindOf(array).defaultPrototype, buffer, byteOffset, length);
  const Species = maker as Maker;
  const made = length === undefined ? new Species(buffer, byteOffset) : new Species(buffer, byteOffset, length);
  const view = validate(made, "%TypedArray%.prototype.subarray");
  requireSameContent(array, view);
  return view;
}

function createWith(maker: unknown, length: number): object {
  const array = validate(new (maker as Maker)(length), "Construct");
  if (intrinsic.typedLength(array) >= length) return array;
  throw typeError("Derived TypedArray constructor created an array which was too small");
}

function requireConstructor(value: unknown): void {
  if (!isConstructor(value)) throw typeError(`${describe(value)} is not a constructor`);
}

function of(this: unknown): object {
  requireConstructor(this);
  const items = intrinsic.rest(0);
  const array = createWith(this, items.length);
  assignElements(items, array, 0, items.length);
  return array;
}

function from(this: unknown, source: unknown, callback?: unknown, thisArg?: unknown): object {
  requireConstructor(this);
  const transform = callback === undefined ? undefined : requireCallable(callback);
  const values = valuesOf(source);
  const length = lengthOf(values);
  const array = createWith(this, length) as Properties;
  for (let i = 0; i < length; i++) {
    const value = itemOf(values, i);
    array[i] = transform === undefined ? value : intrinsic.call(transform, thisArg, value, i);
  }
  return array;
}

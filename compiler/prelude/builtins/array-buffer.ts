// ArrayBuffer. A buffer has a fixed length and is never detached, which lets a typed array keep its own length.

import { relativeIndex, toInteger } from "../core/conversions.ts";
import { incompatibleReceiver, rangeError, requiresNew, typeError } from "../core/errors.ts";
import { prototypeFrom, speciesConstructor } from "../core/properties.ts";
import { SymbolSpecies, SymbolToStringTag } from "../core/symbols.ts";
import { MAX_SAFE_INTEGER, type Properties } from "../core/types.ts";
import { VIEW_BUFFER } from "./data-view.ts";

export const BUFFER_STORE = intrinsic.privateSymbol("store");
export const BUFFER_LENGTH = intrinsic.privateSymbol("byteLength");

/** More than this can never fit in memory. */
const MAX_BYTE_LENGTH = 0xf800_0000;
/** An allocation below this is not worth a collection. */
const SMALL_BYTE_LENGTH = 0x1_0000;

export const ArrayBufferPrototype = {
  get byteLength(): number {
    return byteLengthOf(requireBuffer(this, "get ArrayBuffer.prototype.byteLength"));
  },
  slice,
  get maxByteLength(): number {
    return byteLengthOf(requireBuffer(this, "get ArrayBuffer.prototype.maxByteLength"));
  },
  get resizable(): boolean {
    requireBuffer(this, "get ArrayBuffer.prototype.resizable");
    return false;
  },
  resize(_length: unknown): never {
    throw incompatibleReceiver("ArrayBuffer.prototype.resize", this);
  },
  transfer(): never {
    throw unsupported("Transferring an ArrayBuffer");
  },
  transferToFixedLength(): never {
    throw unsupported("Transferring an ArrayBuffer");
  },
  get detached(): boolean {
    requireBuffer(this, "get ArrayBuffer.prototype.detached");
    return false;
  },
  [SymbolToStringTag]: intrinsic.readOnly("ArrayBuffer"),
};

export const ArrayBufferConstructor = intrinsic.constructorOf(ArrayBuffer, ArrayBufferPrototype, {
  isView(value: unknown): boolean {
    if (!intrinsic.isObject(value)) return false;
    return intrinsic.isTypedArray(value) || (value as Properties)[VIEW_BUFFER] !== undefined;
  },
  get [SymbolSpecies](): unknown {
    return this;
  },
});

function ArrayBuffer(length: unknown, options?: unknown): object {
  if (new.target === undefined) throw requiresNew("ArrayBuffer");
  const byteLength = toInteger(length);
  if (byteLength < 0 || byteLength > MAX_SAFE_INTEGER) throw rangeError("Invalid array buffer length");
  if (intrinsic.isObject(options) && (options as Properties).maxByteLength !== undefined) {
    throw unsupported("A resizable ArrayBuffer");
  }
  const prototype = prototypeFrom(new.target, ArrayBufferPrototype);
  return createBuffer(prototype, allocateBytes(byteLength));
}

export function allocateBytes(byteLength: number): Cell {
  if (byteLength > SMALL_BYTE_LENGTH) makeRoom(byteLength);
  return acts.bytes_allocate(byteLength | 0);
}

function makeRoom(byteLength: number): void {
  "use shared";
  if (byteLength > MAX_BYTE_LENGTH) throw rangeError("Array buffer allocation failed");
  while (acts.heap_needs_collection(byteLength)) {
    // The loop is a safepoint.
  }
}

export function createBuffer(prototype: object, store: Cell): object {
  const buffer = intrinsic.createThis(prototype) as Properties;
  buffer[BUFFER_STORE] = store;
  buffer[BUFFER_LENGTH] = pure.bytes_length(store);
  return buffer;
}

export function storeOf(buffer: object): Cell {
  return intrinsic.trustCell((buffer as Properties)[BUFFER_STORE]);
}

export function byteLengthOf(buffer: object): number {
  return intrinsic.trustNumber((buffer as Properties)[BUFFER_LENGTH]);
}

export function startOutsideBuffer(offset: number): object {
  return rangeError(`Start offset ${offset} is outside the bounds of the buffer`);
}

function requireBuffer(value: unknown, method: string): object {
  if (intrinsic.isObject(value) && (value as Properties)[BUFFER_STORE] !== undefined) return value;
  throw incompatibleReceiver(method, value);
}

function slice(this: unknown, start: unknown, end: unknown): object {
  const source = requireBuffer(this, "ArrayBuffer.prototype.slice");
  const length = byteLengthOf(source);
  const first = relativeIndex(start, length);
  const count = intrinsic.max(relativeIndex(end, length, length) - first, 0);
  const species = speciesConstructor(source, ArrayBufferConstructor) as new (length: number) => unknown;
  const target = requireBuffer(new species(count), "ArrayBuffer.prototype.slice");
  if (target === source) throw typeError("ArrayBuffer subclass returned this from species constructor");
  if (byteLengthOf(target) < count) throw typeError("ArrayBuffer subclass created a buffer which was too small");
  writes.bytes_copy(storeOf(source), first | 0, storeOf(target), 0, count | 0);
  return target;
}

function unsupported(feature: string): object {
  return typeError(`${feature} is not supported by medlar`);
}

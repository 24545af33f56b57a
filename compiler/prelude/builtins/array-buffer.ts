// ArrayBuffer. A resizable one takes its greatest size from the start, so its bytes never move to another store.

import { relativeIndex, toInteger } from "../core/conversions.ts";
import { incompatibleReceiver, rangeError, requiresNew, typeError } from "../core/errors.ts";
import { prototypeFrom, speciesConstructor } from "../core/properties.ts";
import { SymbolSpecies, SymbolToStringTag } from "../core/symbols.ts";
import { MAX_SAFE_INTEGER, type Properties } from "../core/types.ts";
import { type BufferState, isDetached, isResizable, requireAttached, updateArrays } from "./buffer-views.ts";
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
    const buffer = requireBuffer(this, "get ArrayBuffer.prototype.maxByteLength");
    return isDetached(buffer) ? 0 : ((buffer as BufferState).$maxByteLength ?? byteLengthOf(buffer));
  },
  get resizable(): boolean {
    return isResizable(requireBuffer(this, "get ArrayBuffer.prototype.resizable"));
  },
  resize,
  transfer(length?: unknown): object {
    return transfer(this, length, true, "ArrayBuffer.prototype.transfer");
  },
  transferToFixedLength(length?: unknown): object {
    return transfer(this, length, false, "ArrayBuffer.prototype.transferToFixedLength");
  },
  get detached(): boolean {
    return isDetached(requireBuffer(this, "get ArrayBuffer.prototype.detached"));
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
  const byteLength = toByteLength(length, "Invalid array buffer length");
  const limit = intrinsic.isObject(options) ? (options as Properties).maxByteLength : undefined;
  const maxByteLength = limit === undefined ? undefined : toByteLength(limit, "Invalid array buffer max length");
  if (maxByteLength !== undefined && byteLength > maxByteLength) throw rangeError("Invalid array buffer max length");
  return allocateBuffer(prototypeFrom(new.target, ArrayBufferPrototype), byteLength, maxByteLength);
}

function toByteLength(value: unknown, complaint: string): number {
  const byteLength = toInteger(value);
  if (byteLength < 0 || byteLength > MAX_SAFE_INTEGER) throw rangeError(complaint);
  return byteLength;
}

function allocateBuffer(prototype: object, byteLength: number, maxByteLength: number | undefined): object {
  const buffer = createBuffer(prototype, allocateBytes(maxByteLength ?? byteLength));
  if (maxByteLength !== undefined) {
    (buffer as BufferState).$maxByteLength = maxByteLength;
    (buffer as Properties)[BUFFER_LENGTH] = byteLength;
  }
  return buffer;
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
  "use shared";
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
  const method = "ArrayBuffer.prototype.slice";
  const source = requireBuffer(this, method);
  requireAttached(source, method);
  const length = byteLengthOf(source);
  const first = relativeIndex(start, length);
  const count = intrinsic.max(relativeIndex(end, length, length) - first, 0);
  const species = speciesConstructor(source, ArrayBufferConstructor) as new (length: number) => unknown;
  const target = requireBuffer(new species(count), method);
  requireAttached(target, method);
  if (target === source) throw typeError("ArrayBuffer subclass returned this from species constructor");
  if (byteLengthOf(target) < count) throw typeError("ArrayBuffer subclass created a buffer which was too small");
  requireAttached(source, method);
  copyToStart(source, first, count, target);
  return target;
}

export function copyOfBuffer(source: object): object {
  const copy = allocateBuffer(ArrayBufferPrototype, byteLengthOf(source), (source as BufferState).$maxByteLength);
  copyToStart(source, 0, byteLengthOf(source), copy);
  return copy;
}

/** Copies as much of the range as the source has. */
function copyToStart(source: object, first: number, count: number, target: object): void {
  const available = intrinsic.min(count, byteLengthOf(source) - first);
  if (available > 0) writes.bytes_copy(storeOf(source), first | 0, storeOf(target), 0, available | 0);
}

function resize(this: unknown, length: unknown): void {
  const method = "ArrayBuffer.prototype.resize";
  const buffer = requireBuffer(this, method);
  const maxByteLength = (buffer as BufferState).$maxByteLength;
  if (maxByteLength === undefined) throw incompatibleReceiver(method, buffer);
  const complaint = `${method}: Invalid length parameter`;
  const byteLength = toByteLength(length, complaint);
  requireAttached(buffer, method);
  if (byteLength > maxByteLength) throw rangeError(complaint);
  const dropped = byteLengthOf(buffer) - byteLength;
  if (dropped > 0) writes.bytes_clear(storeOf(buffer), byteLength | 0, dropped | 0);
  (buffer as Properties)[BUFFER_LENGTH] = byteLength;
  updateArrays(buffer);
}

export function transfer(receiver: unknown, length: unknown, staysResizable: boolean, method: string): object {
  const source = requireBuffer(receiver, method);
  const byteLength = length === undefined ? byteLengthOf(source) : toByteLength(length, "Invalid array buffer length");
  requireAttached(source, method);
  const maxByteLength = staysResizable ? (source as BufferState).$maxByteLength : undefined;
  if (maxByteLength !== undefined && byteLength > maxByteLength) throw rangeError("Invalid array buffer length");

  const takesStore = !isResizable(source) && byteLength === byteLengthOf(source);
  const target = takesStore
    ? createBuffer(ArrayBufferPrototype, storeOf(source))
    : allocateBuffer(ArrayBufferPrototype, byteLength, maxByteLength);
  if (!takesStore) copyToStart(source, 0, byteLength, target);
  (source as BufferState).$isDetached = true;
  (source as Properties)[BUFFER_LENGTH] = 0;
  updateArrays(source);
  return target;
}

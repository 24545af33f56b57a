import { introduce } from "../core/bigints.ts";
import { toInteger, toNumber } from "../core/conversions.ts";
import { incompatibleReceiver, rangeError, requiresNew, typeError } from "../core/errors.ts";
import { prototypeFrom } from "../core/properties.ts";
import { SymbolToStringTag } from "../core/symbols.ts";
import { MAX_SAFE_INTEGER, type Properties } from "../core/types.ts";
import { BUFFER_STORE, byteLengthOf, startOutsideBuffer, storeOf } from "./array-buffer.ts";
import { toBigInt } from "./bigint.ts";
import { fixExtent, isOutside, requireAttached, tracksLength, unusable } from "./buffer-views.ts";

export const VIEW_BUFFER = intrinsic.privateSymbol("buffer");
export const VIEW_OFFSET = intrinsic.privateSymbol("byteOffset");
export const VIEW_LENGTH = intrinsic.privateSymbol("byteLength");

export const DataViewPrototype = {
  get buffer(): object {
    return bufferOf(requireView(this, "get DataView.prototype.buffer"));
  },
  get byteLength(): number {
    return viewLengthOf(requireView(this, "get DataView.prototype.byteLength"));
  },
  get byteOffset(): number {
    return offsetOf(requireView(this, "get DataView.prototype.byteOffset"));
  },
  getInt8(offset: unknown): number {
    return (getInteger(requireView(this, "DataView.prototype.getInt8"), offset, 1, true) << 24) >> 24;
  },
  setInt8(offset: unknown, value: unknown): void {
    setInteger(requireView(this, "DataView.prototype.setInt8"), offset, 1, true, value);
  },
  getUint8(offset: unknown): number {
    return getInteger(requireView(this, "DataView.prototype.getUint8"), offset, 1, true);
  },
  setUint8(offset: unknown, value: unknown): void {
    setInteger(requireView(this, "DataView.prototype.setUint8"), offset, 1, true, value);
  },
  getInt16(offset: unknown, isLittleEndian?: unknown): number {
    return (getInteger(requireView(this, "DataView.prototype.getInt16"), offset, 2, isLittleEndian) << 16) >> 16;
  },
  setInt16(offset: unknown, value: unknown, isLittleEndian?: unknown): void {
    setInteger(requireView(this, "DataView.prototype.setInt16"), offset, 2, isLittleEndian, value);
  },
  getUint16(offset: unknown, isLittleEndian?: unknown): number {
    return getInteger(requireView(this, "DataView.prototype.getUint16"), offset, 2, isLittleEndian);
  },
  setUint16(offset: unknown, value: unknown, isLittleEndian?: unknown): void {
    setInteger(requireView(this, "DataView.prototype.setUint16"), offset, 2, isLittleEndian, value);
  },
  getInt32(offset: unknown, isLittleEndian?: unknown): number {
    return getInteger(requireView(this, "DataView.prototype.getInt32"), offset, 4, isLittleEndian);
  },
  setInt32(offset: unknown, value: unknown, isLittleEndian?: unknown): void {
    setInteger(requireView(this, "DataView.prototype.setInt32"), offset, 4, isLittleEndian, value);
  },
  getUint32(offset: unknown, isLittleEndian?: unknown): number {
    return getInteger(requireView(this, "DataView.prototype.getUint32"), offset, 4, isLittleEndian) >>> 0;
  },
  setUint32(offset: unknown, value: unknown, isLittleEndian?: unknown): void {
    setInteger(requireView(this, "DataView.prototype.setUint32"), offset, 4, isLittleEndian, value);
  },
  getFloat16(offset: unknown, isLittleEndian?: unknown): number {
    return getFloat(requireView(this, "DataView.prototype.getFloat16"), offset, 2, isLittleEndian);
  },
  setFloat16(offset: unknown, value: unknown, isLittleEndian?: unknown): void {
    setFloat(requireView(this, "DataView.prototype.setFloat16"), offset, 2, isLittleEndian, value);
  },
  getFloat32(offset: unknown, isLittleEndian?: unknown): number {
    return getFloat(requireView(this, "DataView.prototype.getFloat32"), offset, 4, isLittleEndian);
  },
  setFloat32(offset: unknown, value: unknown, isLittleEndian?: unknown): void {
    setFloat(requireView(this, "DataView.prototype.setFloat32"), offset, 4, isLittleEndian, value);
  },
  getFloat64(offset: unknown, isLittleEndian?: unknown): number {
    return getFloat(requireView(this, "DataView.prototype.getFloat64"), offset, 8, isLittleEndian);
  },
  setFloat64(offset: unknown, value: unknown, isLittleEndian?: unknown): void {
    setFloat(requireView(this, "DataView.prototype.setFloat64"), offset, 8, isLittleEndian, value);
  },
  getBigInt64(offset: unknown, isLittleEndian?: unknown): bigint {
    return getBigInt(requireView(this, "DataView.prototype.getBigInt64"), offset, !!isLittleEndian, true);
  },
  setBigInt64(offset: unknown, value: unknown, isLittleEndian?: unknown): void {
    setBigInt(requireView(this, "DataView.prototype.setBigInt64"), offset, !!isLittleEndian, value);
  },
  getBigUint64(offset: unknown, isLittleEndian?: unknown): bigint {
    return getBigInt(requireView(this, "DataView.prototype.getBigUint64"), offset, !!isLittleEndian, false);
  },
  setBigUint64(offset: unknown, value: unknown, isLittleEndian?: unknown): void {
    setBigInt(requireView(this, "DataView.prototype.setBigUint64"), offset, !!isLittleEndian, value);
  },
  [SymbolToStringTag]: intrinsic.readOnly("DataView"),
};

export const DataViewConstructor = intrinsic.constructorOf(DataView, DataViewPrototype, {});

function DataView(buffer: unknown, byteOffset?: unknown, byteLength?: unknown): object {
  if (new.target === undefined) throw requiresNew("DataView");
  if (!intrinsic.isObject(buffer) || (buffer as Properties)[BUFFER_STORE] === undefined) {
    throw typeError("First argument to DataView constructor must be an ArrayBuffer");
  }
  const offset = toInteger(byteOffset);
  if (offset < 0 || offset > MAX_SAFE_INTEGER) throw startOutsideBuffer(offset);
  requireFit(buffer, offset, 0);
  const length = byteLength === undefined ? undefined : toInteger(byteLength);
  if (length !== undefined) requireFit(buffer, offset, length);
  const prototype = prototypeFrom(new.target, DataViewPrototype);
  // Reading the prototype can run code.
  if (pure.typed_lengths_may_change()) requireFit(buffer, offset, length ?? 0);

  const initialLength = length ?? byteLengthOf(buffer) - offset;
  const view = intrinsic.createThis(prototype) as Properties;
  view[VIEW_BUFFER] = buffer;
  view[VIEW_OFFSET] = offset;
  view[VIEW_LENGTH] = initialLength;
  fixExtent(view, buffer, length);
  return view;
}

function requireFit(buffer: object, offset: number, length: number): void {
  requireAttached(buffer, "DataView");
  if (offset > byteLengthOf(buffer)) throw startOutsideBuffer(offset);
  if (length < 0 || offset + length > byteLengthOf(buffer)) throw rangeError(`Invalid DataView length ${length}`);
}

/** This throws if the view has lost its bytes. */
function offsetOf(view: Properties): number {
  const offset = intrinsic.trustNumber(view[VIEW_OFFSET]);
  if (isOutside(view, bufferOf(view), offset)) throw unusable("a DataView access");
  return offset;
}

function viewLengthOf(view: Properties): number {
  const offset = offsetOf(view);
  return tracksLength(view) ? byteLengthOf(bufferOf(view)) - offset : intrinsic.trustNumber(view[VIEW_LENGTH]);
}

function requireView(value: unknown, method: string): Properties {
  if (intrinsic.isObject(value) && (value as Properties)[VIEW_BUFFER] !== undefined) return value as Properties;
  throw incompatibleReceiver(method, value);
}

function bufferOf(view: Properties): object {
  return intrinsic.trustObject(view[VIEW_BUFFER]);
}

function toOffset(value: unknown): number {
  const offset = toInteger(value);
  if (offset < 0 || offset > MAX_SAFE_INTEGER) throw outsideView();
  return offset;
}

/** Where an access lies in the buffer. */
function locate(view: Properties, offset: number, size: number): number {
  if (offset + size > viewLengthOf(view)) throw outsideView();
  return (intrinsic.trustNumber(view[VIEW_OFFSET]) + offset) | 0;
}

function outsideView(): object {
  return rangeError("Offset is outside the bounds of the DataView");
}

function getInteger(view: Properties, offset: unknown, size: number, isLittleEndian: unknown): number {
  const position = locate(view, toOffset(offset), size);
  return reads.bytes_read(storeOf(bufferOf(view)), position, size, !!isLittleEndian);
}

function getFloat(view: Properties, offset: unknown, size: number, isLittleEndian: unknown): number {
  const position = locate(view, toOffset(offset), size);
  return reads.bytes_read_float(storeOf(bufferOf(view)), position, size, !!isLittleEndian);
}

function setInteger(view: Properties, offset: unknown, size: number, isLittleEndian: unknown, value: unknown): void {
  const index = toOffset(offset);
  const bits = toNumber(value) | 0;
  writes.bytes_write(storeOf(bufferOf(view)), locate(view, index, size), size, !!isLittleEndian, bits);
}

function setFloat(view: Properties, offset: unknown, size: number, isLittleEndian: unknown, value: unknown): void {
  const index = toOffset(offset);
  const number = toNumber(value);
  writes.bytes_write_float(storeOf(bufferOf(view)), locate(view, index, size), size, !!isLittleEndian, number);
}

function getBigInt(view: Properties, offset: unknown, isLittleEndian: boolean, isSigned: boolean): bigint {
  const position = locate(view, toOffset(offset), 8);
  return introduce(reads.bigint_read(storeOf(bufferOf(view)), position, isLittleEndian, isSigned));
}

function setBigInt(view: Properties, offset: unknown, isLittleEndian: boolean, value: unknown): void {
  const index = toOffset(offset);
  const integer = toBigInt(value);
  writes.bigint_write(storeOf(bufferOf(view)), locate(view, index, 8), isLittleEndian, integer);
}

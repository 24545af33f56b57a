import { Uint8ArrayPrototype, Uint8Kind } from "../../builtins/typed-array-kinds.ts";
import { bufferOf, listOf } from "../../builtins/typed-array.ts";
import { clamp, relativeIndex, toInteger, toNumber } from "../../core/conversions.ts";
import { SymbolInspect } from "../../core/symbols.ts";
import { MAX_SAFE_INTEGER } from "../../core/types.ts";
import { codedRangeError, codedTypeError, outOfRangeError, requireInteger, wrongTypeError } from "../errors.ts";
import { inspect } from "../inspect/index.ts";
import { counted, hexadecimal } from "../text.ts";
import { toEncoding } from "./encodings.ts";
import {
  readBigInt64BE,
  readBigInt64LE,
  readBigUInt64BE,
  readBigUInt64LE,
  readDoubleBE,
  readDoubleLE,
  readFloatBE,
  readFloatLE,
  readInt16BE,
  readInt16LE,
  readInt32BE,
  readInt32LE,
  readInt8,
  readIntBE,
  readIntLE,
  readUInt16BE,
  readUInt16LE,
  readUInt32BE,
  readUInt32LE,
  readUInt8,
  readUIntBE,
  readUIntLE,
  writeBigInt64BE,
  writeBigInt64LE,
  writeBigUInt64BE,
  writeBigUInt64LE,
  writeDoubleBE,
  writeDoubleLE,
  writeFloatBE,
  writeFloatLE,
  writeInt16BE,
  writeInt16LE,
  writeInt32BE,
  writeInt32LE,
  writeInt8,
  writeIntBE,
  writeIntLE,
  writeUInt16BE,
  writeUInt16LE,
  writeUInt32BE,
  writeUInt32LE,
  writeUInt8,
  writeUIntBE,
  writeUIntLE,
} from "./number-methods.ts";
import {
  type Span,
  byteAt,
  compareBytes,
  copyBytes,
  decodeText,
  encodeText,
  findBytes,
  newSpan,
  partOf,
  requireBytes,
  setByte,
  spanOf,
  writeText,
} from "./span.ts";

const BYTES_INSPECTED = 50;

export const BufferPrototype: object = {
  __proto__: Uint8ArrayPrototype,
  readUInt8,
  readUint8: readUInt8,
  writeUInt8,
  writeUint8: writeUInt8,
  readUInt16LE,
  readUint16LE: readUInt16LE,
  writeUInt16LE,
  writeUint16LE: writeUInt16LE,
  readUInt16BE,
  readUint16BE: readUInt16BE,
  writeUInt16BE,
  writeUint16BE: writeUInt16BE,
  readUInt32LE,
  readUint32LE: readUInt32LE,
  writeUInt32LE,
  writeUint32LE: writeUInt32LE,
  readUInt32BE,
  readUint32BE: readUInt32BE,
  writeUInt32BE,
  writeUint32BE: writeUInt32BE,
  readUIntLE,
  readUintLE: readUIntLE,
  writeUIntLE,
  writeUintLE: writeUIntLE,
  readUIntBE,
  readUintBE: readUIntBE,
  writeUIntBE,
  writeUintBE: writeUIntBE,
  readInt8,
  writeInt8,
  readInt16LE,
  writeInt16LE,
  readInt16BE,
  writeInt16BE,
  readInt32LE,
  writeInt32LE,
  readInt32BE,
  writeInt32BE,
  readIntLE,
  writeIntLE,
  readIntBE,
  writeIntBE,
  readFloatLE,
  writeFloatLE,
  readFloatBE,
  writeFloatBE,
  readDoubleLE,
  writeDoubleLE,
  readDoubleBE,
  writeDoubleBE,
  readBigUInt64LE,
  readBigUint64LE: readBigUInt64LE,
  writeBigUInt64LE,
  writeBigUint64LE: writeBigUInt64LE,
  readBigUInt64BE,
  readBigUint64BE: readBigUInt64BE,
  writeBigUInt64BE,
  writeBigUint64BE: writeBigUInt64BE,
  readBigInt64LE,
  writeBigInt64LE,
  readBigInt64BE,
  writeBigInt64BE,

  toString,
  toLocaleString: toString,
  subarray,
  slice: subarray,

  write(this: unknown, text: unknown, offset: unknown, length: unknown, encoding: unknown): number {
    const span = bytesOf(this);
    if (typeof text !== "string") throw codedTypeError("argument must be a string", "ERR_INVALID_ARG_TYPE");
    if (typeof offset === "string" && length === undefined) return writeText(span, text, toEncoding(offset));
    const start = requirePosition(offset, "offset", span.length, 0);
    if (typeof length === "string") return writeText(partOf(span, start, span.length), text, toEncoding(length));
    const end = intrinsic.min(start + requirePosition(length, "length", span.length, span.length), span.length);
    return writeText(partOf(span, start, end), text, toEncoding(encoding));
  },

  fill(this: unknown, value: unknown, offset: unknown, end: unknown, encoding: unknown): unknown {
    const span = bytesOf(this);
    const from = typeof offset === "string" ? 0 : requirePosition(offset, "offset", MAX_SAFE_INTEGER, 0);
    const to = typeof end === "string" ? span.length : requirePosition(end, "end", span.length, span.length);
    const name = typeof offset === "string" ? offset : typeof end === "string" ? end : encoding;
    if (from < to) fillBytes(partOf(span, from, to), value, name);
    return this;
  },

  copy(this: unknown, target: unknown, targetStart: unknown, sourceStart: unknown, sourceEnd: unknown): number {
    const source = bytesOf(this);
    const destination = requireBytes(target, "target");
    const at = requireNatural(targetStart, "targetStart", 0);
    const from = requirePosition(toInteger(sourceStart), "sourceStart", source.length, 0);
    const to = requireNatural(sourceEnd, "sourceEnd", source.length);
    return copyBytes(clampedPart(source, from, to), clampedPart(destination, at, destination.length));
  },

  equals(this: unknown, other: unknown): boolean {
    return compareBytes(bytesOf(this), requireBytes(other, "otherBuffer")) === 0;
  },

  compare(
    this: unknown,
    target: unknown,
    targetStart: unknown,
    targetEnd: unknown,
    sourceStart: unknown,
    sourceEnd: unknown,
  ): number {
    const theirs = checkedPart(requireBytes(target, "target"), targetStart, targetEnd, "target");
    return compareBytes(checkedPart(bytesOf(this), sourceStart, sourceEnd, "source"), theirs);
  },

  indexOf(this: unknown, value: unknown, offset: unknown, encoding: unknown): number {
    return search(bytesOf(this), value, offset, encoding, false);
  },

  lastIndexOf(this: unknown, value: unknown, offset: unknown, encoding: unknown): number {
    return search(bytesOf(this), value, offset, encoding, true);
  },

  includes(this: unknown, value: unknown, offset: unknown, encoding: unknown): boolean {
    return search(bytesOf(this), value, offset, encoding, false) >= 0;
  },

  swap16(this: unknown): unknown {
    return swapBytes(this, 2);
  },

  swap32(this: unknown): unknown {
    return swapBytes(this, 4);
  },

  swap64(this: unknown): unknown {
    return swapBytes(this, 8);
  },

  toJSON(this: unknown): object {
    return { type: "Buffer", data: listOf(intrinsic.trustObject(this), 0, bytesOf(this).length) };
  },

  [SymbolInspect](this: unknown): string {
    const span = bytesOf(this);
    let text = "";
    for (let i = 0; i < span.length && i < BYTES_INSPECTED; i++)
      text = `${text} ${hexadecimal(byteAt(span, i), 2, false)}`;
    if (span.length > BYTES_INSPECTED) text = `${text} ... ${counted(span.length - BYTES_INSPECTED, "more byte")}`;
    return `<Buffer${text === "" ? " " : text}>`;
  },
};

function bytesOf(buffer: unknown): Span {
  return requireBytes(buffer, "this");
}

export function requirePosition(value: unknown, name: string, highest: number, fallback: number): number {
  if (value === undefined) return fallback;
  const position = requireInteger(value, name);
  if (position < 0 || position > highest) throw outOfRangeError(name, `>= 0 && <= ${highest}`, position);
  return position;
}

function requireNatural(value: unknown, name: string, fallback: number): number {
  const position = value === undefined ? fallback : toInteger(value);
  if (position < 0) throw outOfRangeError(name, ">= 0", position);
  return position;
}

function clampedPart(span: Span, from: number, to: number): Span {
  const start = clamp(from, 0, span.length);
  return partOf(span, start, clamp(to, start, span.length));
}

function checkedPart(span: Span, from: unknown, to: unknown, name: string): Span {
  const start = requirePosition(from, `${name}Start`, MAX_SAFE_INTEGER, 0);
  return clampedPart(span, start, requirePosition(to, `${name}End`, span.length, span.length));
}

function toString(this: unknown, encoding: unknown, start: unknown, end: unknown): string {
  const span = bytesOf(this);
  return decodeText(
    clampedPart(span, toInteger(start), end === undefined ? span.length : toInteger(end)),
    toEncoding(encoding),
  );
}

function subarray(this: unknown, start: unknown, end: unknown): object {
  const span = bytesOf(this);
  const part = clampedPart(span, relativeIndex(start, span.length), relativeIndex(end, span.length, span.length));
  const buffer = bufferOf(intrinsic.trustObject(this));
  return Uint8Kind.create(BufferPrototype, part.store, buffer, part.start >>> 0, part.length >>> 0);
}

/** The bytes that a string, a view or a number stands for. */
function patternOf(value: unknown, encoding: unknown): Span {
  if (typeof value === "string") return encodeText(value, toEncoding(encoding));
  const given = spanOf(value);
  if (given !== undefined) return given;
  const byte = newSpan(1);
  setByte(byte, 0, toNumber(value));
  return byte;
}

export function fillBytes(span: Span, value: unknown, encoding: unknown): void {
  const pattern = patternOf(value === "" ? 0 : value, encoding);
  if (span.length === 0) return;
  if (pattern.length === 0) {
    throw codedTypeError(`The argument 'value' is invalid. Received ${inspect(value)}`, "ERR_INVALID_ARG_VALUE");
  }
  // Each copy doubles what has been filled.
  for (let used = copyBytes(pattern, span); used < span.length;) {
    used += copyBytes(partOf(span, 0, used), partOf(span, used, span.length));
  }
}

function search(span: Span, value: unknown, offset: unknown, encoding: unknown, isLast: boolean): number {
  if (typeof value !== "number" && typeof value !== "string" && !intrinsic.isTypedArray(value)) {
    throw wrongTypeError(
      '"value" argument must be one of type number or string or an instance of Buffer or Uint8Array',
      value,
    );
  }
  const pattern = patternOf(value, typeof offset === "string" ? offset : encoding);
  const given = typeof offset === "string" ? NaN : intrinsic.trunc(toNumber(offset));
  const position = given < 0 ? given + span.length : given >= 0 ? given + 0 : isLast ? span.length : 0;
  if (pattern.length === 0) return clamp(position, 0, span.length);
  if (isLast) return position < 0 ? -1 : findBytes(clampedPart(span, 0, position + pattern.length), pattern, true);
  const found = findBytes(clampedPart(span, position, span.length), pattern, false);
  return found < 0 ? -1 : intrinsic.max(position, 0) + found;
}

function swapBytes(buffer: unknown, size: number): unknown {
  const span = bytesOf(buffer);
  if (span.length % size !== 0) {
    throw codedRangeError(`Buffer size must be a multiple of ${8 * size}-bits`, "ERR_INVALID_BUFFER_SIZE");
  }
  for (let start = 0; start < span.length; start += size) {
    for (let low = start, high = start + size - 1; low < high; low++, high--) {
      const byte = byteAt(span, low);
      setByte(span, low, byteAt(span, high));
      setByte(span, high, byte);
    }
  }
  return buffer;
}

// Reading and writing numbers at an offset in a buffer.

import { checkSize, introduce } from "../../core/bigints.ts";
import { toNumber } from "../../core/conversions.ts";
import { typeError } from "../../core/errors.ts";
import { codedRangeError, outOfRangeError, requireInteger } from "../errors.ts";
import { requireBytes } from "./span.ts";

const WORD_SIZE = 4;
const WORD = 4294967296;
const WIDEST_INTEGER = 6;
const BIG_SIZE = 8;

/** The place in the buffer's store of `size` bytes at the offset. */
function locate(buffer: unknown, offset: unknown, size: number): number {
  const span = requireBytes(buffer, "this");
  const at = requireInteger(offset, "offset");
  if (at < 0 || at > span.length - size) throw outOfBounds(at, span.length - size);
  return (span.start + at) | 0;
}

function outOfBounds(offset: number, last: number): object {
  "use shared";
  if (last < 0) return codedRangeError("Attempt to access memory outside buffer bounds", "ERR_BUFFER_OUT_OF_BOUNDS");
  return outOfRangeError("offset", `>= 0 and <= ${last}`, offset);
}

function storeIn(buffer: unknown): Cell {
  return requireBytes(buffer, "this").store;
}

export function integerSize(byteLength: unknown): number {
  const size = requireInteger(byteLength, "byteLength");
  if (size < 1 || size > WIDEST_INTEGER) throw outOfRangeError("byteLength", `>= 1 and <= ${WIDEST_INTEGER}`, size);
  return size & 7;
}

/** 2 to the power of the bits in so many bytes. */
function rangeOf(size: number): number {
  return size < WORD_SIZE ? 1 << (8 * size) : WORD * (1 << (8 * (size - WORD_SIZE)));
}

function isWordSize(size: number): boolean {
  return size === 1 || size === 2 || size === WORD_SIZE;
}

export function readUnsigned(buffer: unknown, offset: unknown, size: number, isLittleEndian: boolean): number {
  const at = locate(buffer, offset, size);
  if (isWordSize(size)) return reads.bytes_read(storeIn(buffer), at, size, isLittleEndian) >>> 0;
  let value = 0;
  for (let i = 0; i < size; i++) {
    value = value * 256 + reads.bytes_read(storeIn(buffer), (at + (isLittleEndian ? size - 1 - i : i)) | 0, 1, true);
  }
  return value;
}

export function readSigned(buffer: unknown, offset: unknown, size: number, isLittleEndian: boolean): number {
  const value = readUnsigned(buffer, offset, size, isLittleEndian);
  return value < rangeOf(size) / 2 ? value : value - rangeOf(size);
}

export function readFloat(buffer: unknown, offset: unknown, size: number, isLittleEndian: boolean): number {
  return reads.bytes_read_float(storeIn(buffer), locate(buffer, offset, size), size, isLittleEndian);
}

export function writeUnsigned(
  buffer: unknown,
  value: unknown,
  offset: unknown,
  size: number,
  isLittleEndian: boolean,
): number {
  return writeInteger(buffer, checkRange(toNumber(value), 0, size), offset, size, isLittleEndian);
}

export function writeSigned(
  buffer: unknown,
  value: unknown,
  offset: unknown,
  size: number,
  isLittleEndian: boolean,
): number {
  return writeInteger(buffer, checkRange(toNumber(value), -rangeOf(size) / 2, size), offset, size, isLittleEndian);
}

function checkRange(value: number, lowest: number, size: number): number {
  if (value < lowest || value > lowest + rangeOf(size) - 1) throw unfitting(value, lowest, size);
  return value;
}

function unfitting(value: number, lowest: number, size: number): object {
  "use shared";
  if (size <= WORD_SIZE) return outOfRangeError("value", `>= ${lowest} and <= ${lowest + rangeOf(size) - 1}`, value);
  const bits = 8 * size;
  return outOfRangeError(
    "value",
    lowest < 0 ? `>= -(2 ** ${bits - 1}) and < 2 ** ${bits - 1}` : `>= 0 and < 2 ** ${bits}`,
    value,
  );
}

/** Gives the offset after the bytes, as all that write do. */
function writeInteger(buffer: unknown, value: number, offset: unknown, size: number, isLittleEndian: boolean): number {
  const at = locate(buffer, offset, size);
  if (isWordSize(size)) {
    writes.bytes_write(storeIn(buffer), at, size, isLittleEndian, value | 0);
  } else {
    for (let i = 0, rest = intrinsic.trunc(value); i < size; i++, rest = intrinsic.floor(rest / 256)) {
      writes.bytes_write(storeIn(buffer), (at + (isLittleEndian ? i : size - 1 - i)) | 0, 1, true, rest | 0);
    }
  }
  return intrinsic.trustNumber(offset) + size;
}

export function writeFloat(
  buffer: unknown,
  value: unknown,
  offset: unknown,
  size: number,
  isLittleEndian: boolean,
): number {
  const number = toNumber(value);
  writes.bytes_write_float(storeIn(buffer), locate(buffer, offset, size), size, isLittleEndian, number);
  return intrinsic.trustNumber(offset) + size;
}

export function readBig(buffer: unknown, offset: unknown, isSigned: boolean, isLittleEndian: boolean): bigint {
  return introduce(reads.bigint_read(storeIn(buffer), locate(buffer, offset, BIG_SIZE), isLittleEndian, isSigned));
}

export function writeBig(
  buffer: unknown,
  value: unknown,
  offset: unknown,
  isSigned: boolean,
  isLittleEndian: boolean,
): number {
  if (typeof value !== "bigint") throw typeError("Cannot mix BigInt and other types, use explicit conversions");
  if (pure.bigint_compare(checkSize(pure.bigint_wrap(value, 8 * BIG_SIZE, isSigned)), value) !== 0) {
    throw outOfRangeError("value", isSigned ? ">= -(2n ** 63n) and < 2n ** 63n" : ">= 0n and < 2n ** 64n", value);
  }
  writes.bigint_write(storeIn(buffer), locate(buffer, offset, BIG_SIZE), isLittleEndian, value);
  return intrinsic.trustNumber(offset) + BIG_SIZE;
}

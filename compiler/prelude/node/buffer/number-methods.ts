// A buffer's methods for each kind of number. Each passes constants, so that it comes down to one load or store.

import {
  integerSize,
  readBig,
  readFloat,
  readSigned,
  readUnsigned,
  writeBig,
  writeFloat,
  writeSigned,
  writeUnsigned,
} from "./numbers.ts";

export function readUInt8(this: unknown, offset: unknown = 0): number {
  return readUnsigned(this, offset, 1, true);
}

export function writeUInt8(this: unknown, value: unknown, offset: unknown = 0): number {
  return writeUnsigned(this, value, offset, 1, true);
}

export function readUInt16LE(this: unknown, offset: unknown = 0): number {
  return readUnsigned(this, offset, 2, true);
}

export function writeUInt16LE(this: unknown, value: unknown, offset: unknown = 0): number {
  return writeUnsigned(this, value, offset, 2, true);
}

export function readUInt16BE(this: unknown, offset: unknown = 0): number {
  return readUnsigned(this, offset, 2, false);
}

export function writeUInt16BE(this: unknown, value: unknown, offset: unknown = 0): number {
  return writeUnsigned(this, value, offset, 2, false);
}

export function readUInt32LE(this: unknown, offset: unknown = 0): number {
  return readUnsigned(this, offset, 4, true);
}

export function writeUInt32LE(this: unknown, value: unknown, offset: unknown = 0): number {
  return writeUnsigned(this, value, offset, 4, true);
}

export function readUInt32BE(this: unknown, offset: unknown = 0): number {
  return readUnsigned(this, offset, 4, false);
}

export function writeUInt32BE(this: unknown, value: unknown, offset: unknown = 0): number {
  return writeUnsigned(this, value, offset, 4, false);
}

export function readUIntLE(this: unknown, offset: unknown, byteLength: unknown): number {
  return readUnsigned(this, offset, integerSize(byteLength), true);
}

export function writeUIntLE(this: unknown, value: unknown, offset: unknown, byteLength: unknown): number {
  return writeUnsigned(this, value, offset, integerSize(byteLength), true);
}

export function readUIntBE(this: unknown, offset: unknown, byteLength: unknown): number {
  return readUnsigned(this, offset, integerSize(byteLength), false);
}

export function writeUIntBE(this: unknown, value: unknown, offset: unknown, byteLength: unknown): number {
  return writeUnsigned(this, value, offset, integerSize(byteLength), false);
}

export function readInt8(this: unknown, offset: unknown = 0): number {
  return readSigned(this, offset, 1, true);
}

export function writeInt8(this: unknown, value: unknown, offset: unknown = 0): number {
  return writeSigned(this, value, offset, 1, true);
}

export function readInt16LE(this: unknown, offset: unknown = 0): number {
  return readSigned(this, offset, 2, true);
}

export function writeInt16LE(this: unknown, value: unknown, offset: unknown = 0): number {
  return writeSigned(this, value, offset, 2, true);
}

export function readInt16BE(this: unknown, offset: unknown = 0): number {
  return readSigned(this, offset, 2, false);
}

export function writeInt16BE(this: unknown, value: unknown, offset: unknown = 0): number {
  return writeSigned(this, value, offset, 2, false);
}

export function readInt32LE(this: unknown, offset: unknown = 0): number {
  return readSigned(this, offset, 4, true);
}

export function writeInt32LE(this: unknown, value: unknown, offset: unknown = 0): number {
  return writeSigned(this, value, offset, 4, true);
}

export function readInt32BE(this: unknown, offset: unknown = 0): number {
  return readSigned(this, offset, 4, false);
}

export function writeInt32BE(this: unknown, value: unknown, offset: unknown = 0): number {
  return writeSigned(this, value, offset, 4, false);
}

export function readIntLE(this: unknown, offset: unknown, byteLength: unknown): number {
  return readSigned(this, offset, integerSize(byteLength), true);
}

export function writeIntLE(this: unknown, value: unknown, offset: unknown, byteLength: unknown): number {
  return writeSigned(this, value, offset, integerSize(byteLength), true);
}

export function readIntBE(this: unknown, offset: unknown, byteLength: unknown): number {
  return readSigned(this, offset, integerSize(byteLength), false);
}

export function writeIntBE(this: unknown, value: unknown, offset: unknown, byteLength: unknown): number {
  return writeSigned(this, value, offset, integerSize(byteLength), false);
}

export function readFloatLE(this: unknown, offset: unknown = 0): number {
  return readFloat(this, offset, 4, true);
}

export function writeFloatLE(this: unknown, value: unknown, offset: unknown = 0): number {
  return writeFloat(this, value, offset, 4, true);
}

export function readFloatBE(this: unknown, offset: unknown = 0): number {
  return readFloat(this, offset, 4, false);
}

export function writeFloatBE(this: unknown, value: unknown, offset: unknown = 0): number {
  return writeFloat(this, value, offset, 4, false);
}

export function readDoubleLE(this: unknown, offset: unknown = 0): number {
  return readFloat(this, offset, 8, true);
}

export function writeDoubleLE(this: unknown, value: unknown, offset: unknown = 0): number {
  return writeFloat(this, value, offset, 8, true);
}

export function readDoubleBE(this: unknown, offset: unknown = 0): number {
  return readFloat(this, offset, 8, false);
}

export function writeDoubleBE(this: unknown, value: unknown, offset: unknown = 0): number {
  return writeFloat(this, value, offset, 8, false);
}

export function readBigUInt64LE(this: unknown, offset: unknown = 0): bigint {
  return readBig(this, offset, false, true);
}

export function writeBigUInt64LE(this: unknown, value: unknown, offset: unknown = 0): number {
  return writeBig(this, value, offset, false, true);
}

export function readBigUInt64BE(this: unknown, offset: unknown = 0): bigint {
  return readBig(this, offset, false, false);
}

export function writeBigUInt64BE(this: unknown, value: unknown, offset: unknown = 0): number {
  return writeBig(this, value, offset, false, false);
}

export function readBigInt64LE(this: unknown, offset: unknown = 0): bigint {
  return readBig(this, offset, true, true);
}

export function writeBigInt64LE(this: unknown, value: unknown, offset: unknown = 0): number {
  return writeBig(this, value, offset, true, true);
}

export function readBigInt64BE(this: unknown, offset: unknown = 0): bigint {
  return readBig(this, offset, true, false);
}

export function writeBigInt64BE(this: unknown, value: unknown, offset: unknown = 0): number {
  return writeBig(this, value, offset, true, false);
}

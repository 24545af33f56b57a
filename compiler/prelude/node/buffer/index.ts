// `Buffer` and `node:buffer`. Buffers share no pool: each has an `ArrayBuffer` of its own.

import { BUFFER_STORE } from "../../builtins/array-buffer.ts";
import { Uint8ArrayConstructor, Uint8Kind } from "../../builtins/typed-array-kinds.ts";
import { assignElements, construct } from "../../builtins/typed-array.ts";
import { toLength } from "../../core/conversions.ts";
import { inheritsFrom } from "../../core/properties.ts";
import { MAX_SAFE_INTEGER, type Properties } from "../../core/types.ts";
import { argumentClassError, argumentTypeError, outOfRangeError, requireNumber, wrongTypeError } from "../errors.ts";
import { revealInspectSymbol } from "../inspect/custom.ts";
import { atob, btoa } from "./base64.ts";
import { UTF8, findEncoding, toEncoding } from "./encodings.ts";
import { BufferPrototype, fillBytes, requirePosition } from "./prototype.ts";
import {
  type Span,
  arrayOf,
  compareBytes,
  copyBytes,
  encodeText,
  newSpan,
  partOf,
  requireBytes,
  spanOf,
} from "./span.ts";

const MAX_STRING_LENGTH = 536870888;

export const BufferConstructor: object = intrinsic.constructorOf(Buffer, BufferPrototype, {
  __proto__: Uint8ArrayConstructor,
  poolSize: intrinsic.enumerable(8192),
  from: intrinsic.enumerable(from),
  of: intrinsic.enumerable(of),
  alloc: intrinsic.enumerable(alloc),
  allocUnsafe: intrinsic.enumerable(allocUnsafe),
  allocUnsafeSlow: intrinsic.enumerable(allocUnsafe),
  isBuffer: intrinsic.enumerable(isBuffer),
  compare: intrinsic.enumerable(compare),
  isEncoding: intrinsic.enumerable(isEncoding),
  concat: intrinsic.enumerable(concat),
  byteLength: intrinsic.enumerable(byteLength),
});

const constants = {
  MAX_LENGTH: intrinsic.enumerable(MAX_SAFE_INTEGER),
  MAX_STRING_LENGTH: intrinsic.enumerable(MAX_STRING_LENGTH),
};

export const bufferModule = {
  Buffer: intrinsic.enumerable(BufferConstructor),
  isUtf8: intrinsic.enumerable(isUtf8),
  kMaxLength: intrinsic.enumerable(MAX_SAFE_INTEGER),
  kStringMaxLength: intrinsic.enumerable(MAX_STRING_LENGTH),
  btoa: intrinsic.enumerable(btoa),
  atob: intrinsic.enumerable(atob),
  constants: intrinsic.enumerable(constants),
};

function Buffer(value: unknown, encodingOrOffset: unknown, length: unknown): object {
  return typeof value === "number" ? allocUnsafe(value) : from(value, encodingOrOffset, length);
}

export function bufferOfSpan(span: Span): object {
  revealInspectSymbol();
  return arrayOf(span, BufferPrototype);
}

function from(value: unknown, encodingOrOffset: unknown, length: unknown): object {
  if (typeof value === "string") {
    return bufferOfSpan(encodeText(value, typeof encodingOrOffset === "string" ? toEncoding(encodingOrOffset) : UTF8));
  }
  if (intrinsic.isObject(value) && typeof value !== "function") {
    const source = value as Properties;
    if (intrinsic.isArray(value) || intrinsic.isTypedArray(value)) return fromList(value);
    if (intrinsic.has(value, BUFFER_STORE)) {
      revealInspectSymbol();
      return construct(Uint8Kind, BufferConstructor, value, encodingOrOffset, length);
    }
    const primitive = typeof source.valueOf === "function" ? source.valueOf() : value;
    if (typeof primitive === "string") return from(primitive, encodingOrOffset, undefined);
    if (source.length !== undefined) return fromList(value);
    const data = source.data;
    if (source.type === "Buffer" && intrinsic.isArray(data)) return fromList(data);
  }
  const types = "string or an instance of Buffer, ArrayBuffer, or Array or an Array-like Object";
  throw wrongTypeError(`first argument must be of type ${types}`, value);
}

function fromList(list: object): object {
  if (intrinsic.isTypedArray(list)) {
    revealInspectSymbol();
    return construct(Uint8Kind, BufferConstructor, list, undefined, undefined);
  }
  const length = (list as Properties).length;
  const count = typeof length === "number" ? toLength(length) : 0;
  const buffer = bufferOfSpan(newSpan(count));
  assignElements(list, buffer, 0, count);
  return buffer;
}

function of(): object {
  return fromList(intrinsic.rest(0));
}

function sizedSpan(size: unknown): Span {
  const length = requireNumber(size, "size");
  if (!(length >= 0 && length <= MAX_SAFE_INTEGER))
    throw outOfRangeError("size", `>= 0 && <= ${MAX_SAFE_INTEGER}`, length);
  return newSpan(intrinsic.floor(length));
}

function alloc(size: unknown, fill: unknown, encoding: unknown): object {
  const span = sizedSpan(size);
  if (fill !== undefined) fillBytes(span, fill, encoding);
  return bufferOfSpan(span);
}

function allocUnsafe(size: unknown): object {
  return bufferOfSpan(sizedSpan(size));
}

function isBuffer(value: unknown): boolean {
  return intrinsic.isObject(value) && inheritsFrom(value, BufferPrototype);
}

function compare(a: unknown, b: unknown): number {
  return compareBytes(requireBytes(a, "buf1"), requireBytes(b, "buf2"));
}

function isEncoding(name: unknown): boolean {
  return typeof name === "string" && findEncoding(name) >= 0;
}

function concat(list: unknown, length: unknown): object {
  if (!intrinsic.isArray(list)) throw argumentClassError("list", "Array", list);
  const parts: Span[] = [];
  let total = 0;
  for (let i = 0; i < list.length; i++) {
    intrinsic.push(parts, requireBytes(list[i], `list[${i}]`));
    total += parts[i].length;
  }
  const whole = newSpan(list.length === 0 ? 0 : requirePosition(length, "length", MAX_SAFE_INTEGER, total));
  for (let i = 0, used = 0; i < parts.length; i++) used += copyBytes(parts[i], partOf(whole, used, whole.length));
  return bufferOfSpan(whole);
}

function byteLength(value: unknown, encoding: unknown): number {
  if (typeof value === "string") {
    return pure.bytes_needed(
      value,
      typeof encoding === "string" ? intrinsic.max(findEncoding(encoding), UTF8) & 7 : UTF8,
    );
  }
  const span = spanOf(value);
  if (span === undefined) throw argumentTypeError("string", "string or an instance of Buffer or ArrayBuffer", value);
  return span.length;
}

function isUtf8(input: unknown): boolean {
  const span = spanOf(input);
  if (span === undefined) throw argumentClassError("input", "ArrayBuffer, Buffer, or TypedArray", input);
  return reads.bytes_are_utf8(span.store, span.start | 0, span.length | 0);
}

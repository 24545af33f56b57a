// Builds a message for the module. It is made here and copied in whole, since a getter in an argument may call the
// library again. The loader has a function for each annotated type, which checks a value and calls these methods.

import {
  MAX_DEPTH,
  TAG_ARRAY,
  TAG_BIGINT,
  TAG_ERROR,
  TAG_FALSE,
  TAG_LATIN1,
  TAG_NULL,
  TAG_NUMBER,
  TAG_OBJECT,
  TAG_PROMISE,
  TAG_TRUE,
  TAG_TYPED_ARRAY,
  TAG_UNDEFINED,
  TYPED_ARRAYS,
} from "./protocol.ts";

/** `label` names the value in errors. */
export type WriteValue = (writer: Writer, value: unknown, label: string, depth: number) => void;

export interface HostPromise {
  /** The word that will hold its number. */
  at: number;
  promise: PromiseLike<unknown>;
  write: WriteValue;
  label: string;
}

const FIRST_WORDS = 512;
/** From this length on, a call of the engine's encoder is faster than a loop. */
const LONG_STRING = 48;
/** Nearer the top than this, nothing looks for cycles. */
const UNWATCHED_DEPTH = 8;
const KINDS_WITHOUT_ANNOTATION = 9;

const encoder = new TextEncoder();
const nameOfTypedArray = Object.getOwnPropertyDescriptor(Object.getPrototypeOf(Int8Array.prototype), Symbol.toStringTag)
  ?.get as (this: unknown) => string | undefined;

export class Writer {
  length = 0;
  words = new Float64Array(FIRST_WORDS);
  halves = new Int32Array(this.words.buffer);
  units = new Uint16Array(this.words.buffer);
  bytes = new Uint8Array(this.words.buffer);
  attachments: ArrayBufferView[] | undefined = undefined;
  promises: HostPromise[] | undefined = undefined;
  /** The objects on the way to the current one, at depths that are powers of two. A cycle soon meets the last. */
  marks: unknown[] | undefined = undefined;

  reserve(count: number): void {
    if (this.length + count <= this.words.length) return;
    const bytes = new Uint8Array(Math.max(this.length + count, 2 * this.words.length) * 8);
    bytes.set(this.bytes);
    this.bytes = bytes;
    this.words = new Float64Array(bytes.buffer);
    this.halves = new Int32Array(bytes.buffer);
    this.units = new Uint16Array(bytes.buffer);
  }

  number(value: number): void {
    if (this.length === this.words.length) this.reserve(1);
    this.words[this.length++] = value;
  }

  /** Twice the length, plus 1 for UTF-16, and then the characters. */
  string(text: string): void {
    const { length } = text;
    this.reserve(1 + ((length + 7) >> 3));
    const start = this.length + 1;
    const isWide = !this.latin1(text, start * 8);
    if (isWide) {
      this.reserve(1 + ((length + 3) >> 2));
      for (let i = 0, { units } = this; i < length; i++) units[start * 4 + i] = text.charCodeAt(i);
    }
    this.words[start - 1] = 2 * length + (isWide ? 1 : 0);
    this.length = start + (isWide ? (length + 3) >> 2 : (length + 7) >> 3);
  }

  /** False if some character does not fit in a byte. */
  latin1(text: string, at: number): boolean {
    const { bytes } = this;
    const { length } = text;
    // Only ASCII fits in as many bytes of UTF-8 as it has characters.
    if (length >= LONG_STRING && encoder.encodeInto(text, bytes.subarray(at, at + length)).read === length) return true;
    for (let i = 0; i < length; i++) {
      const unit = text.charCodeAt(i);
      if (unit > 0xff) return false;
      bytes[at + i] = unit;
    }
    return true;
  }

  /** Twice the number of 32-bit digits, plus 1 if negative, and then the digits from the low end. */
  bigint(value: bigint): void {
    const hex = (value < 0n ? -value : value).toString(16);
    const count = (hex.length + 7) >> 3;
    this.number(2 * count + (value < 0n ? 1 : 0));
    this.reserve((count + 1) >> 1);
    for (let i = 0, end = hex.length; i < count; i++, end -= 8) {
      this.halves[2 * this.length + i] = parseInt(hex.substring(end - 8, end), 16);
    }
    this.length += (count + 1) >> 1;
  }

  typedArray(array: ArrayBufferView): void {
    (this.attachments ??= []).push(array);
  }

  promise(promise: PromiseLike<unknown>, write: WriteValue, label: string): void {
    (this.promises ??= []).push({ at: this.length, promise, write, label });
    this.number(0);
  }

  error(thrown: unknown): void {
    const { name, message, code } = Object(thrown);
    const isError = typeof message === "string";
    this.string(isError && typeof name === "string" ? name : "Error");
    this.string(isError ? message : Object(thrown) === thrown ? shown(thrown) : String(thrown));
    this.string(typeof code === "string" ? code : "");
  }

  dictionary(object: Record<string, unknown>, write: WriteValue, label: string, depth: number): void {
    const keys = Object.keys(object);
    this.number(keys.length);
    for (let i = 0; i < keys.length; i++) {
      this.string(keys[i]);
      write(this, object[keys[i]], label, depth);
    }
  }

  /** Before the parts of a value that might hold itself. */
  enter(value: unknown, label: string, depth: number): void {
    if (depth < UNWATCHED_DEPTH || typeof value !== "object" || value === null) return;
    const marks = (this.marks ??= []);
    if (depth > MAX_DEPTH) throw new TypeError(`${label} nests more than ${MAX_DEPTH} levels deep`);
    if ((depth & (depth - 1)) === 0) marks[Math.clz32(depth)] = value;
    else if (marks[Math.clz32(depth)] === value) throw new TypeError(`${label} is a circular structure`);
  }
}

export function writeUnknown(writer: Writer, value: unknown, label: string, depth: number): void {
  if (typeof value === "number") {
    writer.number(TAG_NUMBER);
    writer.number(value);
  } else if (typeof value === "string") {
    writer.number(TAG_LATIN1);
    writer.string(value);
  } else if (typeof value === "boolean") {
    writer.number(value ? TAG_TRUE : TAG_FALSE);
  } else if (value === undefined || value === null) {
    writer.number(value === null ? TAG_NULL : TAG_UNDEFINED);
  } else if (typeof value === "bigint") {
    writer.number(TAG_BIGINT);
    writer.bigint(value);
  } else {
    writer.enter(value, label, depth + 1);
    writeUnknownObject(writer, value, label, depth + 1);
  }
}

function writeUnknownObject(writer: Writer, value: unknown, label: string, depth: number): void {
  if (Array.isArray(value)) {
    const { length } = value;
    writer.number(TAG_ARRAY);
    writer.number(length);
    for (let i = 0; i < length; i++) writeUnknown(writer, value[i], label, depth);
  } else if (isPromise(value)) {
    writer.number(TAG_PROMISE);
    writer.promise(value, writeUnknown, label);
  } else if (isDictionary(value)) {
    writer.number(TAG_OBJECT);
    writer.dictionary(value, writeUnknown, label, depth);
  } else if (value instanceof Error) {
    writer.number(TAG_ERROR);
    writer.error(value);
  } else {
    const kind = TYPED_ARRAYS.indexOf(typedArrayKind(value) ?? "");
    if (kind < 0) throw new TypeError(`${label}: ${shown(value)} cannot be passed into a library`);
    if (kind >= KINDS_WITHOUT_ANNOTATION) throw new TypeError(`${label}: ${shown(value)} must be annotated as one`);
    writer.number(TAG_TYPED_ARRAY + kind);
    writer.typedArray(value as ArrayBufferView);
  }
}

export function typedArrayKind(value: unknown): string | undefined {
  return nameOfTypedArray.call(value);
}

export function isPromise(value: unknown): value is PromiseLike<unknown> {
  return typeof value === "object" && typeof (value as PromiseLike<unknown> | null)?.then === "function";
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** An object that is nothing more than its properties. */
export function isDictionary(value: unknown): value is Record<string, unknown> {
  return isRecord(value) && (Object.getPrototypeOf(value) === Object.prototype || classOf(value) === "Object");
}

export function mismatch(label: string, expected: string, value: unknown): never {
  throw new TypeError(`${label} must be ${expected}, not ${shown(value)}`);
}

function classOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}

function shown(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.length > 40 ? `${value.slice(0, 40)}...` : value);
  if (typeof value === "bigint") return `${value}n`;
  if (Object(value) !== value && typeof value !== "symbol") return String(value);
  if (Array.isArray(value)) return `an array of length ${value.length}`;
  return `${/^[AEIO]/.test(classOf(value)) ? "an" : "a"} ${classOf(value)}`;
}

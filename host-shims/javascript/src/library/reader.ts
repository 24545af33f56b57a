// Copies values out of the module's memory, by the entries that describe them.

import { isNode } from "../platform.ts";
import {
  ENTRY_COUNT,
  ENTRY_PAYLOAD,
  ENTRY_SIZE,
  ENTRY_TAG,
  TAG_ARRAY,
  TAG_BIGINT,
  TAG_CONSTANT,
  TAG_ERROR,
  TAG_FALSE,
  TAG_LATIN1,
  TAG_NEGATIVE_BIGINT,
  TAG_NULL,
  TAG_NUMBER,
  TAG_NUMBERS,
  TAG_OBJECT,
  TAG_TRUE,
  TAG_TYPED_ARRAY,
  TAG_UNDEFINED,
  TAG_UTF16,
  TYPED_ARRAYS,
} from "./protocol.ts";

/** Up to this length, joining characters is faster than a call of the engine's decoder. */
const SHORT_STRING = 12;
/** How many arguments one call may safely have. */
const MOST_CHARACTERS = 4096;
/** A longer array that is made with its length would be a hash table in V8. */
const LONGEST_PRESIZED = 1 << 25;
const ERROR_CLASSES = [EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError];

const { fromCharCode } = String;

export class Reader {
  memory: WebAssembly.Memory;
  bytes = new Uint8Array();
  units = new Uint16Array();
  halves = new Int32Array();
  words = new Float64Array();
  /** Unlike TextDecoder, Node's Buffer keeps every code unit as it is. */
  buffer: Buffer | undefined = undefined;
  constants = new Map<number, string>();

  constructor(memory: WebAssembly.Memory) {
    this.memory = memory;
  }

  /** After any call of the module: growing its memory empties the views. */
  refresh(): void {
    if (this.halves[0] !== undefined) return;
    const { buffer } = this.memory;
    this.bytes = new Uint8Array(buffer);
    this.units = new Uint16Array(buffer);
    this.halves = new Int32Array(buffer);
    this.words = new Float64Array(buffer);
    if (isNode) this.buffer = process.getBuiltinModule("node:buffer").Buffer.from(buffer);
  }

  field(address: number): number {
    return this.halves[address >>> 2];
  }

  value(entry: number): unknown {
    const tag = this.field(entry + ENTRY_TAG);
    if (tag === TAG_NUMBER) return this.words[(entry + ENTRY_PAYLOAD) >>> 3];
    const count = this.field(entry + ENTRY_COUNT) >>> 0;
    const address = this.field(entry + ENTRY_PAYLOAD) >>> 0;
    if (tag === TAG_CONSTANT) return this.constants.get(address) ?? this.constant(address, count);
    if (tag === TAG_LATIN1) return this.latin1(address, count);
    if (tag === TAG_OBJECT) return this.object(address, count);
    if (tag === TAG_ARRAY) return this.array(address, count);
    if (tag === TAG_UNDEFINED) return undefined;
    if (tag === TAG_NULL) return null;
    if (tag === TAG_FALSE || tag === TAG_TRUE) return tag === TAG_TRUE;
    if (tag === TAG_NUMBERS) return this.numbers(address >>> 3, count);
    if (tag === TAG_UTF16) return this.utf16(address, count);
    if (tag === TAG_BIGINT) return this.bigint(address, count);
    if (tag === TAG_NEGATIVE_BIGINT) return -this.bigint(address, count);
    if (tag === TAG_ERROR) return errorOf(this.object(address, count));
    const Kind = globalThis[TYPED_ARRAYS[tag - TAG_TYPED_ARRAY] as "Uint8Array"];
    return new Kind(this.bytes.buffer, address, count).slice();
  }

  constant(address: number, count: number): string {
    const text = this.latin1(address, count);
    this.constants.set(address, text);
    return text;
  }

  latin1(address: number, count: number): string {
    const { bytes, buffer } = this;
    const end = address + count;
    if (count > SHORT_STRING) return buffer?.toString("latin1", address, end) ?? textOf(bytes.subarray(address, end));
    let text = "";
    let at = address;
    for (; at + 4 <= end; at += 4) text += fromCharCode(bytes[at], bytes[at + 1], bytes[at + 2], bytes[at + 3]);
    for (; at < end; at++) text += fromCharCode(bytes[at]);
    return text;
  }

  utf16(address: number, count: number): string {
    const text = this.buffer?.toString("utf16le", address, address + 2 * count);
    return text ?? textOf(this.units.subarray(address / 2, address / 2 + count));
  }

  bigint(address: number, count: number): bigint {
    let hex = "0x0";
    for (let i = count - 1; i >= 0; i--) hex += (this.field(address + 4 * i) >>> 0).toString(16).padStart(8, "0");
    return BigInt(hex);
  }

  numbers(start: number, count: number): number[] {
    const { words } = this;
    // oxlint-disable-next-line no-new-array
    const array: number[] = new Array(Math.min(count, LONGEST_PRESIZED));
    for (let i = 0; i < count; i++) array[i] = words[start + i];
    return array;
  }

  array(address: number, count: number): unknown[] {
    const array: unknown[] = [];
    for (let i = 0; i < count; i++) array.push(this.value(address + i * ENTRY_SIZE));
    return array;
  }

  object(address: number, count: number): Record<string, unknown> {
    const object: Record<string, unknown> = {};
    for (let i = 0, at = address; i < count; i++, at += 2 * ENTRY_SIZE) {
      const key = this.value(at) as string;
      const value = this.value(at + ENTRY_SIZE);
      if (key === "__proto__") defineOwn(object, key, value, true);
      else object[key] = value;
    }
    return object;
  }
}

function textOf(units: Uint8Array | Uint16Array): string {
  let text = "";
  for (let i = 0; i < units.length; i += MOST_CHARACTERS) {
    text += Reflect.apply(fromCharCode, undefined, units.subarray(i, i + MOST_CHARACTERS));
  }
  return text;
}

function defineOwn(object: object, key: string, value: unknown, enumerable: boolean): void {
  Object.defineProperty(object, key, { value, enumerable, writable: true, configurable: true });
}

function errorOf({ name, message, ...others }: Record<string, unknown>): Error {
  const error = new (ERROR_CLASSES.find((Class) => Class.name === name) ?? Error)(String(message));
  if (error.name !== name) {
    const frames = error.stack?.slice(String(error).length);
    defineOwn(error, "name", name, false);
    if (error.stack?.startsWith("Error")) error.stack = `${error}${frames}`;
  }
  for (const [key, value] of Object.entries(others)) defineOwn(error, key, value, key !== "cause");
  return error;
}

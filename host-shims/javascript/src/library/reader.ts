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

/** How many arguments one call may safely have. */
const MOST_CHARACTERS = 4096;
/** A longer array that is made with its length would be a hash table in V8. */
const LONGEST_PRESIZED = 1 << 25;
const ERROR_CLASSES = [EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError];

const LAYOUT_SLOTS = 256;
const PAIR = 2 * ENTRY_SIZE;

const { fromCharCode } = String;

/** Makes an object by a literal, which is faster than adding its keys. `at` is its first value's entry. */
export type Build = (reader: Reader, at: number) => Record<string, unknown>;

/** A list of keys that are all constants. */
interface Layout {
  addresses: number[];
  keys: string[];
  build: Build | undefined;
}

export class Reader {
  memory: WebAssembly.Memory;
  bytes = new Uint8Array();
  units = new Uint16Array();
  halves = new Int32Array();
  words = new Float64Array();
  /** Unlike TextDecoder, Node's Buffer keeps every code unit as it is. */
  buffer: Buffer | undefined = undefined;
  constants = new Map<number, string>();
  layouts: (Layout | undefined)[] = Array.from({ length: LAYOUT_SLOTS });
  /** For the annotated types, by the JSON of their keys. */
  builders: Map<string, Build>;

  constructor(memory: WebAssembly.Memory, builders: Map<string, Build>) {
    this.memory = memory;
    this.builders = builders;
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

  /** Small enough to be inlined, so that a number need not be boxed on its way. */
  value(entry: number): unknown {
    const tag = this.halves[(entry + ENTRY_TAG) >>> 2];
    return tag === TAG_NUMBER ? this.words[(entry + ENTRY_PAYLOAD) >>> 3] : this.other(tag, entry);
  }

  other(tag: number, entry: number): unknown {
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

  /** A short string is made a little too long by one call, and then cut. Both a loop and a decoder take longer. */
  latin1(at: number, count: number): string {
    const b = this.bytes;
    if (count <= 8) {
      return fromCharCode(
        b[at], b[at + 1], b[at + 2], b[at + 3], b[at + 4], b[at + 5], b[at + 6], b[at + 7],
      ).substring(0, count);
    }
    if (count <= 24) {
      return fromCharCode(
        b[at], b[at + 1], b[at + 2], b[at + 3], b[at + 4], b[at + 5], b[at + 6], b[at + 7],
        b[at + 8], b[at + 9], b[at + 10], b[at + 11], b[at + 12], b[at + 13], b[at + 14], b[at + 15],
        b[at + 16], b[at + 17], b[at + 18], b[at + 19], b[at + 20], b[at + 21], b[at + 22], b[at + 23],
      ).substring(0, count);
    }
    return this.buffer?.toString("latin1", at, at + count) ?? textOf(b.subarray(at, at + count));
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
    // Not by `presized`: the engine learns at each place what its arrays hold.
    // oxlint-disable-next-line no-new-array
    const array: number[] = new Array(Math.min(count, LONGEST_PRESIZED));
    for (let i = 0; i < count; i++) array[i] = words[start + i];
    return array;
  }

  array(address: number, count: number): unknown[] {
    const array = presized(count);
    for (let i = 0; i < count; i++) array[i] = this.value(address + i * ENTRY_SIZE);
    return array;
  }

  object(address: number, count: number): Record<string, unknown> {
    const layout = count > 0 ? this.layout(address, count) : undefined;
    if (layout?.build !== undefined) return layout.build(this, address + ENTRY_SIZE);
    const object: Record<string, unknown> = {};
    for (let i = 0, at = address; i < count; i++, at += PAIR) {
      const key = layout === undefined ? (this.value(at) as string) : layout.keys[i];
      const value = this.value(at + ENTRY_SIZE);
      if (key === "__proto__") defineOwn(object, key, value, true);
      else object[key] = value;
    }
    return object;
  }

  layout(address: number, count: number): Layout | undefined {
    let hash = 0;
    for (let i = 0, at = address; i < count; i++, at += PAIR) {
      if (this.field(at + ENTRY_TAG) !== TAG_CONSTANT) return undefined;
      hash = (Math.imul(hash, 31) + (this.field(at + ENTRY_PAYLOAD) >> 3)) | 0;
    }
    const slot = hash & (LAYOUT_SLOTS - 1);
    const known = this.layouts[slot];
    if (known === undefined) return (this.layouts[slot] = this.newLayout(address, count));
    if (known.addresses.length !== count) return undefined;
    for (let i = 0; i < count; i++) {
      if (known.addresses[i] !== this.field(address + i * PAIR + ENTRY_PAYLOAD)) return undefined;
    }
    return known;
  }

  newLayout(address: number, count: number): Layout {
    const entries = Array.from({ length: count }, (_, index) => address + index * PAIR);
    const keys = entries.map((entry) => this.value(entry) as string);
    const addresses = entries.map((entry) => this.field(entry + ENTRY_PAYLOAD));
    return { addresses, keys, build: this.builders.get(JSON.stringify(keys)) };
  }
}

function presized(length: number): unknown[] {
  // oxlint-disable-next-line no-new-array
  return new Array(Math.min(length, LONGEST_PRESIZED));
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
  if (error.name !== name) defineOwn(error, "name", name, false);
  // The first line of the stack has the name.
  Error.captureStackTrace?.(error, Reader.prototype.other);
  for (const [key, value] of Object.entries(others)) defineOwn(error, key, value, key !== "cause");
  return error;
}

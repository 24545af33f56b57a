// Reads what the host passes in. The compiler makes a reader for each annotated type out of these.

import {
  ErrorPrototype,
  RangeErrorPrototype,
  SyntaxErrorPrototype,
  TypeErrorPrototype,
  createError,
} from "../builtins/error.ts";
import { newPromise, rejectPromise, resolvePromise } from "../builtins/promise-state.ts";
import { kindWithStorage } from "../builtins/typed-array-kinds.ts";
import { introduce } from "../core/bigints.ts";
import { HIDDEN, PLAIN } from "../core/types.ts";

// The tags of host-shims/imports/src/library.rs.
const UNDEFINED = 0;
const NULL = 1;
const FALSE = 2;
const TRUE = 3;
const NUMBER = 4;
const LATIN1 = 5;
const BIGINT = 8;
const ARRAY = 10;
const OBJECT = 12;
const ERROR = 13;
const PROMISE = 14;
const TYPED_ARRAY = 16;

/** The `Storage` of the first kind of typed array. */
const FIRST_STORAGE = 4;
/** The index of the last kind that does not hold BigInts. */
const LAST_OF_NUMBERS = 9;
const WORD = 8;

/** The elements of a typed array, which the host writes where they will stay. */
interface Attachment {
  readonly $store: Cell;
  $next: Attachment | undefined;
}

type Reader = () => unknown;
type Settler = (isFulfilled: boolean) => void;

let message: Cell | undefined = undefined;
let position = 0;
let firstAttachment: Attachment | undefined = undefined;
let lastAttachment: Attachment | undefined = undefined;
/** For the host's promises that are pending, by its numbers for them. */
let settlers: (Settler | undefined)[] | undefined = undefined;

export function beginMessage(words: number): number {
  endMessage();
  const store = acts.message_allocate(words * WORD);
  message = store;
  position = 0;
  return reads.message_address(store);
}

export function attachToMessage(byteLength: number): number {
  const attachment: Attachment = { $store: acts.message_allocate(byteLength), $next: undefined };
  if (lastAttachment === undefined) firstAttachment = attachment;
  else lastAttachment.$next = attachment;
  lastAttachment = attachment;
  return reads.message_address(attachment.$store);
}

/** Lets the collector have it. */
export function endMessage(): void {
  message = firstAttachment = lastAttachment = undefined;
}

/** The position of some words, which then count as read. */
function take(words: number): number {
  const start = position;
  position = (start + words) | 0;
  return start;
}

export function readNumber(): number {
  return reads.message_number(intrinsic.trustCell(message), take(1));
}

function readCount(): number {
  return readNumber() & 0x7fffffff;
}

export function readBoolean(): boolean {
  return readNumber() !== 0;
}

export function readString(): string {
  const header = readCount();
  const length = header >> 1;
  const start = take(((length << (header & 1)) + 7) >>> 3);
  return reads.message_string(intrinsic.trustCell(message), start, length, (header & 1) !== 0);
}

export function readBigInt(): bigint {
  const header = readCount();
  const count = header >> 1;
  const start = take((count + 1) >> 1);
  return introduce(reads.message_bigint(intrinsic.trustCell(message), start, count, (header & 1) !== 0));
}

/** `index` is a constant, so that only one kind is linked. */
export function readTypedArray(index: number): object {
  if (index > LAST_OF_NUMBERS) introduce(pure.bigint_from_number(0));
  const kind = kindWithStorage(FIRST_STORAGE + index);
  const attachment = firstAttachment as Attachment;
  firstAttachment = attachment.$next;
  const length = (pure.bytes_length(attachment.$store) / kind.elementSize) >>> 0;
  return kind.create(kind.defaultPrototype, attachment.$store, undefined, 0, length);
}

export function readArray(readElement: Reader): unknown[] {
  return appendArray([], readElement);
}

export function appendArray(array: unknown[], readElement: Reader): unknown[] {
  for (let left = readCount(); left > 0; left--) intrinsic.push(array, readElement());
  return array;
}

export function readDictionary(readValue: Reader): object {
  const dictionary = {};
  for (let left = readCount(); left > 0; left--) intrinsic.define(dictionary, readString(), readValue());
  return dictionary;
}

export function readPromise(readResult: Reader): object {
  const promise = newPromise();
  const all = settlers ?? [];
  settlers = all;
  all[readCount()] = (isFulfilled) => {
    if (isFulfilled) resolvePromise(promise, readResult());
    else rejectPromise(promise, readError());
  };
  return promise;
}

export function settleHostPromise(number: number, isFulfilled: boolean): void {
  const settle = settlers?.[number | 0];
  if (settlers === undefined || settle === undefined) return;
  settlers[number | 0] = undefined;
  settle(isFulfilled);
  endMessage();
}

export function readError(): object {
  const name = readString();
  const error = createError(errorPrototypeNamed(name), readString());
  if (name !== "Error" && errorPrototypeNamed(name) === ErrorPrototype) {
    intrinsic.defineValue(error, "name", name, HIDDEN);
  }
  const code = readString();
  if (code !== "") intrinsic.defineValue(error, "code", code, PLAIN);
  return error;
}

function errorPrototypeNamed(name: string): object {
  if (name === "TypeError") return TypeErrorPrototype;
  if (name === "RangeError") return RangeErrorPrototype;
  return name === "SyntaxError" ? SyntaxErrorPrototype : ErrorPrototype;
}

/** A value of no known type comes after its tag. */
export function readUnknown(): unknown {
  "use shared";
  const tag = readCount();
  if (tag === NUMBER) return readNumber();
  if (tag === LATIN1) return readString();
  if (tag === OBJECT) return readDictionary(readUnknown);
  if (tag === ARRAY) return readArray(readUnknown);
  if (tag === FALSE || tag === TRUE) return tag === TRUE;
  if (tag === UNDEFINED) return undefined;
  if (tag === NULL) return null;
  if (tag === BIGINT) return readBigInt();
  if (tag === ERROR) return readError();
  if (tag === PROMISE) return readPromise(readUnknown);
  // The other three kinds escape the analysis, which would then lose track of all that is read here.
  const index = tag - TYPED_ARRAY;
  if (index < 4) return readTypedArray(index & 3);
  return index < 8 ? readTypedArray(4 + (index & 3)) : readTypedArray(8);
}

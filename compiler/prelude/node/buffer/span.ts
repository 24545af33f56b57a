// Runs of bytes, whatever kind of object they belong to.

import { BUFFER_STORE, allocateBytes, byteLengthOf, storeOf } from "../../builtins/array-buffer.ts";
import { VIEW_BUFFER, VIEW_LENGTH, VIEW_OFFSET } from "../../builtins/data-view.ts";
import { checkLength } from "../../builtins/string-support.ts";
import { Uint8Kind, kindOf } from "../../builtins/typed-array-kinds.ts";
import type { Properties } from "../../core/types.ts";
import { argumentClassError } from "../errors.ts";

export interface Span {
  readonly store: Cell;
  readonly start: number;
  readonly length: number;
}

export function newSpan(length: number): Span {
  return { store: allocateBytes(length), start: 0, length };
}

/** With `from <= to`, both within the span. */
export function partOf(span: Span, from: number, to: number): Span {
  return { store: span.store, start: span.start + from, length: to - from };
}

/** The bytes of a typed array, a `DataView` or an `ArrayBuffer`. */
export function spanOf(value: unknown): Span | undefined {
  if (!intrinsic.isObject(value)) return undefined;
  if (intrinsic.isTypedArray(value)) {
    const length = intrinsic.typedLength(value) * kindOf(value).elementSize;
    return { store: intrinsic.typedStore(value), start: intrinsic.typedByteOffset(value), length };
  }
  if (intrinsic.has(value, BUFFER_STORE)) return { store: storeOf(value), start: 0, length: byteLengthOf(value) };
  if (!intrinsic.has(value, VIEW_BUFFER)) return undefined;
  const view = value as Properties;
  const store = storeOf(intrinsic.trustObject(view[VIEW_BUFFER]));
  return { store, start: intrinsic.trustNumber(view[VIEW_OFFSET]), length: intrinsic.trustNumber(view[VIEW_LENGTH]) };
}

/** The bytes of an argument that must be a `Uint8Array`. */
export function requireBytes(value: unknown, name: string): Span {
  if (intrinsic.isObject(value) && intrinsic.isTypedArray(value) && kindOf(value) === Uint8Kind) {
    const length = intrinsic.typedLength(value);
    return { store: intrinsic.typedStore(value), start: intrinsic.typedByteOffset(value), length };
  }
  throw argumentClassError(name, "Buffer or Uint8Array", value);
}

/** A `Uint8Array` of a span that no `ArrayBuffer` stands for yet. */
export function arrayOf(span: Span, prototype: object): object {
  return Uint8Kind.create(prototype, span.store, undefined, span.start >>> 0, span.length >>> 0);
}

export function byteAt(span: Span, index: number): number {
  return reads.bytes_read(span.store, (span.start + index) | 0, 1, true) & 0xff;
}

export function setByte(span: Span, index: number, byte: number): void {
  writes.bytes_write(span.store, (span.start + index) | 0, 1, true, byte | 0);
}

export function encodeText(text: string, encoding: number): Span {
  const span = newSpan(pure.bytes_needed(text, encoding & 7));
  return partOf(span, 0, writeText(span, text, encoding));
}

/** Gives the number of bytes written. */
export function writeText(span: Span, text: string, encoding: number): number {
  return writes.bytes_from_text(text, encoding & 7, span.store, span.start | 0, span.length | 0);
}

export function decodeText(span: Span, encoding: number): string {
  return checkLength(reads.bytes_to_text(span.store, span.start | 0, span.length | 0, encoding & 7));
}

/** Copies as much as fits, and gives the count. */
export function copyBytes(source: Span, target: Span): number {
  const count = intrinsic.min(source.length, target.length);
  writes.bytes_copy(source.store, source.start | 0, target.store, target.start | 0, count | 0);
  return count;
}

export function compareBytes(a: Span, b: Span): number {
  return reads.bytes_compare(a.store, a.start | 0, a.length | 0, b.store, b.start | 0, b.length | 0);
}

export function findBytes(span: Span, part: Span, isLast: boolean): number {
  return reads.bytes_find(
    span.store,
    span.start | 0,
    span.length | 0,
    part.store,
    part.start | 0,
    part.length | 0,
    isLast,
  );
}

// What resizing or detaching a buffer does to its views.
//
// A typed array keeps its own length, so that an access makes one test. A buffer that changes therefore rewrites the
// lengths of its arrays, of which it keeps a weak list. In a program that never changes one, all of this folds away.

import { typeError } from "../core/errors.ts";
import { byteLengthOf } from "./array-buffer.ts";
import { kindOf } from "./typed-array-kinds.ts";
import { type WeakTable, createWeakTable, setWeakly } from "./weak-table.ts";

/** A buffer has these only where they apply. */
export interface BufferState {
  $maxByteLength?: number;
  $isDetached?: boolean;
  $arrays?: WeakTable;
}

/** A typed array or a `DataView` has these only if its buffer is resizable. */
export interface ViewState {
  $fixedByteLength?: number;
  $tracksLength?: boolean;
}

export function isDetached(buffer: object): boolean {
  return (buffer as BufferState).$isDetached === true;
}

export function isResizable(buffer: object): boolean {
  return (buffer as BufferState).$maxByteLength !== undefined;
}

export function tracksLength(view: object): boolean {
  return (view as ViewState).$tracksLength === true;
}

export function requireAttached(buffer: object, operation: string): void {
  if (isDetached(buffer)) throw unusable(operation);
}

export function unusable(operation: string): object {
  return typeError(`Cannot perform ${operation} on a detached ArrayBuffer`);
}

/** Notes how a new view is to follow its buffer. Without a length, it reaches to the end. */
export function fixExtent(view: object, buffer: object, byteLength: number | undefined): void {
  if (!isResizable(buffer)) return;
  if (byteLength === undefined) (view as ViewState).$tracksLength = true;
  else (view as ViewState).$fixedByteLength = byteLength;
}

export function isOutside(view: object, buffer: object, byteOffset: number): boolean {
  if (!pure.typed_lengths_may_change()) return false;
  return isDetached(buffer) || byteOffset + ((view as ViewState).$fixedByteLength ?? 0) > byteLengthOf(buffer);
}

/** Whether a typed array has lost the bytes that it was a view of. */
export function isOutOfBounds(array: object): boolean {
  if (!pure.typed_lengths_may_change() || intrinsic.typedLength(array) > 0) return false;
  const buffer = intrinsic.typedBuffer(array);
  return buffer !== undefined && isOutside(array, buffer, intrinsic.typedByteOffset(array));
}

export function requireInBounds(array: object, operation: string): void {
  if (isOutOfBounds(array)) throw unusable(operation);
}

export function enlistArray(buffer: object, array: object): void {
  if (!pure.typed_lengths_may_change()) return;
  const arrays = (buffer as BufferState).$arrays ?? createWeakTable();
  (buffer as BufferState).$arrays = arrays;
  setWeakly(arrays, array, array);
}

/** After the buffer has been detached, or resized. */
export function updateArrays(buffer: object): void {
  // The analysis learns from this call that lengths change, and only then keeps the lists.
  writes.typed_lengths_will_change();
  const arrays = (buffer as BufferState).$arrays;
  if (arrays === undefined) return;
  for (let position = 0; position < arrays.$entries.length; position++) {
    if (!acts.weak_is_taken(intrinsic.trustCell(arrays.$positions), position)) continue;
    const array = intrinsic.getPresent(arrays.$entries, position);
    if (intrinsic.isObject(array) && intrinsic.isTypedArray(array)) {
      writes.typed_set_length(array, lengthIn(array, buffer) | 0);
    }
  }
}

function lengthIn(array: object, buffer: object): number {
  const offset = intrinsic.typedByteOffset(array);
  if (isOutside(array, buffer, offset)) return 0;
  return ((array as ViewState).$fixedByteLength ?? byteLengthOf(buffer) - offset) / kindOf(array).elementSize;
}

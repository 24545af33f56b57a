// An iterator from which the library draws values: the standard's Iterator Record.

import { describe, typeError } from "../core/errors.ts";
import { requireCallable } from "../core/properties.ts";
import type { Properties } from "../core/types.ts";
import { closeIterator, closeIteratorQuietly } from "../language/iteration.ts";

export interface Source {
  iterator: object;
  next: unknown;
}

/** GetIteratorDirect. */
export function sourceOf(iterator: object): Source {
  return { iterator, next: (iterator as Properties).next };
}

/** GetIteratorFromMethod. `name` is the method's, for the message. */
export function openIterator(iterable: unknown, method: Callable, name: string = "Symbol.iterator"): Source {
  const iterator = intrinsic.call(method, iterable);
  if (!intrinsic.isObject(iterator)) throw typeError(`Result of the ${name} method is not an object`);
  return sourceOf(iterator);
}

/** IteratorStep: the next result, or `undefined` at the end. */
export function nextResult(source: Source): Properties | undefined {
  const result = intrinsic.call(requireCallable(source.next), source.iterator);
  if (!intrinsic.isObject(result)) throw typeError(`Iterator result ${describe(result)} is not an object`);
  return (result as Properties).done ? undefined : (result as Properties);
}

/** IteratorStepValue: the next value, or the hole at the end. */
export function nextValue(source: Source): unknown {
  const result = nextResult(source);
  return result === undefined ? intrinsic.hole : result.value;
}

/** Runs an action that closes the iterator if it throws. */
export function closingOnThrow<T>(iterator: object, action: () => T): T {
  try {
    return action();
  } catch (error) {
    closeIteratorQuietly(iterator);
    throw error;
  }
}

export function drain(source: Source, visit: (value: unknown) => void): void {
  for (;;) {
    const value = nextValue(source);
    if (intrinsic.isHole(value)) return;
    closingOnThrow(source.iterator, () => visit(value));
  }
}

/** The first value that passes the test, at which the iterator is closed; or the hole. */
export function findValue(source: Source, test: (value: unknown) => unknown): unknown {
  for (;;) {
    const value = nextValue(source);
    if (intrinsic.isHole(value)) return intrinsic.hole;
    if (closingOnThrow(source.iterator, () => test(value))) {
      closeIterator(source.iterator);
      return value;
    }
  }
}

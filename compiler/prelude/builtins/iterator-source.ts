// An iterator from which the library draws values: the standard's Iterator Record.

import type { Properties } from "../core/types.ts";
import { callNext, closeIterator, closeIteratorQuietly, requireResult, stepIterator } from "../language/iteration.ts";

export interface Source {
  $iterator: object;
  $next: unknown;
}

/** GetIteratorDirect. */
export function sourceOf(iterator: object): Source {
  return { $iterator: iterator, $next: (iterator as Properties).next };
}

/** IteratorStep: passes over a value without reading it. False at the end. */
export function skipValue(source: Source): boolean {
  return !requireResult(callNext(source.$iterator, source.$next)).done;
}

/** IteratorStepValue: the next value, or the hole at the end. */
export function nextValue(source: Source): unknown {
  return stepIterator(source.$iterator, source.$next);
}

/** What `next` returns for a value, or for the hole at the end. */
export function resultOf(value: unknown): object {
  return { value: intrinsic.isHole(value) ? undefined : value, done: intrinsic.isHole(value) };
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
    closingOnThrow(source.$iterator, () => visit(value));
  }
}

/** The first value that passes the test, at which the iterator is closed; or the hole. */
export function findValue(source: Source, test: (value: unknown) => unknown): unknown {
  for (;;) {
    const value = nextValue(source);
    if (intrinsic.isHole(value)) return intrinsic.hole;
    if (closingOnThrow(source.$iterator, () => test(value))) {
      closeIterator(source.$iterator);
      return value;
    }
  }
}

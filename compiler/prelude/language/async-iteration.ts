// Async iterators, and the adapter that makes one of an ordinary iterator.

import { ObjectPrototype } from "../builtins/object.ts";
import { newPromise, rejectPromise, resolvePromise, whenSettled } from "../builtins/promise-state.ts";
import { describe, notAFunction, typeError } from "../core/errors.ts";
import { getMethod } from "../core/properties.ts";
import { SymbolAsyncDispose, SymbolAsyncIterator, SymbolIterator } from "../core/symbols.ts";
import type { Properties } from "../core/types.ts";
import { toPromise } from "./async.ts";
import { NEXT, RETURN, THROW } from "./coroutine.ts";
import { missingThrowMethod } from "./generator.ts";
import { closeIterator, closeIteratorQuietly, openIterator, requireResult } from "./iteration.ts";

export const AsyncIteratorPrototype: object = {
  __proto__: ObjectPrototype,
  [SymbolAsyncIterator](this: unknown): unknown {
    return this;
  },
  [SymbolAsyncDispose](this: unknown): object {
    const promise = newPromise();
    try {
      const close = getMethod(this, "return");
      if (close === undefined) resolvePromise(promise, undefined);
      else {
        whenSettled(toPromise(intrinsic.call(close, this)), (isFulfilled, outcome) =>
          isFulfilled ? resolvePromise(promise, undefined) : rejectPromise(promise, outcome),
        );
      }
    } catch (error) {
      rejectPromise(promise, error);
    }
    return promise;
  },
};

/** `text` is the expression that gave the iterable. */
export function getAsyncIterator(iterable: unknown, text?: string): object {
  const method = getMethod(iterable, SymbolAsyncIterator);
  if (method !== undefined) {
    const iterator = intrinsic.call(method, iterable);
    if (intrinsic.isObject(iterator)) return iterator;
    throw typeError("Result of the Symbol.asyncIterator method is not an object");
  }
  const syncMethod = getMethod(iterable, SymbolIterator);
  if (syncMethod === undefined) throw typeError(`${text ?? describe(iterable)} is not async iterable`);
  return adaptIterator(openIterator(iterable, syncMethod));
}

/** Programs never see the adapter. */
export function adaptIterator(iterator: object): object {
  const next = (iterator as Properties).next;
  const forward = (mode: number, args: unknown[]): object => {
    const promise = newPromise();
    try {
      const method = mode === NEXT ? next : getMethod(iterator, mode === THROW ? "throw" : "return");
      if (typeof method === "function") {
        unwrap(promise, requireResult(intrinsic.apply(method, iterator, args)), mode === RETURN ? undefined : iterator);
      } else if (mode === RETURN) {
        resolvePromise(promise, { value: args.length > 0 ? args[0] : undefined, done: true });
      } else {
        if (mode === NEXT) throw notAFunction(method);
        closeIterator(iterator);
        throw missingThrowMethod();
      }
    } catch (error) {
      rejectPromise(promise, error);
    }
    return promise;
  };
  return {
    next: (...args: unknown[]): object => forward(NEXT, args),
    return: (...args: unknown[]): object => forward(RETURN, args),
    throw: (...args: unknown[]): object => forward(THROW, args),
  };
}

/** Settles the promise once the result's value has. If that fails before the end, `source` is closed. */
function unwrap(promise: object, result: Properties, source: object | undefined): void {
  const done = !!result.done;
  const value = result.value;
  const fail = (error: unknown): void => {
    if (!done && source !== undefined) closeIteratorQuietly(source);
    rejectPromise(promise, error);
  };
  try {
    whenSettled(toPromise(value), (isFulfilled, outcome) => {
      if (isFulfilled) resolvePromise(promise, { value: outcome, done });
      else fail(outcome);
    });
  } catch (error) {
    fail(error);
  }
}

// Async functions, and `await`.

import { FunctionConstructor, FunctionPrototype, noCodeGeneration } from "../builtins/function.ts";
import { PromiseConstructor } from "../builtins/promise.ts";
import { isPromise, newPromise, rejectPromise, resolvePromise, whenSettled } from "../builtins/promise-state.ts";
import { SymbolToStringTag } from "../core/symbols.ts";
import type { Properties } from "../core/types.ts";
import { type Body, type CoroutineState, NEXT, THROW } from "./coroutine.ts";
import { enqueueJob } from "./jobs.ts";

/** Goes on with a value after `NEXT`, or an exception after `THROW`. */
export type Continuation = (mode: number, value: unknown) => void;

/** PromiseResolve, for the standard constructor. */
export function toPromise(value: unknown): object {
  if (intrinsic.isObject(value) && isPromise(value) && (value as Properties).constructor === PromiseConstructor) {
    return value;
  }
  const promise = newPromise();
  resolvePromise(promise, value);
  return promise;
}

export function awaitThen(value: unknown, proceed: Continuation): void {
  if (!intrinsic.isObject(value)) return enqueueJob(() => proceed(NEXT, value));
  let promise: object;
  try {
    promise = toPromise(value);
  } catch (error) {
    return proceed(THROW, error);
  }
  whenSettled(promise, (isFulfilled, result) => proceed(isFulfilled ? NEXT : THROW, result));
}

export function startAsync(body: Body, state: CoroutineState): object {
  const promise = newPromise();
  const resume = (mode: number, sent: unknown): void => {
    let operand: unknown;
    try {
      state.$mode = mode;
      operand = body(sent);
    } catch (error) {
      return rejectPromise(promise, error);
    }
    if (intrinsic.isHole(operand)) resolvePromise(promise, state.$result);
    else awaitThen(operand, resume);
  };
  resume(NEXT, undefined);
  return promise;
}

export const AsyncFunctionPrototype: object = {
  __proto__: FunctionPrototype,
  constructor: intrinsic.readOnly(AsyncFunction),
  [SymbolToStringTag]: intrinsic.readOnly("AsyncFunction"),
};

function AsyncFunction(_source: unknown): never {
  throw noCodeGeneration();
}

export const AsyncFunctionConstructor = intrinsic.constructorOf(AsyncFunction, AsyncFunctionPrototype, {
  __proto__: FunctionConstructor,
});

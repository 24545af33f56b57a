// `node:timers`, `node:timers/promises` and `node:perf_hooks`.

import { newPromise, resolvePromise } from "../builtins/promise-state.ts";
import { performanceObject } from "./performance.ts";
import { clearImmediate, clearInterval, clearTimeout, setImmediate, setInterval, setTimeout } from "./timers.ts";

export const timersPromisesModule = {
  setTimeout: intrinsic.enumerable(afterDelay),
  setImmediate: intrinsic.enumerable(afterTurn),
};

export const timersModule = {
  setTimeout: intrinsic.enumerable(setTimeout),
  clearTimeout: intrinsic.enumerable(clearTimeout),
  setImmediate: intrinsic.enumerable(setImmediate),
  clearImmediate: intrinsic.enumerable(clearImmediate),
  setInterval: intrinsic.enumerable(setInterval),
  clearInterval: intrinsic.enumerable(clearInterval),
  promises: intrinsic.enumerable(timersPromisesModule),
};

export const perfHooksModule = { performance: intrinsic.enumerable(performanceObject) };

function afterDelay(delay: unknown, value: unknown): object {
  const promise = newPromise();
  setTimeout(() => resolvePromise(promise, value), delay);
  return promise;
}

function afterTurn(value: unknown): object {
  const promise = newPromise();
  setImmediate(() => resolvePromise(promise, value));
  return promise;
}

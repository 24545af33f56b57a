// `node:timers`, `node:timers/promises` and `node:perf_hooks`.

import { newPromise, rejectPromise, resolvePromise } from "../builtins/promise-state.ts";
import type { Properties } from "../core/types.ts";
import { abortError, signalOption, whenAborted } from "./abort.ts";
import { requireOptions } from "./errors.ts";
import { type Sink, iterateArrivals } from "./event-iterator.ts";
import { performanceObject } from "./performance.ts";
import { clearImmediate, clearInterval, clearTimeout, setImmediate, setInterval, setTimeout } from "./timers.ts";

export const timersPromisesModule = {
  setTimeout: intrinsic.enumerable(afterDelay),
  setImmediate: intrinsic.enumerable(afterTurn),
  setInterval: intrinsic.enumerable(afterEachDelay),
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

function afterDelay(delay: unknown, value: unknown, options?: unknown): object {
  return promiseOf(value, options, (finish) => setTimeout(finish, delay), clearTimeout);
}

function afterTurn(value: unknown, options?: unknown): object {
  return promiseOf(value, options, setImmediate, clearImmediate);
}

function afterEachDelay(delay: unknown, value: unknown, options?: unknown): object {
  const signal = signalOption(requireOptions(options));
  if (signal !== undefined && signal.$isAborted) throw abortError(signal);
  const start = (sink: Sink): (() => void) => {
    const handle = setInterval(() => sink.$put(value), delay);
    applyRefOption(handle, options);
    return () => clearInterval(handle);
  };
  return iterateArrivals(start, signal);
}

function applyRefOption(handle: object, options: unknown): void {
  if (requireOptions(options)?.ref === false) intrinsic.call((handle as Properties).unref, handle);
}

function promiseOf(
  value: unknown,
  options: unknown,
  start: (finish: () => void) => object,
  cancel: (handle: object) => void,
): object {
  const promise = newPromise();
  try {
    const signal = signalOption(requireOptions(options));
    if (signal === undefined) {
      applyRefOption(
        start(() => resolvePromise(promise, value)),
        options,
      );
      return promise;
    }
    if (signal.$isAborted) throw abortError(signal);
    const stopWatching = whenAborted(signal, () => {
      cancel(handle);
      rejectPromise(promise, abortError(signal));
    });
    const handle = start(() => {
      stopWatching();
      resolvePromise(promise, value);
    });
    applyRefOption(handle, options);
  } catch (error) {
    rejectPromise(promise, error);
  }
  return promise;
}

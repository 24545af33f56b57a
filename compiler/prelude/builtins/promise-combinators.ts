// `Promise.all` and its kin.

import { typeError } from "../core/errors.ts";
import { HIDDEN, type Properties } from "../core/types.ts";
import { iterate } from "../language/iteration.ts";
import { AggregateErrorPrototype, createError } from "./error.ts";
import { type Capability, newCapability, requireMaker } from "./promise.ts";
import type { Settler } from "./promise-state.ts";

/** Calls `then` on each input, with the handlers that `subscribe` is to give it. */
type Subscriber = (then: (onFulfilled: Settler, onRejected: Settler) => void) => void;

/** Keeps a place in the results for one input, and gives a function that fills it. */
type Reserve = () => Settler;

/** Makes the combined promise, which is rejected if `run` throws. */
function combine(maker: unknown, method: string, run: (capability: Capability) => void): object {
  const capability = newCapability(requireMaker(maker, method));
  try {
    run(capability);
  } catch (error) {
    intrinsic.call(capability.$reject, undefined, error);
  }
  return capability.$promise;
}

function forEachInput(maker: unknown, inputs: unknown, subscribe: Subscriber): void {
  const resolve = (maker as Properties).resolve;
  if (typeof resolve !== "function") throw typeError("Promise resolve or reject function is not callable");
  iterate(inputs, (input) => {
    const promise = intrinsic.call(resolve, maker, input) as Properties;
    subscribe((onFulfilled, onRejected) => intrinsic.call(promise.then, promise, onFulfilled, onRejected));
  });
}

/** Calls `finish` with the results, once `start` has returned and every place that it reserved is filled. */
function collect(start: (reserve: Reserve) => void, finish: (results: unknown[]) => void): void {
  const results: unknown[] = [];
  let remaining = 1;
  start(() => {
    const index = results.length;
    let isFilled = false;
    intrinsic.push(results, undefined);
    remaining++;
    return (result) => {
      if (isFilled) return;
      isFilled = true;
      results[index] = result;
      if (--remaining === 0) finish(results);
    };
  });
  if (--remaining === 0) finish(results);
}

export function all(this: unknown, inputs: unknown): object {
  return combine(this, "Promise.all", ({ $resolve: resolve, $reject: reject }) => {
    collect((reserve) => forEachInput(this, inputs, (then) => then(reserve(), reject)), resolve);
  });
}

export function allSettled(this: unknown, inputs: unknown): object {
  return combine(this, "Promise.allSettled", ({ $resolve: resolve }) => {
    const subscribe = (reserve: Reserve): void =>
      forEachInput(this, inputs, (then) => {
        const fill = reserve();
        then(
          (value) => fill({ status: "fulfilled", value }),
          (reason) => fill({ status: "rejected", reason }),
        );
      });
    collect(subscribe, resolve);
  });
}

export function any(this: unknown, inputs: unknown): object {
  return combine(this, "Promise.any", ({ $resolve: resolve, $reject: reject }) => {
    const fail = (errors: unknown[]): void => {
      const error = createError(AggregateErrorPrototype, "All promises were rejected");
      intrinsic.defineValue(error, "errors", errors, HIDDEN);
      reject(error);
    };
    collect((reserve) => forEachInput(this, inputs, (then) => then(resolve, reserve())), fail);
  });
}

export function race(this: unknown, inputs: unknown): object {
  return combine(this, "Promise.race", ({ $resolve: resolve, $reject: reject }) => {
    forEachInput(this, inputs, (then) => then(resolve, reject));
  });
}

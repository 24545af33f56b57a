import { describe, incompatibleReceiver, typeError } from "../core/errors.ts";
import { isConstructor, prototypeFrom, speciesConstructor } from "../core/properties.ts";
import { SymbolSpecies, SymbolToStringTag } from "../core/symbols.ts";
import type { Properties } from "../core/types.ts";
import { toPromise } from "../language/async.ts";
import { enqueueJob } from "../language/jobs.ts";
import { argumentTypeError } from "../node/errors.ts";
import { all, allSettled, any, race } from "./promise-combinators.ts";
import {
  type Settler,
  execute,
  isPromise,
  newPromise,
  rejectPromise,
  resolvePromise,
  settlersOf,
  whenSettled,
} from "./promise-state.ts";

/** A promise of any class, with the functions that settle it. */
export interface Capability {
  readonly $promise: object;
  readonly $resolve: Settler;
  readonly $reject: Settler;
}

interface Thenable {
  then(onFulfilled: unknown, onRejected?: unknown): unknown;
}

export function newCapability(maker: unknown): Capability {
  if (maker === PromiseConstructor) {
    const promise = newPromise();
    const { resolve, reject } = settlersOf(promise);
    return { $promise: promise, $resolve: resolve, $reject: reject };
  }
  if (!isConstructor(maker)) throw typeError(`${describe(maker)} is not a constructor`);
  let resolve: unknown;
  let reject: unknown;
  const promise = intrinsic.construct(maker, maker, [
    (givenResolve: unknown, givenReject: unknown): void => {
      if (resolve !== undefined || reject !== undefined) {
        throw typeError("Promise executor has already been invoked with non-undefined arguments");
      }
      resolve = givenResolve;
      reject = givenReject;
    },
  ]);
  if (typeof resolve !== "function" || typeof reject !== "function") {
    throw typeError("Promise resolve or reject function is not callable");
  }
  return { $promise: promise, $resolve: resolve as Settler, $reject: reject as Settler };
}

export function requireMaker(receiver: unknown, method: string): object {
  if (!intrinsic.isObject(receiver)) throw typeError(`${method} called on non-object`);
  return receiver;
}

/** PromiseResolve. */
function promiseOf(maker: unknown, value: unknown): object {
  if (maker === PromiseConstructor) return toPromise(value);
  if (intrinsic.isObject(value) && isPromise(value) && (value as Properties).constructor === maker) return value;
  const { $promise: promise, $resolve: resolve } = newCapability(maker);
  resolve(value);
  return promise;
}

/** Passes the outcome of a promise through the handlers, to one of two functions. */
function chain(source: object, onFulfilled: unknown, onRejected: unknown, resolve: Settler, reject: Settler): void {
  whenSettled(source, (isFulfilled, result) => {
    const handler = isFulfilled ? onFulfilled : onRejected;
    if (typeof handler !== "function") return isFulfilled ? resolve(result) : reject(result);
    let value: unknown;
    try {
      value = intrinsic.call(handler, undefined, result);
    } catch (error) {
      return reject(error);
    }
    resolve(value);
  });
}

function Promise(executor: unknown): object {
  if (new.target === undefined) throw typeError("Promise constructor cannot be invoked without 'new'");
  if (typeof executor !== "function") throw typeError(`Promise resolver ${describe(executor)} is not a function`);
  const promise = newPromise(prototypeFrom(new.target, PromisePrototype));
  execute(promise, executor, undefined);
  return promise;
}

export const PromisePrototype: object = {
  then(this: unknown, onFulfilled: unknown, onRejected: unknown): object {
    if (!intrinsic.isObject(this) || !isPromise(this)) throw incompatibleReceiver("Promise.prototype.then", this);
    const maker = speciesConstructor(this, PromiseConstructor);
    if (maker !== PromiseConstructor) {
      const { $promise: promise, $resolve: resolve, $reject: reject } = newCapability(maker);
      chain(this, onFulfilled, onRejected, resolve, reject);
      return promise;
    }
    const promise = newPromise();
    const resolve: Settler = (value) => resolvePromise(promise, value);
    chain(this, onFulfilled, onRejected, resolve, (reason) => rejectPromise(promise, reason));
    return promise;
  },
  catch(this: Thenable, onRejected: unknown): unknown {
    return this.then(undefined, onRejected);
  },
  finally(this: Thenable, onFinally: unknown): unknown {
    const maker = speciesConstructor(requireMaker(this, "Promise.prototype.finally"), PromiseConstructor);
    if (typeof onFinally !== "function") return this.then(onFinally, onFinally);
    const finalize = (): Thenable => promiseOf(maker, intrinsic.call(onFinally, undefined)) as Thenable;
    return this.then(
      (value: unknown) => finalize().then(() => value),
      (reason: unknown) =>
        finalize().then(() => {
          throw reason;
        }),
    );
  },
  [SymbolToStringTag]: intrinsic.readOnly("Promise"),
};

export const PromiseConstructor: object = intrinsic.constructorOf(Promise, PromisePrototype, {
  all,
  allSettled,
  any,
  resolve(this: unknown, value: unknown): object {
    return promiseOf(requireMaker(this, "PromiseResolve"), value);
  },
  withResolvers(this: unknown): object {
    const capability = newCapability(requireMaker(this, "withResolvers"));
    return { promise: capability.$promise, resolve: capability.$resolve, reject: capability.$reject };
  },
  race,
  reject(this: unknown, reason: unknown): object {
    const { $promise: promise, $reject: reject } = newCapability(requireMaker(this, "PromiseReject"));
    reject(reason);
    return promise;
  },
  try(this: unknown, action: unknown, ...args: unknown[]): object {
    const { $promise: promise, $resolve: resolve, $reject: reject } = newCapability(requireMaker(this, "Promise.try"));
    let value: unknown;
    try {
      value = intrinsic.apply(action, undefined, args);
    } catch (error) {
      reject(error);
      return promise;
    }
    resolve(value);
    return promise;
  },
  get [SymbolSpecies](): unknown {
    return this;
  },
});

export function queueMicrotask(callback: unknown): void {
  if (typeof callback !== "function") throw argumentTypeError("callback", "function", callback);
  enqueueJob(callback as () => void);
}

// The state of a promise, and how it changes. The standard methods are in `promise.ts`.

import { typeError } from "../core/errors.ts";
import type { Properties } from "../core/types.ts";
import { type Job, enqueueCheck, enqueueJob, enqueueJobs } from "../language/jobs.ts";
import { emitEvent, hasListeners } from "../node/process-events.ts";
import { throwAgain } from "./error-frames.ts";
import { PromisePrototype } from "./promise.ts";

export const PENDING = 0;
export const FULFILLED = 1;
export const REJECTED = 2;

export const PROMISE_STATE = intrinsic.privateSymbol("PromiseState");
export const PROMISE_RESULT = intrinsic.privateSymbol("PromiseResult");
const IS_HANDLED = intrinsic.privateSymbol("PromiseIsHandled");
/** The ends of the list of jobs that wait for it, which joins the queue as it is. */
const FIRST_REACTION = intrinsic.privateSymbol("PromiseFirstReaction");
const LAST_REACTION = intrinsic.privateSymbol("PromiseLastReaction");

export type Settler = (value: unknown) => void;

export function newPromise(prototype: object = PromisePrototype): object {
  const promise = intrinsic.createThis(prototype) as Properties;
  promise[PROMISE_STATE] = PENDING;
  promise[PROMISE_RESULT] = undefined;
  promise[IS_HANDLED] = false;
  promise[FIRST_REACTION] = undefined;
  promise[LAST_REACTION] = undefined;
  return promise;
}

export function isPromise(object: object): boolean {
  return intrinsic.has(object, PROMISE_STATE);
}

export function rejectedPromise(reason: unknown): object {
  const promise = newPromise();
  rejectPromise(promise, reason);
  return promise;
}

/** Reacts in a microtask, once the promise has settled. */
export function whenSettled(object: object, react: (isFulfilled: boolean, result: unknown) => void): void {
  const promise = object as Properties;
  const run = (): void => react(promise[PROMISE_STATE] === FULFILLED, promise[PROMISE_RESULT]);
  promise[IS_HANDLED] = true;
  if (promise[PROMISE_STATE] !== PENDING) return enqueueJob(run);
  const job: Job = { $run: run, $next: undefined };
  const last = promise[LAST_REACTION] as Job | undefined;
  if (last === undefined) promise[FIRST_REACTION] = job;
  else last.$next = job;
  promise[LAST_REACTION] = job;
}

function settle(promise: Properties, state: number, result: unknown): void {
  promise[PROMISE_STATE] = state;
  promise[PROMISE_RESULT] = result;
  const first = promise[FIRST_REACTION] as Job | undefined;
  const last = promise[LAST_REACTION] as Job | undefined;
  if (first === undefined || last === undefined) return;
  promise[FIRST_REACTION] = undefined;
  promise[LAST_REACTION] = undefined;
  enqueueJobs(first, last);
}

export function rejectPromise(object: object, reason: unknown): void {
  const promise = object as Properties;
  settle(promise, REJECTED, reason);
  if (promise[IS_HANDLED]) return;
  enqueueCheck(() => {
    if (promise[IS_HANDLED] || (hasListeners() && emitEvent("unhandledRejection", [reason, promise]))) return;
    throwAgain(reason);
  });
}

/** Fulfils the promise, or makes it follow a thenable. */
export function resolvePromise(promise: object, value: unknown): void {
  if (intrinsic.isObject(value)) {
    if (value === promise) return rejectPromise(promise, typeError("Chaining cycle detected for promise #<Promise>"));
    let then: unknown;
    try {
      then = (value as Properties).then;
    } catch (error) {
      return rejectPromise(promise, error);
    }
    if (typeof then === "function") return follow(promise, value, then);
  }
  settle(promise as Properties, FULFILLED, value);
}

function follow(promise: object, thenable: object, then: unknown): void {
  enqueueJob(() => execute(promise, then, thenable));
}

/** Calls an executor or a `then` with two functions, of which only the first call counts. */
export function execute(promise: object, executor: unknown, receiver: unknown): void {
  const settlers = settlersOf(promise);
  try {
    intrinsic.call(executor, receiver, settlers.resolve, settlers.reject);
  } catch (error) {
    intrinsic.call(settlers.reject, undefined, error);
  }
}

export function settlersOf(promise: object): { resolve: Settler; reject: Settler } {
  let isResolved = false;
  const once =
    (action: (promise: object, value: unknown) => void): Settler =>
    (value) => {
      if (isResolved) return;
      isResolved = true;
      action(promise, value);
    };
  return { resolve: once(resolvePromise), reject: once(rejectPromise) };
}

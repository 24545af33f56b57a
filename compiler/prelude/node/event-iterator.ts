// An async iterator over values that arrive by themselves, for `events.on` and the `setInterval` of promises.

import { newPromise, rejectPromise, resolvePromise } from "../builtins/promise-state.ts";
import { AsyncIteratorPrototype } from "../language/async-iteration.ts";
import { type Signal, abortError, whenAborted } from "./abort.ts";

/** How a source hands on what happens. Values that came before a failure, or the end, are still given out. */
export interface Sink {
  readonly $put: (value: unknown) => void;
  readonly $fail: (reason: unknown) => void;
  readonly $end: () => void;
}

interface Entry {
  readonly $value: unknown;
  $next: Entry | undefined;
}

interface Queue {
  $first: Entry | undefined;
  $last: Entry | undefined;
}

function add(queue: Queue, value: unknown): void {
  const entry: Entry = { $value: value, $next: undefined };
  if (queue.$first === undefined || queue.$last === undefined) queue.$first = entry;
  else queue.$last.$next = entry;
  queue.$last = entry;
}

function take(queue: Queue): Entry | undefined {
  const entry = queue.$first;
  queue.$first = entry?.$next;
  return entry;
}

function answer(promise: unknown, done: boolean, value: unknown): object {
  resolvePromise(intrinsic.trustObject(promise), { done, value });
  return intrinsic.trustObject(promise);
}

/** `start` gives the function that stops the source. */
export function iterateArrivals(start: (sink: Sink) => () => void, signal: Signal | undefined): object {
  const values: Queue = { $first: undefined, $last: undefined };
  const requests: Queue = { $first: undefined, $last: undefined };
  const failures: Queue = { $first: undefined, $last: undefined };
  const stoppers: Queue = { $first: undefined, $last: undefined };

  const end = (): void => {
    for (let it = take(stoppers); it !== undefined; it = take(stoppers)) intrinsic.call(it.$value, undefined);
    for (let it = take(requests); it !== undefined; it = take(requests)) answer(it.$value, true, undefined);
  };
  const put = (value: unknown): void => {
    const request = take(requests);
    if (request === undefined) add(values, value);
    else answer(request.$value, false, value);
  };
  const fail = (reason: unknown): void => {
    const request = take(requests);
    if (request === undefined) add(failures, reason);
    else rejectPromise(intrinsic.trustObject(request.$value), reason);
    end();
  };
  add(stoppers, start({ $put: put, $fail: fail, $end: end }));
  if (signal !== undefined)
    add(
      stoppers,
      whenAborted(signal, () => fail(abortError(signal))),
    );

  return {
    __proto__: AsyncIteratorPrototype,
    next(): object {
      const promise = newPromise();
      const value = take(values);
      if (value !== undefined) return answer(promise, false, value.$value);
      const failure = take(failures);
      if (failure !== undefined) rejectPromise(promise, failure.$value);
      else if (stoppers.$first === undefined) answer(promise, true, undefined);
      else add(requests, promise);
      return promise;
    },
    return(): object {
      end();
      return answer(newPromise(), true, undefined);
    },
    throw: fail,
  };
}

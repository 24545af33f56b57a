// `events.once` and `events.on`, for emitters and event targets.

import { newPromise, rejectPromise, resolvePromise } from "../builtins/promise-state.ts";
import { lengthOf } from "../core/conversions.ts";
import type { Properties } from "../core/types.ts";
import { throwUnsupported } from "../language/failures.ts";
import { abortError, signalOption, whenAborted } from "./abort.ts";
import { argumentClassError, requireOptions } from "./errors.ts";
import { type Sink, iterateArrivals } from "./event-iterator.ts";

/** The listeners that one call has added. */
type Stoppers = (() => void)[];

function isEmitter(source: unknown): boolean {
  return typeof (source as Properties).on === "function";
}

function subscribe(stoppers: Stoppers, source: unknown, type: unknown, listener: unknown): void {
  const methods = source as Properties;
  const add = isEmitter(source) ? methods.on : methods.addEventListener;
  if (typeof add !== "function") throw argumentClassError("emitter", "EventEmitter", source);
  intrinsic.call(add, source, type, listener);
  intrinsic.push(stoppers, () => {
    intrinsic.call(isEmitter(source) ? methods.removeListener : methods.removeEventListener, source, type, listener);
  });
}

function stopAll(stoppers: Stoppers): void {
  for (let i = 0; i < stoppers.length; i++) intrinsic.call(intrinsic.getInRange(stoppers, i), undefined);
}

/** A promise of the next event's arguments, which an `error` event rejects. */
export function once(source: unknown, type: unknown, options?: unknown): object {
  const result = newPromise();
  const outcome = newPromise();
  const stoppers: Stoppers = [];
  const fail = (reason: unknown): void => {
    stopAll(stoppers);
    rejectPromise(outcome, reason);
  };
  try {
    const signal = signalOption(requireOptions(options));
    if (signal !== undefined && signal.$isAborted) throw abortError(signal);
    subscribe(stoppers, source, type, (): void => {
      stopAll(stoppers);
      resolvePromise(outcome, intrinsic.rest(0));
    });
    if (type !== "error" && isEmitter(source)) subscribe(stoppers, source, "error", fail);
    if (signal !== undefined)
      intrinsic.push(
        stoppers,
        whenAborted(signal, () => fail(abortError(signal))),
      );
    // Node's is an async function that returns the other promise, which takes it two more turns.
    resolvePromise(result, outcome);
  } catch (error) {
    rejectPromise(result, error);
  }
  return result;
}

/** An async iterator of the arguments of each event. */
export function on(source: unknown, type: unknown, given?: unknown): object {
  const options = requireOptions(given);
  const signal = signalOption(options);
  if (signal !== undefined && signal.$isAborted) throw abortError(signal);
  if (options?.highWaterMark !== undefined) throwUnsupported("The highWaterMark option of events.on");
  const endings = options?.close;
  const start = (sink: Sink): (() => void) => {
    const stoppers: Stoppers = [];
    subscribe(stoppers, source, type, (): void => sink.$put(intrinsic.rest(0)));
    if (type !== "error" && isEmitter(source)) subscribe(stoppers, source, "error", sink.$fail);
    if (intrinsic.isObject(endings)) {
      for (let i = 0; i < lengthOf(endings); i++) subscribe(stoppers, source, (endings as Properties)[i], sink.$end);
    }
    return () => stopAll(stoppers);
  };
  return iterateArrivals(start, signal);
}

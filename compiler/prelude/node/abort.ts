// `AbortController` and `AbortSignal`, and what the functions that take a signal have in common.

import { requiresNew } from "../core/errors.ts";
import { prototypeFrom } from "../core/properties.ts";
import { SymbolInspect, SymbolToStringTag } from "../core/symbols.ts";
import { HIDDEN, type Properties } from "../core/types.ts";
import { plainError } from "../language/failures.ts";
import { iterableToArray } from "../language/iteration.ts";
import { domException } from "./dom-exception.ts";
import { codedError, codedTypeError, invalidThisError, requireInteger, wrongTypeError } from "./errors.ts";
import {
  EventTargetConstructor,
  EventTargetPrototype,
  createEventTarget,
  dispatch,
  listen,
  stopListening,
} from "./event-target.ts";
import { trustedEvent } from "./event.ts";
import { writeInstance } from "./inspect/custom.ts";
import { setBackgroundTimeout } from "./timers.ts";

export interface Signal {
  $isAborted: boolean;
  $reason: unknown;
  /** What `AbortSignal.any` has made of it. */
  $followers: Signal[];
  $onAbort: unknown;
}

function createSignal(): Signal {
  const signal = createEventTarget(AbortSignalPrototype) as unknown as Signal;
  signal.$isAborted = false;
  signal.$reason = undefined;
  signal.$followers = [];
  signal.$onAbort = undefined;
  return signal;
}

function isSignal(value: unknown): value is Signal {
  return intrinsic.isObject(value) && (value as Properties).$followers !== undefined;
}

function signalOf(receiver: unknown): Signal {
  if (!isSignal(receiver)) throw invalidThisError("AbortSignal");
  return receiver;
}

/** Every follower is aborted before any listener hears of it. */
function abort(first: Signal, reason: unknown): Signal {
  const reached = [first];
  const aborted: Signal[] = [];
  for (let i = 0; i < reached.length; i++) {
    const signal = intrinsic.getInRange(reached, i) as Signal;
    if (signal.$isAborted) continue;
    signal.$isAborted = true;
    signal.$reason = reason;
    intrinsic.push(aborted, signal);
    const followers = signal.$followers;
    for (let j = 0; j < followers.length; j++) intrinsic.push(reached, intrinsic.getInRange(followers, j) as Signal);
  }
  for (let i = 0; i < aborted.length; i++) dispatch(intrinsic.getInRange(aborted, i), trustedEvent("abort"));
  return first;
}

function reasonOr(reason: unknown): unknown {
  return reason === undefined ? domException("This operation was aborted", "AbortError") : reason;
}

/** The `signal` of a function's options. */
export function signalOption(options: unknown): Signal | undefined {
  const signal = intrinsic.isObject(options) ? (options as Properties).signal : undefined;
  if (signal === undefined || isSignal(signal)) return signal;
  throw wrongTypeError('"options.signal" property must be an instance of AbortSignal', signal);
}

export function isAborted(signal: Signal | undefined): boolean {
  return signal !== undefined && signal.$isAborted;
}

/** Gives the function that calls it off. */
export function whenAborted(signal: Signal, react: () => void): () => void {
  listen(signal, "abort", react, { once: true }, true);
  return () => stopListening(signal, "abort", react, false);
}

/** What one of Node's functions fails with when its signal is aborted. */
export function abortError(signal: Signal): object {
  const error = codedError(plainError("The operation was aborted"), "ABORT_ERR") as Properties;
  error.name = "AbortError";
  intrinsic.defineValue(error, "cause", signal.$reason, HIDDEN);
  return error;
}

const AbortSignalPrototype: object = {
  __proto__: EventTargetPrototype,
  get aborted(): boolean {
    return signalOf(this).$isAborted;
  },
  get reason(): unknown {
    return signalOf(this).$reason;
  },
  throwIfAborted(this: unknown): void {
    if (signalOf(this).$isAborted) throw signalOf(this).$reason;
  },
  get onabort(): unknown {
    return signalOf(this).$onAbort ?? null;
  },
  set onabort(handler: unknown) {
    const signal = signalOf(this);
    const forward = (event: unknown): void => {
      if (typeof signal.$onAbort === "function") intrinsic.call(signal.$onAbort, signal, event);
    };
    if (signal.$onAbort === undefined) listen(signal, "abort", forward, undefined, false);
    signal.$onAbort = handler ?? null;
  },
  [SymbolInspect](this: unknown, depth: unknown, options: unknown): string {
    return writeInstance("AbortSignal", { aborted: signalOf(this).$isAborted }, depth, options);
  },
  [SymbolToStringTag]: intrinsic.readOnly("AbortSignal"),
};

function AbortSignal(): never {
  throw codedTypeError("Illegal constructor", "ERR_ILLEGAL_CONSTRUCTOR");
}

export const AbortSignalConstructor = intrinsic.constructorOf(AbortSignal, AbortSignalPrototype, {
  __proto__: EventTargetConstructor,
  abort(reason?: unknown): object {
    return abort(createSignal(), reasonOr(reason));
  },
  timeout(delay: unknown): object {
    const signal = createSignal();
    const expire = (): void =>
      void abort(signal, domException("The operation was aborted due to timeout", "TimeoutError"));
    setBackgroundTimeout(expire, requireInteger(delay, "delay"));
    return signal;
  },
  any(signals: unknown): object {
    const sources = iterableToArray(signals);
    const follower = createSignal();
    for (let i = 0; i < sources.length; i++) {
      const source = sources[i];
      if (!isSignal(source)) throw codedTypeError(`signals[${i}] is not of type AbortSignal.`, "ERR_INVALID_ARG_TYPE");
      if (source.$isAborted) abort(follower, source.$reason);
      else intrinsic.push(source.$followers, follower);
    }
    return follower;
  },
});

function controlledBy(receiver: unknown): Signal {
  const signal = intrinsic.isObject(receiver) ? (receiver as Properties).$controlled : undefined;
  if (signal === undefined) throw invalidThisError("AbortController");
  return signal as Signal;
}

const AbortControllerPrototype: object = {
  get signal(): object {
    return controlledBy(this);
  },
  abort(this: unknown, reason?: unknown): void {
    abort(controlledBy(this), reasonOr(reason));
  },
  [SymbolInspect](this: object, depth: unknown, options: unknown): string {
    return writeInstance(this.constructor.name, { signal: controlledBy(this) }, depth, options);
  },
  [SymbolToStringTag]: intrinsic.readOnly("AbortController"),
};

function AbortController(): object {
  if (new.target === undefined) throw requiresNew("AbortController");
  const signal = createSignal();
  const controller = intrinsic.createThis(prototypeFrom(new.target, AbortControllerPrototype)) as Properties;
  controller.$controlled = signal;
  return controller;
}

export const AbortControllerConstructor = intrinsic.constructorOf(AbortController, AbortControllerPrototype, {});

// `EventTarget`.

import { throwAgain } from "../builtins/error-frames.ts";
import { toString } from "../core/conversions.ts";
import { requiresNew } from "../core/errors.ts";
import { prototypeFrom } from "../core/properties.ts";
import { SymbolInspect, SymbolToStringTag } from "../core/symbols.ts";
import type { Properties } from "../core/types.ts";
import { plainError } from "../language/failures.ts";
import { enqueueTick } from "../language/jobs.ts";
import { isAborted, signalOption, whenAborted } from "./abort.ts";
import { argumentClassError, codedError, invalidThisError, missingArgumentsError } from "./errors.ts";
import { type EventState, eventState } from "./event.ts";
import { revealInspectSymbol, writeInstance } from "./inspect/custom.ts";

/** A target's listeners, of all types, are a list in the order of their adding. */
interface Link {
  $next: Listener | undefined;
}

interface Listener extends Link {
  readonly $type: string;
  readonly $callback: unknown;
  readonly $captures: boolean;
  readonly $once: boolean;
  readonly $isPassive: boolean;
  /** One of the library's, which no other can keep from its event. */
  readonly $isOwn: boolean;
  $isRemoved: boolean;
}

export function createEventTarget(prototype: object): Properties {
  revealInspectSymbol();
  const target = intrinsic.createThis(prototype) as Properties;
  target.$listeners = { $next: undefined };
  return target;
}

function listenersOf(receiver: unknown): Link {
  const list = intrinsic.isObject(receiver) ? (receiver as Properties).$listeners : undefined;
  if (list === undefined) throw invalidThisError("EventTarget");
  return list as Link;
}

/** The link before the listener, or else the last of the list. */
function findBefore(list: Link, type: string, callback: unknown, captures: boolean): Link {
  let link = list;
  for (let next = link.$next; next !== undefined; next = link.$next) {
    if (next.$type === type && next.$callback === callback && next.$captures === captures) break;
    link = next;
  }
  return link;
}

export function listen(target: unknown, type: string, callback: unknown, options: unknown, isOwn: boolean): void {
  const given = intrinsic.isObject(options) ? (options as Properties) : undefined;
  const captures = capturesOf(options);
  findBefore(listenersOf(target), type, callback, captures).$next ??= {
    $next: undefined,
    $type: type,
    $callback: callback,
    $captures: captures,
    $once: !!given?.once,
    $isPassive: !!given?.passive,
    $isOwn: isOwn,
    $isRemoved: false,
  };
}

export function stopListening(target: unknown, type: string, callback: unknown, captures: boolean): void {
  const before = findBefore(listenersOf(target), type, callback, captures);
  const listener = before.$next;
  if (listener === undefined) return;
  listener.$isRemoved = true;
  before.$next = listener.$next;
}

function capturesOf(options: unknown): boolean {
  return !!(intrinsic.isObject(options) ? (options as Properties).capture : options);
}

function isListener(callback: unknown): boolean {
  if (callback === undefined || callback === null) return false;
  if (!intrinsic.isObject(callback)) throw argumentClassError("listener", "EventListener", callback);
  return true;
}

function nextOfType(link: Link, type: string): Listener | undefined {
  let next = link.$next;
  while (next !== undefined && next.$type !== type) next = next.$next;
  return next;
}

/** False if a listener has prevented the default. */
export function dispatch(target: unknown, event: unknown): boolean {
  const list = listenersOf(target);
  const state = eventState(event);
  if (state === undefined) throw argumentClassError("event", "Event", event);
  if (state.$isDispatching) {
    throw codedError(plainError(`The event "${state.$type}" is already being dispatched`), "ERR_EVENT_RECURSION");
  }
  state.$target = target;
  state.$isDispatching = true;
  let listener = nextOfType(list, state.$type);
  while (listener !== undefined) {
    const next = nextOfType(listener, state.$type);
    if (!listener.$isRemoved && (listener.$isOwn || !state.$isOver)) notify(target, listener, event, state);
    listener = next;
  }
  state.$isDispatching = false;
  return !state.$isPrevented;
}

function notify(target: unknown, listener: Listener, event: unknown, state: EventState): void {
  const callback = listener.$callback;
  if (listener.$once) stopListening(target, listener.$type, callback, listener.$captures);
  state.$isPassive = listener.$isPassive;
  try {
    const method = typeof callback === "function" ? callback : (callback as Properties).handleEvent;
    if (method) intrinsic.call(method, typeof callback === "function" ? target : callback, event);
    // Node takes the dispatch to be over once the first listener has returned.
    state.$isDispatching = false;
  } catch (error) {
    enqueueTick(() => throwAgain(error));
  }
  state.$isPassive = false;
}

function addEventListener(this: unknown, type: unknown, callback: unknown, options?: unknown): void {
  if (intrinsic.argumentCount() < 2) throw missingArgumentsError('"type" and "listener" arguments');
  const signal = signalOption(options);
  if (isAborted(signal) || !isListener(callback)) return;
  const name = toString(type);
  if (signal !== undefined) whenAborted(signal, () => stopListening(this, name, callback, capturesOf(options)));
  listen(this, name, callback, options, false);
}

function removeEventListener(this: unknown, type: unknown, callback: unknown, options?: unknown): void {
  if (intrinsic.argumentCount() < 2) throw missingArgumentsError('"type" and "listener" arguments');
  if (isListener(callback)) stopListening(this, toString(type), callback, capturesOf(options));
}

function dispatchEvent(this: unknown, event: unknown): boolean {
  if (intrinsic.argumentCount() === 0) throw missingArgumentsError('"event" argument');
  return dispatch(this, event);
}

export const EventTargetPrototype: object = {
  addEventListener: intrinsic.enumerable(addEventListener),
  removeEventListener: intrinsic.enumerable(removeEventListener),
  dispatchEvent: intrinsic.enumerable(dispatchEvent),
  [SymbolInspect](this: object, depth: unknown, options: unknown): string {
    return writeInstance(this.constructor.name, {}, depth, options);
  },
  [SymbolToStringTag]: intrinsic.readOnly("EventTarget"),
};

function EventTarget(): object {
  if (new.target === undefined) throw requiresNew("EventTarget");
  return createEventTarget(prototypeFrom(new.target, EventTargetPrototype));
}

export const EventTargetConstructor = intrinsic.constructorOf(EventTarget, EventTargetPrototype, {});

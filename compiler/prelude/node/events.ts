// `node:events`. As in Node, an event's entry in `_events` is its one listener, or an array of several. Such an array
// is never changed, so an `emit` that is under way does not see listeners come and go.

import { ErrorPrototype, createError } from "../builtins/error.ts";
import { toKey } from "../core/conversions.ts";
import { deleteProperty, getOwn, hasOwn, inheritsFrom, ownKeys, prototypeFrom } from "../core/properties.ts";
import { PLAIN, type Properties } from "../core/types.ts";
import { outOfRangeError, requireFunction, requireNumber, showingCode } from "./errors.ts";
import { on as eachEvent, once as nextEvent } from "./event-promises.ts";
import { inspect } from "./inspect/index.ts";

interface Emitter {
  _events: object | undefined;
  _eventsCount: number;
  _maxListeners: number | undefined;
  emit(type: unknown, event: unknown, listener: unknown): boolean;
  on(type: unknown, listener: unknown): unknown;
  once(type: unknown, listener: unknown): unknown;
  prependListener(type: unknown, listener: unknown): unknown;
  removeListener(type: unknown, listener: unknown): unknown;
}

const errorMonitor = intrinsic.symbol("events.errorMonitor");
/** Node's emitters have these two, which show when one is printed. */
const SHAPE_MODE = intrinsic.symbol("shapeMode");
const CAPTURE = intrinsic.symbol("kCapture");

export const EventEmitterPrototype = {
  _events: intrinsic.enumerable(undefined),
  _eventsCount: intrinsic.enumerable(0),
  _maxListeners: intrinsic.enumerable(undefined),
  setMaxListeners: intrinsic.enumerable(setMaxListeners),
  getMaxListeners: intrinsic.enumerable(getMaxListeners),
  emit: intrinsic.enumerable(emit),
  addListener: intrinsic.enumerable(addListener),
  on: intrinsic.enumerable(addListener),
  prependListener: intrinsic.enumerable(prependListener),
  once: intrinsic.enumerable(once),
  prependOnceListener: intrinsic.enumerable(prependOnceListener),
  removeListener: intrinsic.enumerable(removeListener),
  off: intrinsic.enumerable(removeListener),
  removeAllListeners: intrinsic.enumerable(removeAllListeners),
  listeners: intrinsic.enumerable(listeners),
  rawListeners: intrinsic.enumerable(rawListeners),
  listenerCount: intrinsic.enumerable(listenerCount),
  eventNames: intrinsic.enumerable(eventNames),
};

export const eventsModule: object = intrinsic.constructorOf(EventEmitter, EventEmitterPrototype, {
  // @ts-expect-error: static objects exist from the start, so one can hold itself.
  EventEmitter: intrinsic.enumerable(eventsModule),
  once: intrinsic.enumerable(nextEvent),
  on: intrinsic.enumerable(eachEvent),
  errorMonitor: intrinsic.enumerable(errorMonitor),
  defaultMaxListeners: intrinsic.enumerable(10),
  getEventListeners: intrinsic.enumerable(getEventListeners),
});

/** Older code inherits by calling this on its own instance. */
function EventEmitter(this: unknown, _options: unknown): unknown {
  if (new.target === undefined) {
    initialize(this as Properties);
    return undefined;
  }
  const emitter = intrinsic.createThis(prototypeFrom(new.target, EventEmitterPrototype)) as Properties;
  initialize(emitter);
  return emitter;
}

function initialize(emitter: Properties): void {
  emitter._events = intrinsic.createObject(null);
  emitter._eventsCount = 0;
  emitter._maxListeners = undefined;
  emitter[SHAPE_MODE] = false;
  emitter[CAPTURE] = false;
}

function entryOf(emitter: Emitter, type: unknown): unknown {
  const events = emitter._events;
  const key = toKey(type);
  return events !== undefined && hasOwn(events, key) ? getOwn(events, key) : undefined;
}

/** A new array of the listeners, with their wrappers. */
function registered(emitter: Emitter, type: unknown): unknown[] {
  const entry = entryOf(emitter, type);
  const list: unknown[] = [];
  if (intrinsic.isArray(entry)) for (let i = 0; i < entry.length; i++) intrinsic.push(list, entry[i]);
  else if (entry !== undefined) intrinsic.push(list, entry);
  return list;
}

function register(emitter: Emitter, type: unknown, list: unknown[]): void {
  const events = (emitter._events ??= intrinsic.createObject(null));
  const key = toKey(type);
  emitter._eventsCount += (list.length > 0 ? 1 : 0) - (hasOwn(events, key) ? 1 : 0);
  if (list.length === 0) deleteProperty(events, key);
  else intrinsic.defineValue(events, key, list.length === 1 ? list[0] : list, PLAIN);
}

function unwrapped(listener: unknown): unknown {
  return (listener as Properties).listener ?? listener;
}

function setMaxListeners(this: Emitter, count: unknown): Emitter {
  const limit = requireNumber(count, "setMaxListeners");
  if (!(limit >= 0)) throw outOfRangeError("setMaxListeners", ">= 0", limit);
  this._maxListeners = limit;
  return this;
}

function getMaxListeners(this: Emitter): unknown {
  return this._maxListeners ?? (eventsModule as Properties).defaultMaxListeners;
}

function emit(this: Emitter, type: unknown, first?: unknown): boolean {
  if (type === "error") {
    notify(this, entryOf(this, errorMonitor), intrinsic.rest(1));
    if (entryOf(this, type) === undefined) throw unhandledError(first);
  }
  return notify(this, entryOf(this, type), intrinsic.rest(1));
}

function notify(emitter: Emitter, entry: unknown, values: unknown[]): boolean {
  if (intrinsic.isArray(entry)) for (let i = 0; i < entry.length; i++) intrinsic.apply(entry[i], emitter, values);
  else if (entry !== undefined) intrinsic.apply(entry, emitter, values);
  return entry !== undefined;
}

function unhandledError(reason: unknown): unknown {
  if (intrinsic.isObject(reason) && inheritsFrom(reason, ErrorPrototype)) return reason;
  const error = showingCode(
    createError(ErrorPrototype, `Unhandled error. (${inspect(reason)})`),
    "ERR_UNHANDLED_ERROR",
  );
  (error as Properties).context = reason;
  return error;
}

function add(emitter: Emitter, type: unknown, listener: unknown, isFirst: boolean): Emitter {
  requireFunction(listener, "listener");
  if (entryOf(emitter, "newListener") !== undefined) emitter.emit("newListener", type, unwrapped(listener));
  const list = registered(emitter, type);
  intrinsic.push(list, listener);
  if (isFirst) {
    for (let i = list.length - 1; i > 0; i--) list[i] = list[i - 1];
    list[0] = listener;
  }
  register(emitter, type, list);
  return emitter;
}

export function addListener(this: Emitter, type: unknown, listener: unknown): Emitter {
  return add(this, type, listener, false);
}

function prependListener(this: Emitter, type: unknown, listener: unknown): Emitter {
  return add(this, type, listener, true);
}

function wrapOnce(emitter: Emitter, type: unknown, listener: unknown): unknown {
  requireFunction(listener, "listener");
  let hasFired = false;
  const wrapper = (): unknown => {
    if (hasFired) return undefined;
    hasFired = true;
    emitter.removeListener(type, wrapper);
    return intrinsic.apply(listener, emitter, intrinsic.rest(0));
  };
  wrapper.listener = listener;
  return wrapper;
}

function once(this: Emitter, type: unknown, listener: unknown): Emitter {
  this.on(type, wrapOnce(this, type, listener));
  return this;
}

function prependOnceListener(this: Emitter, type: unknown, listener: unknown): Emitter {
  this.prependListener(type, wrapOnce(this, type, listener));
  return this;
}

function removeListener(this: Emitter, type: unknown, listener: unknown): Emitter {
  requireFunction(listener, "listener");
  const list = registered(this, type);
  let position = list.length - 1;
  while (position >= 0 && list[position] !== listener && unwrapped(list[position]) !== listener) position--;
  if (position < 0) return this;
  const removed = unwrapped(list[position]);
  for (let i = position + 1; i < list.length; i++) list[i - 1] = list[i];
  intrinsic.truncate(list, list.length - 1);
  register(this, type, list);
  if (entryOf(this, "removeListener") !== undefined) this.emit("removeListener", type, removed);
  return this;
}

function removeAllListeners(this: Emitter, type: unknown): Emitter {
  if (intrinsic.argumentCount() > 0) {
    removeAll(this, type);
    return this;
  }
  // Those that watch for removals go last, so that they see the others go.
  const types = typesOf(this);
  for (let i = 0; i < types.length; i++) if (types[i] !== "removeListener") removeAll(this, types[i]);
  removeAll(this, "removeListener");
  return this;
}

function removeAll(emitter: Emitter, type: unknown): void {
  if (entryOf(emitter, "removeListener") === undefined) return register(emitter, type, []);
  const list = registered(emitter, type);
  for (let i = list.length - 1; i >= 0; i--) emitter.removeListener(type, list[i]);
}

function getEventListeners(emitter: Emitter, type: unknown): unknown[] {
  const list = registered(emitter, type);
  for (let i = 0; i < list.length; i++) list[i] = unwrapped(list[i]);
  return list;
}

function listeners(this: Emitter, type: unknown): unknown[] {
  return getEventListeners(this, type);
}

function rawListeners(this: Emitter, type: unknown): unknown[] {
  return registered(this, type);
}

function listenerCount(this: Emitter, type: unknown, listener: unknown): number {
  const list = registered(this, type);
  if (listener === undefined || listener === null) return list.length;
  let count = 0;
  for (let i = 0; i < list.length; i++) if (list[i] === listener || unwrapped(list[i]) === listener) count++;
  return count;
}

function typesOf(emitter: Emitter): (string | symbol)[] {
  return emitter._events === undefined ? [] : ownKeys(emitter._events);
}

function eventNames(this: Emitter): (string | symbol)[] {
  return typesOf(this);
}

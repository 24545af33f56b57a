// The listeners of `process`. In a program that adds none, all of this folds away.

import { argumentTypeError } from "./errors.ts";
import { exitStatus } from "./output.ts";

interface Listener {
  readonly $event: unknown;
  readonly $callback: unknown;
  readonly $once: boolean;
}

let listeners: Listener[] | undefined = undefined;
let target: unknown = undefined;
let isExiting = false;

export function on(this: unknown, event: unknown, callback: unknown): unknown {
  return add(this, event, callback, false);
}

export function once(this: unknown, event: unknown, callback: unknown): unknown {
  return add(this, event, callback, true);
}

export function removeListener(this: unknown, event: unknown, callback: unknown): unknown {
  const matches = select((listener) => listener.$event === event && listener.$callback === callback);
  if (matches.length > 0) remove(intrinsic.getPresent(matches, matches.length - 1) as Listener);
  return this;
}

export function removeAllListeners(this: unknown, event: unknown): unknown {
  listeners = select((listener) => event !== undefined && listener.$event !== event);
  return this;
}

export function listenerCount(event: unknown): number {
  return select((listener) => listener.$event === event).length;
}

export function emit(event: unknown): boolean {
  return emitEvent(event, intrinsic.rest(1));
}

/** Whether anything listens to any event. It guards the making of an event's arguments. */
export function hasListeners(): boolean {
  return listeners !== undefined;
}

/** Returns whether anything was listening. */
export function emitEvent(event: unknown, args: unknown[]): boolean {
  const matches = select((listener) => listener.$event === event);
  for (let i = 0; i < matches.length; i++) {
    const listener = intrinsic.getPresent(matches, i) as Listener;
    if (listener.$once) remove(listener);
    intrinsic.apply(listener.$callback, target, args);
  }
  return matches.length > 0;
}

/** Emits `exit`, at most once, and returns the exit code that its listeners leave. */
export function announceExit(): number {
  if (listeners !== undefined && !isExiting) {
    isExiting = true;
    emitEvent("exit", [exitStatus()]);
  }
  return exitStatus();
}

function add(receiver: unknown, event: unknown, callback: unknown, isOnce: boolean): unknown {
  if (typeof callback !== "function") throw argumentTypeError("listener", "function", callback);
  const list = select(() => true);
  intrinsic.push(list, { $event: event, $callback: callback, $once: isOnce });
  listeners = list;
  target = receiver;
  return receiver;
}

function remove(unwanted: Listener): void {
  listeners = select((listener) => listener !== unwanted);
}

function select(isWanted: (listener: Listener) => boolean): Listener[] {
  const all = listeners;
  const selected: Listener[] = [];
  if (all === undefined) return selected;
  for (let i = 0; i < all.length; i++) {
    const listener = intrinsic.getPresent(all, i) as Listener;
    if (isWanted(listener)) intrinsic.push(selected, listener);
  }
  return selected;
}

// setTimeout, setInterval, setImmediate and process.nextTick.

import { toNumber } from "../core/conversions.ts";
import { SymbolDispose, SymbolToPrimitive } from "../core/symbols.ts";
import type { Properties } from "../core/types.ts";
import { enqueueTick } from "../language/jobs.ts";
import { argumentTypeError } from "./errors.ts";
import { type Task, UNSCHEDULED, cancel, schedule, setKeepsAlive } from "./event-loop.ts";

const LONGEST_DELAY = 0x7fff_ffff;

/** What a program holds of a timer or an immediate. */
interface Handle {
  $task: Task | undefined;
  $delay: number;
  $isCleared: boolean;
  $id: number | undefined;
}

/** The timers that a program has turned into numbers, by which it may clear them. */
let timersById: Properties | undefined = undefined;
let lastId = 0;

const TimeoutPrototype = {
  refresh(this: Handle): Handle {
    if (this.$task !== undefined && !this.$isCleared) schedule(this.$task, this.$delay);
    return this;
  },
  unref,
  ref,
  hasRef(this: Handle): boolean {
    return this.$task !== undefined && this.$task.$keepsAlive;
  },
  close(this: Handle): Handle {
    clearTimeout(this);
    return this;
  },
  [SymbolDispose](this: Handle): void {
    clearTimeout(this);
  },
  [SymbolToPrimitive](this: Handle): number {
    const id = this.$id ?? ++lastId;
    this.$id = id;
    timersById ??= intrinsic.createObject(null) as Properties;
    timersById[id] = this;
    return id;
  },
};

const ImmediatePrototype = {
  ref,
  unref,
  hasRef(this: Handle): boolean {
    return this.$task !== undefined && this.$task.$keepsAlive && this.$task.$index !== UNSCHEDULED;
  },
  [SymbolDispose](this: Handle): void {
    clearImmediate(this);
  },
};

export const TimeoutConstructor = intrinsic.constructorOf(Timeout, TimeoutPrototype, {});
export const ImmediateConstructor = intrinsic.constructorOf(Immediate, ImmediatePrototype, {});

function Timeout(callback: unknown, delay: unknown): object {
  return setTimeout(callback, delay);
}

function Immediate(callback: unknown): object {
  return setImmediate(callback);
}

function ref(this: Handle): Handle {
  if (this.$task !== undefined) setKeepsAlive(this.$task, true);
  return this;
}

function unref(this: Handle): Handle {
  if (this.$task !== undefined) setKeepsAlive(this.$task, false);
  return this;
}

export function setTimeout(callback: unknown, delay: unknown): object {
  requireCallback(callback);
  const args = intrinsic.argumentCount() > 2 ? intrinsic.rest(2) : undefined;
  const handle = createHandle(TimeoutPrototype, toDelay(delay));
  return begin(handle, false, () => {
    forgetId(handle);
    invoke(callback, handle, args);
  });
}

/** A timer that does not keep the program running. */
export function setBackgroundTimeout(callback: unknown, delay: unknown): void {
  intrinsic.call(unref, setTimeout(callback, delay));
}

export function setInterval(callback: unknown, delay: unknown): object {
  requireCallback(callback);
  const args = intrinsic.argumentCount() > 2 ? intrinsic.rest(2) : undefined;
  const handle = createHandle(TimeoutPrototype, toDelay(delay));
  return begin(handle, false, () => {
    // As in Node, the next run counts from the start of this one, and follows any timer that this one sets as long.
    const started = acts.process_clock();
    try {
      invoke(callback, handle, args);
    } finally {
      const task = handle.$task;
      const spent = intrinsic.floor(acts.process_clock() - started);
      if (task !== undefined && !handle.$isCleared) schedule(task, handle.$delay - spent);
    }
  });
}

export function setImmediate(callback: unknown): object {
  requireCallback(callback);
  const args = intrinsic.argumentCount() > 1 ? intrinsic.rest(1) : undefined;
  const handle = createHandle(ImmediatePrototype, 0);
  return begin(handle, true, () => invoke(callback, handle, args));
}

export function nextTick(callback: unknown): void {
  requireCallback(callback);
  const args = intrinsic.argumentCount() > 1 ? intrinsic.rest(1) : undefined;
  enqueueTick(() => invoke(callback, undefined, args));
}

export function clearTimeout(timer: unknown): void {
  if (intrinsic.isObject(timer)) {
    clear(timer as Handle, false);
  } else if (timersById !== undefined && (typeof timer === "number" || typeof timer === "string")) {
    const handle = timersById[toNumber(timer)];
    if (handle !== undefined) clear(handle as Handle, false);
  }
}

export function clearInterval(timer: unknown): void {
  clearTimeout(timer);
}

export function clearImmediate(immediate: unknown): void {
  if (intrinsic.isObject(immediate)) clear(immediate as Handle, true);
}

function clear(handle: Handle, isImmediate: boolean): void {
  const task = handle.$task;
  if (task === undefined || task.$isImmediate !== isImmediate) return;
  handle.$isCleared = true;
  forgetId(handle);
  cancel(task);
}

function forgetId(handle: Handle): void {
  if (timersById !== undefined && handle.$id !== undefined) intrinsic.deleteOwn(timersById, handle.$id);
}

function createHandle(prototype: object, delay: number): Handle {
  const handle = intrinsic.createThis(prototype) as Handle;
  handle.$task = undefined;
  handle.$delay = delay;
  handle.$isCleared = false;
  handle.$id = undefined;
  return handle;
}

function begin(handle: Handle, isImmediate: boolean, run: () => void): Handle {
  const task: Task = {
    $run: run,
    $isImmediate: isImmediate,
    $due: 0,
    $order: 0,
    $index: UNSCHEDULED,
    $keepsAlive: true,
  };
  handle.$task = task;
  schedule(task, handle.$delay);
  return handle;
}

function invoke(callback: unknown, receiver: unknown, args: unknown[] | undefined): void {
  if (args === undefined) intrinsic.call(callback, receiver);
  else intrinsic.apply(callback, receiver, args);
}

function toDelay(value: unknown): number {
  const delay = toNumber(value);
  return delay >= 1 && delay <= LONGEST_DELAY ? intrinsic.trunc(delay) : 1;
}

function requireCallback(callback: unknown): void {
  if (typeof callback !== "function") throw argumentTypeError("callback", "function", callback);
}

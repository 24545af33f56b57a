// The lazy methods of iterators, and the iterators that they return.

import { toInteger, toNumber } from "../core/conversions.ts";
import { describe, incompatibleReceiver, rangeError, typeError } from "../core/errors.ts";
import { getMethod, requireCallable } from "../core/properties.ts";
import { SymbolIterator, SymbolToStringTag } from "../core/symbols.ts";
import type { Properties } from "../core/types.ts";
import { closeIterator, closeIteratorQuietly, openIterator } from "../language/iteration.ts";
import { type Source, closingOnThrow, nextValue, resultOf, skipValue, sourceOf } from "./iterator-source.ts";
import { IteratorPrototype } from "./iterator.ts";
import { requireObject } from "./object.ts";

export const HELPER = intrinsic.privateSymbol("IteratorHelper");

interface Helper {
  /** The next value, or the hole at the end. */
  $produce: () => unknown;
  $close: () => void;
  $state: "fresh" | "suspended" | "running" | "done";
}

function createHelper(produce: () => unknown, close: () => void): object {
  const helper: Helper = { $produce: produce, $close: close, $state: "fresh" };
  const iterator = intrinsic.createThis(HelperPrototype) as Properties;
  iterator[HELPER] = helper;
  return iterator;
}

function idleHelper(receiver: unknown, method: string): Helper {
  if (!intrinsic.isObject(receiver) || !intrinsic.has(receiver, HELPER)) {
    throw incompatibleReceiver(`Iterator Helper.prototype.${method}`, receiver);
  }
  const helper = intrinsic.getPresent(receiver, HELPER) as Helper;
  if (helper.$state === "running") throw typeError("Generator is already running");
  return helper;
}

function resume(helper: Helper): unknown {
  let state: Helper["$state"] = "done";
  helper.$state = "running";
  try {
    const value = helper.$produce();
    if (!intrinsic.isHole(value)) state = "suspended";
    return value;
  } finally {
    helper.$state = state;
  }
}

const HelperPrototype: object = {
  __proto__: IteratorPrototype,
  next(this: unknown): object {
    const helper = idleHelper(this, "next");
    return resultOf(helper.$state === "done" ? intrinsic.hole : resume(helper));
  },
  return(this: unknown): object {
    const helper = idleHelper(this, "return");
    if (helper.$state !== "done") {
      helper.$state = helper.$state === "fresh" ? "done" : "running";
      try {
        helper.$close();
      } finally {
        helper.$state = "done";
      }
    }
    return { value: undefined, done: true };
  },
  [SymbolToStringTag]: intrinsic.readOnly("Iterator Helper"),
};

/** The start of each method that takes a function: a bad argument closes the iterator. */
export function openWithCallback(receiver: unknown, method: string, callback: unknown): Source {
  const iterator = requireObject(receiver, `Iterator.prototype.${method}`);
  closingOnThrow(iterator, () => requireCallable(callback));
  return sourceOf(iterator);
}

/** GetIteratorFlattenable, of an object or a string. */
export function flattenable(value: unknown, method: string): Source {
  const open = getMethod(value, SymbolIterator);
  return sourceOf(requireObject(open === undefined ? value : intrinsic.call(open, value), method));
}

function toLimit(iterator: object, value: unknown): number {
  return closingOnThrow(iterator, () => {
    const limit = toNumber(value);
    if (!(limit > -1)) throw rangeError(`${describe(value)} must be positive`);
    return toInteger(limit);
  });
}

function applyTo(source: Source, callback: unknown, value: unknown, index: number): unknown {
  return closingOnThrow(source.$iterator, () => intrinsic.call(callback, undefined, value, index));
}

export function map(this: unknown, callback: unknown): object {
  const source = openWithCallback(this, "map", callback);
  let index = 0;
  const produce = (): unknown => {
    const value = nextValue(source);
    return intrinsic.isHole(value) ? intrinsic.hole : applyTo(source, callback, value, index++);
  };
  return createHelper(produce, () => closeIterator(source.$iterator));
}

export function filter(this: unknown, callback: unknown): object {
  const source = openWithCallback(this, "filter", callback);
  let index = 0;
  const produce = (): unknown => {
    for (;;) {
      const value = nextValue(source);
      if (intrinsic.isHole(value) || applyTo(source, callback, value, index++)) return value;
    }
  };
  return createHelper(produce, () => closeIterator(source.$iterator));
}

export function take(this: unknown, limit: unknown): object {
  const iterator = requireObject(this, "Iterator.prototype.take");
  let remaining = toLimit(iterator, limit);
  const source = sourceOf(iterator);
  const produce = (): unknown => {
    if (remaining-- > 0) return nextValue(source);
    closeIterator(iterator);
    return intrinsic.hole;
  };
  return createHelper(produce, () => closeIterator(iterator));
}

export function drop(this: unknown, limit: unknown): object {
  const iterator = requireObject(this, "Iterator.prototype.drop");
  let remaining = toLimit(iterator, limit);
  const source = sourceOf(iterator);
  const produce = (): unknown => {
    for (; remaining > 0; remaining--) {
      if (!skipValue(source)) return intrinsic.hole;
    }
    return nextValue(source);
  };
  return createHelper(produce, () => closeIterator(iterator));
}

/** `Iterator.concat`. */
export function concatenate(iterables: unknown[]): object {
  const methods: Callable[] = [];
  for (let i = 0; i < iterables.length; i++) {
    const iterable = requireObject(intrinsic.getInRange(iterables, i), "Iterator.concat");
    intrinsic.push(methods, requireCallable(getMethod(iterable, SymbolIterator)));
  }
  let opened = 0;
  let current: Source | undefined = undefined;
  const produce = (): unknown => {
    for (;;) {
      const item = current === undefined ? intrinsic.hole : nextValue(current);
      if (!intrinsic.isHole(item) || opened === iterables.length) return item;
      current = sourceOf(openIterator(intrinsic.getInRange(iterables, opened), intrinsic.getInRange(methods, opened)));
      opened++;
    }
  };
  return createHelper(produce, () => {
    if (current !== undefined) closeIterator(current.$iterator);
  });
}

export function flatMap(this: unknown, callback: unknown): object {
  const source = openWithCallback(this, "flatMap", callback);
  const method = "Iterator.prototype.flatMap";
  let index = 0;
  let inner: Source | undefined = undefined;
  const produce = (): unknown => {
    for (;;) {
      try {
        const item = inner === undefined ? intrinsic.hole : nextValue(inner);
        if (!intrinsic.isHole(item)) return item;
      } catch (error) {
        closeIteratorQuietly(source.$iterator);
        throw error;
      }
      const value = nextValue(source);
      if (intrinsic.isHole(value)) return intrinsic.hole;
      const mapped = applyTo(source, callback, value, index++);
      inner = closingOnThrow(source.$iterator, () => flattenable(requireObject(mapped, method), method));
    }
  };
  return createHelper(produce, () => {
    const current = inner;
    if (current !== undefined) closingOnThrow(source.$iterator, () => closeIterator(current.$iterator));
    closeIterator(source.$iterator);
  });
}

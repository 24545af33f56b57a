import { incompatibleReceiver, requiresNew, typeError } from "../core/errors.ts";
import { getMethod, hasOwn, inheritsFrom, prototypeFrom, requireCallable } from "../core/properties.ts";
import { SymbolDispose, SymbolIterator, SymbolToStringTag } from "../core/symbols.ts";
import type { Properties } from "../core/types.ts";
import { concatenate, drop, filter, flatMap, flattenable, map, openWithCallback, take } from "./iterator-helpers.ts";
import { type Source, drain, findValue, nextValue, sourceOf } from "./iterator-source.ts";
import { requireObject } from "./object.ts";

export const WRAPPED = intrinsic.privateSymbol("Iterated");

/** The first value for which the callback's verdict is `wanted`, or the hole. */
function search(receiver: unknown, method: string, callback: unknown, wanted: boolean): unknown {
  let index = 0;
  const source = openWithCallback(receiver, method, callback);
  return findValue(source, (value) => !!intrinsic.call(callback, undefined, value, index++) === wanted);
}

/** SetterThatIgnoresPrototypeProperties. */
function assignOwn(receiver: unknown, key: Key, value: unknown): void {
  const object = requireObject(receiver, "Iterator.prototype setter");
  if (object === IteratorPrototype) throw typeError("Cannot assign to read only property of Iterator.prototype");
  if (hasOwn(object, key)) (object as Properties)[key] = value;
  else intrinsic.define(object, key, value);
}

export const IteratorPrototype: object = {
  get constructor(): unknown {
    return IteratorConstructor;
  },
  set constructor(maker: unknown) {
    assignOwn(this, "constructor", maker);
  },
  reduce(this: unknown, callback: unknown, initial?: unknown): unknown {
    const source = openWithCallback(this, "reduce", callback);
    const hasInitial = intrinsic.argumentCount() > 1;
    const first = hasInitial ? initial : nextValue(source);
    if (intrinsic.isHole(first)) throw typeError("Reduce of a done iterator with no initial value");
    let total = first;
    let index = hasInitial ? 0 : 1;
    drain(source, (value) => {
      total = intrinsic.call(callback, undefined, total, value, index++);
    });
    return total;
  },
  toArray(this: unknown): unknown[] {
    const source = sourceOf(requireObject(this, "Iterator.prototype.toArray"));
    const values: unknown[] = [];
    drain(source, (value) => intrinsic.push(values, value));
    return values;
  },
  forEach(this: unknown, callback: unknown): void {
    let index = 0;
    drain(openWithCallback(this, "forEach", callback), (value) => intrinsic.call(callback, undefined, value, index++));
  },
  some(this: unknown, callback: unknown): boolean {
    return !intrinsic.isHole(search(this, "some", callback, true));
  },
  every(this: unknown, callback: unknown): boolean {
    return intrinsic.isHole(search(this, "every", callback, false));
  },
  find(this: unknown, callback: unknown): unknown {
    const found = search(this, "find", callback, true);
    return intrinsic.isHole(found) ? undefined : found;
  },
  map,
  filter,
  take,
  drop,
  flatMap,
  [SymbolIterator](this: unknown): unknown {
    return this;
  },
  get [SymbolToStringTag](): unknown {
    return "Iterator";
  },
  set [SymbolToStringTag](tag: unknown) {
    assignOwn(this, SymbolToStringTag, tag);
  },
  [SymbolDispose](this: unknown): void {
    const close = getMethod(this, "return");
    if (close !== undefined) intrinsic.call(close, this);
  },
};

function wrappedSource(receiver: unknown, method: string): Source {
  if (intrinsic.isObject(receiver) && intrinsic.has(receiver, WRAPPED)) {
    return intrinsic.getPresent(receiver, WRAPPED) as Source;
  }
  throw incompatibleReceiver(`%WrapForValidIteratorPrototype%.${method}`, receiver);
}

const WrapperPrototype = {
  __proto__: IteratorPrototype,
  next(this: unknown): unknown {
    const source = wrappedSource(this, "next");
    return intrinsic.call(requireCallable(source.$next), source.$iterator);
  },
  return(this: unknown): unknown {
    const iterator = wrappedSource(this, "return").$iterator;
    const close = getMethod(iterator, "return");
    return close === undefined ? { value: undefined, done: true } : intrinsic.call(close, iterator);
  },
};

function Iterator(): object {
  if (new.target === undefined) throw requiresNew("Iterator");
  if (new.target === IteratorConstructor) throw typeError("Abstract class Iterator not directly constructable");
  return intrinsic.createThis(prototypeFrom(new.target, IteratorPrototype));
}

export const IteratorConstructor: object = intrinsic.constructorOf(Iterator, IteratorPrototype, {
  from(value: unknown): object {
    const source = flattenable(
      typeof value === "string" ? value : requireObject(value, "Iterator.from"),
      "Iterator.from",
    );
    if (inheritsFrom(source.$iterator, IteratorPrototype)) return source.$iterator;
    const wrapper = intrinsic.createThis(WrapperPrototype) as Properties;
    wrapper[WRAPPED] = source;
    return wrapper;
  },
  concat(): object {
    return concatenate(intrinsic.rest(0));
  },
});

// `WeakMap` and `WeakSet`.

import { describe, incompatibleReceiver, typeError } from "../core/errors.ts";
import { requireCallable } from "../core/properties.ts";
import { SymbolToStringTag } from "../core/symbols.ts";
import type { Properties } from "../core/types.ts";
import { iterate } from "../language/iteration.ts";
import { adderOf, collectionPrototype } from "./collection.ts";
import {
  type WeakTable,
  addWeakKey,
  asWeakKey,
  createWeakTable,
  deleteWeakKey,
  getWeakly,
  hasWeakKey,
  setWeakly,
} from "./weak-table.ts";

/** Each of these holds a `WeakTable`. */
export const WEAK_MAP_DATA = intrinsic.privateSymbol("WeakMapData");
export const WEAK_SET_DATA = intrinsic.privateSymbol("WeakSetData");

export function weakTableOf(receiver: unknown, brand: symbol, method: string): WeakTable {
  if (intrinsic.isObject(receiver) && intrinsic.has(receiver, brand)) {
    return intrinsic.getPresent(receiver, brand) as WeakTable;
  }
  throw incompatibleReceiver(method, receiver);
}

function requireKey(value: unknown, use: string): object | symbol {
  const key = asWeakKey(value);
  if (key === undefined) throw typeError(`Invalid value used ${use}`);
  return key;
}

function WeakMap(iterable?: unknown): object {
  const prototype = collectionPrototype(new.target, "WeakMap", WeakMapPrototype);
  const map = { __proto__: prototype, [WEAK_MAP_DATA]: createWeakTable() };
  if (iterable === undefined || iterable === null) return map;
  const set = adderOf(map, "set");
  iterate(iterable, (entry) => {
    if (!intrinsic.isObject(entry)) throw typeError(`Iterator value ${describe(entry)} is not an entry object`);
    intrinsic.call(set, map, (entry as Properties)[0], (entry as Properties)[1]);
  });
  return map;
}

export const WeakMapPrototype: object = {
  delete(this: unknown, key: unknown): boolean {
    return deleteWeakKey(weakTableOf(this, WEAK_MAP_DATA, "WeakMap.prototype.delete"), key);
  },
  get(this: unknown, key: unknown): unknown {
    return getWeakly(weakTableOf(this, WEAK_MAP_DATA, "WeakMap.prototype.get"), key);
  },
  set(this: unknown, key: unknown, value: unknown): unknown {
    setWeakly(weakTableOf(this, WEAK_MAP_DATA, "WeakMap.prototype.set"), requireKey(key, "as weak map key"), value);
    return this;
  },
  has(this: unknown, key: unknown): boolean {
    return hasWeakKey(weakTableOf(this, WEAK_MAP_DATA, "WeakMap.prototype.has"), key);
  },
  getOrInsert(this: unknown, given: unknown, value: unknown): unknown {
    const table = weakTableOf(this, WEAK_MAP_DATA, "WeakMap.prototype.getOrInsert");
    const key = requireKey(given, "as weak map key");
    if (!hasWeakKey(table, key)) setWeakly(table, key, value);
    return getWeakly(table, key);
  },
  getOrInsertComputed(this: unknown, given: unknown, callback: unknown): unknown {
    const table = weakTableOf(this, WEAK_MAP_DATA, "WeakMap.prototype.getOrInsertComputed");
    const key = requireKey(given, "as weak map key");
    const compute = requireCallable(callback);
    if (!hasWeakKey(table, key)) setWeakly(table, key, intrinsic.call(compute, undefined, key));
    return getWeakly(table, key);
  },
  [SymbolToStringTag]: intrinsic.readOnly("WeakMap"),
};

export const WeakMapConstructor = intrinsic.constructorOf(WeakMap, WeakMapPrototype, {});

function WeakSet(iterable?: unknown): object {
  const prototype = collectionPrototype(new.target, "WeakSet", WeakSetPrototype);
  const set = { __proto__: prototype, [WEAK_SET_DATA]: createWeakTable() };
  if (iterable === undefined || iterable === null) return set;
  const add = adderOf(set, "add");
  iterate(iterable, (value) => intrinsic.call(add, set, value));
  return set;
}

export const WeakSetPrototype: object = {
  delete(this: unknown, key: unknown): boolean {
    return deleteWeakKey(weakTableOf(this, WEAK_SET_DATA, "WeakSet.prototype.delete"), key);
  },
  has(this: unknown, key: unknown): boolean {
    return hasWeakKey(weakTableOf(this, WEAK_SET_DATA, "WeakSet.prototype.has"), key);
  },
  add(this: unknown, key: unknown): unknown {
    addWeakKey(weakTableOf(this, WEAK_SET_DATA, "WeakSet.prototype.add"), requireKey(key, "in weak set"));
    return this;
  },
  [SymbolToStringTag]: intrinsic.readOnly("WeakSet"),
};

export const WeakSetConstructor = intrinsic.constructorOf(WeakSet, WeakSetPrototype, {});

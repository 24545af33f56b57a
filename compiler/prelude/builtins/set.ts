import { toInteger, toNumber } from "../core/conversions.ts";
import { notAFunction, rangeError, typeError } from "../core/errors.ts";
import { SymbolIterator, SymbolSpecies, SymbolToStringTag } from "../core/symbols.ts";
import type { Properties } from "../core/types.ts";
import { iterate } from "../language/iteration.ts";
import { ENTRIES, KEYS } from "./array-iterator.ts";
import {
  SET_DATA,
  adderOf,
  callForEach,
  collectionPrototype,
  createSet,
  createSetIterator,
  tableOf,
} from "./collection.ts";
import {
  NOT_FOUND,
  type Table,
  addKey,
  advance,
  clearTable,
  createTable,
  forEachInTable,
  hasKey,
  keyAt,
  openCursor,
  removeKey,
  sizeOf,
} from "./hash-table.ts";
import { type Source, drain, findValue, sourceOf } from "./iterator-source.ts";

/** The argument of `union` and its like: the standard's Set Record. */
interface SetLike {
  object: object;
  size: number;
  has: Callable;
  keys: Callable;
}

function toSetLike(value: unknown, method: string): SetLike {
  if (!intrinsic.isObject(value)) throw typeError(`${method} argument must be an object`);
  const given = toNumber((value as Properties).size);
  if (given !== given) throw typeError("The .size property is NaN");
  const size = toInteger(given);
  if (size < 0) throw rangeError(`'${size}' is an invalid size`);
  return { object: value, size, has: methodOf(value, "has"), keys: methodOf(value, "keys") };
}

function methodOf(object: object, name: string): Callable {
  const method = (object as Properties)[name];
  if (typeof method !== "function") throw notAFunction(name);
  return method as Callable;
}

function contains(other: SetLike, key: unknown): boolean {
  return !!intrinsic.call(other.has, other.object, key);
}

function keysOf(other: SetLike): Source {
  const iterator = intrinsic.call(other.keys, other.object);
  if (!intrinsic.isObject(iterator)) throw typeError("Result of the keys method is not an object");
  return sourceOf(iterator);
}

function forEachKey(table: Table, visit: (key: unknown) => void): void {
  forEachInTable(table, (entry) => visit(keyAt(table, entry)));
}

/** Whether the other set's answer is `wanted` for every key of the table. */
function answersForAll(table: Table, other: SetLike, wanted: boolean): boolean {
  const cursor = openCursor(table);
  for (let entry = advance(table, cursor); entry !== NOT_FOUND; entry = advance(table, cursor)) {
    if (contains(other, keyAt(table, entry)) !== wanted) return false;
  }
  return true;
}

/** Whether the table's answer is `wanted` for every key of the other set. */
function answersForAllOf(other: SetLike, table: Table, wanted: boolean): boolean {
  return intrinsic.isHole(findValue(keysOf(other), (key) => hasKey(table, key) !== wanted));
}

function copyOf(table: Table): Table {
  const copy = createTable(false);
  forEachKey(table, (key) => addKey(copy, key));
  return copy;
}

function setOf(table: Table): object {
  return createSet(SetPrototype, table);
}

function Set(iterable?: unknown): object {
  const set = createSet(collectionPrototype(new.target, "Set", SetPrototype), createTable(false));
  if (iterable === undefined || iterable === null) return set;
  const add = adderOf(set, "add");
  iterate(iterable, (value) => intrinsic.call(add, set, value));
  return set;
}

function values(this: unknown): object {
  return createSetIterator(tableOf(this, SET_DATA, "Set.prototype.values"), KEYS);
}

export const SetPrototype: object = {
  has(this: unknown, key: unknown): boolean {
    return hasKey(tableOf(this, SET_DATA, "Set.prototype.has"), key);
  },
  add(this: unknown, key: unknown): unknown {
    addKey(tableOf(this, SET_DATA, "Set.prototype.add"), key);
    return this;
  },
  delete(this: unknown, key: unknown): boolean {
    return removeKey(tableOf(this, SET_DATA, "Set.prototype.delete"), key);
  },
  difference(this: unknown, argument: unknown): object {
    const table = tableOf(this, SET_DATA, "Set.prototype.difference");
    const other = toSetLike(argument, "Set.prototype.difference");
    const result = copyOf(table);
    if (sizeOf(table) <= other.size) forEachKey(result, (key) => contains(other, key) && removeKey(result, key));
    else drain(keysOf(other), (key) => removeKey(result, key));
    return setOf(result);
  },
  clear(this: unknown): void {
    clearTable(tableOf(this, SET_DATA, "Set.prototype.clear"));
  },
  entries(this: unknown): object {
    return createSetIterator(tableOf(this, SET_DATA, "Set.prototype.entries"), ENTRIES);
  },
  forEach(this: unknown, callback: unknown, thisArg?: unknown): void {
    callForEach(this, tableOf(this, SET_DATA, "Set.prototype.forEach"), callback, thisArg);
  },
  intersection(this: unknown, argument: unknown): object {
    const table = tableOf(this, SET_DATA, "Set.prototype.intersection");
    const other = toSetLike(argument, "Set.prototype.intersection");
    const result = createTable(false);
    if (sizeOf(table) <= other.size) forEachKey(table, (key) => contains(other, key) && addKey(result, key));
    else drain(keysOf(other), (key) => hasKey(table, key) && addKey(result, key));
    return setOf(result);
  },
  isSubsetOf(this: unknown, argument: unknown): boolean {
    const table = tableOf(this, SET_DATA, "Set.prototype.isSubsetOf");
    const other = toSetLike(argument, "Set.prototype.isSubsetOf");
    return sizeOf(table) <= other.size && answersForAll(table, other, true);
  },
  isSupersetOf(this: unknown, argument: unknown): boolean {
    const table = tableOf(this, SET_DATA, "Set.prototype.isSupersetOf");
    const other = toSetLike(argument, "Set.prototype.isSupersetOf");
    return sizeOf(table) >= other.size && answersForAllOf(other, table, true);
  },
  isDisjointFrom(this: unknown, argument: unknown): boolean {
    const table = tableOf(this, SET_DATA, "Set.prototype.isDisjointFrom");
    const other = toSetLike(argument, "Set.prototype.isDisjointFrom");
    return sizeOf(table) <= other.size ? answersForAll(table, other, false) : answersForAllOf(other, table, false);
  },
  get size(): number {
    return sizeOf(tableOf(this, SET_DATA, "get Set.prototype.size"));
  },
  symmetricDifference(this: unknown, argument: unknown): object {
    const table = tableOf(this, SET_DATA, "Set.prototype.symmetricDifference");
    const keys = keysOf(toSetLike(argument, "Set.prototype.symmetricDifference"));
    const result = copyOf(table);
    drain(keys, (key) => (hasKey(table, key) ? removeKey(result, key) : addKey(result, key)));
    return setOf(result);
  },
  union(this: unknown, argument: unknown): object {
    const table = tableOf(this, SET_DATA, "Set.prototype.union");
    const keys = keysOf(toSetLike(argument, "Set.prototype.union"));
    const result = copyOf(table);
    drain(keys, (key) => addKey(result, key));
    return setOf(result);
  },
  values,
  keys: values,
  [SymbolToStringTag]: intrinsic.readOnly("Set"),
  [SymbolIterator]: values,
};

export const SetConstructor = intrinsic.constructorOf(Set, SetPrototype, {
  get [SymbolSpecies](): unknown {
    return this;
  },
});

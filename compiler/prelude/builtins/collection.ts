// What `Map` and `Set` have in common.

import { describe, incompatibleReceiver, requiresNew, typeError } from "../core/errors.ts";
import { prototypeFrom, requireCallable } from "../core/properties.ts";
import { SymbolToStringTag } from "../core/symbols.ts";
import type { Properties } from "../core/types.ts";
import { KEYS, VALUES } from "./array-iterator.ts";
import {
  type Cursor,
  NOT_FOUND,
  type Table,
  advance,
  forEachInTable,
  keyAt,
  openCursor,
  valueAt,
} from "./hash-table.ts";
import { resultOf } from "./iterator-source.ts";
import { IteratorPrototype } from "./iterator.ts";

/** Each of these holds a `Table`. */
export const MAP_DATA = intrinsic.privateSymbol("MapData");
export const SET_DATA = intrinsic.privateSymbol("SetData");
export const ITERATED_MAP = intrinsic.privateSymbol("IteratedMap");
export const ITERATED_SET = intrinsic.privateSymbol("IteratedSet");

export const CURSOR = intrinsic.privateSymbol("CollectionCursor");
export const ITERATION_KIND = intrinsic.privateSymbol("CollectionIterationKind");

export function collectionPrototype(newTarget: unknown, name: string, fallback: object): object {
  if (newTarget === undefined) throw requiresNew(name);
  return prototypeFrom(newTarget, fallback);
}

export function createMap(prototype: object, table: Table): object {
  return { __proto__: prototype, [MAP_DATA]: table };
}

export function createSet(prototype: object, table: Table): object {
  return { __proto__: prototype, [SET_DATA]: table };
}

export function tableOf(receiver: unknown, brand: symbol, method: string): Table {
  if (intrinsic.isObject(receiver) && intrinsic.has(receiver, brand))
    return intrinsic.getPresent(receiver, brand) as Table;
  throw incompatibleReceiver(method, receiver);
}

/** The method with which a constructor adds its argument's items. */
export function adderOf(collection: object, name: string): unknown {
  const adder = (collection as Properties)[name];
  if (typeof adder === "function") return adder;
  throw typeError(
    `'${describe(adder)}' returned for property '${name}' of object '${describe(collection)}' is not a function`,
  );
}

export function callForEach(collection: unknown, table: Table, callback: unknown, thisArg: unknown): void {
  const visit = requireCallable(callback);
  forEachInTable(table, (entry) =>
    intrinsic.call(visit, thisArg, valueAt(table, entry), keyAt(table, entry), collection),
  );
}

export function createMapIterator(table: Table, kind: number): object {
  return {
    __proto__: MapIteratorPrototype,
    [ITERATED_MAP]: table,
    [CURSOR]: openCursor(table),
    [ITERATION_KIND]: kind,
  };
}

export function createSetIterator(table: Table, kind: number): object {
  return {
    __proto__: SetIteratorPrototype,
    [ITERATED_SET]: table,
    [CURSOR]: openCursor(table),
    [ITERATION_KIND]: kind,
  };
}

/** The next item, or the hole at the end. */
function step(receiver: unknown, brand: symbol, method: string): unknown {
  const table = tableOf(receiver, brand, method);
  const iterator = receiver as Properties;
  const entry = advance(table, iterator[CURSOR] as Cursor);
  return entry === NOT_FOUND ? intrinsic.hole : itemAt(table, entry, iterator[ITERATION_KIND]);
}

export function stepMapIterator(iterator: unknown): unknown {
  return step(iterator, ITERATED_MAP, "Map Iterator.prototype.next");
}

export function stepSetIterator(iterator: unknown): unknown {
  return step(iterator, ITERATED_SET, "Set Iterator.prototype.next");
}

function itemAt(table: Table, entry: number, kind: unknown): unknown {
  if (kind === KEYS) return keyAt(table, entry);
  return kind === VALUES ? valueAt(table, entry) : [keyAt(table, entry), valueAt(table, entry)];
}

function nextInMap(this: unknown): object {
  return resultOf(stepMapIterator(this));
}

function nextInSet(this: unknown): object {
  return resultOf(stepSetIterator(this));
}

export const mapIteratorNext = intrinsic.functionWith(nextInMap, { name: "next" });
export const setIteratorNext = intrinsic.functionWith(nextInSet, { name: "next" });

export const MapIteratorPrototype = {
  __proto__: IteratorPrototype,
  next: mapIteratorNext,
  [SymbolToStringTag]: intrinsic.readOnly("Map Iterator"),
};

export const SetIteratorPrototype = {
  __proto__: IteratorPrototype,
  next: setIteratorNext,
  [SymbolToStringTag]: intrinsic.readOnly("Set Iterator"),
};

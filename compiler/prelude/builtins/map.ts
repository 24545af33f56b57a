import { throwNotCallable } from "../core/errors.ts";
import { SymbolIterator, SymbolSpecies, SymbolToStringTag } from "../core/symbols.ts";
import { ENTRIES, KEYS, VALUES } from "./array-iterator.ts";
import {
  MAP_DATA,
  adderOf,
  callForEach,
  collectionPrototype,
  createMap,
  createMapIterator,
  tableOf,
} from "./collection.ts";
import { forEachEntry, forEachGrouped } from "./grouping.ts";
import {
  NOT_FOUND,
  type Table,
  canonicalKey,
  clearTable,
  createTable,
  findEntry,
  hasKey,
  lookUp,
  putValue,
  removeKey,
  sizeOf,
  valueAt,
} from "./hash-table.ts";

function Map(iterable?: unknown): object {
  const map = createMap(collectionPrototype(new.target, "Map", MapPrototype), createTable(true));
  if (iterable === undefined || iterable === null) return map;
  const set = adderOf(map, "set");
  forEachEntry(iterable, (key, value) => intrinsic.call(set, map, key, value));
  return map;
}

function iteratorOf(receiver: unknown, method: string, kind: number): object {
  return createMapIterator(tableOf(receiver, MAP_DATA, method), kind);
}

function entries(this: unknown): object {
  return iteratorOf(this, "Map.prototype.entries", ENTRIES);
}

function lookUpOrAdd(table: Table, key: unknown, compute: () => unknown): unknown {
  const entry = findEntry(table, key);
  if (entry !== NOT_FOUND) return valueAt(table, entry);
  const value = compute();
  putValue(table, key, value);
  return value;
}

export const MapPrototype: object = {
  get(this: unknown, key: unknown): unknown {
    return lookUp(tableOf(this, MAP_DATA, "Map.prototype.get"), key);
  },
  set(this: unknown, key: unknown, value: unknown): unknown {
    putValue(tableOf(this, MAP_DATA, "Map.prototype.set"), key, value);
    return this;
  },
  has(this: unknown, key: unknown): boolean {
    return hasKey(tableOf(this, MAP_DATA, "Map.prototype.has"), key);
  },
  delete(this: unknown, key: unknown): boolean {
    return removeKey(tableOf(this, MAP_DATA, "Map.prototype.delete"), key);
  },
  clear(this: unknown): void {
    clearTable(tableOf(this, MAP_DATA, "Map.prototype.clear"));
  },
  entries,
  forEach(this: unknown, callback: unknown, thisArg?: unknown): void {
    callForEach(this, tableOf(this, MAP_DATA, "Map.prototype.forEach"), callback, thisArg);
  },
  keys(this: unknown): object {
    return iteratorOf(this, "Map.prototype.keys", KEYS);
  },
  get size(): number {
    return sizeOf(tableOf(this, MAP_DATA, "get Map.prototype.size"));
  },
  values(this: unknown): object {
    return iteratorOf(this, "Map.prototype.values", VALUES);
  },
  getOrInsert(this: unknown, key: unknown, value: unknown): unknown {
    return lookUpOrAdd(tableOf(this, MAP_DATA, "Map.prototype.getOrInsert"), key, () => value);
  },
  getOrInsertComputed(this: unknown, key: unknown, callback: unknown): unknown {
    const method = "Map.prototype.getOrInsertComputed";
    const table = tableOf(this, MAP_DATA, method);
    if (typeof callback !== "function") throwNotCallable(method);
    return lookUpOrAdd(table, key, () => intrinsic.call(callback, undefined, canonicalKey(key)));
  },
  [SymbolToStringTag]: intrinsic.readOnly("Map"),
  [SymbolIterator]: entries,
};

export const MapConstructor = intrinsic.constructorOf(Map, MapPrototype, {
  groupBy(items: unknown, keyOf: unknown): object {
    const groups = createTable(true);
    forEachGrouped("Map.groupBy", items, keyOf, (key, item) => {
      intrinsic.push(lookUpOrAdd(groups, key, () => []) as unknown[], item);
    });
    return createMap(MapPrototype, groups);
  },
  get [SymbolSpecies](): unknown {
    return this;
  },
});

// Maps, sets and their iterators.

import { ENTRIES, KEYS } from "../../builtins/array-iterator.ts";
import { CURSOR, ITERATED_MAP, ITERATED_SET, ITERATION_KIND, MAP_DATA, SET_DATA } from "../../builtins/collection.ts";
import { forEachInObservedTable, observedPosition } from "../../builtins/hash-table.ts";
import { WEAK_MAP_DATA, WEAK_SET_DATA } from "../../builtins/weak-collections.ts";
import { ownData } from "../../core/observed.ts";
import { layOut } from "./layout.ts";
import { type Identity, title } from "./names.ts";
import { INDENT, type Inspection, type Outline, remark } from "./state.ts";
import { counted } from "../text.ts";
import { writeMember } from "./value.ts";

/** False if the object is none of these. */
export function outlineCollection(object: object, identity: Identity, outline: Outline): boolean {
  const isMap = ownData(object, MAP_DATA) !== undefined || ownData(object, ITERATED_MAP) !== undefined;
  const table = tableIn(object);
  if (table === undefined) return false;
  outline.kind = isMap ? "Map" : "Set";
  if (ownData(object, CURSOR) === undefined) {
    const size = intrinsic.trustNumber(reads.property_get(table, "$size"));
    outline.open = `${title(identity, outline.kind, `(${size})`)} {`;
    if (size > 0) outline.contents = writeItems;
  } else {
    outline.open = `[${outline.kind} ${ownData(object, ITERATION_KIND) === ENTRIES ? "Entries" : "Iterator"}] {`;
    outline.contents = writeItems;
  }
  return true;
}

/** False if the object is neither a `WeakMap` nor a `WeakSet`. */
export function outlineWeakCollection(object: object, identity: Identity, outline: Outline): boolean {
  const isMap = ownData(object, WEAK_MAP_DATA) !== undefined;
  if (!isMap && ownData(object, WEAK_SET_DATA) === undefined) return false;
  outline.kind = isMap ? "WeakMap" : "WeakSet";
  outline.open = `${title(identity, outline.kind, "")} {`;
  outline.contents = (state, _object, _level, entries) => intrinsic.push(entries, remark(state, "<items unknown>"));
  return true;
}

function tableIn(object: object): unknown {
  "use shared";
  return (
    ownData(object, MAP_DATA) ??
    ownData(object, SET_DATA) ??
    ownData(object, ITERATED_MAP) ??
    ownData(object, ITERATED_SET)
  );
}

function writeItems(state: Inspection, object: object, level: number, entries: string[]): void {
  const cursor = ownData(object, CURSOR);
  // The items are listed first, since writing one may run code that changes the table.
  const items: unknown[] = [];
  forEachInObservedTable(tableIn(object), cursor === undefined ? 0 : observedPosition(cursor), (key, value) => {
    intrinsic.push(items, key);
    intrinsic.push(items, value);
  });
  const count = items.length >> 1;
  for (let i = 0; i < count && i < state.options.maxArrayLength; i++) {
    intrinsic.push(entries, writeItem(state, object, items[2 * i], items[2 * i + 1], level));
  }
  if (entries.length < count) intrinsic.push(entries, `... ${counted(count - entries.length, "more item")}`);
}

function writeItem(state: Inspection, object: object, key: unknown, value: unknown, level: number): string {
  const kind = ownData(object, ITERATION_KIND);
  if (kind !== ENTRIES && ownData(object, MAP_DATA) === undefined) {
    return writeMember(state, kind === KEYS ? key : value, level);
  }
  const pair = [writeMember(state, key, level), writeMember(state, value, level)];
  if (kind !== ENTRIES) return `${pair[0]} => ${pair[1]}`;
  state.indent += INDENT;
  const outline: Outline = { label: "", open: "[", close: "]", kind: "Array", keys: [], contents: undefined };
  const text = layOut(state, object, outline, pair, level);
  state.indent -= INDENT;
  return text;
}

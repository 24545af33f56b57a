// Node's deep equality, strict and loose. Like the inspector, it reads values that it has only observed.

import { BUFFER_LENGTH, BUFFER_STORE } from "../../builtins/array-buffer.ts";
import { ArrayPrototype } from "../../builtins/array.ts";
import { BIGINT_DATA } from "../../builtins/bigint.ts";
import { BOOLEAN_DATA } from "../../builtins/boolean.ts";
import { MAP_DATA, SET_DATA } from "../../builtins/collection.ts";
import { VIEW_BUFFER, VIEW_LENGTH, VIEW_OFFSET } from "../../builtins/data-view.ts";
import { DATE_DATA } from "../../builtins/date.ts";
import { ERROR_DATA } from "../../builtins/error.ts";
import { createTable, forEachInObservedTable, lookUp, putValue } from "../../builtins/hash-table.ts";
import { NUMBER_DATA } from "../../builtins/number.ts";
import { PROMISE_STATE } from "../../builtins/promise-state.ts";
import { REGEXP_FLAGS, REGEXP_SOURCE } from "../../builtins/regexp-exec.ts";
import { STRING_DATA } from "../../builtins/string.ts";
import { SYMBOL_DATA } from "../../builtins/symbol.ts";
import { WEAK_MAP_DATA, WEAK_SET_DATA } from "../../builtins/weak-collections.ts";
import { lengthOf } from "../../core/conversions.ts";
import { looseEquals, sameValue } from "../../core/equality.ts";
import { ownData } from "../../core/observed.ts";
import { getPrototypeOf, isArray } from "../../core/properties.ts";
import { PROXY_TARGET, isProxy } from "../../core/proxies.ts";
import { getProperty } from "../../core/slow-access.ts";
import { SymbolToStringTag } from "../../core/symbols.ts";
import { ENUMERABLE } from "../../core/types.ts";
import { ARGUMENTS_DATA } from "../../language/functions.ts";
import { copyProperties } from "../../language/objects.ts";
import { wrappedPrimitive } from "../inspect/wrappers.ts";

interface Comparison {
  readonly isStrict: boolean;
  /** The pairs of objects that are being compared, outermost first. */
  readonly path: object[];
}

export function isLooselyEqual(a: unknown, b: unknown): boolean {
  return looseEquals(a, b) || (a !== a && b !== b);
}

export function isDeepEqual(a: unknown, b: unknown, isStrict: boolean): boolean {
  return areObservedEqual(observe(a), observe(b), isStrict);
}

function observe(value: unknown): unknown {
  return intrinsic.observe(
    value,
    [
      "name",
      "message",
      "cause",
      "errors",
      "lastIndex",
      SymbolToStringTag,
      ARGUMENTS_DATA,
      BIGINT_DATA,
      BOOLEAN_DATA,
      BUFFER_LENGTH,
      BUFFER_STORE,
      DATE_DATA,
      ERROR_DATA,
      MAP_DATA,
      NUMBER_DATA,
      PROMISE_STATE,
      PROXY_TARGET,
      REGEXP_FLAGS,
      REGEXP_SOURCE,
      SET_DATA,
      STRING_DATA,
      SYMBOL_DATA,
      VIEW_BUFFER,
      VIEW_LENGTH,
      VIEW_OFFSET,
      WEAK_MAP_DATA,
      WEAK_SET_DATA,
      "$keys",
      "$values",
      "$index",
      "$capacity",
    ],
    [],
    true,
  );
}

function areObservedEqual(a: unknown, b: unknown, isStrict: boolean): boolean {
  "use shared";
  return areEqual({ isStrict, path: [] }, a, b);
}

function areEqual(state: Comparison, a: unknown, b: unknown): boolean {
  "use shared";
  if (!intrinsic.isObject(a))
    return !intrinsic.isObject(b) && (state.isStrict ? sameValue(a, b) : isLooselyEqual(a, b));
  if (!intrinsic.isObject(b)) return false;
  if (a === b) return true;
  if (typeof a === "function" || typeof b === "function") return false;
  const path = state.path;
  // A pair that is met inside itself is equal unless something else tells it apart.
  for (let i = 0; i < path.length; i += 2) if (path[i] === a && path[i + 1] === b) return true;
  intrinsic.push(path, a);
  intrinsic.push(path, b);
  const left = isProxy(a) ? asItSeems(a) : a;
  const right = isProxy(b) ? asItSeems(b) : b;
  const isEqual =
    areAlike(state, left, right) && haveEqualContents(state, left, right) && haveEqualProperties(state, left, right);
  intrinsic.truncate(path, path.length - 2);
  return isEqual;
}

/** An ordinary object that has what a proxy's traps say that it has. */
function asItSeems(proxy: object): object {
  "use shared";
  const prototype = getPrototypeOf(proxy);
  const copy = isArray(proxy) ? intrinsic.newArray(prototype ?? ArrayPrototype) : intrinsic.createObject(prototype);
  copyProperties(copy, proxy);
  if (intrinsic.isArray(copy)) copy.length = lengthOf(proxy);
  return intrinsic.trustObject(intrinsic.escape(copy));
}

/** Whether they are of one kind, and agree in all that holds no other object. */
function areAlike(state: Comparison, a: object, b: object): boolean {
  if (state.isStrict && reads.prototype_of(a) !== reads.prototype_of(b)) return false;
  if (intrinsic.isArray(a) !== intrinsic.isArray(b) || intrinsic.isTypedArray(a) !== intrinsic.isTypedArray(b))
    return false;
  if (getProperty(a, SymbolToStringTag) !== getProperty(b, SymbolToStringTag)) return false;
  if (isOpaque(a) || isOpaque(b) || !sameValue(wrappedPrimitive(a), wrappedPrimitive(b))) return false;
  const slots = [ARGUMENTS_DATA, ERROR_DATA, DATE_DATA, REGEXP_SOURCE, REGEXP_FLAGS, BUFFER_LENGTH, VIEW_LENGTH];
  for (let i = 0; i < slots.length; i++) if (!sameValue(ownData(a, slots[i]), ownData(b, slots[i]))) return false;
  return true;
}

function isOpaque(object: object): boolean {
  return has(object, PROMISE_STATE) || has(object, WEAK_MAP_DATA) || has(object, WEAK_SET_DATA);
}

function has(object: object, key: Key): boolean {
  "use shared";
  return reads.own_flags(object, key) >= 0;
}

function haveEqualContents(state: Comparison, a: object, b: object): boolean {
  if (isList(a)) return haveEqualElements(state, a, b);
  if (has(a, MAP_DATA) || has(b, MAP_DATA))
    return areEqualTables(state, ownData(a, MAP_DATA), ownData(b, MAP_DATA), true);
  if (has(a, SET_DATA) || has(b, SET_DATA))
    return areEqualTables(state, ownData(a, SET_DATA), ownData(b, SET_DATA), false);
  if (has(a, BUFFER_STORE) || has(a, VIEW_BUFFER)) return haveEqualBytes(a, b);
  if (has(a, REGEXP_SOURCE)) return agreeOn(state, a, b, "lastIndex");
  if (!has(a, ERROR_DATA)) return true;
  if (has(a, "cause") !== has(b, "cause") || !agreeOn(state, a, b, "cause")) return false;
  return agreeOn(state, a, b, "name") && agreeOn(state, a, b, "message") && agreeOn(state, a, b, "errors");
}

function isList(object: object): boolean {
  return intrinsic.isArray(object) || intrinsic.isTypedArray(object);
}

function agreeOn(state: Comparison, a: object, b: object, key: Key): boolean {
  "use shared";
  return areEqual(state, getProperty(a, key), getProperty(b, key));
}

function haveEqualElements(state: Comparison, a: object, b: object): boolean {
  const length = reads.element_count(a);
  if (length !== reads.element_count(b)) return false;
  let index = 0;
  while (index < length) {
    if (has(a, index) !== has(b, index)) return false;
    if (has(a, index) && !agreeOn(state, a, b, index)) return false;
    index = has(a, index)
      ? index + 1
      : intrinsic.min(reads.next_element(a, index, length), reads.next_element(b, index, length));
  }
  return true;
}

function haveEqualBytes(a: object, b: object): boolean {
  const length = intrinsic.trustNumber(ownData(a, BUFFER_LENGTH) ?? ownData(a, VIEW_LENGTH)) | 0;
  return reads.bytes_compare(storeIn(a), startIn(a), length, storeIn(b), startIn(b), length) === 0;
}

function storeIn(object: object): Cell {
  return reads.own_store(intrinsic.trustObject(ownData(object, VIEW_BUFFER) ?? object), BUFFER_STORE);
}

function startIn(object: object): number {
  return intrinsic.trustNumber(ownData(object, VIEW_OFFSET) ?? 0) | 0;
}

/** Each key, followed by its value. */
function entriesOf(table: unknown): unknown[] {
  const entries: unknown[] = [];
  forEachInObservedTable(table, 0, (key, value) => {
    intrinsic.push(entries, key);
    intrinsic.push(entries, value);
  });
  return entries;
}

/** Pairs each entry of one table with an equal one of the other, in any order. */
function areEqualTables(state: Comparison, a: unknown, b: unknown, hasValues: boolean): boolean {
  if (a === undefined || b === undefined) return false;
  const wanted = entriesOf(a);
  const offered = entriesOf(b);
  if (wanted.length !== offered.length) return false;
  const places = createTable(true);
  const isTaken: boolean[] = [];
  for (let i = 0; i < offered.length; i += 2) {
    putValue(places, offered[i], i);
    intrinsic.push(isTaken, false);
  }
  for (let i = 0; i < wanted.length; i += 2) {
    // The search starts where the same key is, or else at the same position.
    const start = intrinsic.trustNumber(lookUp(places, wanted[i]) ?? i);
    for (let step = 0; ; step += 2) {
      if (step === offered.length) return false;
      const at = (start + step) % offered.length;
      if (isTaken[at >> 1] || !areEqual(state, wanted[i], offered[at])) continue;
      if (hasValues && !areEqual(state, wanted[i + 1], offered[at + 1])) continue;
      isTaken[at >> 1] = true;
      break;
    }
  }
  return true;
}

function comparedKeys(state: Comparison, object: object): (string | symbol)[] {
  const list = reads.key_list(object, isList(object), ENUMERABLE);
  const keys: (string | symbol)[] = [];
  for (let i = 0; i < reads.key_list_length(list); i++) {
    const key = reads.key_list_at(list, i);
    if (state.isStrict || typeof key === "string") intrinsic.push(keys, key);
  }
  return keys;
}

function haveEqualProperties(state: Comparison, a: object, b: object): boolean {
  const keys = comparedKeys(state, a);
  if (keys.length !== comparedKeys(state, b).length) return false;
  for (let i = 0; i < keys.length; i++) {
    const flags = reads.own_flags(b, keys[i]);
    if (flags < 0 || (flags & ENUMERABLE) === 0 || !agreeOn(state, a, b, keys[i])) return false;
  }
  return true;
}

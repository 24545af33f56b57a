// `structuredClone`.

import { BUFFER_STORE, copyOfBuffer, transfer } from "../builtins/array-buffer.ts";
import { TARGET as ITERATED_ARRAY } from "../builtins/array-iterator.ts";
import { BIGINT_DATA } from "../builtins/bigint.ts";
import { BOOLEAN_DATA } from "../builtins/boolean.ts";
import { isDetached } from "../builtins/buffer-views.ts";
import { ITERATED_MAP, ITERATED_SET, MAP_DATA, SET_DATA, createMap, createSet } from "../builtins/collection.ts";
import { DataViewConstructor, VIEW_BUFFER, VIEW_LENGTH, VIEW_OFFSET } from "../builtins/data-view.ts";
import { DATE_DATA, createDate } from "../builtins/date.ts";
import { STACK as DISPOSABLES } from "../builtins/disposable-stack.ts";
import {
  ERROR_DATA,
  ErrorPrototype,
  EvalErrorPrototype,
  RangeErrorPrototype,
  ReferenceErrorPrototype,
  SyntaxErrorPrototype,
  TypeErrorPrototype,
  URIErrorPrototype,
  createError,
} from "../builtins/error.ts";
import {
  type Table,
  addKey,
  createTable,
  forEachInTable,
  keyAt,
  lookUp,
  putValue,
  valueAt,
} from "../builtins/hash-table.ts";
import { HELPER } from "../builtins/iterator-helpers.ts";
import { WRAPPED } from "../builtins/iterator.ts";
import { MapPrototype } from "../builtins/map.ts";
import { NUMBER_DATA } from "../builtins/number.ts";
import { PROMISE_STATE } from "../builtins/promise-state.ts";
import { REGEXP_SOURCE, allocateRegExp, flagsOf, regExpsExist, sourceOf } from "../builtins/regexp-exec.ts";
import { ITERATING_REGEXP } from "../builtins/regexp-protocols.ts";
import { RegExpPrototype } from "../builtins/regexp.ts";
import { SetPrototype } from "../builtins/set.ts";
import { ITERATED_STRING } from "../builtins/string-iterator.ts";
import { STRING_DATA } from "../builtins/string.ts";
import { SYMBOL_DATA } from "../builtins/symbol.ts";
import { kindOf } from "../builtins/typed-array-kinds.ts";
import { bufferOf, createView } from "../builtins/typed-array.ts";
import { WEAK_MAP_DATA, WEAK_SET_DATA } from "../builtins/weak-collections.ts";
import { REGISTRY_DATA, WEAK_REF_DATA } from "../builtins/weak-references.ts";
import { toObject, toString } from "../core/conversions.ts";
import { describe } from "../core/errors.ts";
import { getOwn, hasOwn, isEnumerable, ownKeys } from "../core/properties.ts";
import { isProxy } from "../core/proxies.ts";
import { SymbolToStringTag } from "../core/symbols.ts";
import { HIDDEN, type Properties } from "../core/types.ts";
import { MACHINE } from "../language/async-generator.ts";
import { ARGUMENTS_DATA } from "../language/functions.ts";
import { GENERATOR_STATE } from "../language/generator.ts";
import { iterableToArray } from "../language/iteration.ts";
import { domException } from "./dom-exception.ts";
import { missingArgumentsError } from "./errors.ts";

export function structuredClone(value: unknown, options: unknown): unknown {
  if (intrinsic.argumentCount() === 0) throw missingArgumentsError('"The value argument must be specified" argument');
  const listed = intrinsic.isObject(options) ? (options as Properties).transfer : undefined;
  if (listed === undefined) return clone(value, createTable(true));

  const buffers = iterableToArray(listed);
  for (let i = 0; i < buffers.length; i++) requireTransferable(buffers, i);
  const copy = clone(value, createTable(true));
  for (let i = 0; i < buffers.length; i++) transfer(buffers[i], 0, false, "structuredClone");
  return copy;
}

function dataCloneError(message: string): object {
  return domException(message, "DataCloneError");
}

function requireTransferable(buffers: unknown[], index: number): void {
  const buffer = buffers[index];
  if (!intrinsic.isObject(buffer) || !intrinsic.has(buffer, BUFFER_STORE)) {
    throw dataCloneError("Found invalid object in transferList.");
  }
  for (let i = 0; i < index; i++) {
    if (buffers[i] === buffer) throw dataCloneError("Transfer list contains duplicate ArrayBuffer");
  }
}

/** `copies` has the copy of each object that has been met, so that sharing and cycles are kept. */
function clone(value: unknown, copies: Table): unknown {
  if (typeof value === "symbol") throw notCloneable(describe(value));
  if (!intrinsic.isObject(value)) return value;
  requireCloneable(value as Properties);
  return lookUp(copies, value) ?? cloneObject(value as Properties, copies);
}

function notCloneable(description: string): object {
  return dataCloneError(`${description} could not be cloned.`);
}

function requireCloneable(object: Properties): void {
  if (typeof object === "function" && !isProxy(object)) throw notCloneable(toString(object));
  if (!isCloneable(object)) throw notCloneable(describe(object));
  if (isIterator(object)) {
    throw notCloneable(`[object ${intrinsic.has(object, WRAPPED) ? "Object" : object[SymbolToStringTag]}]`);
  }
  if (object.$url !== undefined || object.$parameters !== undefined)
    throw dataCloneError("Cannot clone object of unsupported type.");
}

function isIterator(object: object): boolean {
  return (
    intrinsic.has(object, GENERATOR_STATE) ||
    intrinsic.has(object, MACHINE) ||
    intrinsic.has(object, ITERATED_ARRAY) ||
    intrinsic.has(object, ITERATED_STRING) ||
    intrinsic.has(object, ITERATING_REGEXP) ||
    intrinsic.has(object, ITERATED_MAP) ||
    intrinsic.has(object, ITERATED_SET) ||
    intrinsic.has(object, HELPER) ||
    intrinsic.has(object, WRAPPED)
  );
}

function isCloneable(object: object): boolean {
  return !(
    isProxy(object) ||
    intrinsic.has(object, SYMBOL_DATA) ||
    intrinsic.has(object, PROMISE_STATE) ||
    intrinsic.has(object, WEAK_MAP_DATA) ||
    intrinsic.has(object, WEAK_SET_DATA) ||
    intrinsic.has(object, WEAK_REF_DATA) ||
    intrinsic.has(object, REGISTRY_DATA) ||
    intrinsic.has(object, DISPOSABLES) ||
    intrinsic.has(object, ARGUMENTS_DATA)
  );
}

function cloneObject(source: Properties, copies: Table): object {
  const leaf = cloneLeaf(source, copies);
  if (leaf !== undefined) return remember(source, leaf, copies);
  if (intrinsic.has(source, MAP_DATA)) return cloneMap(source, copies);
  if (intrinsic.has(source, SET_DATA)) return cloneSet(source, copies);
  if (intrinsic.has(source, ERROR_DATA)) return cloneError(source, copies);
  if (!intrinsic.isArray(source)) return cloneProperties(source, remember(source, {}, copies), copies);
  const array: unknown[] = [];
  intrinsic.setLength(array, source.length);
  return cloneProperties(source, remember(source, array, copies), copies);
}

function remember(source: object, copy: object, copies: Table): object {
  putValue(copies, source, copy);
  return copy;
}

/** The copy of an object that is all internal state, through which no cycle can pass. */
function cloneLeaf(source: Properties, copies: Table): object | undefined {
  const wrapped = source[NUMBER_DATA] ?? source[STRING_DATA] ?? source[BOOLEAN_DATA] ?? source[BIGINT_DATA];
  if (wrapped !== undefined) return toObject(wrapped);
  if (intrinsic.has(source, DATE_DATA)) return createDate(intrinsic.trustNumber(source[DATE_DATA]));
  if (regExpsExist && intrinsic.has(source, REGEXP_SOURCE)) {
    return allocateRegExp(RegExpPrototype, sourceOf(source), flagsOf(source));
  }
  if (intrinsic.has(source, BUFFER_STORE)) {
    if (isDetached(source)) throw dataCloneError("An ArrayBuffer is detached and could not be cloned.");
    return copyOfBuffer(source);
  }
  if (intrinsic.isTypedArray(source)) {
    const kind = kindOf(source);
    const buffer = intrinsic.trustObject(clone(bufferOf(source), copies));
    return createView(
      kind,
      kind.defaultPrototype,
      buffer,
      intrinsic.typedByteOffset(source),
      intrinsic.typedLength(source),
    );
  }
  if (!intrinsic.has(source, VIEW_BUFFER)) return undefined;
  const args = [clone(source[VIEW_BUFFER], copies), source[VIEW_OFFSET], source[VIEW_LENGTH]];
  return intrinsic.construct(DataViewConstructor, DataViewConstructor, args);
}

function cloneProperties(source: object, copy: object, copies: Table): object {
  const keys = ownKeys(source);
  for (let i = 0; i < keys.length; i++) {
    const key = intrinsic.getInRange(keys, i);
    if (typeof key === "string" && isEnumerable(source, key))
      intrinsic.define(copy, key, clone(getOwn(source, key), copies));
  }
  return copy;
}

/** Keys and values by turns. They are listed first, since cloning one may run a getter that changes the table. */
function contentsOf(table: Table): unknown[] {
  const contents: unknown[] = [];
  forEachInTable(table, (entry) => {
    intrinsic.push(contents, keyAt(table, entry));
    intrinsic.push(contents, valueAt(table, entry));
  });
  return contents;
}

function cloneMap(source: Properties, copies: Table): object {
  const table = createTable(true);
  const map = remember(source, createMap(MapPrototype, table), copies);
  const contents = contentsOf(intrinsic.getPresent(source, MAP_DATA) as Table);
  for (let i = 0; i < contents.length; i += 2)
    putValue(table, clone(contents[i], copies), clone(contents[i + 1], copies));
  return map;
}

function cloneSet(source: Properties, copies: Table): object {
  const table = createTable(false);
  const set = remember(source, createSet(SetPrototype, table), copies);
  const contents = contentsOf(intrinsic.getPresent(source, SET_DATA) as Table);
  for (let i = 0; i < contents.length; i += 2) addKey(table, clone(contents[i], copies));
  return set;
}

function cloneError(source: Properties, copies: Table): object {
  const message = hasOwn(source, "message") ? toString(source.message) : undefined;
  const error = (
    source.$exceptionName === undefined
      ? createError(errorPrototypeNamed(source.name), message)
      : domException(toString(source.message), toString(source.name))
  ) as Properties;
  remember(source, error, copies);
  const stack = source.stack;
  error.stack = typeof stack === "string" ? stack : undefined;
  if (hasOwn(source, "cause")) intrinsic.defineValue(error, "cause", clone(source.cause, copies), HIDDEN);
  return error;
}

function errorPrototypeNamed(name: unknown): object {
  if (name === "EvalError") return EvalErrorPrototype;
  if (name === "RangeError") return RangeErrorPrototype;
  if (name === "ReferenceError") return ReferenceErrorPrototype;
  if (name === "SyntaxError") return SyntaxErrorPrototype;
  if (name === "TypeError") return TypeErrorPrototype;
  return name === "URIError" ? URIErrorPrototype : ErrorPrototype;
}

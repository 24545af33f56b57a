// `JSON.stringify`. The runtime writes plain data, and the standard's algorithm here does the rest.

import { bigIntsExist } from "../core/bigints.ts";
import {
  lengthOf,
  numberToString,
  publicKey,
  readProperty,
  toInteger,
  toNumber,
  toString,
} from "../core/conversions.ts";
import { rangeError, typeError } from "../core/errors.ts";
import { observedNames } from "../core/observed.ts";
import { getOwn, hasOwn, isArray, isEnumerable, ownKeys } from "../core/properties.ts";
import { isProxy } from "../core/proxies.ts";
import { getProperty } from "../core/slow-access.ts";
import { BIGINT_DATA } from "./bigint.ts";
import { BOOLEAN_DATA } from "./boolean.ts";
import { describeCycle } from "./json-cycle.ts";
import { NUMBER_DATA } from "./number.ts";
import { checkLength } from "./string-support.ts";
import { STRING_DATA } from "./string.ts";

/** Holds the text of an object from `JSON.rawJSON`. */
export const RAW_JSON = intrinsic.privateSymbol("RawJson");

const LONGEST_GAP = 10;
/** Deeper than V8's stack takes it. A `toJSON` that nests without end stops here. */
const DEEPEST = 10000;

/** How the algorithm gets at objects: as observed ones, or as a replacer that is handed them requires. */
interface Access {
  readonly read: (object: object, key: Key) => unknown;
  /** Like `read`, for a key that is not a constant. */
  readonly member: (object: object, key: Key) => unknown;
  readonly names: (object: object) => string[];
  readonly length: (array: object) => number;
  /** What to write for a property's value, after its `toJSON`. */
  readonly replace: (holder: object, key: Key, value: unknown) => unknown;
  /** The primitive that an object stands for, or the object. */
  readonly unwrap: (object: object) => unknown;
}

interface Serializer {
  readonly access: Access;
  readonly gap: string;
  /** The objects that are being written, and the key of each. */
  readonly path: object[];
  readonly keys: Key[];
}

/** An object or an array that is being written. These are not calls, so that depth takes none of a host's stack. */
interface Container {
  readonly object: object;
  /** Its key in the one around it. */
  readonly key: Key;
  readonly outer: Container | undefined;
  /** An array has none. */
  readonly names: string[] | undefined;
  readonly length: number;
  /** Starts a line at the indentation of its members. */
  readonly newLine: string;
  next: number;
  text: string;
}

let lastCycleError: unknown = undefined;

export function isCircularError(error: unknown): boolean {
  return intrinsic.isObject(error) && error === lastCycleError;
}

export function stringifyPlain(value: unknown, gap: string): string | undefined {
  return intrinsic.isObject(value)
    ? stringifyObserved(intrinsic.trustObject(observe(value)), gap)
    : stringifyPrimitive(value, gap);
}

function stringifyPrimitive(value: unknown, gap: string): string | undefined {
  if (!bigIntsExist || typeof value !== "bigint") return primitiveJson(value);
  const json = replaceBigInt(value, "");
  return intrinsic.isObject(json) ? stringifyObserved(intrinsic.trustObject(observe(json)), gap) : primitiveJson(json);
}

/** Of the primitives, only a BigInt is asked for its `toJSON`. */
function replaceBigInt(value: unknown, key: Key): unknown {
  if (!bigIntsExist || typeof value !== "bigint") return value;
  const toJson = (value as unknown as { toJSON: unknown }).toJSON;
  return typeof toJson === "function" ? intrinsic.call(toJson, value, publicKey(key)) : value;
}

function observe(value: unknown): unknown {
  return intrinsic.observe(
    value,
    ["constructor", "name", NUMBER_DATA, STRING_DATA, BOOLEAN_DATA, BIGINT_DATA, RAW_JSON],
    ["toJSON"],
    true,
  );
}

function stringifyObserved(object: object, gap: string): string | undefined {
  "use shared";
  if (typeof object !== "function") {
    const text = reads.json_stringify(
      object,
      gap,
      "toJSON",
      NUMBER_DATA,
      STRING_DATA,
      BOOLEAN_DATA,
      BIGINT_DATA,
      RAW_JSON,
    );
    if (text !== undefined) return text;
  }
  const access: Access = {
    read: getProperty,
    member: getProperty,
    names: (holder) => (isProxy(holder) ? enumerableNames(holder) : observedNames(holder)),
    length: (array) => (isProxy(array) ? lengthOf(array) : reads.element_count(array)),
    replace: (_holder, _key, value) => observe(value),
    unwrap: (wrapper) =>
      getProperty(wrapper, NUMBER_DATA) ??
      getProperty(wrapper, STRING_DATA) ??
      getProperty(wrapper, BOOLEAN_DATA) ??
      getProperty(wrapper, BIGINT_DATA) ??
      wrapper,
  };
  return serialize({ access, gap, path: [], keys: [] }, object, object);
}

/** The replacer is a function, or an array of the keys to write. */
export function stringifyReplacing(value: unknown, replacer: unknown, space: unknown): string | undefined {
  const chosen = isArray(replacer) ? chosenNames(replacer) : undefined;
  const access: Access = {
    read: readProperty,
    member: chosen === undefined ? readMember : readProperty,
    names: (object) => chosen ?? enumerableNames(object),
    length: lengthOf,
    replace: (holder, key, member) =>
      typeof replacer === "function" ? intrinsic.call(replacer, holder, publicKey(key), member) : member,
    unwrap,
  };
  return serialize({ access, gap: gapOf(space), path: [], keys: [] }, { "": value }, value);
}

export function gapOf(space: unknown): string {
  const value = intrinsic.isObject(space) ? unwrap(space) : space;
  if (typeof value === "string") return pure.string_slice(value, 0, intrinsic.min(value.length, LONGEST_GAP));
  if (typeof value !== "number") return "";
  return pure.string_slice("          ", 0, intrinsic.max(intrinsic.min(toInteger(value), LONGEST_GAP), 0) | 0);
}

function unwrap(object: object): unknown {
  if (intrinsic.has(object, NUMBER_DATA)) return toNumber(object);
  if (intrinsic.has(object, STRING_DATA)) return toString(object);
  if (intrinsic.has(object, BIGINT_DATA)) return intrinsic.getPresent(object, BIGINT_DATA);
  return intrinsic.has(object, BOOLEAN_DATA) ? intrinsic.getPresent(object, BOOLEAN_DATA) : object;
}

function chosenNames(list: unknown[]): string[] {
  const names: string[] = [];
  for (let i = 0, length = lengthOf(list); i < length; i++) {
    const item = list[i];
    const isWrapped =
      intrinsic.isObject(item) && (intrinsic.has(item, NUMBER_DATA) || intrinsic.has(item, STRING_DATA));
    if (typeof item !== "string" && typeof item !== "number" && !isWrapped) continue;
    const name = toString(item);
    let earlier = 0;
    while (earlier < names.length && names[earlier] !== name) earlier++;
    if (earlier === names.length) intrinsic.push(names, name);
  }
  return names;
}

/**
 * `object[key]` for an index, or for a name that the object had as its own a moment ago. If that has been deleted
 * since, its prototypes are not searched, since looking there for an unknown name would link the whole library.
 */
export function readMember(object: object, key: Key): unknown {
  if (typeof key === "number") return readProperty(object, key);
  return isProxy(object) || hasOwn(object, key) ? getOwn(object, key) : undefined;
}

export function enumerableNames(object: object): string[] {
  const keys = ownKeys(object);
  const names: string[] = [];
  for (let i = 0; i < keys.length; i++) {
    const key = keys[i];
    if (typeof key === "string" && isEnumerable(object, key)) intrinsic.push(names, key);
  }
  return names;
}

function serialize(state: Serializer, wrapper: object, value: unknown): string | undefined {
  let open: Container | undefined = undefined;
  let key: Key = "";
  let member = value;
  for (;;) {
    const part = prepare(state, open === undefined ? wrapper : open.object, key, member);
    if (intrinsic.isObject(part)) open = enter(state, part, key, open);
    else if (open === undefined) return part;
    else addMember(state.gap, open, key, part);

    while (open.next === open.length) {
      const text = leave(state, open);
      const outer: Container | undefined = open.outer;
      if (outer === undefined) return text;
      addMember(state.gap, outer, open.key, text);
      open = outer;
    }
    const index = open.next++;
    const names = open.names;
    // Two calls, so that the analysis does not take an index for a name.
    if (names === undefined) member = state.access.member(open.object, (key = index));
    else member = state.access.member(open.object, (key = names[index]));
  }
}

/** SerializeJSONProperty, once the property has been read: its text, or the object whose members are to be written. */
function prepare(state: Serializer, holder: object, key: Key, member: unknown): object | string | undefined {
  const access = state.access;
  let value = member;
  if (intrinsic.isObject(value)) {
    const toJson = access.read(value, "toJSON");
    if (typeof toJson === "function") value = intrinsic.call(toJson, value, publicKey(key));
  } else {
    value = replaceBigInt(value, key);
  }
  value = access.replace(holder, key, value);
  if (intrinsic.isObject(value)) value = access.unwrap(value);
  if (!intrinsic.isObject(value)) return primitiveJson(value);
  if (typeof value === "function") return undefined;
  const raw = access.read(value, RAW_JSON);
  return typeof raw === "string" ? raw : value;
}

function primitiveJson(value: unknown): string | undefined {
  if (typeof value === "string") return checkLength(pure.json_quote(value));
  if (typeof value === "number") return value - value === 0 ? numberToString(value) : "null";
  if (bigIntsExist && typeof value === "bigint") throw typeError("Do not know how to serialize a BigInt");
  return value === null || typeof value === "boolean" ? `${value}` : undefined;
}

function enter(state: Serializer, object: object, key: Key, outer: Container | undefined): Container {
  if (state.path.length === DEEPEST) throw rangeError("Maximum call stack size exceeded");
  intrinsic.push(state.keys, key);
  for (let i = 0; i < state.path.length; i++) {
    if (state.path[i] !== object) continue;
    const error = typeError(describeCycle(state.path, state.keys, i));
    lastCycleError = error;
    throw error;
  }
  intrinsic.push(state.path, object);
  const names = isArray(object) ? undefined : state.access.names(object);
  const length = names === undefined ? state.access.length(object) : names.length;
  return { object, key, outer, names, length, newLine: `${lineStart(outer)}${state.gap}`, next: 0, text: "" };
}

function leave(state: Serializer, { names, text, outer }: Container): string {
  intrinsic.truncate(state.path, state.path.length - 1);
  intrinsic.truncate(state.keys, state.keys.length - 1);
  const members = text === "" || state.gap === "" ? text : `${text}${lineStart(outer)}`;
  return names === undefined ? `[${members}]` : `{${members}}`;
}

function lineStart(container: Container | undefined): string {
  return container === undefined ? "\n" : container.newLine;
}

function addMember(gap: string, container: Container, key: Key, json: string | undefined): void {
  if (typeof key === "string" && json === undefined) return;
  const label = typeof key === "string" ? `${primitiveJson(key)}${gap === "" ? ":" : ": "}` : "";
  container.text = appended(container.text, gap === "" ? "" : container.newLine, `${label}${json ?? "null"}`);
}

function appended(text: string, newLine: string, member: string): string {
  "use shared";
  return `${text}${text === "" ? "" : ","}${newLine}${member}`;
}

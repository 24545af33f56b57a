import { toKey, toObject } from "../core/conversions.ts";
import { type Descriptor, accessorDescriptor, fromDescriptor, toDescriptor } from "../core/descriptors.ts";
import { sameValue } from "../core/equality.ts";
import { describe, typeError } from "../core/errors.ts";
import {
  definePropertyOrThrow,
  getOwn,
  getOwnProperty,
  getPrototypeOf,
  hasOwn,
  inheritsFrom,
  isArray,
  isEnumerable,
  isExtensible,
  ownKeys,
  preventExtensionsOrThrow,
  prototypeFrom,
  setPrototypeOrThrow,
} from "../core/properties.ts";
import { SymbolToStringTag } from "../core/symbols.ts";
import { CONFIGURABLE, ENUMERABLE, type Properties, WRITABLE } from "../core/types.ts";
import { ARGUMENTS_DATA } from "../language/functions.ts";
import { requireLegacyAccessors, requireSettingProto } from "../language/pollution.ts";
import { BOOLEAN_DATA } from "./boolean.ts";
import { DATE_DATA } from "./date.ts";
import { ERROR_DATA } from "./error.ts";
import { forEachEntry, forEachGrouped } from "./grouping.ts";
import { NUMBER_DATA } from "./number.ts";
import { hasIntegrity, setIntegrity } from "./object-integrity.ts";
import { REGEXP_SOURCE } from "./regexp-exec.ts";
import { STRING_DATA } from "./string.ts";

function builtinTag(object: object): string {
  if (isArray(object)) return "Array";
  if (intrinsic.has(object, ARGUMENTS_DATA)) return "Arguments";
  if (typeof object === "function") return "Function";
  if (intrinsic.has(object, ERROR_DATA)) return "Error";
  if (intrinsic.has(object, BOOLEAN_DATA)) return "Boolean";
  if (intrinsic.has(object, NUMBER_DATA)) return "Number";
  if (intrinsic.has(object, STRING_DATA)) return "String";
  if (intrinsic.has(object, DATE_DATA)) return "Date";
  if (intrinsic.has(object, REGEXP_SOURCE)) return "RegExp";
  return "Object";
}

export function objectToString(value: unknown): string {
  if (value === undefined) return "[object Undefined]";
  if (value === null) return "[object Null]";
  const object = toObject(value);
  const builtin = builtinTag(object);
  const tag = object[SymbolToStringTag];
  return `[object ${typeof tag === "string" ? tag : builtin}]`;
}

export function requirePrototype(value: unknown): object | null {
  if (value === null || intrinsic.isObject(value)) return value;
  throw typeError(`Object prototype may only be an Object or null: ${describe(value)}`);
}

export function requireObject(value: unknown, method: string): object {
  if (intrinsic.isObject(value)) return value;
  throw typeError(`${method} called on non-object`);
}

export function calledOnNullish(method: string): object {
  return typeError(`${method} called on null or undefined`);
}

function defineHalf(receiver: unknown, key: unknown, accessor: unknown, isGetter: boolean): void {
  requireLegacyAccessors();
  const object = toObject(receiver);
  if (typeof accessor !== "function") {
    throw typeError(`Object.prototype.__define${isGetter ? "Getter" : "Setter"}__: Expecting function`);
  }
  const getter = isGetter ? accessor : undefined;
  const setter = isGetter ? undefined : accessor;
  const descriptor = accessorDescriptor(isGetter, getter, !isGetter, setter, ENUMERABLE | CONFIGURABLE);
  definePropertyOrThrow(object, toKey(key), descriptor);
}

function findDescriptor(object: object, key: Key): Descriptor | undefined {
  requireLegacyAccessors();
  for (let holder: object | null = object; holder !== null; holder = getPrototypeOf(holder)) {
    const descriptor = getOwnProperty(holder, key);
    if (descriptor !== undefined) return descriptor;
  }
  return undefined;
}

export const ObjectPrototype: object = {
  __proto__: null,
  __defineGetter__(this: unknown, key: unknown, getter: unknown): void {
    defineHalf(this, key, getter, true);
  },
  __defineSetter__(this: unknown, key: unknown, setter: unknown): void {
    defineHalf(this, key, setter, false);
  },
  hasOwnProperty(this: unknown, key: unknown): boolean {
    const name = toKey(key);
    return hasOwn(toObject(this), name);
  },
  __lookupGetter__(this: unknown, key: unknown): unknown {
    return findDescriptor(toObject(this), toKey(key))?.getter;
  },
  __lookupSetter__(this: unknown, key: unknown): unknown {
    return findDescriptor(toObject(this), toKey(key))?.setter;
  },
  isPrototypeOf(this: unknown, value: unknown): boolean {
    return intrinsic.isObject(value) && inheritsFrom(value, toObject(this));
  },
  propertyIsEnumerable(this: unknown, key: unknown): boolean {
    const name = toKey(key);
    return isEnumerable(toObject(this), name);
  },
  toString(this: unknown): string {
    return objectToString(this);
  },
  valueOf(this: unknown): object {
    return toObject(this);
  },
  // @ts-expect-error: the `__proto__` above sets the prototype, and is no property.
  get __proto__(): unknown {
    return getPrototypeOf(toObject(this));
  },
  set __proto__(prototype: unknown) {
    if (this === undefined || this === null) throw calledOnNullish("set Object.prototype.__proto__");
    if (!intrinsic.isObject(this) || (prototype !== null && !intrinsic.isObject(prototype))) return;
    requireSettingProto();
    setPrototypeOrThrow(this, prototype);
  },
  toLocaleString(this: unknown): unknown {
    if (this === undefined || this === null) throw calledOnNullish("Object.prototype.toLocaleString");
    return this.toString();
  },
};

function forEachEnumerableName(object: object, visit: (name: string) => void): void {
  const keys = ownKeys(object);
  for (let i = 0; i < keys.length; i++) {
    const key = intrinsic.getInRange(keys, i);
    if (typeof key === "string" && isEnumerable(object, key)) visit(key);
  }
}

function forEachOwnKey(object: object, visit: (key: Key) => void): void {
  const keys = ownKeys(object);
  for (let i = 0; i < keys.length; i++) visit(intrinsic.getInRange(keys, i) as Key);
}

function assignFrom(target: Properties, source: unknown): void {
  if (source === undefined || source === null) return;
  const object = toObject(source);
  forEachOwnKey(object, (key) => {
    if (isEnumerable(object, key)) target[key] = getOwn(object, key);
  });
}

function defineAll(target: object, descriptors: unknown): object {
  const source = toObject(descriptors);
  const pending: { key: Key; descriptor: Descriptor }[] = [];
  forEachOwnKey(source, (key) => {
    if (!isEnumerable(source, key)) return;
    intrinsic.push(pending, { key, descriptor: toDescriptor(getOwn(source, key)) });
  });
  for (let i = 0; i < pending.length; i++) {
    const next = intrinsic.getInRange(pending, i) as (typeof pending)[number];
    definePropertyOrThrow(target, next.key, next.descriptor);
  }
  return target;
}

function Object(value: unknown): object {
  if (new.target !== undefined && new.target !== ObjectConstructor) {
    return intrinsic.createThis(prototypeFrom(new.target, ObjectPrototype));
  }
  return value === undefined || value === null ? {} : toObject(value);
}

export const ObjectConstructor: object = intrinsic.constructorOf(Object, ObjectPrototype, {
  assign(target: unknown, source: unknown): object {
    const object = toObject(target);
    assignFrom(object, source);
    if (intrinsic.argumentCount() > 2) {
      const others = intrinsic.rest(2);
      for (let i = 0; i < others.length; i++) assignFrom(object, intrinsic.getInRange(others, i));
    }
    return object;
  },
  getOwnPropertyDescriptor(value: unknown, key: unknown): object | undefined {
    return fromDescriptor(getOwnProperty(toObject(value), toKey(key)));
  },
  getOwnPropertyDescriptors(value: unknown): object {
    const object = toObject(value);
    const descriptors = {};
    forEachOwnKey(object, (key) => {
      const descriptor = fromDescriptor(getOwnProperty(object, key));
      if (descriptor !== undefined) intrinsic.define(descriptors, key, descriptor);
    });
    return descriptors;
  },
  getOwnPropertyNames(value: unknown): string[] {
    const names: string[] = [];
    forEachOwnKey(toObject(value), (key) => {
      if (typeof key === "string") intrinsic.push(names, key);
    });
    return names;
  },
  getOwnPropertySymbols(value: unknown): symbol[] {
    const symbols: symbol[] = [];
    forEachOwnKey(toObject(value), (key) => {
      if (typeof key === "symbol") intrinsic.push(symbols, key);
    });
    return symbols;
  },
  hasOwn(value: unknown, key: unknown): boolean {
    return hasOwn(toObject(value), toKey(key));
  },
  is(a: unknown, b: unknown): boolean {
    return sameValue(a, b);
  },
  preventExtensions(value: unknown): unknown {
    if (intrinsic.isObject(value)) preventExtensionsOrThrow(value);
    return value;
  },
  seal(value: unknown): unknown {
    if (intrinsic.isObject(value)) setIntegrity(value, CONFIGURABLE);
    return value;
  },
  create(prototype: unknown, descriptors: unknown): object {
    const object = intrinsic.createObject(requirePrototype(prototype));
    return descriptors === undefined ? object : defineAll(object, descriptors);
  },
  defineProperties(target: unknown, descriptors: unknown): object {
    return defineAll(requireObject(target, "Object.defineProperties"), descriptors);
  },
  defineProperty(target: unknown, key: unknown, descriptor: unknown): object {
    const object = requireObject(target, "Object.defineProperty");
    definePropertyOrThrow(object, toKey(key), toDescriptor(descriptor));
    return object;
  },
  freeze(value: unknown): unknown {
    if (intrinsic.isObject(value)) setIntegrity(value, CONFIGURABLE | WRITABLE);
    return value;
  },
  getPrototypeOf(value: unknown): object | null {
    return getPrototypeOf(toObject(value));
  },
  setPrototypeOf(value: unknown, prototype: unknown): unknown {
    if (value === undefined || value === null) throw calledOnNullish("Object.setPrototypeOf");
    const parent = requirePrototype(prototype);
    if (intrinsic.isObject(value)) setPrototypeOrThrow(value, parent);
    return value;
  },
  isExtensible(value: unknown): boolean {
    return intrinsic.isObject(value) && isExtensible(value);
  },
  isFrozen(value: unknown): boolean {
    return !intrinsic.isObject(value) || hasIntegrity(value, CONFIGURABLE | WRITABLE);
  },
  isSealed(value: unknown): boolean {
    return !intrinsic.isObject(value) || hasIntegrity(value, CONFIGURABLE);
  },
  keys(value: unknown): string[] {
    const object = toObject(value);
    const names: string[] = [];
    if (writes.object_enumerate(object, names, undefined)) return names;
    forEachEnumerableName(object, (name) => intrinsic.push(names, name));
    return names;
  },
  entries(value: unknown): unknown[] {
    const object = toObject(value);
    const names: string[] = [];
    const values: unknown[] = [];
    if (!writes.object_enumerate(object, names, values)) {
      forEachEnumerableName(object, (name) => {
        intrinsic.push(values, getOwn(object, name));
        intrinsic.push(names, name);
      });
    }
    const entries: unknown[] = [];
    writes.array_reserve(entries, names.length);
    for (let i = 0; i < names.length; i++) {
      intrinsic.push(entries, [intrinsic.getInRange(names, i), intrinsic.getInRange(values, i)]);
    }
    return entries;
  },
  fromEntries(entries: unknown): object {
    if (entries === undefined || entries === null) throw typeError("undefined is not iterable");
    const object = {};
    forEachEntry(entries, (key, value) => intrinsic.define(object, toKey(key), value));
    return object;
  },
  values(value: unknown): unknown[] {
    const object = toObject(value);
    const values: unknown[] = [];
    if (writes.object_enumerate(object, undefined, values)) return values;
    forEachEnumerableName(object, (name) => intrinsic.push(values, getOwn(object, name)));
    return values;
  },
  groupBy(items: unknown, keyOf: unknown): object {
    const groups = intrinsic.createObject(null);
    forEachGrouped("Object.groupBy", items, keyOf, (label, item) => {
      const key = toKey(label);
      if (!intrinsic.has(groups, key)) intrinsic.define(groups, key, []);
      intrinsic.push(intrinsic.getPresent(groups, key) as unknown[], item);
    });
    return groups;
  },
});

// The essential internal methods of objects, one function each, and the abstract operations on top of them.
// They use the intrinsics that the analysis models, so objects stay tracked.

import { ArrayPrototype } from "../builtins/array.ts";
import { ObjectPrototype } from "../builtins/object.ts";
import { toNumber } from "./conversions.ts";
import {
  type Descriptor,
  accessorDescriptor,
  accessorFlags,
  dataDescriptor,
  flagsOf,
  isAccessorDescriptor,
  isCompatible,
  mergeFlags,
  valueDescriptor,
} from "./descriptors.ts";
import { sameValue } from "./equality.ts";
import { describe, describeKey, notAFunction, typeError } from "./errors.ts";
import { arrayIndexOf, invalidArrayLength, isNumericKey } from "./exotic.ts";
import {
  isProxy,
  proxyDefineOwnProperty,
  proxyDelete,
  proxyGet,
  proxyGetOwnProperty,
  proxyGetPrototypeOf,
  proxyIsArray,
  proxyIsExtensible,
  proxyOwnKeys,
  proxyPreventExtensions,
  proxyRefusal,
  proxySet,
  proxySetPrototypeOf,
  refusingObject,
} from "./proxies.ts";
import { SymbolSpecies } from "./symbols.ts";
import {
  ACCESSOR,
  CONFIGURABLE,
  CONSTRUCTOR,
  ENUMERABLE,
  NAMESPACE,
  NOT_EXTENSIBLE,
  PLAIN,
  type Properties,
  WRITABLE,
} from "./types.ts";

/** [[GetPrototypeOf]]. */
export function getPrototypeOf(object: object): object | null {
  return isProxy(object) ? proxyGetPrototypeOf(object) : intrinsic.getPrototype(object);
}

/** [[SetPrototypeOf]]. */
export function setPrototypeOf(object: object, prototype: object | null): boolean {
  if (isProxy(object)) return proxySetPrototypeOf(object, prototype);
  if (intrinsic.getPrototype(object) === prototype) return true;
  if (object === ObjectPrototype || !isExtensible(object)) return false;
  for (let link = prototype; link !== null; link = intrinsic.getPrototype(link)) {
    if (link === object) return false;
    if (isProxy(link)) break;
  }
  intrinsic.setPrototype(object, prototype);
  return true;
}

/** [[IsExtensible]]. */
export function isExtensible(object: object): boolean {
  return isProxy(object) ? proxyIsExtensible(object) : !intrinsic.hasFlags(object, NOT_EXTENSIBLE);
}

/** [[PreventExtensions]]. */
export function preventExtensions(object: object): boolean {
  if (isProxy(object)) return proxyPreventExtensions(object);
  intrinsic.preventExtensions(object);
  return true;
}

/** [[OwnPropertyKeys]]. */
export function ownKeys(object: object): (string | symbol)[] {
  return isProxy(object) ? proxyOwnKeys(object) : intrinsic.ownKeys(object);
}

/** [[GetOwnProperty]] for callers that need no value: the property's flags, or -1. */
export function ownAttributes(object: object, key: Key): number {
  if (isProxy(object)) {
    const descriptor = proxyGetOwnProperty(object, key);
    return descriptor === undefined ? -1 : flagsOf(descriptor);
  }
  const flags = intrinsic.ownFlags(object, key);
  return intrinsic.hasFlags(object, NAMESPACE) && flags >= ACCESSOR ? WRITABLE | ENUMERABLE : flags;
}

/** [[GetOwnProperty]]. */
export function getOwnProperty(object: object, key: Key): Descriptor | undefined {
  if (isProxy(object)) return proxyGetOwnProperty(object, key);
  const flags = intrinsic.ownFlags(object, key);
  if (flags < 0) return undefined;
  if (flags < ACCESSOR) return dataDescriptor(intrinsic.ownValue(object, key), flags);
  if (intrinsic.hasFlags(object, NAMESPACE)) return dataDescriptor(getOwn(object, key), WRITABLE | ENUMERABLE);
  return accessorDescriptor(true, intrinsic.ownGetter(object, key), true, intrinsic.ownSetter(object, key), flags);
}

/** [[DefineOwnProperty]]. */
export function defineOwnProperty(object: object, key: Key, descriptor: Descriptor): boolean {
  if (isProxy(object)) return proxyDefineOwnProperty(object, key, descriptor);
  if (intrinsic.isArray(object)) {
    if (key === "length") return defineArrayLength(object, descriptor);
    if (arrayIndexOf(key) >= object.length && (intrinsic.ownFlags(object, "length") & WRITABLE) === 0) return false;
  }
  if (intrinsic.isTypedArray(object) && isNumericKey(key)) return defineTypedElement(object, key, descriptor);

  const current = ownAttributes(object, key);
  if (current < 0) {
    if (!isExtensible(object)) return false;
    const flags = mergeFlags(descriptor, 0);
    if (!isAccessorDescriptor(descriptor)) intrinsic.defineValue(object, key, descriptor.value, flags);
    else intrinsic.defineAccessor(object, key, descriptor.getter, descriptor.setter, accessorFlags(flags));
    return true;
  }
  if ((current & CONFIGURABLE) === 0) {
    const fixed = getOwnProperty(object, key);
    if (fixed !== undefined && !isCompatible(descriptor, fixed)) return false;
  }
  if (intrinsic.hasFlags(object, NAMESPACE)) {
    if (mergeFlags(descriptor, current) !== current) return false;
    return !descriptor.hasValue || sameValue(descriptor.value, getOwn(object, key));
  }
  redefine(object, key, descriptor, current);
  return true;
}

function redefine(object: object, key: Key, descriptor: Descriptor, current: number): void {
  const flags = mergeFlags(descriptor, current);
  if (isAccessorDescriptor(descriptor)) {
    const getter = descriptor.hasGetter || current < ACCESSOR ? descriptor.getter : intrinsic.ownGetter(object, key);
    const setter = descriptor.hasSetter || current < ACCESSOR ? descriptor.setter : intrinsic.ownSetter(object, key);
    intrinsic.defineAccessor(object, key, getter, setter, accessorFlags(flags));
  } else if (descriptor.hasValue || (current >= ACCESSOR && descriptor.writable !== undefined)) {
    intrinsic.defineValue(object, key, descriptor.value, flags);
  } else {
    intrinsic.setFlags(object, key, flags | (current & ACCESSOR));
  }
}

/** ArraySetLength. */
function defineArrayLength(array: unknown[], descriptor: Descriptor): boolean {
  let wanted = array.length;
  if (descriptor.hasValue) {
    wanted = toNumber(descriptor.value) >>> 0;
    if (wanted !== toNumber(descriptor.value)) throw invalidArrayLength();
  }
  if (isAccessorDescriptor(descriptor) || descriptor.enumerable || descriptor.configurable) return false;
  if ((intrinsic.ownFlags(array, "length") & WRITABLE) === 0) return !descriptor.writable && wanted === array.length;
  if (descriptor.hasValue) intrinsic.setLength(array, reads.array_attainable_length(array, wanted));
  if (descriptor.writable === false) intrinsic.setFlags(array, "length", 0);
  return array.length === wanted;
}

function defineTypedElement(array: object, key: Key, descriptor: Descriptor): boolean {
  if (intrinsic.ownFlags(array, key) < 0) return false;
  if (isAccessorDescriptor(descriptor) || mergeFlags(descriptor, PLAIN) !== PLAIN) return false;
  if (descriptor.hasValue) (array as Properties)[key] = descriptor.value;
  return true;
}

/** The object on the prototype chain that has the key as its own, or that ends the search: a proxy or a typed array. */
function findHolder(object: object, key: Key): object | null {
  let holder: object | null = object;
  while (holder !== null && !isProxy(holder) && intrinsic.ownFlags(holder, key) < 0) {
    if (intrinsic.isTypedArray(holder) && isNumericKey(key)) break;
    holder = intrinsic.getPrototype(holder);
  }
  return holder;
}

/** [[Get]]. */
export function get(object: object, key: Key, receiver: unknown): unknown {
  const holder = findHolder(object, key);
  if (holder !== null && isProxy(holder)) return proxyGet(holder, key, receiver);
  return holder === null || intrinsic.ownFlags(holder, key) < 0 ? undefined : readOwn(holder, key, receiver);
}

/** `object[key]` for a key that it has as its own. Unlike that, it links nothing that the object inherits. */
export function getOwn(object: object, key: Key): unknown {
  return isProxy(object) ? proxyGet(object, key, object) : readOwn(object, key, object);
}

function readOwn(holder: object, key: Key, receiver: unknown): unknown {
  if (intrinsic.ownFlags(holder, key) < ACCESSOR) return intrinsic.ownValue(holder, key);
  const getter = intrinsic.ownGetter(holder, key);
  return getter === undefined ? undefined : intrinsic.call(getter, receiver);
}

/** [[Set]]. */
export function set(object: object, key: Key, value: unknown, receiver: unknown): boolean {
  const holder = findHolder(object, key);
  if (holder !== null) {
    if (isProxy(holder)) return proxySet(holder, key, value, receiver);
    const flags = intrinsic.ownFlags(holder, key);
    if (flags < 0) {
      // An element that a typed array does not have: the value is converted, and dropped.
      if (intrinsic.isTypedArray(holder) && holder === receiver) (holder as Properties)[key] = value;
      return true;
    }
    if (flags >= ACCESSOR) {
      const setter = intrinsic.ownSetter(holder, key);
      if (setter === undefined) return false;
      intrinsic.call(setter, receiver, value);
      return true;
    }
    if ((flags & WRITABLE) === 0) return false;
  }
  if (!intrinsic.isObject(receiver)) return false;
  const existing = ownAttributes(receiver, key);
  if (existing < 0) return defineOwnProperty(receiver, key, dataDescriptor(value, PLAIN));
  return (existing & WRITABLE) !== 0 && defineOwnProperty(receiver, key, valueDescriptor(value));
}

/** [[Delete]]. */
export function deleteProperty(object: object, key: Key): boolean {
  if (isProxy(object)) return proxyDelete(object, key);
  const flags = intrinsic.ownFlags(object, key);
  if (flags < 0) return true;
  if ((flags & CONFIGURABLE) === 0 || (intrinsic.isTypedArray(object) && isNumericKey(key))) return false;
  intrinsic.deleteOwn(object, key);
  return true;
}

export function definePropertyOrThrow(object: object, key: Key, descriptor: Descriptor): void {
  if (!defineOwnProperty(object, key, descriptor)) throw typeError(definitionRefusal(object, key));
}

export function definitionRefusal(receiver: object, key: Key): string {
  const object = refusingObject(receiver, "defineProperty");
  if (isProxy(object)) return proxyRefusal("defineProperty", key);
  if (hasOwn(object, key)) return `Cannot redefine property: ${describeKey(key)}`;
  if (intrinsic.isTypedArray(object) && isNumericKey(key)) return "Invalid typed array index";
  return `Cannot define property ${describeKey(key)}, object is not extensible`;
}

export function deletePropertyOrThrow(receiver: object, key: Key): void {
  if (deleteProperty(receiver, key)) return;
  const object = refusingObject(receiver, "deleteProperty");
  if (isProxy(object)) throw typeError(proxyRefusal("deleteProperty", key));
  throw typeError(`Cannot delete property '${describeKey(key)}' of ${describe(object)}`);
}

export function preventExtensionsOrThrow(object: object): void {
  if (!preventExtensions(object)) throw typeError(proxyRefusal("preventExtensions"));
}

export function setPrototypeOrThrow(receiver: object, prototype: object | null): void {
  if (setPrototypeOf(receiver, prototype)) return;
  const object = refusingObject(receiver, "setPrototypeOf");
  if (isProxy(object)) throw typeError(proxyRefusal("setPrototypeOf", "undefined"));
  if (object === ObjectPrototype) {
    throw typeError("Immutable prototype object 'Object.prototype' cannot have their prototype set");
  }
  throw typeError(isExtensible(object) ? "Cyclic __proto__ value" : `${describe(object)} is not extensible`);
}

export function hasOwn(object: object, key: Key): boolean {
  return ownAttributes(object, key) >= 0;
}

export function isEnumerable(object: object, key: Key): boolean {
  const flags = ownAttributes(object, key);
  return flags >= 0 && (flags & ENUMERABLE) !== 0;
}

export function inheritsFrom(object: object, prototype: object): boolean {
  for (let link = getPrototypeOf(object); link !== null; link = getPrototypeOf(link)) {
    if (link === prototype) return true;
  }
  return false;
}

/** IsArray. */
export function isArray(value: unknown): value is unknown[] {
  return intrinsic.isArray(value) || isProxyOfArray(value) || value === ArrayPrototype;
}

/** The rest of IsArray, for callers that test `intrinsic.isArray` themselves so that it narrows. */
export function isProxyOfArray(value: unknown): value is object {
  return intrinsic.isObject(value) && isProxy(value) && proxyIsArray(value);
}

export function isConstructor(value: unknown): boolean {
  return typeof value === "function" && intrinsic.hasFlags(value, CONSTRUCTOR);
}

export function requireCallable(value: unknown): Callable {
  if (typeof value !== "function") throw notAFunction(value);
  return value as Callable;
}

/** GetMethod. */
export function getMethod(value: unknown, key: Key): Callable | undefined {
  const method = (value as Properties)[key];
  return method === undefined || method === null ? undefined : requireCallable(method);
}

/** GetPrototypeFromConstructor. */
export function prototypeFrom(newTarget: unknown, fallback: object): object {
  const prototype = (newTarget as Properties).prototype;
  return intrinsic.isObject(prototype) ? prototype : fallback;
}

/** SpeciesConstructor. */
export function speciesConstructor(object: object, fallback: unknown): unknown {
  const maker = (object as Properties).constructor as unknown;
  if (maker === undefined) return fallback;
  if (!intrinsic.isObject(maker)) throw typeError("The .constructor property is not an object");
  const species = (maker as Properties)[SymbolSpecies];
  return species === undefined || species === null ? fallback : requireSpecies(species);
}

export function requireSpecies(species: unknown): unknown {
  if (!isConstructor(species)) throw typeError("object.constructor[Symbol.species] is not a constructor");
  return species;
}

// What `object[key]`, assignment, `in` and definition do when the runtime hands them back. The analysis has already
// accounted for their effects at the access, and does not track these values. So all that is here may use only the
// runtime's functions, tests of kind and `intrinsic.call` on them. Proxies are the exception: whatever reaches one
// has escaped.

import { objectToPrimitive, primitiveToNumber } from "./conversions.ts";
import { describePrimitive, describeUntracked } from "./describe.ts";
import { dataDescriptor } from "./descriptors.ts";
import { describeKey, throwNullishRead, throwNullishWrite, typeError } from "./errors.ts";
import { arrayIndexOf, invalidArrayLength, isNumericKey, toElement } from "./exotic.ts";
import { definePropertyOrThrow, definitionRefusal } from "./properties.ts";
import { isProxy, proxyGet, proxyHas, proxyRefusal, proxySet, refusingObject } from "./proxies.ts";
import { ACCESSOR, CONFIGURABLE, NAMESPACE, NOT_EXTENSIBLE, PLAIN, WRITABLE } from "./types.ts";

export function getProperty(receiver: unknown, key: Key): unknown {
  "use shared";
  if (receiver === undefined || receiver === null) throwNullishRead(receiver, key);
  const known = reads.getter_cached(receiver, key);
  if (known !== undefined) return intrinsic.call(known, receiver);
  const value = reads.property_get(receiver, key);
  if (!intrinsic.isHole(value)) return value;
  const holder = findHolder(receiver, key);
  if (holder !== null && isProxy(holder)) return proxyGet(holder, key, receiver);
  const getter = holder === null ? undefined : reads.own_getter(holder, key);
  return getter === undefined ? undefined : intrinsic.call(getter, receiver);
}

export function hasProperty(object: object, key: Key): boolean {
  "use shared";
  const answer = reads.property_has(object, key);
  if (!intrinsic.isHole(answer)) return answer;
  const holder = findHolder(object, key);
  return holder !== null && isProxy(holder) && proxyHas(holder, key);
}

export function setProperty(receiver: unknown, key: Key, value: unknown, strict: boolean): void {
  "use shared";
  if (receiver === undefined || receiver === null) throwNullishWrite(receiver, key);
  if (writes.property_set(receiver, key, value)) return;
  const problem = assign(receiver, key, value);
  if (problem !== undefined && strict) throw typeError(problem);
}

export function createDataProperty(object: object, key: Key, value: unknown): void {
  "use shared";
  if (writes.property_define(object, key, value)) return;
  if (isProxy(object) && !isPrivate(key)) return definePropertyOrThrow(object, key, dataDescriptor(value, PLAIN));
  if (intrinsic.isTypedArray(object) && isNumericKey(key)) {
    if (reads.own_flags(object, key) < 0) throw typeError("Invalid typed array index");
    writes.property_set(object, key, toElement(object, untrackedToPrimitive(value)));
    return;
  }
  const flags = reads.own_flags(object, key);
  if (flags >= 0 && (flags & CONFIGURABLE) === 0) throw typeError(`Cannot redefine property: ${describeKey(key)}`);
  if (flags < 0 && (isClosedTo(object, key) || isPastFixedLength(object, key))) {
    throw typeError(`Cannot define property ${describeKey(key)}, object is not extensible`);
  }
  writes.define_value(object, key, value, PLAIN);
}

/** Returns why the assignment is refused, if it is. */
function assign(receiver: unknown, key: Key, value: unknown): string | undefined {
  if (intrinsic.isTypedArray(receiver) && isNumericKey(key)) {
    writes.property_set(receiver, key, toElement(receiver as object, untrackedToPrimitive(value)));
    return undefined;
  }
  if (intrinsic.isArray(receiver) && key === "length") return assignLength(receiver, value);
  if (typeof receiver === "string") {
    const index = arrayIndexOf(key);
    if (key === "length" || (index >= 0 && index < receiver.length)) return readOnly(receiver, key);
  }

  const holder = findHolder(receiver, key);
  if (holder !== null) {
    if (isProxy(holder)) return proxySet(holder, key, value, receiver) ? undefined : refusalThrough(holder, key);
    const flags = reads.own_flags(holder, key);
    if (intrinsic.hasFlags(holder, NAMESPACE)) return readOnly(receiver, key);
    if (flags >= ACCESSOR) return callSetter(holder, key, receiver, value);
    if ((flags & WRITABLE) === 0) return readOnly(receiver, key);
    if (holder === receiver) {
      writes.define_value(holder, key, value, flags);
      return undefined;
    }
  }
  if (!intrinsic.isObject(receiver)) {
    return `Cannot create property '${describeKey(key)}' on ${typeof receiver} '${describePrimitive(receiver)}'`;
  }
  if (isClosedTo(receiver, key)) return `Cannot add property ${describeKey(key)}, object is not extensible`;
  if (isPastFixedLength(receiver, key)) return readOnly(receiver, "length");
  writes.define_value(receiver, key, value, PLAIN);
  return undefined;
}

function refusalThrough(proxy: object, key: Key): string {
  const target = refusingObject(proxy, "set");
  const holder = findHolder(target, key);
  if (holder !== null && isProxy(holder)) return proxyRefusal("set", key);
  const flags = holder === null ? PLAIN : reads.own_flags(holder, key);
  if (flags >= ACCESSOR) return lacksSetter(target, key);
  return (flags & WRITABLE) === 0 ? readOnly(target, key) : definitionRefusal(proxy, key);
}

function lacksSetter(receiver: unknown, key: Key): string {
  return `Cannot set property ${describeKey(key)} of ${name(receiver)} which has only a getter`;
}

function callSetter(holder: object, key: Key, receiver: unknown, value: unknown): string | undefined {
  const setter = reads.own_setter(holder, key);
  if (setter === undefined) return lacksSetter(receiver, key);
  intrinsic.call(setter, receiver, value);
  return undefined;
}

function assignLength(array: object, value: unknown): string | undefined {
  if (!hasWritableLength(array)) return readOnly(array, "length");
  const wanted = untrackedToNumber(value) >>> 0;
  if (wanted !== untrackedToNumber(value)) throw invalidArrayLength();
  // The conversion may have run code that froze the array.
  if (!hasWritableLength(array)) return wanted === lengthOf(array) ? undefined : readOnly(array, "length");
  const length = reads.array_attainable_length(array, wanted);
  writes.array_set_length(array, length);
  return length === wanted ? undefined : `Cannot delete property '${length - 1}' of ${name(array)}`;
}

/** The object on the receiver's prototype chain that has the key as its own, or is a proxy. */
function findHolder(receiver: unknown, key: Key): object | null {
  let holder: object | null = intrinsic.isObject(receiver) ? receiver : reads.prototype_of(receiver);
  while (holder !== null && !isProxy(holder) && reads.own_flags(holder, key) < 0) holder = reads.prototype_of(holder);
  return holder;
}

function isClosedTo(object: object, key: Key): boolean {
  return intrinsic.hasFlags(object, NOT_EXTENSIBLE) && !isPrivate(key);
}

function isPrivate(key: Key): boolean {
  return typeof key === "symbol" && pure.symbol_is_private(key);
}

function isPastFixedLength(object: object, key: Key): boolean {
  return intrinsic.isArray(object) && !hasWritableLength(object) && arrayIndexOf(key) >= lengthOf(object);
}

function hasWritableLength(array: object): boolean {
  return (reads.own_flags(array, "length") & WRITABLE) !== 0;
}

function lengthOf(array: object): number {
  return intrinsic.trustNumber(reads.own_value(array, "length"));
}

function untrackedToNumber(value: unknown): number {
  return primitiveToNumber(untrackedToPrimitive(value));
}

function untrackedToPrimitive(value: unknown): unknown {
  return intrinsic.isObject(value) ? objectToPrimitive(value, "number", getProperty) : value;
}

function readOnly(receiver: unknown, key: Key): string {
  return `Cannot assign to read only property '${describeKey(key)}' of ${typeof receiver} '${name(receiver)}'`;
}

function name(value: unknown): string {
  return intrinsic.isObject(value) ? describeUntracked(value) : describePrimitive(value);
}

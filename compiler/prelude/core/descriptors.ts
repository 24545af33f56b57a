// Property descriptors, and their conversion from and to the objects that programs see.

import { sameValue } from "./equality.ts";
import { describe, typeError } from "./errors.ts";
import { ACCESSOR, CONFIGURABLE, ENUMERABLE, WRITABLE, type Properties } from "./types.ts";

/** An attribute that is not given is `undefined`. Each is a field of its own, so that a literal's fold to constants. */
export interface Descriptor {
  hasValue: boolean;
  value: unknown;
  hasGetter: boolean;
  getter: unknown;
  hasSetter: boolean;
  setter: unknown;
  writable: boolean | undefined;
  enumerable: boolean | undefined;
  configurable: boolean | undefined;
}

export function dataDescriptor(value: unknown, flags: number): Descriptor {
  return valueDescriptor(value, (flags & WRITABLE) !== 0, (flags & ENUMERABLE) !== 0, (flags & CONFIGURABLE) !== 0);
}

export function valueDescriptor(
  value: unknown,
  writable?: boolean,
  enumerable?: boolean,
  configurable?: boolean,
): Descriptor {
  return {
    hasValue: true,
    value,
    hasGetter: false,
    getter: undefined,
    hasSetter: false,
    setter: undefined,
    writable,
    enumerable,
    configurable,
  };
}

export function accessorDescriptor(
  hasGetter: boolean,
  getter: unknown,
  hasSetter: boolean,
  setter: unknown,
  flags: number,
): Descriptor {
  return {
    hasValue: false,
    value: undefined,
    hasGetter,
    getter,
    hasSetter,
    setter,
    writable: undefined,
    enumerable: (flags & ENUMERABLE) !== 0,
    configurable: (flags & CONFIGURABLE) !== 0,
  };
}

/** Makes a property not configurable, and perhaps read-only. */
export function fixingDescriptor(isReadOnly: boolean): Descriptor {
  const descriptor = valueDescriptor(undefined, isReadOnly ? false : undefined, undefined, false);
  descriptor.hasValue = false;
  return descriptor;
}

export function isAccessorDescriptor(descriptor: Descriptor): boolean {
  return descriptor.hasGetter || descriptor.hasSetter;
}

export function isDataDescriptor(descriptor: Descriptor): boolean {
  return descriptor.hasValue || descriptor.writable !== undefined;
}

/** The flags that a property has once the descriptor is applied to it, less `ACCESSOR`. */
export function mergeFlags(descriptor: Descriptor, current: number): number {
  return (
    mergeFlag(descriptor.writable, current, WRITABLE) |
    mergeFlag(descriptor.enumerable, current, ENUMERABLE) |
    mergeFlag(descriptor.configurable, current, CONFIGURABLE)
  );
}

function mergeFlag(given: boolean | undefined, current: number, flag: number): number {
  if (given === undefined) return current & flag;
  return given ? flag : 0;
}

export function accessorFlags(flags: number): number {
  return (flags & (ENUMERABLE | CONFIGURABLE)) | ACCESSOR;
}

/** The flags of a complete descriptor. */
export function flagsOf(descriptor: Descriptor): number {
  const flags = mergeFlags(descriptor, 0);
  return isAccessorDescriptor(descriptor) ? accessorFlags(flags) : flags;
}

/** CompletePropertyDescriptor. */
export function completeDescriptor(descriptor: Descriptor): Descriptor {
  const flags = flagsOf(descriptor);
  if (flags < ACCESSOR) return dataDescriptor(descriptor.value, flags);
  return accessorDescriptor(true, descriptor.getter, true, descriptor.setter, flags);
}

/** Whether a property that is `current` can be redefined as `wanted`. */
export function isCompatible(wanted: Descriptor, current: Descriptor): boolean {
  if (current.configurable) return true;
  if (wanted.configurable || (wanted.enumerable !== undefined && wanted.enumerable !== current.enumerable))
    return false;
  if (isAccessorDescriptor(current)) {
    if (isDataDescriptor(wanted) || (wanted.hasGetter && wanted.getter !== current.getter)) return false;
    return !wanted.hasSetter || wanted.setter === current.setter;
  }
  if (isAccessorDescriptor(wanted)) return false;
  return !!current.writable || (!wanted.writable && (!wanted.hasValue || sameValue(wanted.value, current.value)));
}

/** ToPropertyDescriptor. */
export function toDescriptor(source: unknown): Descriptor {
  if (!intrinsic.isObject(source)) throw typeError(`Property description must be an object: ${describe(source)}`);
  const fields = source as Properties;
  const enumerable = intrinsic.has(source, "enumerable") ? !!fields.enumerable : undefined;
  const configurable = intrinsic.has(source, "configurable") ? !!fields.configurable : undefined;
  const hasValue = intrinsic.has(source, "value");
  const value = hasValue ? fields.value : undefined;
  const writable = intrinsic.has(source, "writable") ? !!fields.writable : undefined;
  const hasGetter = intrinsic.has(source, "get");
  const getter = hasGetter ? checkAccessor(fields.get, "Getter") : undefined;
  const hasSetter = intrinsic.has(source, "set");
  const setter = hasSetter ? checkAccessor(fields.set, "Setter") : undefined;
  if ((hasGetter || hasSetter) && (hasValue || writable !== undefined)) {
    const reason = "Cannot both specify accessors and a value or writable attribute";
    throw typeError(`Invalid property descriptor. ${reason}, ${describe(source)}`);
  }
  return { hasValue, value, hasGetter, getter, hasSetter, setter, writable, enumerable, configurable };
}

function checkAccessor(accessor: unknown, role: string): unknown {
  if (accessor === undefined || typeof accessor === "function") return accessor;
  throw typeError(`${role} must be a function: ${describe(accessor)}`);
}

/** FromPropertyDescriptor, for a complete descriptor. */
export function fromDescriptor(descriptor: Descriptor | undefined): object | undefined {
  if (descriptor === undefined) return undefined;
  const enumerable = descriptor.enumerable;
  const configurable = descriptor.configurable;
  if (descriptor.hasValue) return { value: descriptor.value, writable: descriptor.writable, enumerable, configurable };
  return { get: descriptor.getter, set: descriptor.setter, enumerable, configurable };
}

/** FromPropertyDescriptor, with only the attributes that are given. */
export function fromPartialDescriptor(descriptor: Descriptor): object {
  const object = {};
  if (descriptor.hasValue) intrinsic.define(object, "value", descriptor.value);
  if (descriptor.writable !== undefined) intrinsic.define(object, "writable", descriptor.writable);
  if (descriptor.hasGetter) intrinsic.define(object, "get", descriptor.getter);
  if (descriptor.hasSetter) intrinsic.define(object, "set", descriptor.setter);
  if (descriptor.enumerable !== undefined) intrinsic.define(object, "enumerable", descriptor.enumerable);
  if (descriptor.configurable !== undefined) intrinsic.define(object, "configurable", descriptor.configurable);
  return object;
}

// The parts of classes and methods that are not known at compile time.

import { FunctionPrototype } from "../builtins/function.ts";
import { describe, describeKey, throwNullishRead, throwNullishWrite, typeError } from "../core/errors.ts";
import { get, isConstructor, set } from "../core/properties.ts";
import { isProxy } from "../core/proxies.ts";
import { ACCESSOR, HIDDEN, type Properties } from "../core/types.ts";

/** Checks what a class extends, and gives the prototype of its `prototype`. */
export function parentPrototype(parent: unknown): object | null {
  if (parent === null) return null;
  if (!isConstructor(parent)) throw typeError(`Class extends value ${describe(parent)} is not a constructor or null`);
  const prototype = (parent as Properties).prototype;
  if (prototype === null || intrinsic.isObject(prototype)) return prototype;
  throw typeError(`Class extends value does not have valid prototype property ${describe(prototype)}`);
}

export function parentConstructor(parent: unknown): object {
  return typeof parent === "function" ? parent : FunctionPrototype;
}

export function newPrivateName(description: string): symbol {
  return acts.symbol_new(description, true);
}

export function checkStaticKey(key: Key): void {
  if (key === "prototype") throw typeError("Classes may not have a static property named 'prototype'");
}

export function defineMethod(object: object, key: Key, method: unknown): void {
  intrinsic.defineValue(object, key, method, HIDDEN);
}

export function defineGetter(object: object, key: Key, getter: unknown, flags: number): void {
  const setter = intrinsic.ownFlags(object, key) >= ACCESSOR ? intrinsic.ownSetter(object, key) : undefined;
  intrinsic.defineAccessor(object, key, getter, setter, flags | ACCESSOR);
}

export function defineSetter(object: object, key: Key, setter: unknown, flags: number): void {
  const getter = intrinsic.ownFlags(object, key) >= ACCESSOR ? intrinsic.ownGetter(object, key) : undefined;
  intrinsic.defineAccessor(object, key, getter, setter, flags | ACCESSOR);
}

/** `super[key]`. The parent mostly has the method itself, and then this folds to a constant. */
export function getSuper(home: object, key: Key, receiver: unknown): unknown {
  const parent = intrinsic.getPrototype(home);
  if (parent === null) throwNullishRead(parent, key);
  const flags = intrinsic.ownFlags(parent, key);
  if (flags >= 0 && flags < ACCESSOR && !isProxy(parent)) return intrinsic.ownValue(parent, key);
  return get(parent, key, receiver);
}

export function setSuper(home: object, key: Key, value: unknown, receiver: unknown, isStrict: boolean): void {
  const parent = intrinsic.getPrototype(home);
  if (parent === null) throwNullishWrite(parent, key);
  if (!set(parent, key, value, receiver) && isStrict) {
    throw typeError(`Cannot assign to read only property '${describeKey(key)}' of object '${describe(receiver)}'`);
  }
}

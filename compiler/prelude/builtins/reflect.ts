import { toKey } from "../core/conversions.ts";
import { fromDescriptor, toDescriptor } from "../core/descriptors.ts";
import { describe, throwNotConstructor } from "../core/errors.ts";
import {
  defineOwnProperty,
  deleteProperty,
  get,
  getOwnProperty,
  getPrototypeOf,
  isConstructor,
  isExtensible,
  ownKeys,
  preventExtensions,
  set,
  setPrototypeOf,
} from "../core/properties.ts";
import { SymbolToStringTag } from "../core/symbols.ts";
import type { Properties } from "../core/types.ts";
import { argumentList, notApplicable } from "./function.ts";
import { requireObject, requirePrototype } from "./object.ts";

export const ReflectObject = {
  defineProperty(target: unknown, key: unknown, descriptor: unknown): boolean {
    return defineOwnProperty(requireObject(target, "Reflect.defineProperty"), toKey(key), toDescriptor(descriptor));
  },
  deleteProperty(target: unknown, key: unknown): boolean {
    return deleteProperty(requireObject(target, "Reflect.deleteProperty"), toKey(key));
  },
  apply(target: unknown, receiver: unknown, args: unknown): unknown {
    if (typeof target !== "function") throw notApplicable("apply", target);
    return intrinsic.apply(target, receiver, argumentList(args));
  },
  construct(target: unknown, args: unknown, newTarget?: unknown): object {
    const maker = intrinsic.argumentCount() > 2 ? newTarget : target;
    if (!isConstructor(target)) throwNotConstructor(describe(target));
    if (!isConstructor(maker)) throwNotConstructor(describe(maker));
    return intrinsic.construct(target, maker, argumentList(args));
  },
  get(target: unknown, key: unknown, receiver?: unknown): unknown {
    const object = requireObject(target, "Reflect.get");
    return intrinsic.argumentCount() > 2 ? get(object, toKey(key), receiver) : (object as Properties)[toKey(key)];
  },
  getOwnPropertyDescriptor(target: unknown, key: unknown): object | undefined {
    return fromDescriptor(getOwnProperty(requireObject(target, "Reflect.getOwnPropertyDescriptor"), toKey(key)));
  },
  getPrototypeOf(target: unknown): object | null {
    return getPrototypeOf(requireObject(target, "Reflect.getPrototypeOf"));
  },
  has(target: unknown, key: unknown): boolean {
    return intrinsic.has(requireObject(target, "Reflect.has"), toKey(key));
  },
  isExtensible(target: unknown): boolean {
    return isExtensible(requireObject(target, "Reflect.isExtensible"));
  },
  ownKeys(target: unknown): Key[] {
    return ownKeys(requireObject(target, "Reflect.ownKeys"));
  },
  preventExtensions(target: unknown): boolean {
    return preventExtensions(requireObject(target, "Reflect.preventExtensions"));
  },
  set(target: unknown, key: unknown, value: unknown, receiver?: unknown): boolean {
    const object = requireObject(target, "Reflect.set");
    return set(object, toKey(key), value, intrinsic.argumentCount() > 3 ? receiver : object);
  },
  setPrototypeOf(target: unknown, prototype: unknown): boolean {
    return setPrototypeOf(requireObject(target, "Reflect.setPrototypeOf"), requirePrototype(prototype));
  },
  [SymbolToStringTag]: intrinsic.readOnly("Reflect"),
};

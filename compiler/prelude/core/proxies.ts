// The internal methods of proxies. A proxy, its target and its handler are all untracked.

import { addKey, createTable, hasKey } from "../builtins/hash-table.ts";
import { lengthOf, publicKey } from "./conversions.ts";
import {
  type Descriptor,
  completeDescriptor,
  fromPartialDescriptor,
  isAccessorDescriptor,
  isCompatible,
  toDescriptor,
} from "./descriptors.ts";
import { sameValue } from "./equality.ts";
import { describe, describeKey, typeError } from "./errors.ts";
import {
  defineOwnProperty,
  deleteProperty,
  get,
  getMethod,
  getOwnProperty,
  getPrototypeOf,
  isArray,
  isConstructor,
  isExtensible,
  ownAttributes,
  ownKeys,
  preventExtensions,
  set,
  setPrototypeOf,
} from "./properties.ts";
import { CONFIGURABLE, PROXY, type Properties } from "./types.ts";

/** Both are `null` once the proxy is revoked. */
export const PROXY_TARGET = intrinsic.privateSymbol("ProxyTarget");
export const PROXY_HANDLER = intrinsic.privateSymbol("ProxyHandler");

/** In a program that makes no proxy this is a constant, and nothing else of this file is linked. */
let isAnyProxyMade = false;

export function isProxy(object: object): boolean {
  return isAnyProxyMade && intrinsic.hasFlags(object, PROXY);
}

export function createProxy(target: object, handler: object): object {
  "use shared";
  isAnyProxyMade = true;
  const proxy = intrinsic.trustObject(intrinsic.escape(createShell(target))) as Properties;
  proxy[PROXY_TARGET] = intrinsic.escape(target);
  proxy[PROXY_HANDLER] = intrinsic.escape(handler);
  writes.become_proxy(proxy);
  return proxy;
}

/** An object that can be called, or constructed, if the target can. */
function createShell(target: object): object {
  if (typeof target !== "function") return intrinsic.createObject(null);
  if (isConstructor(target)) {
    return function shell(this: unknown): unknown {
      const args = intrinsic.rest(0);
      return new.target === undefined ? proxyCall(shell, this, args) : proxyConstruct(shell, args, new.target);
    };
  }
  return function shell(this: unknown): unknown {
    return proxyCall(shell, this, intrinsic.rest(0));
  };
}

export function revokeProxy(proxy: object): void {
  (proxy as Properties)[PROXY_TARGET] = null;
  (proxy as Properties)[PROXY_HANDLER] = null;
}

/** Where an operation goes. It is settled first, since a trap may revoke its own proxy. */
interface Route {
  $name: string;
  $target: object;
  $handler: object;
  $trap: Callable | undefined;
}

function targetOf(proxy: object, operation: string): object {
  const target = (proxy as Properties)[PROXY_TARGET];
  if (intrinsic.isObject(target)) return target;
  throw typeError(`Cannot perform '${operation}' on a proxy that has been revoked`);
}

function routeOf(proxy: object, name: string): Route {
  const target = targetOf(proxy, name);
  const handler = intrinsic.trustObject((proxy as Properties)[PROXY_HANDLER]);
  return { $name: name, $target: target, $handler: handler, $trap: getMethod(handler, name) };
}

function broken(route: Route, problem: string): object {
  return typeError(`'${route.$name}' on proxy: ${problem}`);
}

/** Which object has refused an operation: the first proxy with the trap, or else the target that they all stand for. */
export function refusingObject(object: object, trap: string): object {
  let link = object;
  while (isProxy(link)) {
    const handler = (link as Properties)[PROXY_HANDLER];
    if (handler === null || (reads.property_get(handler, trap) ?? undefined) !== undefined) break;
    link = targetOf(link, trap);
  }
  return link;
}

/** The message of an operation that must throw when its trap says no. */
export function proxyRefusal(name: string, key?: Key): string {
  return `'${name}' on proxy: trap returned falsish${key === undefined ? "" : ` for ${property(key)}`}`;
}

function property(key: Key): string {
  return `property '${describeKey(key)}'`;
}

export function proxyIsArray(proxy: object): boolean {
  "use shared";
  return isArray(targetOf(proxy, "IsArray"));
}

export function proxyGetPrototypeOf(proxy: object): object | null {
  "use shared";
  const route = routeOf(proxy, "getPrototypeOf");
  const target = route.$target;
  if (route.$trap === undefined) return getPrototypeOf(target);
  const prototype = intrinsic.call(route.$trap, route.$handler, target);
  if (prototype !== null && !intrinsic.isObject(prototype))
    throw broken(route, "trap returned neither object nor null");
  if (isExtensible(target) || prototype === getPrototypeOf(target)) return prototype;
  throw broken(route, "proxy target is non-extensible but the trap did not return its actual prototype");
}

export function proxySetPrototypeOf(proxy: object, prototype: object | null): boolean {
  "use shared";
  const route = routeOf(proxy, "setPrototypeOf");
  const target = route.$target;
  if (route.$trap === undefined) return setPrototypeOf(target, prototype);
  if (!intrinsic.call(route.$trap, route.$handler, target, prototype)) return false;
  if (isExtensible(target) || prototype === getPrototypeOf(target)) return true;
  throw broken(route, "trap returned truish for setting a new prototype on the non-extensible proxy target");
}

export function proxyIsExtensible(proxy: object): boolean {
  "use shared";
  const route = routeOf(proxy, "isExtensible");
  if (route.$trap === undefined) return isExtensible(route.$target);
  const answer = !!intrinsic.call(route.$trap, route.$handler, route.$target);
  if (answer === isExtensible(route.$target)) return answer;
  throw broken(route, `trap result does not reflect extensibility of proxy target (which is '${!answer}')`);
}

export function proxyPreventExtensions(proxy: object): boolean {
  "use shared";
  const route = routeOf(proxy, "preventExtensions");
  if (route.$trap === undefined) return preventExtensions(route.$target);
  if (!intrinsic.call(route.$trap, route.$handler, route.$target)) return false;
  if (isExtensible(route.$target)) throw broken(route, "trap returned truish but the proxy target is extensible");
  return true;
}

const FIXED_IN_TARGET = "which is non-configurable in the proxy target";
const NOT_FIXED_IN_TARGET = "which is either non-existent or configurable in the proxy target";
const INCOMPATIBLE = "that is incompatible with the existing property in the proxy target";

export function proxyGetOwnProperty(proxy: object, key: Key): Descriptor | undefined {
  "use shared";
  const route = routeOf(proxy, "getOwnPropertyDescriptor");
  const target = route.$target;
  if (route.$trap === undefined) return getOwnProperty(target, key);
  const answer = intrinsic.call(route.$trap, route.$handler, target, publicKey(key));
  if (answer !== undefined && !intrinsic.isObject(answer)) {
    throw broken(route, `trap returned neither object nor undefined for ${property(key)}`);
  }
  const actual = getOwnProperty(target, key);
  if (answer === undefined) {
    if (actual === undefined) return undefined;
    const claim = `trap returned undefined for ${property(key)}`;
    if (!actual.configurable) throw broken(route, `${claim} ${FIXED_IN_TARGET}`);
    if (!isExtensible(target)) throw broken(route, `${claim} which exists in the non-extensible proxy target`);
    return undefined;
  }

  const isOpen = isExtensible(target);
  const claimed = completeDescriptor(toDescriptor(answer));
  if (actual === undefined ? !isOpen : !isCompatible(claimed, actual)) {
    throw broken(route, `trap returned descriptor for ${property(key)} ${INCOMPATIBLE}`);
  }
  if (claimed.configurable) return claimed;
  if (actual === undefined || actual.configurable) {
    throw broken(route, `trap reported non-configurability for ${property(key)} ${NOT_FIXED_IN_TARGET}`);
  }
  if (claimed.writable === false && actual.writable) {
    const claim = `trap reported non-configurable and writable for ${property(key)}`;
    throw broken(route, `${claim} which is non-configurable, non-writable in the proxy target`);
  }
  return claimed;
}

export function proxyDefineOwnProperty(proxy: object, key: Key, descriptor: Descriptor): boolean {
  "use shared";
  const route = routeOf(proxy, "defineProperty");
  const target = route.$target;
  if (route.$trap === undefined) return defineOwnProperty(target, key, descriptor);
  if (!intrinsic.call(route.$trap, route.$handler, target, publicKey(key), fromPartialDescriptor(descriptor)))
    return false;

  const actual = getOwnProperty(target, key);
  const isOpen = isExtensible(target);
  const adding = `trap returned truish for adding ${property(key)} `;
  const fixing = `trap returned truish for defining non-configurable ${property(key)}`;
  if (actual === undefined && !isOpen) throw broken(route, `${adding} to the non-extensible proxy target`);
  if (actual !== undefined && !isCompatible(descriptor, actual)) throw broken(route, `${adding} ${INCOMPATIBLE}`);
  if (actual === undefined || actual.configurable) {
    if (descriptor.configurable === false) throw broken(route, `${fixing} ${NOT_FIXED_IN_TARGET}`);
  } else if (actual.writable && descriptor.writable === false) {
    const condition = "there exists a corresponding non-configurable, non-writable own property of the target object";
    throw broken(route, `${fixing} which cannot be non-writable, unless ${condition}.`);
  }
  return true;
}

export function proxyHas(proxy: object, key: Key): boolean {
  "use shared";
  const route = routeOf(proxy, "has");
  const target = route.$target;
  if (route.$trap === undefined) return intrinsic.has(target, key);
  if (intrinsic.call(route.$trap, route.$handler, target, publicKey(key))) return true;
  const flags = ownAttributes(target, key);
  if (flags < 0) return false;
  const claim = `trap returned falsish for ${property(key)}`;
  if ((flags & CONFIGURABLE) === 0)
    throw broken(route, `${claim} which exists in the proxy target as non-configurable`);
  if (!isExtensible(target)) throw broken(route, `${claim} but the proxy target is not extensible`);
  return false;
}

export function proxyGet(proxy: object, key: Key, receiver: unknown): unknown {
  "use shared";
  const route = routeOf(proxy, "get");
  if (route.$trap === undefined) return get(route.$target, key, receiver);
  const value = intrinsic.call(route.$trap, route.$handler, route.$target, publicKey(key), receiver);
  const actual = getOwnProperty(route.$target, key);
  if (actual === undefined || actual.configurable) return value;
  if (actual.writable === false && !sameValue(value, actual.value)) {
    const fact = `${property(key)} is a read-only and non-configurable data property on the proxy target`;
    const values = `expected '${describe(actual.value)}' but got '${describe(value)}'`;
    throw broken(route, `${fact} but the proxy did not return its actual value (${values})`);
  }
  if (isAccessorDescriptor(actual) && actual.getter === undefined && value !== undefined) {
    const fact = `${property(key)} is a non-configurable accessor property on the proxy target`;
    const outcome = `the trap did not return 'undefined' (got '${describe(value)}')`;
    throw broken(route, `${fact} and does not have a getter function, but ${outcome}`);
  }
  return value;
}

export function proxySet(proxy: object, key: Key, value: unknown, receiver: unknown): boolean {
  "use shared";
  const route = routeOf(proxy, "set");
  if (route.$trap === undefined) return set(route.$target, key, value, receiver);
  if (!intrinsic.call(route.$trap, route.$handler, route.$target, publicKey(key), value, receiver)) return false;
  const actual = getOwnProperty(route.$target, key);
  if (actual === undefined || actual.configurable) return true;
  const claim = `trap returned truish for ${property(key)} which exists in the proxy target as a non-configurable`;
  if (actual.writable === false && !sameValue(value, actual.value)) {
    throw broken(route, `${claim} and non-writable data property with a different value`);
  }
  if (isAccessorDescriptor(actual) && actual.setter === undefined) {
    throw broken(route, `${claim} and non-writable accessor property without a setter`);
  }
  return true;
}

export function proxyDelete(proxy: object, key: Key): boolean {
  "use shared";
  const route = routeOf(proxy, "deleteProperty");
  const target = route.$target;
  if (route.$trap === undefined) return deleteProperty(target, key);
  if (!intrinsic.call(route.$trap, route.$handler, target, publicKey(key))) return false;
  const flags = ownAttributes(target, key);
  if (flags < 0) return true;
  const claim = `trap returned truish for ${property(key)}`;
  if ((flags & CONFIGURABLE) === 0) throw broken(route, `${claim} ${FIXED_IN_TARGET}`);
  if (!isExtensible(target)) throw broken(route, `${claim} but the proxy target is non-extensible`);
  return true;
}

export function proxyOwnKeys(proxy: object): (string | symbol)[] {
  "use shared";
  const route = routeOf(proxy, "ownKeys");
  const target = route.$target;
  if (route.$trap === undefined) return ownKeys(target);
  const keys = keyList(intrinsic.call(route.$trap, route.$handler, target));
  const listed = createTable(false);
  for (let i = 0; i < keys.length; i++) {
    if (hasKey(listed, keys[i])) throw broken(route, "trap returned duplicate entries");
    addKey(listed, keys[i]);
  }

  const isOpen = isExtensible(target);
  const actual = ownKeys(target);
  let missing: Key | undefined = undefined;
  for (let i = 0; i < actual.length; i++) {
    const key = intrinsic.getInRange(actual, i) as Key;
    const flags = ownAttributes(target, key);
    const isRequired = !isOpen || (flags >= 0 && (flags & CONFIGURABLE) === 0);
    if (isRequired && !hasKey(listed, key)) missing ??= key;
  }
  if (missing !== undefined) throw broken(route, `trap result did not include '${describeKey(missing)}'`);
  if (isOpen || keys.length === actual.length) return keys;
  throw broken(route, "trap returned extra keys but proxy target is non-extensible");
}

function keyList(source: unknown): (string | symbol)[] {
  if (!intrinsic.isObject(source)) throw typeError("CreateListFromArrayLike called on non-object");
  const keys: (string | symbol)[] = [];
  for (let i = 0, length = lengthOf(source); i < length; i++) {
    const key = (source as Properties)[i];
    if (typeof key === "string" || typeof key === "symbol") intrinsic.push(keys, key);
    else throw typeError(`${describe(key)} is not a valid property name`);
  }
  return keys;
}

function proxyCall(proxy: object, receiver: unknown, args: unknown[]): unknown {
  const route = routeOf(proxy, "apply");
  if (route.$trap === undefined) return intrinsic.apply(route.$target, receiver, args);
  return intrinsic.call(route.$trap, route.$handler, route.$target, receiver, args);
}

function proxyConstruct(proxy: object, args: unknown[], newTarget: unknown): object {
  const route = routeOf(proxy, "construct");
  if (route.$trap === undefined) return intrinsic.construct(route.$target, newTarget, args);
  const object = intrinsic.call(route.$trap, route.$handler, route.$target, args, newTarget);
  if (!intrinsic.isObject(object)) throw broken(route, `trap returned non-object ('${describe(object)}')`);
  return object;
}

// Sealing and freezing. A level is the set of flags that no own property may have.

import { fixingDescriptor } from "../core/descriptors.ts";
import { typeError } from "../core/errors.ts";
import {
  definePropertyOrThrow,
  isExtensible,
  ownAttributes,
  ownKeys,
  preventExtensionsOrThrow,
} from "../core/properties.ts";
import { isProxy } from "../core/proxies.ts";
import { ACCESSOR, CONFIGURABLE, NAMESPACE } from "../core/types.ts";

export function setIntegrity(object: object, forbidden: number): void {
  if (forbidden !== CONFIGURABLE && writes.object_freeze(object)) return;
  preventExtensionsOrThrow(object);
  if (intrinsic.isTypedArray(object) && intrinsic.typedLength(object) > 0) {
    throw typeError(`Cannot ${forbidden === CONFIGURABLE ? "seal" : "freeze"} array buffer views with elements`);
  }
  const keys = ownKeys(object);
  for (let i = 0; i < keys.length; i++) {
    const key = intrinsic.getInRange(keys, i) as Key;
    if (forbidden !== CONFIGURABLE && typeof key === "string" && intrinsic.hasFlags(object, NAMESPACE)) {
      throw typeError(`Cannot redefine property: ${key}`);
    }
    if (isProxy(object)) restrictThroughTraps(object, key, forbidden);
    else intrinsic.setFlags(object, key, intrinsic.ownFlags(object, key) & ~forbidden);
  }
}

function restrictThroughTraps(proxy: object, key: Key, forbidden: number): void {
  const flags = forbidden === CONFIGURABLE ? undefined : ownAttributes(proxy, key);
  if (flags !== -1) definePropertyOrThrow(proxy, key, fixingDescriptor(flags !== undefined && flags < ACCESSOR));
}

export function hasIntegrity(object: object, forbidden: number): boolean {
  if (isExtensible(object)) return false;
  const keys = ownKeys(object);
  for (let i = 0; i < keys.length; i++) {
    const flags = ownAttributes(object, intrinsic.getInRange(keys, i) as Key);
    if (flags >= 0 && (flags & forbidden) !== 0) return false;
  }
  return true;
}

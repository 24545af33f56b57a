// Sealing and freezing. A level is the set of flags that no own property may have.

import { typeError } from "../core/errors.ts";
import { isExtensible, ownAttributes, ownKeys, preventExtensions } from "../core/properties.ts";
import { CONFIGURABLE } from "../core/types.ts";

export function setIntegrity(object: object, forbidden: number): void {
  preventExtensions(object);
  if (intrinsic.isTypedArray(object) && intrinsic.typedLength(object) > 0) {
    throw typeError(`Cannot ${forbidden === CONFIGURABLE ? "seal" : "freeze"} array buffer views with elements`);
  }
  const keys = ownKeys(object);
  for (let i = 0; i < keys.length; i++) {
    const key = intrinsic.getInRange(keys, i) as Key;
    intrinsic.setFlags(object, key, intrinsic.ownFlags(object, key) & ~forbidden);
  }
}

export function hasIntegrity(object: object, forbidden: number): boolean {
  if (isExtensible(object)) return false;
  const keys = ownKeys(object);
  for (let i = 0; i < keys.length; i++) {
    if ((ownAttributes(object, intrinsic.getInRange(keys, i) as Key) & forbidden) !== 0) return false;
  }
  return true;
}

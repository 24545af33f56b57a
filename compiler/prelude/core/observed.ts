// Reading objects that have been through `intrinsic.observe`, without running any code.

import { ACCESSOR, ENUMERABLE } from "./types.ts";

/** The value of an own data property, or `undefined`. */
export function ownData(object: object, key: Key): unknown {
  "use shared";
  const flags = reads.own_flags(object, key);
  return flags >= 0 && flags < ACCESSOR ? reads.own_value(object, key) : undefined;
}

/** What `Object.keys` would give. */
export function observedNames(object: object): string[] {
  "use shared";
  const keys = reads.key_list(object, false, ENUMERABLE);
  const names: string[] = [];
  for (let i = 0; i < reads.key_list_length(keys); i++) {
    const key = reads.key_list_at(keys, i);
    if (typeof key === "string") intrinsic.push(names, key);
  }
  return names;
}

export function hasAncestor(object: object, ancestor: unknown): boolean {
  "use shared";
  for (let link = reads.prototype_of(object); link !== null; link = reads.prototype_of(link)) {
    if (link === ancestor) return true;
  }
  return false;
}

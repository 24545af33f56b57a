// V8's account of a structure that contains itself.

import { ownData } from "../core/observed.ts";

/** `path[i]` lies under `keys[i]`, and the last key leads back to `path[start]`. */
export function describeCycle(path: object[], keys: Key[], start: number): string {
  let text = `Converting circular structure to JSON\n    --> starting at ${describeObject(path[start])}`;
  // Only the first two links and the last are named.
  for (let i = start + 1; i < path.length; i++) {
    if (i <= start + 2 || i === path.length - 1) {
      text = `${text}\n    |     ${describeLink(keys[i])} -> ${describeObject(path[i])}`;
    } else if (i === start + 3) {
      text = `${text}\n    |     ...`;
    }
  }
  return `${text}\n    --- ${describeLink(keys[path.length])} closes the circle`;
}

function describeLink(key: Key): string {
  if (typeof key === "number") return `index ${key}`;
  return typeof key === "string" && key !== "" ? `property '${key}'` : "<anonymous>";
}

function describeObject(object: object): string {
  const maker = reads.property_get(intrinsic.observe(object, ["constructor", "name"], [], false), "constructor");
  const name = typeof maker === "function" ? ownData(maker, "name") : undefined;
  return `object with constructor '${typeof name === "string" && name !== "" ? name : "Object"}'`;
}

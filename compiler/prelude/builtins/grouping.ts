// How `Object` and `Map` both read their entries, and the items that they group.

import { describe, typeError } from "../core/errors.ts";
import type { Properties } from "../core/types.ts";
import { iterate } from "../language/iteration.ts";
import { calledOnNullish } from "./object.ts";

type Visitor = (key: unknown, value: unknown) => void;

export function forEachEntry(entries: unknown, visit: Visitor): void {
  iterate(entries, (entry) => {
    if (!intrinsic.isObject(entry)) throw typeError(`Iterator value ${describe(entry)} is not an entry object`);
    visit((entry as Properties)[0], (entry as Properties)[1]);
  });
}

export function forEachGrouped(method: string, items: unknown, keyOf: unknown, visit: Visitor): void {
  if (items === undefined || items === null) throw calledOnNullish(method);
  if (typeof keyOf !== "function") throw typeError(`${describe(keyOf)} is not a function`);
  let index = 0;
  iterate(items, (item) => visit(intrinsic.call(keyOf, undefined, item, index++), item));
}

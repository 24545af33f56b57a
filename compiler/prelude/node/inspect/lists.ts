// Arrays and typed arrays.

import { type Identity, title } from "./names.ts";
import { shownKeys, writeProperty } from "./properties.ts";
import { GREY, type Inspection, type Outline, colored } from "./state.ts";
import { counted } from "../text.ts";

/** One that has been given the prototype of plain objects is shown as one. */
export function isList(object: object, identity: Identity): boolean {
  if (!intrinsic.isArray(object) && !intrinsic.isTypedArray(object)) return false;
  return identity.maker !== "Object";
}

export function outlineList(state: Inspection, list: object, identity: Identity, outline: Outline): void {
  const length = reads.element_count(list);
  const isPlain = intrinsic.isArray(list) && identity.maker === "Array" && identity.tag === "";
  outline.kind = intrinsic.isArray(list) ? "Array" : "TypedArray";
  outline.open = isPlain ? "[" : `${title(identity, outline.kind, `(${length})`)} [`;
  outline.close = "]";
  outline.keys = shownKeys(state, list, true);
  if (length > 0) outline.contents = writeElements;
}

function writeElements(state: Inspection, list: object, level: number, entries: string[]): void {
  const length = reads.element_count(list);
  let index = 0;
  while (index < length && entries.length < state.options.maxArrayLength) {
    if (reads.own_flags(list, index) >= 0) {
      intrinsic.push(entries, writeProperty(state, list, index++, level));
    } else {
      const next = reads.next_element(list, index, length);
      intrinsic.push(entries, colored(state, `<${counted(next - index, "empty item")}>`, GREY));
      index = next;
    }
  }
  if (index < length) intrinsic.push(entries, `... ${counted(length - index, "more item")}`);
}

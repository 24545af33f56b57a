// The walk over an object: cycles, the limit on depth, and what kind of object it is.

import { sortValues } from "../../builtins/sort.ts";
import { toNumber } from "../../core/conversions.ts";
import { ownData } from "../../core/observed.ts";
import { PROXY_HANDLER, PROXY_TARGET, isProxy } from "../../core/proxies.ts";
import { NAMESPACE } from "../../core/types.ts";
import { ARGUMENTS_DATA } from "../../language/functions.ts";
import { outlineBuffer } from "./buffers.ts";
import { outlineCollection, outlineWeakCollection } from "./collections.ts";
import { writeCustom } from "./custom.ts";
import { isError, outlineError } from "./errors.ts";
import { outlineFunction } from "./functions.ts";
import { layOut } from "./layout.ts";
import { isList, outlineList } from "./lists.ts";
import { type Identity, identify, title } from "./names.ts";
import { writePrimitive } from "./primitives.ts";
import { outlinePromise } from "./promises.ts";
import { shownKeys, writeProperties } from "./properties.ts";
import { outlineScalar } from "./scalars.ts";
import { INDENT, type Inspection, type Outline, remark } from "./state.ts";
import { outlineWrapper } from "./wrappers.ts";

export function writeValue(state: Inspection, value: unknown, level: number): string {
  "use shared";
  if (!intrinsic.isObject(value)) return writePrimitive(state, value);
  if (isProxy(value)) return writeProxy(state, value, level);
  const custom = writeCustom(state, value, level);
  if (custom !== undefined) return custom;
  if (indexOf(state.path, value) < 0) return writeObject(state, value, level);
  if (indexOf(state.cycles, value) < 0) intrinsic.push(state.cycles, value);
  return remark(state, `[Circular *${indexOf(state.cycles, value) + 1}]`);
}

/** A value inside an object at `level`. */
export function writeMember(state: Inspection, value: unknown, level: number): string {
  "use shared";
  state.indent += INDENT;
  const text = writeValue(state, value, level + 1);
  state.indent -= INDENT;
  return text;
}

/** No trap is run: the target is shown, or shows itself. */
function writeProxy(state: Inspection, proxy: object, level: number): string {
  const target = ownData(proxy, PROXY_TARGET);
  if (!intrinsic.isObject(target)) return remark(state, "<Revoked Proxy>");
  if (state.options.showProxy) return writeProxyParts(state, proxy, level);
  const custom = isProxy(target) ? undefined : writeCustom(state, target, level);
  if (custom !== undefined) return custom;
  const text = writeValue(state, target, level);
  return indexOf(state.path, target) >= 0 ? text : `${remark(state, "Proxy(")}${text}${remark(state, ")")}`;
}

function writeProxyParts(state: Inspection, proxy: object, level: number): string {
  if (level > state.options.depth) return remark(state, "Proxy [Array]");
  const target = writeMember(state, ownData(proxy, PROXY_TARGET), level);
  const handler = writeMember(state, ownData(proxy, PROXY_HANDLER), level);
  const outline: Outline = { label: "", open: "Proxy [", close: "]", kind: "Array", keys: [], contents: undefined };
  return layOut(state, proxy, outline, [target, handler], level + 1);
}

function writeObject(state: Inspection, object: object, level: number): string {
  "use shared";
  const identity = identify(state, object, level);
  const outline = outlineOf(state, object, identity, level);
  if (outline.keys.length === 0 && outline.contents === undefined) {
    return outline.label === "" ? `${outline.open}${outline.close}` : outline.label;
  }
  if (level > state.options.depth) {
    const name = title(identity, outline.kind, "");
    return remark(state, identity.maker === null ? name : `[${name}]`);
  }

  intrinsic.push(state.path, object);
  state.lastLevel = level;
  const entries: string[] = [];
  const contents = outline.contents;
  if (contents !== undefined) contents(state, object, level, entries);
  writeProperties(state, object, outline.keys, level, entries);
  const order = state.options.sorted;
  if (order) sortEntries(entries, outline.close === "]" ? entries.length - outline.keys.length : 0, order);
  intrinsic.truncate(state.path, state.path.length - 1);

  const cycle = indexOf(state.cycles, object);
  if (cycle >= 0) {
    const mark = remark(state, `<ref *${cycle + 1}>`);
    outline.label = outline.label === "" ? mark : `${mark} ${outline.label}`;
  }
  return layOut(state, object, outline, entries, level);
}

function outlineOf(state: Inspection, object: object, identity: Identity, level: number): Outline {
  const outline: Outline = { label: "", open: "{", close: "}", kind: "Object", keys: [], contents: undefined };
  if (isList(object, identity)) {
    outlineList(state, object, identity, outline);
    return outline;
  }
  if (outlineWrapper(state, object, identity, outline)) return outline;
  outline.keys = shownKeys(state, object, false);
  if (outlineScalar(state, object, identity, outline, level)) return outline;
  if (typeof object === "function") outlineFunction(state, object, identity, outline);
  else if (identity.maker !== "Object" && isError(object)) outlineError(state, object, identity, outline, level);
  else if (!outlineContainer(object, identity, outline)) outlineOrdinary(state, object, identity, outline, level);
  return outline;
}

/** False unless the object is one of the library's that hold something besides their properties. */
function outlineContainer(object: object, identity: Identity, outline: Outline): boolean {
  return (
    outlineCollection(object, identity, outline) ||
    outlineWeakCollection(object, identity, outline) ||
    outlinePromise(object, identity, outline) ||
    outlineBuffer(object, identity, outline)
  );
}

function outlineOrdinary(state: Inspection, object: object, identity: Identity, outline: Outline, level: number): void {
  if (intrinsic.hasFlags(object, NAMESPACE) && level <= state.options.depth) outline.kind = "Module";
  if (identity.maker === "Object" && reads.own_flags(object, ARGUMENTS_DATA) >= 0) outline.open = "[Arguments] {";
  else if (identity.maker !== "Object" || identity.tag !== "") outline.open = `${title(identity, outline.kind, "")} {`;
}

function sortEntries(entries: string[], from: number, order: unknown): void {
  const part: string[] = [];
  for (let i = from; i < entries.length; i++) intrinsic.push(part, entries[i]);
  sortValues(part, (a, b) =>
    typeof order === "function"
      ? toNumber(intrinsic.call(order, undefined, a, b)) < 0
      : pure.string_compare(intrinsic.trustString(a), intrinsic.trustString(b)) < 0,
  );
  for (let i = from; i < entries.length; i++) entries[i] = part[i - from];
}

function indexOf(objects: object[], object: object): number {
  for (let i = 0; i < objects.length; i++) {
    if (objects[i] === object) return i;
  }
  return -1;
}

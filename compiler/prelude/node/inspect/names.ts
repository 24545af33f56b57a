// What an object is called: by its constructor, and by its `Symbol.toStringTag`.

import { hasAncestor, observedNames, ownData } from "../../core/observed.ts";
import { getProperty } from "../../core/slow-access.ts";
import { SymbolToStringTag } from "../../core/symbols.ts";
import { primitiveText } from "./primitives.ts";
import { isShown } from "./properties.ts";
import type { Inspection } from "./state.ts";

export interface Identity {
  /** The name of the constructor, or `null` for an object without a prototype. */
  readonly maker: string | null;
  /** Empty if there is none, or it will be shown among the properties. */
  readonly tag: string;
}

export function identify(state: Inspection, object: object, level: number): Identity {
  const tag = getProperty(object, SymbolToStringTag);
  const isUsed = typeof tag === "string" && !isShown(state, object, SymbolToStringTag);
  return { maker: makerName(state, object, level), tag: isUsed ? intrinsic.trustString(tag) : "" };
}

/** As in `Point`, `Buffer(4) [Uint8Array]` and `[Array(2): null prototype]`. */
export function title(identity: Identity, kind: string, size: string): string {
  "use shared";
  const maker = identity.maker;
  const name = maker === null ? `[${kind}${size}: null prototype]` : `${maker}${size}`;
  return `${name}${tagSuffix(identity, maker ?? kind)}`;
}

/** The tag in brackets, unless it only repeats the name. */
export function tagSuffix(identity: Identity, name: string | null): string {
  "use shared";
  return identity.tag === "" || identity.tag === name ? "" : ` [${identity.tag}]`;
}

/** The name of the nearest constructor of which the object is an instance, if there is one. */
function constructorName(object: object): string | undefined {
  "use shared";
  for (let link: object | null = object; link !== null; link = reads.prototype_of(link)) {
    const maker = ownData(link, "constructor");
    if (typeof maker !== "function") continue;
    const name = nameOf(maker);
    if (name !== "" && hasAncestor(object, ownData(maker, "prototype"))) return name;
  }
  return undefined;
}

function makerName(state: Inspection, object: object, level: number): string | null {
  "use shared";
  const name = constructorName(object);
  if (name !== undefined) return name;
  const prototype = reads.prototype_of(object);
  if (prototype === null) return null;
  if (level > state.options.depth) return "Object <Complex prototype>";
  const parent = makerName(state, prototype, level + 1);
  if (parent !== null) return `Object <${parent}>`;
  const isEmpty = observedNames(prototype).length === 0;
  return `Object <[Object: null prototype]${isEmpty ? " {}" : ""}>`;
}

export function nameOf(object: object): string {
  return textOf(object, "name");
}

/** A property as text. It is empty where the value is missing, or only the program's code could convert it. */
export function textOf(object: object, key: string): string {
  "use shared";
  const value = getProperty(object, key);
  return value === undefined || intrinsic.isObject(value) ? "" : primitiveText(value);
}

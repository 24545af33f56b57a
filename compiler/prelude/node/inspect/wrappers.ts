// Objects that wrap a primitive.

import { BIGINT_DATA } from "../../builtins/bigint.ts";
import { BOOLEAN_DATA } from "../../builtins/boolean.ts";
import { NUMBER_DATA } from "../../builtins/number.ts";
import { STRING_DATA } from "../../builtins/string.ts";
import { SYMBOL_DATA } from "../../builtins/symbol.ts";
import { ownData } from "../../core/observed.ts";
import { type Identity, tagSuffix } from "./names.ts";
import { colorOf, writePrimitive } from "./primitives.ts";
import { shownKeys } from "./properties.ts";
import { type Inspection, type Outline, colored } from "./state.ts";

/** The primitive inside an observed object, or `undefined`. */
export function wrappedPrimitive(object: object): unknown {
  "use shared";
  return (
    ownData(object, NUMBER_DATA) ??
    ownData(object, STRING_DATA) ??
    ownData(object, BOOLEAN_DATA) ??
    ownData(object, BIGINT_DATA) ??
    ownData(object, SYMBOL_DATA)
  );
}

/** False if the object is no wrapper. */
export function outlineWrapper(state: Inspection, object: object, identity: Identity, outline: Outline): boolean {
  const maker = identity.maker;
  const value = wrappedPrimitive(object);
  if (value === undefined || maker === "Object") return false;
  const kind = kindOf(value);
  const oddMaker = maker === kind ? "" : ` (${maker ?? "null prototype"})`;
  const colors = state.options.colors;
  state.options.colors = false;
  const label = `[${kind}${oddMaker}: ${writePrimitive(state, value)}]${tagSuffix(identity, maker)}`;
  state.options.colors = colors;
  outline.keys = shownKeys(state, object, typeof value === "string");
  outline.label = outline.keys.length === 0 ? colored(state, label, colorOf(value)) : label;
  return true;
}

function kindOf(value: unknown): string {
  if (typeof value === "number") return "Number";
  if (typeof value === "string") return "String";
  if (typeof value === "bigint") return "BigInt";
  return typeof value === "symbol" ? "Symbol" : "Boolean";
}

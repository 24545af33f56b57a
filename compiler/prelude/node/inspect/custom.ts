// Objects that say how to show themselves, with a method under `Symbol.for("nodejs.util.inspect.custom")`.

import { ownData } from "../../core/observed.ts";
import { getProperty } from "../../core/slow-access.ts";
import { SymbolInspect } from "../../core/symbols.ts";
import { inspectWith, observeForInspection } from "./index.ts";
import { readOptions } from "./options.ts";
import { BOLD, CYAN, GREEN, GREY, type Inspection, YELLOW, colored } from "./state.ts";
import { indentLines, repeat } from "../text.ts";
import { writeValue } from "./value.ts";

/** In a program that never asks for the symbol this is a constant, and the rest of this file is left out. */
let isSymbolKnown = false;

export function revealInspectSymbol(): symbol {
  isSymbolKnown = true;
  return SymbolInspect;
}

/** `undefined` if the object is to be written in the usual way. */
export function writeCustom(state: Inspection, object: object, level: number): string | undefined {
  if (!isSymbolKnown || !state.options.customInspect) return undefined;
  const method = getProperty(object, SymbolInspect);
  if (typeof method !== "function" || isPrototype(object)) return undefined;
  const result = intrinsic.call(method, object, state.options.depth - level, publicOptions(state), inspect);
  if (result === object) return undefined;
  if (typeof result === "string") return indentLines(result, repeat(" ", state.indent));
  return writeValue(state, observeForInspection(result), level);
}

/** A prototype has the method of its instances, but not their state. */
function isPrototype(object: object): boolean {
  const maker = ownData(object, "constructor");
  return intrinsic.isObject(maker) && ownData(maker, "prototype") === object;
}

function inspect(value: unknown, options: unknown): string {
  return inspectWith(value, readOptions(options, true));
}

/** For the library's own custom inspections: an object that is shown as if it had these fields. */
export function writeInstance(name: string, fields: object, depth: unknown, given: unknown): string {
  if (typeof depth === "number" && depth < 0) return `[${name}]`;
  return `${name} ${inspect(fields, given)}`;
}

function publicOptions(state: Inspection): object {
  const options = state.options;
  return {
    stylize: (text: unknown, style: unknown): unknown => {
      const color = colorOfStyle(style);
      return options.colors && color !== undefined ? colored(state, `${text}`, color) : text;
    },
    showHidden: options.showHidden,
    depth: options.depth,
    colors: options.colors,
    customInspect: options.customInspect,
    showProxy: options.showProxy,
    maxArrayLength: options.maxArrayLength,
    maxStringLength: options.maxStringLength,
    breakLength: options.breakLength,
    compact: options.isTight || options.compact,
    sorted: options.sorted,
    getters: false,
    numericSeparator: options.numericSeparator,
  };
}

function colorOfStyle(style: unknown): string | undefined {
  if (style === "special") return CYAN;
  if (style === "number" || style === "bigint" || style === "boolean") return YELLOW;
  if (style === "string" || style === "symbol") return GREEN;
  if (style === "undefined") return GREY;
  return style === "null" ? BOLD : undefined;
}

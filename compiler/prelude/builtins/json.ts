import { toString } from "../core/conversions.ts";
import { syntaxError } from "../core/errors.ts";
import { isArray } from "../core/properties.ts";
import { SymbolToStringTag } from "../core/symbols.ts";
import { ENUMERABLE, type Properties } from "../core/types.ts";
import { isJsonSpace, parseText } from "./json-parse.ts";
import { revive } from "./json-revive.ts";
import { RAW_JSON, gapOf, stringifyPlain, stringifyReplacing } from "./json-stringify.ts";

export const JsonObject = {
  parse(text: unknown, reviver: unknown): unknown {
    const source = toString(text);
    const value = parseText(source);
    return typeof reviver === "function" ? revive(value, source, reviver) : value;
  },

  stringify(value: unknown, replacer: unknown, space: unknown): string | undefined {
    if (typeof replacer === "function" || isArray(replacer)) return stringifyReplacing(value, replacer, space);
    return stringifyPlain(value, gapOf(space));
  },

  rawJSON(text: unknown): object {
    const source = toString(text);
    const isPadded = isJsonSpace(source, 0) || isJsonSpace(source, source.length - 1);
    if (source === "" || isPadded || intrinsic.isObject(parseText(source)))
      throw syntaxError("Invalid value for JSON.rawJSON");
    const raw = intrinsic.createObject(null) as Properties;
    raw[RAW_JSON] = source;
    intrinsic.defineValue(raw, "rawJSON", source, ENUMERABLE);
    intrinsic.preventExtensions(raw);
    return raw;
  },

  isRawJSON(value: unknown): boolean {
    return intrinsic.isObject(value) && intrinsic.has(value, RAW_JSON);
  },

  [SymbolToStringTag]: intrinsic.readOnly("JSON"),
};

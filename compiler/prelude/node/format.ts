// Turns the arguments of `console.log` into a line, as `util.format` does.
//
// Each call site gets its own copy of the functions here that are not shared, so they stay small: they only convert or
// observe values while their types are still known.

import { isCircularError, stringifyPlain } from "../builtins/json-stringify.ts";
import { bigIntsExist } from "../core/bigints.ts";
import { toNumber, toString } from "../core/conversions.ts";
import { SymbolToPrimitive } from "../core/symbols.ts";
import { NATIVE, type Properties } from "../core/types.ts";
import { inspect, inspectWith } from "./inspect/index.ts";
import { defaultOptions } from "./inspect/options.ts";
import { primitiveText } from "./inspect/primitives.ts";

const LETTERS = "sdifjoOc";

/** A value as one argument of `console.log`. */
export function show(value: unknown): string {
  if (typeof value === "string") return value;
  return intrinsic.isObject(value) ? inspect(value) : primitiveText(value);
}

/** `first` is `values[0]` if that is a format: on its own, the analysis knows more about it. */
export function formatValues(first: unknown, values: unknown[]): string {
  if (typeof first === "string" && pure.string_contains(first, "%") && values.length > 1) {
    return substitute(first, values);
  }
  let line = "";
  for (let i = 0; i < values.length; i++) line = append(line, i, show(intrinsic.getPresent(values, i)));
  return line;
}

function append(line: string, index: number, text: string): string {
  "use shared";
  return index === 0 ? text : `${line} ${text}`;
}

function substitute(format: string, values: unknown[]): string {
  const parts = splitFormat(format, values.length - 1);
  let line = parts[0];
  for (let i = 1; i < values.length; i++) {
    const value = intrinsic.getPresent(values, i);
    if (2 * i < parts.length) line = `${line}${convert(format, parts[2 * i - 1], value)}${parts[2 * i]}`;
    else line = append(line, i, show(value));
  }
  return line;
}

/** The text around the first `limit` specifiers, and between each two pieces of it the specifier itself. */
function splitFormat(format: string, limit: number): string[] {
  "use shared";
  const parts: string[] = [];
  let text = "";
  let done = 0;
  let at = pure.string_index_of(format, "%", 0);
  while (at >= 0 && at + 1 < format.length) {
    const letter = pure.string_slice(format, at + 1, at + 2);
    if (letter === "%") {
      text = `${text}${pure.string_slice(format, done, at + 1)}`;
      done = at + 2;
    } else if (parts.length < 2 * limit && pure.string_contains(LETTERS, letter)) {
      intrinsic.push(parts, `${text}${pure.string_slice(format, done, at)}`);
      intrinsic.push(parts, `%${letter}`);
      text = "";
      done = at + 2;
    }
    at = pure.string_index_of(format, "%", at + 2);
  }
  intrinsic.push(parts, `${text}${pure.string_slice(format, done, format.length)}`);
  return parts;
}

/** Each test of the format folds when that is a constant, so only the conversions that it names are linked. */
function convert(format: string, specifier: string, value: unknown): string {
  if (pure.string_contains(format, "%s") && specifier === "%s") return asString(value);
  if (bigIntsExist && typeof value === "bigint" && (specifier === "%d" || specifier === "%i")) {
    return primitiveText(value);
  }
  if (pure.string_contains(format, "%d") && specifier === "%d") {
    return primitiveText(typeof value === "symbol" ? NaN : toNumber(value));
  }
  if (pure.string_contains(format, "%i") && specifier === "%i") {
    return primitiveText(typeof value === "symbol" ? NaN : pure.parse_int(toString(value), 0));
  }
  if (pure.string_contains(format, "%f") && specifier === "%f") {
    return primitiveText(typeof value === "symbol" ? NaN : pure.parse_float(toString(value)));
  }
  if (pure.string_contains(format, "%j") && specifier === "%j") return asJson(value);
  if (pure.string_contains(format, "%O") && specifier === "%O") return inspect(value);
  if (pure.string_contains(format, "%o") && specifier === "%o") return inDetail(value);
  // `%c` takes a style, which only browsers apply.
  return "";
}

function asString(value: unknown): string {
  if (!intrinsic.isObject(value)) return show(value);
  const object = value as Properties;
  if (typeof value === "function" || isOwnCode(object.toString) || isOwnCode(object[SymbolToPrimitive])) {
    return toString(value);
  }
  const options = defaultOptions();
  options.depth = 0;
  return inspectWith(value, options);
}

/** Whether it is a function of the program's, rather than of the library. */
function isOwnCode(method: unknown): boolean {
  return typeof method === "function" && !intrinsic.hasFlags(method, NATIVE);
}

function asJson(value: unknown): string {
  try {
    return stringifyPlain(value, "") ?? "undefined";
  } catch (error) {
    if (isCircularError(error)) return "[Circular]";
    throw error;
  }
}

function inDetail(value: unknown): string {
  const options = defaultOptions();
  options.depth = 4;
  options.showHidden = true;
  options.showProxy = true;
  return inspectWith(value, options);
}

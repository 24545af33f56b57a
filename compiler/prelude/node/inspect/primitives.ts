import { bigIntsExist } from "../../core/bigints.ts";
import { primitiveToString } from "../../core/conversions.ts";
import { symbolToString } from "../../core/symbols.ts";
import { quote } from "./quote.ts";
import { BOLD, GREEN, GREY, INDENT, type Inspection, YELLOW, colored } from "./state.ts";
import { counted, repeat } from "../text.ts";

/** No shorter string is broken into its lines. */
const SHORTEST_BROKEN = 17;
/** The room that a string needs beside its text. */
const STRING_MARGIN = 4;

/** Like `String(value)`, except that negative zero keeps its sign. */
export function primitiveText(value: unknown): string {
  if (typeof value === "symbol") return symbolToString(value);
  if (typeof value === "number" && value === 0 && 1 / value < 0) return "-0";
  return bigIntsExist && typeof value === "bigint" ? `${primitiveToString(value)}n` : primitiveToString(value);
}

export function writePrimitive(state: Inspection, value: unknown): string {
  "use shared";
  if (typeof value === "string") return writeString(state, value);
  const isGrouped = state.options.numericSeparator && (typeof value === "number" || typeof value === "bigint");
  return colored(state, isGrouped ? groupDigits(primitiveText(value)) : primitiveText(value), colorOf(value));
}

/** Puts an underscore at every third digit from the point, as in `12_345.678_9`. */
export function groupDigits(text: string): string {
  if (pure.string_contains(text, "e")) return text;
  let point = pure.string_index_of(text, ".", 0);
  if (point < 0) point = isDigitAt(text, text.length - 1) ? text.length : text.length - 1;
  let result = "";
  for (let i = 0; i < text.length; i++) {
    const startsGroup =
      (i < point ? point - i : i - point - 1) % 3 === 0 && isDigitAt(text, i - 1) && isDigitAt(text, i);
    result = `${result}${startsGroup ? "_" : ""}${pure.string_slice(text, i, i + 1)}`;
  }
  return result;
}

function isDigitAt(text: string, index: number): boolean {
  return index >= 0 && intrinsic.charCode(text, index) >= 0x30 && intrinsic.charCode(text, index) <= 0x39;
}

export function colorOf(value: unknown): string {
  if (typeof value === "string" || typeof value === "symbol") return GREEN;
  if (value === undefined) return GREY;
  return value === null ? BOLD : YELLOW;
}

function writeString(state: Inspection, whole: string): string {
  const length = intrinsic.min(whole.length, state.options.maxStringLength) | 0;
  const text = pure.string_slice(whole, 0, length);
  const room = state.options.breakLength - state.indent - STRING_MARGIN;
  const isBroken = length >= SHORTEST_BROKEN && length > room && !state.options.isTight;
  let result = "";
  let done = 0;
  do {
    const lineFeed = isBroken ? pure.string_index_of(text, "\n", done) : -1;
    const end = lineFeed < 0 ? length : lineFeed + 1;
    if (done > 0) result = `${result} +\n${repeat(" ", state.indent + INDENT)}`;
    result = `${result}${colored(state, quote(pure.string_slice(text, done, end)), GREEN)}`;
    done = end;
  } while (done < length);
  return length < whole.length ? `${result}... ${counted(whole.length - length, "more character")}` : result;
}

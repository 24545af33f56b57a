// Strings as the inspector writes them: in the quotes that need the fewest escapes.

import { hexadecimal, tail } from "../text.ts";

const BACKSPACE = 8;
const VERTICAL_TAB = 11;
const CARRIAGE_RETURN = 13;
const SINGLE_QUOTE = 39;
const BACKSLASH = 92;
/** The letters of the escapes from `BACKSPACE` to `CARRIAGE_RETURN`. */
const CONTROL_LETTERS = "btn?fr";

export function quote(text: string): string {
  "use shared";
  const mark = quotationMark(text);
  return `${mark}${escapeText(text, mark === "'")}${mark}`;
}

function quotationMark(text: string): string {
  if (!pure.string_contains(text, "'")) return "'";
  if (!pure.string_contains(text, '"')) return '"';
  return pure.string_contains(text, "`") || pure.string_contains(text, "${") ? "'" : "`";
}

export function escapeText(text: string, singleQuotes: boolean): string {
  "use shared";
  let result = "";
  let done = 0;
  for (let i = 0; i < text.length; i++) {
    const code = intrinsic.charCode(text, i);
    if (code >> 10 === 0x36 && i + 1 < text.length && intrinsic.charCode(text, i + 1) >> 10 === 0x37) {
      // A surrogate pair.
      i++;
      continue;
    }
    const escape = escapeOf(code, singleQuotes);
    if (escape === "") continue;
    result = `${result}${pure.string_slice(text, done, i)}\\${escape}`;
    done = i + 1;
  }
  return `${result}${tail(text, done)}`;
}

/** What follows the backslash, or nothing for a code unit that stands for itself. */
function escapeOf(code: number, singleQuotes: boolean): string {
  if (code === BACKSLASH) return "\\";
  if (code === SINGLE_QUOTE) return singleQuotes ? "'" : "";
  if (code >= BACKSPACE && code <= CARRIAGE_RETURN && code !== VERTICAL_TAB) {
    return pure.string_slice(CONTROL_LETTERS, code - BACKSPACE, code - BACKSPACE + 1);
  }
  if (code < 0x20 || (code >= 0x7f && code <= 0x9f)) return `x${hexadecimal(code, 2, true)}`;
  return code >= 0xd800 && code <= 0xdfff ? `u${hexadecimal(code, 4, false)}` : "";
}

// Text that reads back as a pattern.

import { typeError } from "../core/errors.ts";
import { hasLetter } from "./regexp-exec.ts";
import { characterAt, codePointAt } from "./string-support.ts";

const SYNTAX_CHARACTERS = "^$\\.*+?()[]{}|/";
const OTHER_PUNCTUATORS = ",-=<>#&!%:;@~'`\"";
const ALPHANUMERICS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
const CONTROLS = "\t\n\v\f\r";
const CONTROL_LETTERS = "tnvfr";
const LINE_TERMINATORS = "\n\r\u2028\u2029";

function escapeUnit(character: string): string {
  const control = pure.string_index_of(CONTROLS, character, 0);
  if (control >= 0) return `\\${characterAt(CONTROL_LETTERS, control)}`;
  const code = intrinsic.charCode(character, 0);
  const digits = pure.number_to_radix(code, 16);
  return code <= 0xff ? `\\x${digits}` : `\\u${digits}`;
}

/** EscapeRegExpPattern: the source as a literal would have it. */
export function escapeSource(source: string): string {
  "use shared";
  if (source.length === 0) return "(?:)";
  let result = "";
  let isInClass = false;
  let isEscaped = false;
  for (let index = 0; index < source.length; index++) {
    const character = characterAt(source, index);
    if (hasLetter(LINE_TERMINATORS, character)) {
      const escaped = escapeUnit(character);
      result += isEscaped ? pure.string_slice(escaped, 1, escaped.length) : escaped;
    } else {
      result += character === "/" && !isEscaped && !isInClass ? "\\/" : character;
    }
    if (!isEscaped && (character === "[" || character === "]")) isInClass = character === "[";
    isEscaped = !isEscaped && character === "\\";
  }
  return result;
}

export function escape(text: unknown): string {
  if (typeof text !== "string") throw typeError("input argument must be a string");
  let result = "";
  let index = 0;
  while (index < text.length) {
    const character = pure.string_from_code_point(codePointAt(text, index));
    const isSpace = pure.string_trim(character, true, false).length === 0;
    // A letter or digit at the start could extend an escape that comes before it.
    const isAmbiguous = index === 0 && hasLetter(ALPHANUMERICS, character);
    if (hasLetter(SYNTAX_CHARACTERS, character)) {
      result += `\\${character}`;
    } else if (isSpace || isAmbiguous || hasLetter(OTHER_PUNCTUATORS, character)) {
      result += escapeUnit(character);
    } else {
      result += pure.string_is_well_formed(character) ? character : escapeUnit(character);
    }
    index += character.length;
  }
  return result;
}

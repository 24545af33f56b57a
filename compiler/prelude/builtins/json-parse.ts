// The runtime parses JSON. What remains here is to say what was wrong, in V8's words.

import { syntaxError } from "../core/errors.ts";

// The runtime's `Problem`s that need more than their line of `COMPLAINTS`.
const UNEXPECTED_TOKEN = 0;
const TRAILING_TEXT = 1;

/** One line for each `Problem` after those. */
const COMPLAINTS = `Expected property name or '}'
Expected double-quoted property name
Expected ':' after property name
Expected ',' or '}' after property value
Expected ',' or ']' after array element
Unterminated string
Bad control character in string literal
Bad escaped character
Bad Unicode escape
No number after minus sign
Unterminated fractional number
Exponent part is missing a number
`;

/** How much of a long text is quoted on each side of an unexpected token. */
const CONTEXT = 10;

const LINE_FEED = 10;
const CARRIAGE_RETURN = 13;

export function parseText(text: string): unknown {
  "use shared";
  const object = {};
  const array: unknown[] = [];
  const value = acts.json_parse(text, object, array);
  if (intrinsic.isHole(value)) throw syntaxError(explain(text, acts.json_problem(), acts.json_problem_position()));
  return intrinsic.adopt(value, object, array);
}

export function isJsonSpace(text: string, position: number): boolean {
  return isOneOf(text, position, " \t\n\r");
}

/** False outside the text. */
export function isOneOf(text: string, position: number, characters: string): boolean {
  "use shared";
  if (position < 0 || position >= text.length) return false;
  const code = intrinsic.charCode(text, position);
  for (let i = 0; i < characters.length; i++) if (intrinsic.charCode(characters, i) === code) return true;
  return false;
}

function explain(text: string, problem: number, position: number): string {
  "use shared";
  const place = `JSON at position ${position} (${lineAndColumn(text, position)})`;
  if (problem === TRAILING_TEXT) return `Unexpected non-whitespace character after ${place}`;
  if (problem !== UNEXPECTED_TOKEN) return `${complaint(problem)} in ${place}`;
  if (position === text.length) return "Unexpected end of JSON input";
  if (isOneOf(text, position, '"')) return `Unexpected string in ${place}`;
  if (isOneOf(text, position, "-0123456789")) return `Unexpected number in ${place}`;
  // What a value that is not JSON text becomes when it is converted to a string.
  if (text === "undefined" || text === "NaN" || text === "Infinity" || text === "[object Object]") {
    return `"${text}" is not valid JSON`;
  }
  const token = pure.string_slice(text, position, position + 1);
  return `Unexpected token '${token}', ${excerpt(text, position)} is not valid JSON`;
}

function complaint(problem: number): string {
  let start = 0;
  for (let line = TRAILING_TEXT + 1; line < problem; line++) start = pure.string_index_of(COMPLAINTS, "\n", start) + 1;
  return pure.string_slice(COMPLAINTS, start, pure.string_index_of(COMPLAINTS, "\n", start));
}

function excerpt(text: string, position: number): string {
  if (text.length <= 2 * CONTEXT) return `"${text}"`;
  const end = intrinsic.min(position + CONTEXT, text.length);
  const part = pure.string_slice(text, intrinsic.max(position - CONTEXT, 0), end);
  return `${position >= CONTEXT ? "..." : ""}"${part}"${end < text.length ? "..." : ""}`;
}

function lineAndColumn(text: string, position: number): string {
  let line = 1;
  let lineStart = 0;
  for (let i = 0; i < position; i++) {
    const code = intrinsic.charCode(text, i);
    if (code !== LINE_FEED && code !== CARRIAGE_RETURN) continue;
    if (code === CARRIAGE_RETURN && i + 1 < position && intrinsic.charCode(text, i + 1) === LINE_FEED) i++;
    line++;
    lineStart = i + 1;
  }
  return `line ${line} column ${position - lineStart + 1}`;
}

// The global functions that percent-encode and decode.

import { toString } from "../core/conversions.ts";
import { uriError } from "../core/errors.ts";
import { hexadecimal, tail } from "../node/text.ts";
import { characterAt, checkLength } from "./string-support.ts";

/** What no part of a URI needs to escape, beside letters and digits. */
const MARKS = "-_.!~*'()";
/** What gives a URI its structure. */
const DELIMITERS = ";/?:@&=+$,#";

function checkResult(result: string | undefined | Hole): string {
  if (result === undefined) throw uriError("URI malformed");
  return checkLength(result);
}

export function encodeURI(uri: unknown): string {
  return checkResult(pure.uri_encode(toString(uri), MARKS + DELIMITERS));
}

export function encodeURIComponent(component: unknown): string {
  return checkResult(pure.uri_encode(toString(component), MARKS));
}

export function decodeURI(uri: unknown): string {
  return checkResult(pure.uri_decode(toString(uri), DELIMITERS));
}

export function decodeURIComponent(component: unknown): string {
  return checkResult(pure.uri_decode(toString(component), ""));
}

// The older pair, which writes code units where the others write UTF-8.

const HEX_DIGITS = "0123456789abcdefABCDEF";
const UNESCAPED = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789@*_+-./";

export function escape(value: unknown): string {
  const text = toString(value);
  let result = "";
  for (let i = 0; i < text.length; i++) {
    const code = intrinsic.charCode(text, i);
    if (pure.string_contains(UNESCAPED, characterAt(text, i))) result += characterAt(text, i);
    else result += code > 0xff ? `%u${hexadecimal(code, 4, true)}` : `%${hexadecimal(code, 2, true)}`;
  }
  return result;
}

export function unescape(value: unknown): string {
  const text = toString(value);
  let result = "";
  let done = 0;
  for (let at = pure.string_index_of(text, "%", 0); at >= 0; at = pure.string_index_of(text, "%", at + 1)) {
    const isWide = pure.string_matches_at(text, "u", at + 1);
    const start = at + (isWide ? 2 : 1);
    const wanted = start + (isWide ? 4 : 2);
    let end = start;
    while (end < wanted && end < text.length && pure.string_contains(HEX_DIGITS, characterAt(text, end))) end++;
    if (end < wanted) continue;
    const code = pure.parse_int(pure.string_slice(text, start, end), 16);
    result += pure.string_slice(text, done, at) + pure.string_from_char_code(code | 0);
    done = end;
  }
  return result + tail(text, done);
}

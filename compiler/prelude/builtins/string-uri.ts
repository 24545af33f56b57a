// The global functions that percent-encode and decode.

import { toString } from "../core/conversions.ts";
import { uriError } from "../core/errors.ts";
import { checkLength } from "./string-support.ts";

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

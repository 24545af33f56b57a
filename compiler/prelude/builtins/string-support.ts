// What the methods of strings have in common.

import { toString } from "../core/conversions.ts";
import { rangeError, typeError } from "../core/errors.ts";

/** One more than any string can have, and still a small integer for the runtime. */
export const EXCESSIVE_LENGTH = 0x20000000;

/** For the result of a runtime function that gives the hole for a string that would be too long. */
export function checkLength(text: string | Hole): string {
  if (intrinsic.isHole(text)) throw invalidLength();
  return text;
}

function invalidLength(): object {
  "use shared";
  return rangeError("Invalid string length");
}

/** RequireObjectCoercible, for the receiver of a method. */
export function requireReceiver(receiver: unknown, method: string): void {
  if (receiver === undefined || receiver === null) throw nullishReceiver(method);
}

function nullishReceiver(method: string): object {
  "use shared";
  return typeError(`String.prototype.${method} called on null or undefined`);
}

/** The receiver of a generic method, as a string. */
export function thisText(receiver: unknown, method: string): string {
  if (typeof receiver === "string") return receiver;
  requireReceiver(receiver, method);
  return toString(receiver);
}

/** With the index in range. */
export function characterAt(text: string, index: number): string {
  return pure.string_from_char_code(intrinsic.charCode(text, index));
}

/** With the index in range. A lone surrogate is a code point of its own. */
export function codePointAt(text: string, index: number): number {
  const lead = intrinsic.charCode(text, index);
  if ((lead & 0xfc00) !== 0xd800 || index + 1 >= text.length) return lead;
  const trail = intrinsic.charCode(text, index + 1);
  return (trail & 0xfc00) === 0xdc00 ? 0x10000 + ((lead & 0x3ff) << 10) + (trail & 0x3ff) : lead;
}

export function notSupported(feature: string): object {
  "use shared";
  return typeError(`${feature} is not supported yet`);
}

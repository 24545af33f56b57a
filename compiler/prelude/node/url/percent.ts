// Percent-encoding. Each set is given by the ASCII punctuation that it leaves alone.

import { checkLength } from "../../builtins/string-support.ts";
import { UTF8 } from "../buffer/encodings.ts";
import { byteAt, decodeText, encodeText, partOf, setByte } from "../buffer/span.ts";
import { wellFormed } from "../text.ts";

export const KEPT_IN_OPAQUE = " !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~";
export const KEPT_IN_FRAGMENT = "!#$%&'()*+,-./:;=?@[\\]^_{|}~";
export const KEPT_IN_QUERY = "!$%&'()*+,-./:;=?@[\\]^_`{|}~";
export const KEPT_IN_SPECIAL_QUERY = "!$%&()*+,-./:;=?@[\\]^_`{|}~";
export const KEPT_IN_PATH = "!$%&'()*+,-./:;=@[\\]_|~";
export const KEPT_IN_USER = "!$%&'()*+,-._~";
export const KEPT_IN_FORM = " *-._";

const PERCENT = 0x25;

export function percentEncode(text: string, kept: string): string {
  "use shared";
  return checkLength(pure.uri_encode(wellFormed(text), kept) ?? "");
}

/** A percent sign that starts no escape stays, and bytes that are not UTF-8 become U+FFFD. */
export function percentDecode(text: string): string {
  "use shared";
  const bytes = encodeText(text, UTF8);
  let length = 0;
  for (let i = 0; i < bytes.length; i++) {
    let byte = byteAt(bytes, i);
    if (byte === PERCENT && i + 2 < bytes.length) {
      const high = digitValue(byteAt(bytes, i + 1));
      const low = digitValue(byteAt(bytes, i + 2));
      if (high < 16 && low < 16) {
        byte = 16 * high + low;
        i += 2;
      }
    }
    setByte(bytes, length++, byte);
  }
  return decodeText(partOf(bytes, 0, length), UTF8);
}

/** The value of a digit or a letter in base 36, and more than that for any other character. */
export function digitValue(code: number): number {
  if (code >= 0x30 && code <= 0x39) return code - 0x30;
  return (code | 0x20) >= 0x61 && (code | 0x20) <= 0x7a ? (code | 0x20) - 0x61 + 10 : 99;
}

/** -1 unless the text is one or more digits of the radix. */
export function parseDigits(text: string, radix: number): number {
  "use shared";
  let value = 0;
  for (let i = 0; i < text.length; i++) {
    const digit = digitValue(intrinsic.charCode(text, i));
    if (digit >= radix) return -1;
    value = value * radix + digit;
  }
  return text === "" ? -1 : value;
}

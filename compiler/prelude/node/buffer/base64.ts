// `atob` and `btoa`.

import { toString } from "../../core/conversions.ts";
import { domException } from "../dom-exception.ts";
import { missingArgumentsError } from "../errors.ts";
import { BASE64, LATIN1 } from "./encodings.ts";
import { decodeText, encodeText } from "./span.ts";

const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

export function btoa(input: unknown): string {
  if (intrinsic.argumentCount() === 0) throw missingArgumentsError('"input" argument');
  const text = toString(input);
  for (let i = 0; i < text.length; i++) if (intrinsic.charCode(text, i) > 0xff) throw invalidCharacter();
  return decodeText(encodeText(text, LATIN1), BASE64);
}

export function atob(input: unknown): string {
  if (intrinsic.argumentCount() === 0) throw missingArgumentsError('"input" argument');
  const text = toString(input);
  let digits = 0;
  let padding = 0;
  for (let i = 0; i < text.length; i++) {
    const character = pure.string_slice(text, i, i + 1);
    if (padding === 0 && pure.string_contains(DIGITS, character)) digits++;
    else if (character === "=") padding++;
    else if (!pure.string_contains(" \t\n\f\r", character)) throw invalidCharacter();
  }
  if (padding > 2 || (padding > 0 && (digits + padding) % 4 !== 0)) throw invalidCharacter();
  if (digits % 4 === 1)
    throw domException("The string to be decoded is not correctly encoded.", "InvalidCharacterError");
  return decodeText(encodeText(text, BASE64), LATIN1);
}

function invalidCharacter(): object {
  return domException("Invalid character", "InvalidCharacterError");
}

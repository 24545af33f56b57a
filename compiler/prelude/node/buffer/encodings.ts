import { toString } from "../../core/conversions.ts";
import { codedTypeError } from "../errors.ts";
import { lowerCase } from "../text.ts";

export const UTF8 = 0;
export const LATIN1 = 1;
export const ASCII = 2;
export const UTF16 = 3;
export const HEX = 4;
export const BASE64 = 5;
export const BASE64_URL = 6;

/** -1 if there is none of that name. */
export function findEncoding(given: string): number {
  "use shared";
  const name = lowerCase(given);
  if (name === "utf8" || name === "utf-8") return UTF8;
  if (name === "hex") return HEX;
  if (name === "base64") return BASE64;
  if (name === "base64url") return BASE64_URL;
  if (name === "latin1" || name === "binary") return LATIN1;
  if (name === "ascii") return ASCII;
  return name === "utf16le" || name === "utf-16le" || name === "ucs2" || name === "ucs-2" ? UTF16 : -1;
}

export function toEncoding(name: unknown): number {
  if (name === undefined || name === null || name === "") return UTF8;
  const encoding = findEncoding(toString(name));
  if (encoding < 0) throw codedTypeError(`Unknown encoding: ${name}`, "ERR_UNKNOWN_ENCODING");
  return encoding;
}

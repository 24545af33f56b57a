// The methods of strings that rest on ICU in Node. They serve the default locale, and only where its data is not
// needed to be exact.

import { toString } from "../core/conversions.ts";
import { rangeError } from "../core/errors.ts";
import { checkLength, notSupported, thisText } from "./string-support.ts";

/** What `string_collate` gives when it cannot tell. */
const UNKNOWN_ORDER = 2;

export function requireDefaultLocale(locales: unknown, options?: unknown): void {
  if (options !== undefined) throw notSupported("Passing options to a locale-sensitive method");
  if (locales !== undefined && locales !== "en" && locales !== "en-US") throw notSupported("A locale other than en-US");
}

export function localeCompare(this: unknown, that: unknown, locales?: unknown, options?: unknown): number {
  const order = pure.string_collate(thisText(this, "localeCompare"), toString(that));
  requireDefaultLocale(locales, options);
  if (order === UNKNOWN_ORDER) throw notSupported("localeCompare on text other than ASCII");
  return order;
}

export function normalize(this: unknown, form?: unknown): string {
  const text = thisText(this, "normalize");
  const name = form === undefined ? "NFC" : toString(form);
  if (name !== "NFC" && name !== "NFD" && name !== "NFKC" && name !== "NFKD") {
    throw rangeError("The normalization form should be one of NFC, NFD, NFKC, NFKD.");
  }
  const composes = name === "NFC" || name === "NFKC";
  return checkLength(pure.string_normalize(text, composes, name === "NFKC" || name === "NFKD"));
}

export function toLocaleLowerCase(this: unknown, locales?: unknown): string {
  const text = thisText(this, "toLocaleLowerCase");
  requireDefaultLocale(locales);
  return checkLength(pure.string_to_lower_case(text));
}

export function toLocaleUpperCase(this: unknown, locales?: unknown): string {
  const text = thisText(this, "toLocaleUpperCase");
  requireDefaultLocale(locales);
  return checkLength(pure.string_to_upper_case(text));
}

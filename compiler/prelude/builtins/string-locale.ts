// The methods of strings that rest on ICU in Node.

import { toString } from "../core/conversions.ts";
import { rangeError } from "../core/errors.ts";
import { choice, optionsObject, requireDefaultLocale, requireUsual } from "./locale-options.ts";
import { checkLength, notSupported, thisText } from "./string-support.ts";

/** What `string_collate` gives when it cannot tell. */
const UNKNOWN_ORDER = 2;

/** The bits of its options. */
const BY_ACCENT = 1;
const BY_CASE = 2;
const UPPER_FIRST = 4;
const NUMERIC = 8;

/** These sort, and change case, as English does. */
const UNTAILORED = " en-GB en-AU en-CA en-IN de de-DE fr fr-FR it it-IT nl nl-NL pt pt-BR pt-PT und ";

export function localeCompare(this: unknown, that: unknown, locales?: unknown, options?: unknown): number {
  const left = thisText(this, "localeCompare");
  const right = toString(that);
  requireDefaultLocale(locales, UNTAILORED);
  const order = pure.string_collate(left, right, options === undefined ? BY_ACCENT | BY_CASE : collation(options));
  if (order === UNKNOWN_ORDER) throw notSupported("localeCompare on text other than Latin, Greek and Cyrillic");
  return order;
}

function collation(given: unknown): number {
  const method = "String.prototype.localeCompare";
  const options = optionsObject(given, method);
  requireUsual(options.usage, "sort", "usage");
  requireUsual(options.collation, "default", "collation");
  let bits = options.numeric ? NUMERIC : 0;
  if (choice(options.caseFirst, " upper lower false ", "caseFirst", method) === "upper") bits |= UPPER_FIRST;
  const sensitivity = choice(options.sensitivity, " base accent case variant ", "sensitivity", method);
  requireUsual(options.ignorePunctuation, false, "ignorePunctuation");
  if (sensitivity !== "base" && sensitivity !== "case") bits |= BY_ACCENT;
  if (sensitivity !== "base" && sensitivity !== "accent") bits |= BY_CASE;
  return bits;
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
  requireDefaultLocale(locales, UNTAILORED);
  return checkLength(pure.string_to_lower_case(text));
}

export function toLocaleUpperCase(this: unknown, locales?: unknown): string {
  const text = thisText(this, "toLocaleUpperCase");
  requireDefaultLocale(locales, UNTAILORED);
  return checkLength(pure.string_to_upper_case(text));
}

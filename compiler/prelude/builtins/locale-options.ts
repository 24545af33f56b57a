// The `locales` and `options` of the methods that rest on ICU in Node. What they do not serve is an error.

import { toNumber, toObject, toString } from "../core/conversions.ts";
import { rangeError, typeError } from "../core/errors.ts";
import type { Properties } from "../core/types.ts";
import { notSupported } from "./string-support.ts";

/** Whether the word is in a list with a space on both sides of each. */
export function isListed(word: string, list: string): boolean {
  "use shared";
  return !pure.string_contains(word, " ") && word !== "" && pure.string_contains(list, ` ${word} `);
}

/** `others` are the locales for which the caller's result is that of en-US. */
export function requireDefaultLocale(locales: unknown, others: string = ""): void {
  const locale = intrinsic.isArray(locales) ? locales[0] : locales;
  if (locale === undefined || locale === "en-US" || locale === "en") return;
  if (typeof locale !== "string" || !(isListed(locale, " default en-us ") || isListed(locale, others))) {
    throw notSupported("A locale other than en-US");
  }
}

export function optionsObject(options: unknown, method: string): Properties {
  if (options === null) throw typeError(`${method} called on null or undefined`);
  return toObject(options);
}

/** One of a list of words, or `undefined`. */
export function choice(value: unknown, list: string, name: string, method: string): string | undefined {
  if (value === undefined) return undefined;
  const word = toString(value);
  if (!isListed(word, list)) throw rangeError(`Value ${word} out of range for ${method} options property ${name}`);
  return word;
}

export function digitCount(value: unknown, least: number, most: number, name: string): number | undefined {
  if (value === undefined) return undefined;
  const count = toNumber(value);
  if (!(count >= least && count <= most)) throw outOfRange(name);
  return count | 0;
}

export function outOfRange(name: string): object {
  return rangeError(`${name} value is out of range.`);
}

/** For an option that is served only as it is by default. */
export function requireUsual(value: unknown, usual: unknown, name: string): void {
  if (value !== undefined && value !== usual) throw notSupported(`This value of the option ${name}`);
}

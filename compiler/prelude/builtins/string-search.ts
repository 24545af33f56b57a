// The methods of strings that look for a pattern.

import { clamp, toInteger, toNumber, toString } from "../core/conversions.ts";
import { typeError } from "../core/errors.ts";
import { getMethod, requireCallable } from "../core/properties.ts";
import { SymbolMatch, SymbolMatchAll, SymbolSearch, SymbolSplit } from "../core/symbols.ts";
import type { Properties } from "../core/types.ts";
import { compileRegExp, isRegExp } from "./regexp.ts";
import { EXCESSIVE_LENGTH, characterAt, requireReceiver, thisText } from "./string-support.ts";

/** The method by which an object takes over an operation, as regular expressions do. */
export function patternMethod(pattern: unknown, key: symbol): Callable | undefined {
  return intrinsic.isObject(pattern) ? getMethod(pattern, key) : undefined;
}

/** For the methods that find every match, which a regular expression must agree to. */
export function requireGlobal(pattern: unknown, method: string): void {
  if (!intrinsic.isObject(pattern) || !isRegExp(pattern)) return;
  const flags = (pattern as Properties).flags;
  requireReceiver(flags, method);
  if (pure.string_index_of(toString(flags), "g", 0) < 0) {
    throw typeError(`String.prototype.${method} called with a non-global RegExp argument`);
  }
}

function plainPattern(pattern: unknown, method: string): string {
  if (intrinsic.isObject(pattern) && isRegExp(pattern)) {
    throw typeError(`First argument to String.prototype.${method} must not be a regular expression`);
  }
  return toString(pattern);
}

function positionIn(text: string, position: unknown): number {
  return clamp(toInteger(position), 0, text.length);
}

export function indexOf(this: unknown, searchString: unknown, position?: unknown): number {
  const text = thisText(this, "indexOf");
  return pure.string_index_of(text, toString(searchString), positionIn(text, position));
}

export function lastIndexOf(this: unknown, searchString: unknown, position?: unknown): number {
  const text = thisText(this, "lastIndexOf");
  const pattern = toString(searchString);
  const from = toNumber(position);
  return pure.string_last_index_of(text, pattern, from !== from ? text.length : positionIn(text, from));
}

export function includes(this: unknown, searchString: unknown, position?: unknown): boolean {
  const text = thisText(this, "includes");
  return pure.string_index_of(text, plainPattern(searchString, "includes"), positionIn(text, position)) >= 0;
}

export function startsWith(this: unknown, searchString: unknown, position?: unknown): boolean {
  const text = thisText(this, "startsWith");
  return pure.string_matches_at(text, plainPattern(searchString, "startsWith"), positionIn(text, position));
}

export function endsWith(this: unknown, searchString: unknown, endPosition?: unknown): boolean {
  const text = thisText(this, "endsWith");
  const pattern = plainPattern(searchString, "endsWith");
  const start = (endPosition === undefined ? text.length : positionIn(text, endPosition)) - pattern.length;
  return start >= 0 && pure.string_matches_at(text, pattern, start);
}

export function split(this: unknown, separator: unknown, limit: unknown): unknown {
  requireReceiver(this, "split");
  const splitter = patternMethod(separator, SymbolSplit);
  if (splitter !== undefined) return intrinsic.call(splitter, separator, this, limit);

  const text = toString(this);
  const maxCount = limit === undefined ? EXCESSIVE_LENGTH : toNumber(limit) >>> 0;
  const pattern = toString(separator);
  const parts: string[] = [];
  if (pattern.length === 0) {
    const count = intrinsic.min(text.length, maxCount);
    for (let index = 0; index < count; index++) intrinsic.push(parts, characterAt(text, index));
    return parts;
  }
  let start = 0;
  while (parts.length < maxCount) {
    const end = separator === undefined ? -1 : pure.string_index_of(text, pattern, start);
    intrinsic.push(parts, pure.string_slice(text, start, end < 0 ? text.length : end));
    if (end < 0) break;
    start = (end + pattern.length) | 0;
  }
  return parts;
}

function matchWith(receiver: unknown, pattern: unknown, key: symbol, flags?: string): unknown {
  const matcher = patternMethod(pattern, key);
  if (matcher !== undefined) return intrinsic.call(matcher, pattern, receiver);
  const text = toString(receiver);
  const regexp = compileRegExp(pattern, flags);
  return intrinsic.call(requireCallable(regexp[key]), regexp, text);
}

export function match(this: unknown, pattern: unknown): unknown {
  requireReceiver(this, "match");
  return matchWith(this, pattern, SymbolMatch);
}

export function matchAll(this: unknown, pattern: unknown): unknown {
  requireReceiver(this, "matchAll");
  requireGlobal(pattern, "matchAll");
  return matchWith(this, pattern, SymbolMatchAll, "g");
}

export function search(this: unknown, pattern: unknown): unknown {
  requireReceiver(this, "search");
  return matchWith(this, pattern, SymbolSearch);
}

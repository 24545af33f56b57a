// `RegExp` and its prototype.

import { toString } from "../core/conversions.ts";
import { describe, typeError } from "../core/errors.ts";
import { prototypeFrom } from "../core/properties.ts";
import {
  SymbolMatch,
  SymbolMatchAll,
  SymbolReplace,
  SymbolSearch,
  SymbolSpecies,
  SymbolSplit,
} from "../core/symbols.ts";
import type { Properties } from "../core/types.ts";
import { escape, escapeSource } from "./regexp-escape.ts";
import {
  DOT_ALL,
  GLOBAL,
  HAS_INDICES,
  IGNORE_CASE,
  MULTILINE,
  REGEXP_FLAGS,
  REGEXP_SOURCE,
  STICKY,
  UNICODE,
  UNICODE_SETS,
  advance,
  allocateRegExp,
  builtinExec,
  execWith,
  flagsOf,
  invalidPattern,
  isRegExpInstance,
  lettersOf,
  linkProperties,
  parseFlags,
  sourceOf,
  thisRegExp,
} from "./regexp-exec.ts";
import { lastGroup, lastInput, lastParenthesis, leftContext, rightContext, setLastInput } from "./regexp-legacy.ts";
import { iterateMatches, matchIn, replaceIn, searchIn, splitBy, thisObject } from "./regexp-protocols.ts";

/** IsRegExp. */
export function isRegExp(value: unknown): boolean {
  if (!intrinsic.isObject(value)) return false;
  const matcher = (value as Properties)[SymbolMatch];
  return matcher === undefined ? intrinsic.has(value, REGEXP_SOURCE) : !!matcher;
}

/** The literal for a regular expression's internal state. */
export function regExpText(source: string, flags: number): string {
  return `/${escapeSource(source)}/${lettersOf(flags)}`;
}

function textOrEmpty(value: unknown): string {
  return value === undefined ? "" : toString(value);
}

/** RegExpCreate. */
export function compileRegExp(pattern: unknown, letters: unknown, prototype: object = RegExpPrototype): Properties {
  const source = textOrEmpty(pattern);
  const flagText = textOrEmpty(letters);
  const flags = parseFlags(flagText);
  linkProperties(source, flagText);
  if (acts.regexp_error(source, flags) !== undefined) throw invalidPattern(source, flags);
  return allocateRegExp(prototype, pure.string_intern(source), flags);
}

function RegExp(pattern: unknown, flags: unknown): object {
  const isPattern = isRegExp(pattern);
  let source = pattern;
  let letters = flags;
  if (intrinsic.isObject(pattern)) {
    const original = pattern as Properties;
    const mayReuse = new.target === undefined && isPattern && flags === undefined;
    if (mayReuse && original.constructor === RegExp) return original;
    if (intrinsic.has(original, REGEXP_SOURCE)) {
      source = sourceOf(original);
      if (flags === undefined) letters = lettersOf(flagsOf(original));
    } else if (isPattern) {
      source = original.source;
      if (flags === undefined) letters = original.flags;
    }
  }
  const prototype = new.target === undefined ? RegExpPrototype : prototypeFrom(new.target, RegExpPrototype);
  return compileRegExp(source, letters, prototype);
}

function wrongGetterReceiver(receiver: unknown, name: string): object {
  if (intrinsic.isObject(receiver)) return typeError(`RegExp.prototype.${name} getter called on non-RegExp object`);
  return typeError(`RegExp.prototype.${name} getter called on non-object ${describe(receiver)}`);
}

function hasFlag(receiver: unknown, flag: number, name: string): boolean | undefined {
  if (intrinsic.isObject(receiver) && intrinsic.has(receiver, REGEXP_SOURCE)) return (flagsOf(receiver) & flag) !== 0;
  if (receiver === RegExpPrototype) return undefined;
  throw wrongGetterReceiver(receiver, name);
}

function exec(this: unknown, text: unknown): unknown {
  return builtinExec(thisRegExp(this, "RegExp.prototype.exec"), toString(text));
}

export const originalExec = exec;

export const RegExpPrototype: object = {
  exec,

  get dotAll(): boolean | undefined {
    return hasFlag(this, DOT_ALL, "dotAll");
  },

  get global(): boolean | undefined {
    return hasFlag(this, GLOBAL, "global");
  },

  get hasIndices(): boolean | undefined {
    return hasFlag(this, HAS_INDICES, "hasIndices");
  },

  get ignoreCase(): boolean | undefined {
    return hasFlag(this, IGNORE_CASE, "ignoreCase");
  },

  get multiline(): boolean | undefined {
    return hasFlag(this, MULTILINE, "multiline");
  },

  get sticky(): boolean | undefined {
    return hasFlag(this, STICKY, "sticky");
  },

  get unicode(): boolean | undefined {
    return hasFlag(this, UNICODE, "unicode");
  },

  get unicodeSets(): boolean | undefined {
    return hasFlag(this, UNICODE_SETS, "unicodeSets");
  },

  get flags(): string {
    if (!intrinsic.isObject(this)) throw wrongGetterReceiver(this, "flags");
    const regexp = this as Properties;
    let flags = regexp.hasIndices ? HAS_INDICES : 0;
    if (regexp.global) flags |= GLOBAL;
    if (regexp.ignoreCase) flags |= IGNORE_CASE;
    if (regexp.multiline) flags |= MULTILINE;
    if (regexp.dotAll) flags |= DOT_ALL;
    if (regexp.unicode) flags |= UNICODE;
    if (regexp.unicodeSets) flags |= UNICODE_SETS;
    if (regexp.sticky) flags |= STICKY;
    return lettersOf(flags);
  },

  get source(): string {
    if (intrinsic.isObject(this) && intrinsic.has(this, REGEXP_SOURCE)) return escapeSource(sourceOf(this));
    if (this === RegExpPrototype) return escapeSource("");
    throw wrongGetterReceiver(this, "source");
  },

  compile(this: unknown, pattern: unknown, flags: unknown): object {
    const regexp = thisRegExp(this, "RegExp.prototype.compile");
    if (isRegExpInstance(pattern) && flags !== undefined) throw typeError("'flags' must be undefined");
    const model = isRegExpInstance(pattern) ? pattern : compileRegExp(pattern, flags);
    regexp[REGEXP_SOURCE] = sourceOf(model);
    regexp[REGEXP_FLAGS] = flagsOf(model);
    regexp.lastIndex = 0;
    return regexp;
  },

  toString(this: unknown): string {
    const regexp = thisObject(this, "toString");
    return `/${toString(regexp.source)}/${toString(regexp.flags)}`;
  },

  test(this: unknown, subject: unknown): boolean {
    const regexp = thisObject(this, "test");
    const text = toString(subject);
    const method = regexp.exec;
    if (method === exec) return advance(thisRegExp(regexp, "RegExp.prototype.exec"), text) !== undefined;
    return execWith(method, regexp, text) !== null;
  },

  [SymbolMatch](this: unknown, text: unknown): unknown {
    return matchIn(thisObject(this, "@@match"), toString(text));
  },

  [SymbolMatchAll](this: unknown, text: unknown): object {
    return iterateMatches(thisObject(this, "@@matchAll"), toString(text));
  },

  [SymbolReplace](this: unknown, text: unknown, replaceValue: unknown): string {
    return replaceIn(thisObject(this, "@@replace"), toString(text), replaceValue);
  },

  [SymbolSearch](this: unknown, text: unknown): unknown {
    return searchIn(thisObject(this, "@@search"), toString(text));
  },

  [SymbolSplit](this: unknown, text: unknown, limit: unknown): unknown[] {
    return splitBy(thisObject(this, "@@split"), toString(text), limit);
  },
};

export const RegExpConstructor = intrinsic.constructorOf(RegExp, RegExpPrototype, {
  get input(): string {
    return lastInput();
  },
  set input(value: unknown) {
    setLastInput(value);
  },
  get "$_"(): string {
    return lastInput();
  },
  set "$_"(value: unknown) {
    setLastInput(value);
  },
  get lastMatch(): string {
    return lastGroup(0);
  },
  get "$&"(): string {
    return lastGroup(0);
  },
  get lastParen(): string {
    return lastParenthesis();
  },
  get "$+"(): string {
    return lastParenthesis();
  },
  get leftContext(): string {
    return leftContext();
  },
  get "$`"(): string {
    return leftContext();
  },
  get rightContext(): string {
    return rightContext();
  },
  get "$'"(): string {
    return rightContext();
  },
  get "$1"(): string {
    return lastGroup(1);
  },
  get "$2"(): string {
    return lastGroup(2);
  },
  get "$3"(): string {
    return lastGroup(3);
  },
  get "$4"(): string {
    return lastGroup(4);
  },
  get "$5"(): string {
    return lastGroup(5);
  },
  get "$6"(): string {
    return lastGroup(6);
  },
  get "$7"(): string {
    return lastGroup(7);
  },
  get "$8"(): string {
    return lastGroup(8);
  },
  get "$9"(): string {
    return lastGroup(9);
  },
  escape,
  get [SymbolSpecies](): unknown {
    return this;
  },
});

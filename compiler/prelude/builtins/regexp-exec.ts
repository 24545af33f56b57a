// The state of a regular expression, and running it once.

import { toLength, toString } from "../core/conversions.ts";
import { describe, incompatibleReceiver, syntaxError, typeError } from "../core/errors.ts";
import { HIDDEN, type Properties } from "../core/types.ts";
import { rememberMatch } from "./regexp-legacy.ts";
import { RegExpPrototype, originalExec } from "./regexp.ts";
import { characterAt, codePointAt } from "./string-support.ts";

export const REGEXP_SOURCE = intrinsic.privateSymbol("OriginalSource");
export const REGEXP_FLAGS = intrinsic.privateSymbol("OriginalFlags");

/** The letter of each bit. */
const FLAG_LETTERS = "dgimsuvy";
export const HAS_INDICES = 1;
export const GLOBAL = 2;
export const IGNORE_CASE = 4;
export const MULTILINE = 8;
export const DOT_ALL = 16;
export const UNICODE = 32;
export const UNICODE_SETS = 64;
export const STICKY = 128;

export function isRegExpInstance(value: unknown): value is Properties {
  return intrinsic.isObject(value) && intrinsic.has(value, REGEXP_SOURCE);
}

export function sourceOf(regexp: object): string {
  return intrinsic.trustString(intrinsic.getPresent(regexp, REGEXP_SOURCE));
}

export function flagsOf(regexp: object): number {
  return intrinsic.trustNumber(intrinsic.getPresent(regexp, REGEXP_FLAGS));
}

/** Zero for a letter that is none. */
function flagFor(letter: number): number {
  for (let index = 0; index < FLAG_LETTERS.length; index++) {
    if (intrinsic.charCode(FLAG_LETTERS, index) === letter) return 1 << index;
  }
  return 0;
}

export function parseFlags(letters: string): number {
  "use shared";
  let flags = 0;
  for (let index = 0; index < letters.length; index++) {
    const flag = flagFor(intrinsic.charCode(letters, index));
    const excluded = flag === UNICODE || flag === UNICODE_SETS ? UNICODE | UNICODE_SETS : flag;
    if (flag === 0 || (flags & excluded) !== 0) {
      throw syntaxError(`Invalid flags supplied to RegExp constructor '${letters}'`);
    }
    flags |= flag;
  }
  return flags;
}

/** In a program that makes no regular expression this is a constant, and the inspector has no code for them. */
export let regExpsExist = false;

export function lettersOf(flags: number): string {
  "use shared";
  let letters = "";
  for (let index = 0; index < FLAG_LETTERS.length; index++) {
    if ((flags & (1 << index)) !== 0) letters += characterAt(FLAG_LETTERS, index);
  }
  return letters;
}

export function allocateRegExp(prototype: object, source: string, flags: number): Properties {
  regExpsExist = true;
  return {
    __proto__: prototype,
    [REGEXP_SOURCE]: source,
    [REGEXP_FLAGS]: flags,
    lastIndex: intrinsic.permanent(intrinsic.hidden(0)),
  };
}

/** For a literal, which the compiler has checked. */
export function createRegExp(source: string, letters: string, flags: number): object {
  linkProperties(source, letters);
  return allocateRegExp(RegExpPrototype, source, flags);
}

/** These tests fold for constants, so few programs pay for the data. */
export function linkProperties(source: string, letters: string): void {
  if (!pure.string_contains(letters, "u") && !pure.string_contains(letters, "v")) return;
  if (pure.string_contains(source, "\\p") || pure.string_contains(source, "\\P")) acts.regexp_link_properties();
}

export function invalidPattern(source: string, flags: number): object {
  "use shared";
  return syntaxError(`Invalid regular expression: /${source}/${lettersOf(flags)}: ${acts.regexp_error(source, flags)}`);
}

/** Matches without regard to `lastIndex`. */
export function matchFrom(source: string, flags: number, text: string, from: number): Cell | undefined {
  const match = from > text.length ? undefined : acts.regexp_match(source, flags, text, from);
  // The compiler accepts a few literals that the runtime does not support.
  if (intrinsic.isHole(match)) throw invalidPattern(source, flags);
  if (match !== undefined) rememberMatch(text, match);
  return match;
}

/** RegExpBuiltinExec, short of making the array. */
export function advance(regexp: Properties, text: string): Cell | undefined {
  const lastIndex = toLength(regexp.lastIndex);
  const flags = flagsOf(regexp);
  const keepsPosition = (flags & (GLOBAL | STICKY)) !== 0;
  const match = matchFrom(sourceOf(regexp), flags, text, keepsPosition ? lastIndex : 0);
  if (keepsPosition) regexp.lastIndex = match === undefined ? 0 : pure.match_end(match, 0);
  return match;
}

export function matchedText(match: Cell, text: string): string {
  return intrinsic.trustString(pure.match_text(match, 0, text));
}

export function captured(match: Cell, group: number, text: string): string | undefined {
  return pure.match_text(match, group, text);
}

function span(match: Cell, group: number): number[] | undefined {
  const start = pure.match_start(match, group);
  return start < 0 ? undefined : [start, pure.match_end(match, group)];
}

/** The `groups` object, with what `read` gives for each group. */
function namedGroups(source: string, flags: number, match: Cell, read: (group: number) => unknown): object | undefined {
  const count = pure.match_named_count(match);
  if (count === 0) return undefined;
  const groups = intrinsic.createObject(null);
  for (let index = 0; index < count; index++) {
    const name = acts.regexp_group_name(source, flags, index);
    intrinsic.define(groups, name, read(pure.match_numbered_count(match) + index));
  }
  return groups;
}

/** RegExpBuiltinExec. */
export function builtinExec(regexp: Properties, text: string): unknown[] | null {
  const match = advance(regexp, text);
  if (match === undefined) return null;
  const count = pure.match_numbered_count(match);
  const result: unknown[] = [matchedText(match, text)];
  if (count > 1) writes.array_reserve(result, count);
  for (let group = 1; group < count; group++) intrinsic.push(result, captured(match, group, text));
  intrinsic.define(result, "index", pure.match_start(match, 0));
  intrinsic.define(result, "input", text);
  intrinsic.define(result, "groups", namedCaptures(sourceOf(regexp), flagsOf(regexp), match, text));
  if ((flagsOf(regexp) & HAS_INDICES) !== 0) intrinsic.define(result, "indices", indicesOf(regexp, match));
  return result;
}

export function namedCaptures(source: string, flags: number, match: Cell, text: string): object | undefined {
  return namedGroups(source, flags, match, (group) => captured(match, group, text));
}

function indicesOf(regexp: object, match: Cell): unknown[] {
  const indices: unknown[] = [];
  for (let group = 0; group < pure.match_numbered_count(match); group++) intrinsic.push(indices, span(match, group));
  const groups = namedGroups(sourceOf(regexp), flagsOf(regexp), match, (group) => span(match, group));
  intrinsic.define(indices, "groups", groups);
  return indices;
}

export function thisRegExp(receiver: unknown, method: string): Properties {
  if (intrinsic.isObject(receiver) && intrinsic.has(receiver, REGEXP_SOURCE)) return receiver as Properties;
  throw incompatibleReceiver(method, receiver);
}

/** RegExpExec, with the `exec` property already read. */
export function execWith(exec: unknown, regexp: Properties, text: string): Properties | null {
  if (typeof exec !== "function") {
    return builtinExec(thisRegExp(regexp, "RegExp.prototype.exec"), text) as Properties | null;
  }
  const result = intrinsic.call(exec, regexp, text);
  if (result === null || intrinsic.isObject(result)) return result as Properties | null;
  throw typeError(`${describe(result)} is not an object or null`);
}

export function regExpExec(regexp: Properties, text: string): Properties | null {
  return execWith(regexp.exec, regexp, text);
}

/** Whether RegExpExec is sure to be RegExpBuiltinExec, with no code to see it, so that no array is needed. */
export function hasOriginalExec(regexp: object): boolean {
  return (
    intrinsic.has(regexp, REGEXP_SOURCE) &&
    intrinsic.getPrototype(regexp) === RegExpPrototype &&
    intrinsic.ownFlags(regexp, "exec") < 0 &&
    intrinsic.ownFlags(RegExpPrototype, "exec") === HIDDEN &&
    intrinsic.ownValue(RegExpPrototype, "exec") === originalExec
  );
}

/** AdvanceStringIndex. */
export function nextIndex(text: string, index: number, flags: number): number {
  const isUnicode = (flags & (UNICODE | UNICODE_SETS)) !== 0;
  return index + (isUnicode && index < text.length && codePointAt(text, index) > 0xffff ? 2 : 1);
}

/** Keeps a search for all matches from finding an empty one again. */
export function stepPastEmptyMatch(regexp: Properties, text: string, flags: number): void {
  regexp.lastIndex = nextIndex(text, toLength(regexp.lastIndex), flags);
}

/** Whether reading its flags, or `Symbol.match`, is sure to run no code and to give what it was made with. */
export function isUnaltered(regexp: object): boolean {
  return intrinsic.has(regexp, REGEXP_SOURCE) && reads.inherits_unaltered(regexp, RegExpPrototype);
}

export function hasLetter(letters: string, letter: string): boolean {
  return pure.string_index_of(letters, letter, 0) >= 0;
}

/** The flags that matter to a search for all matches. */
export function searchFlagsIn(letters: string): number {
  "use shared";
  return (hasLetter(letters, "g") ? GLOBAL : 0) | (hasLetter(letters, "u") || hasLetter(letters, "v") ? UNICODE : 0);
}

/** Those that its `flags` property has. */
export function searchFlagsOf(regexp: Properties): number {
  return isUnaltered(regexp) ? flagsOf(regexp) : searchFlagsIn(toString(regexp.flags));
}

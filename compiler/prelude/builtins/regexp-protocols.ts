// What regular expressions do for the methods of strings.

import { clamp, lengthOf, toInteger, toLength, toNumber, toObject, toString } from "../core/conversions.ts";
import { sameValue } from "../core/equality.ts";
import { incompatibleReceiver } from "../core/errors.ts";
import { speciesConstructor } from "../core/properties.ts";
import { SymbolToStringTag } from "../core/symbols.ts";
import { MAX_ARRAY_LENGTH, type Properties } from "../core/types.ts";
import { arrayWithRoom } from "./array-support.ts";
import { IteratorPrototype } from "./iterator.ts";
import {
  GLOBAL,
  STICKY,
  advance,
  allocateRegExp,
  captured,
  flagsOf,
  hasLetter,
  hasOriginalExec,
  isUnaltered,
  matchFrom,
  matchedText,
  namedCaptures,
  nextIndex,
  regExpExec,
  searchFlagsIn,
  searchFlagsOf,
  sourceOf,
  stepPastEmptyMatch,
} from "./regexp-exec.ts";
import { RegExpConstructor, RegExpPrototype } from "./regexp.ts";
import { substitute } from "./string-replace.ts";
import { checkLength } from "./string-support.ts";

export function thisObject(receiver: unknown, method: string): Properties {
  if (intrinsic.isObject(receiver)) return receiver as Properties;
  throw incompatibleReceiver(`RegExp.prototype.${method}`, receiver);
}

/** Where a search for all matches goes on after this one. */
function positionAfter(match: Cell, text: string, flags: number): number {
  const end = pure.match_end(match, 0);
  return end === pure.match_start(match, 0) ? nextIndex(text, end, flags) : end;
}

/** RegExpBuiltinExec as if `lastIndex` were `from`, for a search that leaves it at zero in the end. */
function matchAfter(source: string, flags: number, text: string, from: number): Cell | undefined {
  return matchFrom(source, flags, text, (flags & (GLOBAL | STICKY)) === 0 ? 0 : from);
}

export function matchIn(regexp: Properties, text: string): unknown {
  const flags = searchFlagsOf(regexp);
  if ((flags & GLOBAL) === 0) return regExpExec(regexp, text);
  regexp.lastIndex = 0;
  const matches: string[] = [];
  if (hasOriginalExec(regexp)) {
    let match = matchFrom(sourceOf(regexp), flagsOf(regexp), text, 0);
    while (match !== undefined) {
      intrinsic.push(matches, matchedText(match, text));
      match = matchAfter(sourceOf(regexp), flagsOf(regexp), text, positionAfter(match, text, flags));
    }
  } else {
    for (let result = regExpExec(regexp, text); result !== null; result = regExpExec(regexp, text)) {
      const matched = toString(result[0]);
      intrinsic.push(matches, matched);
      if (matched.length === 0) stepPastEmptyMatch(regexp, text, flags);
    }
  }
  return matches.length === 0 ? null : matches;
}

export function searchIn(regexp: Properties, text: string): unknown {
  const previous = regexp.lastIndex;
  if (!sameValue(previous, 0)) regexp.lastIndex = 0;
  const result = regExpExec(regexp, text);
  if (!sameValue(regexp.lastIndex, previous)) regexp.lastIndex = previous;
  return result === null ? -1 : result.index;
}

export const ITERATING_REGEXP = intrinsic.privateSymbol("IteratingRegExp");
const ITERATED_STRING = intrinsic.privateSymbol("IteratedString");
const ITERATION_FLAGS = intrinsic.privateSymbol("IterationFlags");
const IS_DONE = intrinsic.privateSymbol("Done");

function nextResult(iterator: Properties): Properties | null {
  if (iterator[IS_DONE] === true) return null;
  const regexp = intrinsic.trustObject(iterator[ITERATING_REGEXP]) as Properties;
  const text = intrinsic.trustString(iterator[ITERATED_STRING]);
  const flags = intrinsic.trustNumber(iterator[ITERATION_FLAGS]);
  const result = regExpExec(regexp, text);
  if (result === null || (flags & GLOBAL) === 0) {
    iterator[IS_DONE] = true;
  } else if (toString(result[0]).length === 0) {
    stepPastEmptyMatch(regexp, text, flags);
  }
  return result;
}

const RegExpStringIteratorPrototype = {
  __proto__: IteratorPrototype,

  next(this: unknown): object {
    if (!intrinsic.isObject(this) || !intrinsic.has(this, ITERATING_REGEXP)) {
      throw incompatibleReceiver("%RegExpStringIterator%.prototype.next", this);
    }
    const result = nextResult(this as Properties);
    return { value: result ?? undefined, done: result === null };
  },

  [SymbolToStringTag]: intrinsic.readOnly("RegExp String Iterator"),
};

export function iterateMatches(regexp: Properties, text: string): object {
  const species = speciesConstructor(regexp, RegExpConstructor);
  const letters = species === RegExpConstructor && isUnaltered(regexp) ? undefined : toString(regexp.flags);
  const matcher =
    letters === undefined
      ? allocateRegExp(RegExpPrototype, sourceOf(regexp), flagsOf(regexp))
      : (intrinsic.construct(species, species, [regexp, letters]) as Properties);
  matcher.lastIndex = toLength(regexp.lastIndex);
  const iterator = intrinsic.createThis(RegExpStringIteratorPrototype) as Properties;
  iterator[ITERATING_REGEXP] = matcher;
  iterator[ITERATED_STRING] = text;
  iterator[ITERATION_FLAGS] = letters === undefined ? flagsOf(matcher) : searchFlagsIn(letters);
  iterator[IS_DONE] = false;
  return iterator;
}

/** What takes the place of one match. `captures` starts with the matched text. */
function replacementFor(
  replacer: unknown,
  text: string,
  position: number,
  captures: (string | undefined)[],
  groups: unknown,
): string {
  if (typeof replacer === "string") {
    return substitute(replacer, text, position, captures, groups === undefined ? undefined : toObject(groups));
  }
  const args: unknown[] = [];
  for (let index = 0; index < captures.length; index++) intrinsic.push(args, intrinsic.getPresent(captures, index));
  return callReplacer(replacer, args, position, text, groups);
}

/** `args` has the captures so far. */
function callReplacer(replacer: unknown, args: unknown[], position: number, text: string, groups: unknown): string {
  intrinsic.push(args, position);
  intrinsic.push(args, text);
  if (groups !== undefined) intrinsic.push(args, groups);
  return toString(intrinsic.apply(replacer, undefined, args));
}

export function replaceIn(regexp: Properties, text: string, replaceValue: unknown): string {
  const replacer = typeof replaceValue === "function" ? replaceValue : toString(replaceValue);
  const flags = searchFlagsOf(regexp);
  if ((flags & GLOBAL) !== 0) regexp.lastIndex = 0;
  if (typeof regexp.lastIndex === "number" && hasOriginalExec(regexp)) {
    return replaceMatches(regexp, flags, text, replacer);
  }
  return replaceResults(regexp, flags, text, replacer);
}

/** `replaceResults` without the arrays. The replacer cannot change what matches, so it runs as they are found. */
function replaceMatches(regexp: Properties, flags: number, text: string, replacer: unknown): string {
  const isGlobal = (flags & GLOBAL) !== 0;
  const source = sourceOf(regexp);
  const ownFlags = flagsOf(regexp);
  let match = isGlobal ? matchFrom(source, ownFlags, text, 0) : advance(regexp, text);
  if (match === undefined) return text;
  const literal = typeof replacer === "string" && !hasLetter(replacer, "$") ? replacer : undefined;
  let output = "";
  let copied = 0;
  while (match !== undefined) {
    const position = pure.match_start(match, 0);
    const replacement = literal ?? replacementForMatch(source, ownFlags, match, text, replacer);
    if (position >= copied) {
      output = checkLength(pure.string_splice(output, text, copied, position, replacement));
      copied = pure.match_end(match, 0);
    }
    match = isGlobal ? matchAfter(source, ownFlags, text, positionAfter(match, text, flags)) : undefined;
  }
  return checkLength(pure.string_splice(output, text, copied, text.length, ""));
}

function replacementForMatch(source: string, flags: number, match: Cell, text: string, replacer: unknown): string {
  const count = pure.match_numbered_count(match);
  const position = pure.match_start(match, 0);
  const groups = namedCaptures(source, flags, match, text);
  if (typeof replacer === "string") {
    const captures: (string | undefined)[] = [];
    for (let group = 0; group < count; group++) intrinsic.push(captures, captured(match, group, text));
    return substitute(replacer, text, position, captures, groups as Properties | undefined);
  }
  const args = arrayWithRoom(count + 3);
  for (let group = 0; group < count; group++) intrinsic.push(args, captured(match, group, text));
  return callReplacer(replacer, args, position, text, groups);
}

function replaceResults(regexp: Properties, flags: number, text: string, replacer: unknown): string {
  const results: Properties[] = [];
  for (let result = regExpExec(regexp, text); result !== null; result = regExpExec(regexp, text)) {
    intrinsic.push(results, result);
    if ((flags & GLOBAL) === 0) break;
    if (toString(result[0]).length === 0) stepPastEmptyMatch(regexp, text, flags);
  }

  let output = "";
  let copied = 0;
  for (let index = 0; index < results.length; index++) {
    const result = intrinsic.getPresent(results, index) as Properties;
    const count = lengthOf(result);
    const matched = toString(result[0]);
    const position = clamp(toInteger(result.index), 0, text.length);
    const captures: (string | undefined)[] = [matched];
    for (let group = 1; group < count; group++) {
      const capture = result[group];
      intrinsic.push(captures, capture === undefined ? undefined : toString(capture));
    }
    const replacement = replacementFor(replacer, text, position, captures, result.groups);
    if (position < copied) continue;
    output += pure.string_slice(text, copied, position) + replacement;
    copied = position + matched.length;
  }
  return copied >= text.length ? output : output + pure.string_slice(text, copied, text.length);
}

export function splitBy(regexp: Properties, text: string, limit: unknown): unknown[] {
  const species = speciesConstructor(regexp, RegExpConstructor);
  // Where no code can see the splitter or change the original, that serves in its place.
  const isDirect =
    species === RegExpConstructor && !intrinsic.isObject(limit) && isUnaltered(regexp) && hasOriginalExec(regexp);
  const letters = isDirect ? "" : toString(regexp.flags);
  const splitter = isDirect ? regexp : createSplitter(species, regexp, letters);
  const flags = isDirect ? flagsOf(regexp) : searchFlagsIn(letters);
  const maxCount = limit === undefined ? MAX_ARRAY_LENGTH : toNumber(limit) >>> 0;
  const parts: unknown[] = [];
  if (maxCount === 0) return parts;
  if (species === RegExpConstructor && hasOriginalExec(splitter)) {
    splitAtMatches(parts, splitter, text, maxCount, flags);
  } else if (text.length > 0 || regExpExec(splitter, text) === null) {
    splitAtResults(parts, splitter, text, maxCount, flags);
  }
  return parts;
}

function createSplitter(species: unknown, regexp: Properties, letters: string): Properties {
  const stickyLetters = hasLetter(letters, "y") ? letters : `${letters}y`;
  return intrinsic.construct(species, species, [regexp, stickyLetters]) as Properties;
}

/** `splitAtResults` with one search for each part, where nothing can see the splitter. */
function splitAtMatches(parts: unknown[], splitter: object, text: string, maxCount: number, flags: number): void {
  const source = sourceOf(splitter);
  const ownFlags = flagsOf(splitter) & ~STICKY;
  if (text.length === 0 && matchFrom(source, ownFlags, text, 0) !== undefined) return;
  let start = 0;
  let from = 0;
  while (from < text.length && parts.length < maxCount) {
    const match = matchFrom(source, ownFlags, text, from);
    if (match === undefined || pure.match_start(match, 0) === text.length) break;
    if (pure.match_end(match, 0) === start) {
      from = nextIndex(text, from, flags);
      continue;
    }
    intrinsic.push(parts, pure.string_slice(text, start, pure.match_start(match, 0)));
    for (let group = 1; group < pure.match_numbered_count(match) && parts.length < maxCount; group++) {
      intrinsic.push(parts, captured(match, group, text));
    }
    start = pure.match_end(match, 0);
    from = start;
  }
  if (parts.length < maxCount) intrinsic.push(parts, pure.string_slice(text, start, text.length));
}

function splitAtResults(
  parts: unknown[],
  splitter: Properties,
  text: string,
  maxCount: number,
  flags: number,
): void {
  let start = 0;
  let from = 0;
  while (from < text.length && parts.length < maxCount) {
    splitter.lastIndex = from;
    const result = regExpExec(splitter, text);
    const end = result === null ? start : intrinsic.min(toLength(splitter.lastIndex), text.length);
    if (result === null || end === start) {
      from = nextIndex(text, from, flags);
      continue;
    }
    intrinsic.push(parts, pure.string_slice(text, start, from));
    const count = parts.length < maxCount ? lengthOf(result) : 0;
    for (let group = 1; group < count && parts.length < maxCount; group++) intrinsic.push(parts, result[group]);
    start = end;
    from = end;
  }
  if (parts.length < maxCount) intrinsic.push(parts, pure.string_slice(text, start, text.length));
}

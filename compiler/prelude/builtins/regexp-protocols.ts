// What regular expressions do for the methods of strings.

import { clamp, lengthOf, toInteger, toLength, toNumber, toObject, toString } from "../core/conversions.ts";
import { sameValue } from "../core/equality.ts";
import { incompatibleReceiver } from "../core/errors.ts";
import { speciesConstructor } from "../core/properties.ts";
import { SymbolToStringTag } from "../core/symbols.ts";
import { MAX_ARRAY_LENGTH, type Properties } from "../core/types.ts";
import { IteratorPrototype } from "./iterator.ts";
import {
  STICKY,
  advance,
  captured,
  flagsOf,
  hasLetter,
  hasOriginalExec,
  hasUnicodeLetter,
  matchFrom,
  matchedText,
  namedCaptures,
  nextIndex,
  regExpExec,
  sourceOf,
  stepPastEmptyMatch,
} from "./regexp-exec.ts";
import { rememberMatch } from "./regexp-legacy.ts";
import { RegExpConstructor } from "./regexp.ts";
import { substitute } from "./string-replace.ts";

export function thisObject(receiver: unknown, method: string): Properties {
  if (intrinsic.isObject(receiver)) return receiver as Properties;
  throw incompatibleReceiver(`RegExp.prototype.${method}`, receiver);
}

/** The text of the next match, or `undefined`. */
function nextMatchedText(regexp: Properties, text: string): string | undefined {
  if (hasOriginalExec(regexp)) {
    const match = advance(regexp, text);
    return match === undefined ? undefined : matchedText(match, text);
  }
  const result = regExpExec(regexp, text);
  return result === null ? undefined : toString(result[0]);
}

export function matchIn(regexp: Properties, text: string): unknown {
  const letters = toString(regexp.flags);
  if (!hasLetter(letters, "g")) return regExpExec(regexp, text);
  regexp.lastIndex = 0;
  const matches: string[] = [];
  for (;;) {
    const matched = nextMatchedText(regexp, text);
    if (matched === undefined) return matches.length === 0 ? null : matches;
    intrinsic.push(matches, matched);
    if (matched.length === 0) stepPastEmptyMatch(regexp, text, hasUnicodeLetter(letters));
  }
}

export function searchIn(regexp: Properties, text: string): unknown {
  const previous = regexp.lastIndex;
  if (!sameValue(previous, 0)) regexp.lastIndex = 0;
  const result = regExpExec(regexp, text);
  if (!sameValue(regexp.lastIndex, previous)) regexp.lastIndex = previous;
  return result === null ? -1 : result.index;
}

const ITERATING_REGEXP = intrinsic.privateSymbol("IteratingRegExp");
const ITERATED_STRING = intrinsic.privateSymbol("IteratedString");
const ITERATION_FLAGS = intrinsic.privateSymbol("IterationFlags");
const IS_DONE = intrinsic.privateSymbol("Done");

function nextResult(iterator: Properties): Properties | null {
  if (iterator[IS_DONE] === true) return null;
  const regexp = intrinsic.trustObject(iterator[ITERATING_REGEXP]) as Properties;
  const text = intrinsic.trustString(iterator[ITERATED_STRING]);
  const letters = intrinsic.trustString(iterator[ITERATION_FLAGS]);
  const result = regExpExec(regexp, text);
  if (result === null || !hasLetter(letters, "g")) {
    iterator[IS_DONE] = true;
  } else if (toString(result[0]).length === 0) {
    stepPastEmptyMatch(regexp, text, hasUnicodeLetter(letters));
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
  const letters = toString(regexp.flags);
  const matcher = intrinsic.construct(species, species, [regexp, letters]) as Properties;
  matcher.lastIndex = toLength(regexp.lastIndex);
  const iterator = intrinsic.createThis(RegExpStringIteratorPrototype) as Properties;
  iterator[ITERATING_REGEXP] = matcher;
  iterator[ITERATED_STRING] = text;
  iterator[ITERATION_FLAGS] = letters;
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
  intrinsic.push(args, position);
  intrinsic.push(args, text);
  if (groups !== undefined) intrinsic.push(args, groups);
  return toString(intrinsic.apply(replacer, undefined, args));
}

export function replaceIn(regexp: Properties, text: string, replaceValue: unknown): string {
  const replacer = typeof replaceValue === "function" ? replaceValue : toString(replaceValue);
  const letters = toString(regexp.flags);
  if (hasLetter(letters, "g")) regexp.lastIndex = 0;
  if (typeof regexp.lastIndex === "number" && hasOriginalExec(regexp)) {
    return replaceMatches(regexp, letters, text, replacer);
  }
  return replaceResults(regexp, letters, text, replacer);
}

/** A list, since the generic access that an array may need cannot give a cell. */
interface Matches {
  $match: Cell;
  $later: Matches | undefined;
}

function findMatches(regexp: Properties, letters: string, text: string): Matches | undefined {
  let first: Matches | undefined;
  let last: Matches | undefined;
  for (let match = advance(regexp, text); match !== undefined; match = advance(regexp, text)) {
    const link = { $match: match, $later: undefined };
    if (last === undefined) first = link;
    else last.$later = link;
    last = link;
    if (!hasLetter(letters, "g")) break;
    if (pure.match_start(match, 0) === pure.match_end(match, 0)) {
      stepPastEmptyMatch(regexp, text, hasUnicodeLetter(letters));
    }
  }
  return first;
}

/** `replaceResults` without the arrays, where nothing can see them. */
function replaceMatches(regexp: Properties, letters: string, text: string, replacer: unknown): string {
  const literal = typeof replacer === "string" && !hasLetter(replacer, "$") ? replacer : undefined;
  let output = "";
  let copied = 0;
  for (let link = findMatches(regexp, letters, text); link !== undefined; link = link.$later) {
    const match = intrinsic.trustCell(link.$match);
    const position = pure.match_start(match, 0);
    const replacement = literal ?? replacementForMatch(regexp, match, text, replacer);
    if (position < copied) continue;
    output += pure.string_slice(text, copied, position);
    output += replacement;
    copied = pure.match_end(match, 0);
  }
  return output + pure.string_slice(text, copied, text.length);
}

function replacementForMatch(regexp: object, match: Cell, text: string, replacer: unknown): string {
  rememberMatch(text, match);
  const captures: (string | undefined)[] = [];
  const count = pure.match_numbered_count(match);
  for (let group = 0; group < count; group++) intrinsic.push(captures, captured(match, group, text));
  return replacementFor(replacer, text, pure.match_start(match, 0), captures, namedCaptures(regexp, match, text));
}

function replaceResults(regexp: Properties, letters: string, text: string, replacer: unknown): string {
  const results: Properties[] = [];
  for (let result = regExpExec(regexp, text); result !== null; result = regExpExec(regexp, text)) {
    intrinsic.push(results, result);
    if (!hasLetter(letters, "g")) break;
    if (toString(result[0]).length === 0) stepPastEmptyMatch(regexp, text, hasUnicodeLetter(letters));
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
  const letters = toString(regexp.flags);
  const stickyLetters = hasLetter(letters, "y") ? letters : `${letters}y`;
  const splitter = intrinsic.construct(species, species, [regexp, stickyLetters]) as Properties;
  const maxCount = limit === undefined ? MAX_ARRAY_LENGTH : toNumber(limit) >>> 0;
  const parts: unknown[] = [];
  if (maxCount === 0 || (text.length === 0 && regExpExec(splitter, text) !== null)) return parts;
  if (species === RegExpConstructor && hasOriginalExec(splitter)) {
    splitAtMatches(parts, splitter, text, maxCount, hasUnicodeLetter(letters));
  } else {
    splitAtResults(parts, splitter, text, maxCount, hasUnicodeLetter(letters));
  }
  return parts;
}

/** `splitAtResults` with one search for each part, where nothing can see the splitter. */
function splitAtMatches(parts: unknown[], splitter: object, text: string, maxCount: number, isUnicode: boolean): void {
  let start = 0;
  let from = 0;
  while (from < text.length && parts.length < maxCount) {
    const match = matchFrom(sourceOf(splitter), flagsOf(splitter) & ~STICKY, text, from);
    if (match === undefined || pure.match_start(match, 0) === text.length) break;
    if (pure.match_end(match, 0) === start) {
      from = nextIndex(text, from, isUnicode);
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
  isUnicode: boolean,
): void {
  let start = 0;
  let from = 0;
  while (from < text.length && parts.length < maxCount) {
    splitter.lastIndex = from;
    const result = regExpExec(splitter, text);
    const end = result === null ? start : intrinsic.min(toLength(splitter.lastIndex), text.length);
    if (result === null || end === start) {
      from = nextIndex(text, from, isUnicode);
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

// `String`, its prototype and its wrapper objects.

import { clamp, lengthOf, relativeIndex, toInteger, toNumber, toObject, toString } from "../core/conversions.ts";
import { describe, rangeError, typeError } from "../core/errors.ts";
import { prototypeFrom } from "../core/properties.ts";
import { SymbolIterator, symbolToString } from "../core/symbols.ts";
import { ENUMERABLE, type Properties } from "../core/types.ts";
import {
  anchor,
  big,
  blink,
  bold,
  fixed,
  fontcolor,
  fontsize,
  italics,
  link,
  small,
  strike,
  sub,
  sup,
} from "./string-html.ts";
import { iterateCodePoints } from "./string-iterator.ts";
import { localeCompare, normalize, toLocaleLowerCase, toLocaleUpperCase } from "./string-locale.ts";
import { replace, replaceAll } from "./string-replace.ts";
import {
  endsWith,
  includes,
  indexOf,
  lastIndexOf,
  match,
  matchAll,
  search,
  split,
  startsWith,
} from "./string-search.ts";
import { EXCESSIVE_LENGTH, characterAt, checkLength, codePointAt, thisText } from "./string-support.ts";

export const STRING_DATA = intrinsic.privateSymbol("StringData");

const MAX_CODE_POINT = 0x10ffff;

export function wrapString(text: string): object {
  return createWrapper(text, StringPrototype);
}

/** A string never changes, so ordinary frozen properties behave just as those of the exotic object do. */
function createWrapper(text: string, prototype: object): object {
  const wrapper = intrinsic.createThis(prototype) as Properties;
  wrapper[STRING_DATA] = text;
  intrinsic.defineValue(wrapper, "length", text.length, 0);
  for (let index = 0; index < text.length; index++) {
    intrinsic.defineValue(wrapper, index, characterAt(text, index), ENUMERABLE);
  }
  return wrapper;
}

function thisStringValue(receiver: unknown, method: string): string {
  if (typeof receiver === "string") return receiver;
  if (intrinsic.isObject(receiver)) {
    const text = (receiver as Properties)[STRING_DATA];
    if (typeof text === "string") return text;
  }
  throw typeError(`String.prototype.${method} requires that 'this' be a String`);
}

function pad(text: string, maxLength: unknown, fillString: unknown, atStart: boolean): string {
  const length = clamp(toInteger(maxLength), 0, EXCESSIVE_LENGTH);
  if (length <= text.length) return text;
  const filler = fillString === undefined ? " " : toString(fillString);
  return filler.length === 0 ? text : checkLength(pure.string_pad(text, length, filler, atStart));
}

function trimStart(this: unknown): string {
  return pure.string_trim(thisText(this, "trimLeft"), true, false);
}

function trimEnd(this: unknown): string {
  return pure.string_trim(thisText(this, "trimRight"), false, true);
}

export const StringPrototype = {
  [STRING_DATA]: "",
  length: intrinsic.frozen(0),
  anchor,

  at(this: unknown, index: unknown): string | undefined {
    const text = thisText(this, "at");
    const relative = toInteger(index);
    const position = relative < 0 ? text.length + relative : relative;
    return position >= 0 && position < text.length ? characterAt(text, position) : undefined;
  },

  big,
  blink,
  bold,

  charAt(this: unknown, position: unknown): string {
    const text = thisText(this, "charAt");
    const index = toInteger(position);
    return index >= 0 && index < text.length ? characterAt(text, index) : "";
  },

  charCodeAt(this: unknown, position: unknown): number {
    const text = thisText(this, "charCodeAt");
    const index = toInteger(position);
    return index >= 0 && index < text.length ? intrinsic.charCode(text, index) : NaN;
  },

  codePointAt(this: unknown, position: unknown): number | undefined {
    const text = thisText(this, "codePointAt");
    const index = toInteger(position);
    return index >= 0 && index < text.length ? codePointAt(text, index) : undefined;
  },

  concat(this: unknown, first: unknown): string {
    const text = thisText(this, "concat");
    if (intrinsic.argumentCount() === 1) return text + toString(first);
    return text + convertAndJoin(intrinsic.rest(0), toString);
  },

  endsWith,
  fontcolor,
  fontsize,
  fixed,
  includes,
  indexOf,

  isWellFormed(this: unknown): boolean {
    return pure.string_is_well_formed(thisText(this, "isWellFormed"));
  },

  italics,
  lastIndexOf,
  link,
  localeCompare,
  match,
  matchAll,
  normalize,

  padEnd(this: unknown, maxLength: unknown, fillString?: unknown): string {
    return pad(thisText(this, "padEnd"), maxLength, fillString, false);
  },

  padStart(this: unknown, maxLength: unknown, fillString?: unknown): string {
    return pad(thisText(this, "padStart"), maxLength, fillString, true);
  },

  repeat(this: unknown, count: unknown): string {
    const text = thisText(this, "repeat");
    const times = toInteger(count);
    if (times < 0 || times === Infinity) throw rangeError(`Invalid count value: ${describe(count)}`);
    return checkLength(pure.string_repeat(text, intrinsic.min(times, EXCESSIVE_LENGTH)));
  },

  replace,
  replaceAll,
  search,

  slice(this: unknown, start: unknown, end: unknown): string {
    const text = thisText(this, "slice");
    const from = relativeIndex(start, text.length);
    const to = relativeIndex(end, text.length, text.length);
    return pure.string_slice(text, from, intrinsic.max(from, to));
  },

  small,
  split,
  strike,
  sub,

  substr(this: unknown, start: unknown, length: unknown): string {
    const text = thisText(this, "substr");
    const from = relativeIndex(start, text.length);
    const to = length === undefined ? text.length : clamp(from + toInteger(length), from, text.length);
    return pure.string_slice(text, from, to);
  },

  substring(this: unknown, start: unknown, end: unknown): string {
    const text = thisText(this, "substring");
    const from = clamp(toInteger(start), 0, text.length);
    const to = end === undefined ? text.length : clamp(toInteger(end), 0, text.length);
    return pure.string_slice(text, intrinsic.min(from, to), intrinsic.max(from, to));
  },

  sup,
  startsWith,

  toString(this: unknown): string {
    return thisStringValue(this, "toString");
  },

  toWellFormed(this: unknown): string {
    return checkLength(pure.string_to_well_formed(thisText(this, "toWellFormed")));
  },

  trim(this: unknown): string {
    return pure.string_trim(thisText(this, "trim"), true, true);
  },

  trimStart,
  trimLeft: trimStart,
  trimEnd,
  trimRight: trimEnd,
  toLocaleLowerCase,
  toLocaleUpperCase,

  toLowerCase(this: unknown): string {
    return checkLength(pure.string_to_lower_case(thisText(this, "toLowerCase")));
  },

  toUpperCase(this: unknown): string {
    return checkLength(pure.string_to_upper_case(thisText(this, "toUpperCase")));
  },

  valueOf(this: unknown): string {
    return thisStringValue(this, "valueOf");
  },

  [SymbolIterator](this: unknown): object {
    return iterateCodePoints(this);
  },
};

function convertAndJoin(values: unknown[], convert: (value: unknown) => string): string {
  let result = "";
  for (let index = 0; index < values.length; index++) result += convert(intrinsic.getInRange(values, index));
  return result;
}

function codeUnitToString(value: unknown): string {
  return pure.string_from_char_code(toNumber(value) | 0);
}

function codePointToString(value: unknown): string {
  const codePoint = toNumber(value);
  if (codePoint >= 0 && codePoint <= MAX_CODE_POINT && (codePoint | 0) === codePoint) {
    return pure.string_from_code_point(codePoint | 0);
  }
  throw rangeError(`Invalid code point ${describe(value)}`);
}

function String(value: unknown): string | object {
  if (new.target === undefined && typeof value === "symbol") return symbolToString(value);
  const text = intrinsic.argumentCount() === 0 ? "" : toString(value);
  return new.target === undefined ? text : createWrapper(text, prototypeFrom(new.target, StringPrototype));
}

export const StringConstructor = intrinsic.constructorOf(String, StringPrototype, {
  fromCharCode(first: unknown): string {
    if (intrinsic.argumentCount() === 1) return codeUnitToString(first);
    return convertAndJoin(intrinsic.rest(0), codeUnitToString);
  },

  fromCodePoint(first: unknown): string {
    if (intrinsic.argumentCount() === 1) return codePointToString(first);
    return convertAndJoin(intrinsic.rest(0), codePointToString);
  },

  raw(template: unknown): string {
    const substitutions = intrinsic.rest(1);
    const literals = toObject(toObject(template).raw);
    const count = lengthOf(literals);
    let result = "";
    for (let index = 0; index < count; index++) {
      result += toString(literals[index]);
      if (index + 1 < count && index < substitutions.length) {
        result += toString(intrinsic.getInRange(substitutions, index));
      }
    }
    return result;
  },
});

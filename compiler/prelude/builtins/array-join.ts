// The methods that turn an array into text.

import { lengthOf, toObject, toString as textOfValue } from "../core/conversions.ts";
import type { Properties } from "../core/types.ts";
import { elementAt } from "./array-support.ts";
import { objectToString } from "./object.ts";
import { checkLength } from "./string-support.ts";

interface Joining {
  array: object;
  outer: Joining | undefined;
}

/** The arrays that are waiting for the text of an element. As in V8, one that contains itself is empty there. */
let joining: Joining | undefined = undefined;

export function join(this: unknown, separator: unknown): string {
  const object = toObject(this);
  return joinIn(object, lengthOf(object), separator);
}

export function joinIn(object: object, length: number, separator: unknown): string {
  const between = separator === undefined ? "," : textOfValue(separator);
  if (intrinsic.isArray(object) && object.length === length) {
    const joined = reads.string_join(object, between);
    if (joined !== undefined) return checkLength(joined);
  }
  return joinElements(object, length, between, textOfValue);
}

export function toString(this: unknown): unknown {
  const object = toObject(this);
  const method = object.join;
  return typeof method === "function" ? intrinsic.call(method, object) : objectToString(object);
}

export function toLocaleString(this: unknown, locales?: unknown, options?: unknown): string {
  const object = toObject(this);
  return localeTextOf(object, lengthOf(object), locales, options);
}

export function localeTextOf(object: object, length: number, locales: unknown, options: unknown): string {
  return joinElements(object, length, ",", (element) =>
    textOfValue(intrinsic.call((element as Properties).toLocaleString, element, locales, options)),
  );
}

function joinElements(array: object, length: number, separator: string, textOf: (element: unknown) => string): string {
  for (let waiting = joining; waiting !== undefined; waiting = waiting.outer) {
    if (waiting.array === array) return "";
  }
  let text = "";
  for (let i = 0; i < length; i++) {
    if (i > 0) text += separator;
    const element = elementAt(array, i);
    if (intrinsic.isObject(element)) text += nestedText(array, element, textOf);
    else if (element !== undefined && element !== null) text += textOf(element);
  }
  return text;
}

function nestedText(array: object, element: object, textOf: (element: unknown) => string): string {
  const outer = joining;
  joining = { array, outer };
  try {
    return textOf(element);
  } finally {
    joining = outer;
  }
}

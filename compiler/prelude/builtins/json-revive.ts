// `JSON.parse` with a reviver, which is also shown the source text of each primitive that is still as it was parsed.

import { lengthOf, publicKey } from "../core/conversions.ts";
import { dataDescriptor } from "../core/descriptors.ts";
import { sameValue } from "../core/equality.ts";
import { defineOwnProperty, deleteProperty, isArray } from "../core/properties.ts";
import { PLAIN } from "../core/types.ts";
import { isJsonSpace, isOneOf, parseText } from "./json-parse.ts";
import { enumerableNames, readMember } from "./json-stringify.ts";

/** A value as it was parsed. */
interface Parsed {
  readonly value: unknown;
  readonly source: string;
  readonly members: Parsed[];
  /** An object whose properties are the places in `members` of a container's keys. */
  readonly places: object | undefined;
}

/** A place in a text that is known to be JSON. */
interface Scanner {
  readonly text: string;
  position: number;
}

export function revive(value: unknown, text: string, reviver: unknown): unknown {
  return reviveProperty({ "": value }, "", record({ text, position: 0 }, value), reviver);
}

/** InternalizeJSONProperty. */
function reviveProperty(holder: object, key: string | number, parsed: Parsed | undefined, reviver: unknown): unknown {
  const value = readMember(holder, key);
  const original = parsed !== undefined && sameValue(parsed.value, value) ? parsed : undefined;
  const context: { source?: string } = {};
  if (isArray(value)) {
    for (let i = 0, length = lengthOf(value); i < length; i++) reviveMember(value, i, original, reviver);
  } else if (intrinsic.isObject(value)) {
    const keys = enumerableNames(value);
    for (let i = 0; i < keys.length; i++) reviveMember(value, keys[i], original, reviver);
  } else if (original !== undefined) {
    intrinsic.define(context, "source", original.source);
  }
  return intrinsic.call(reviver, holder, publicKey(key), value, context);
}

function reviveMember(object: object, key: string | number, parsed: Parsed | undefined, reviver: unknown): void {
  const value = reviveProperty(object, key, parsed === undefined ? undefined : memberOf(parsed, key), reviver);
  if (value === undefined) deleteProperty(object, key);
  else defineOwnProperty(object, key, dataDescriptor(value, PLAIN));
}

function memberOf(parsed: Parsed, key: Key): Parsed | undefined {
  const place = parsed.places === undefined ? undefined : reads.property_get(parsed.places, key);
  return typeof place === "number" ? parsed.members[place] : undefined;
}

/** Walks the text beside the value that it gave. The last of an object's equal keys counts, as it does there. */
function record(scanner: Scanner, value: unknown): Parsed {
  "use shared";
  const source = takeToken(scanner);
  const members: Parsed[] = [];
  if (source !== "[" && source !== "{") return { value, source, members, places: undefined };
  const places = intrinsic.trustObject(intrinsic.escape(intrinsic.createObject(null)));
  while (!takeClosingBracket(scanner)) {
    const key = source === "[" ? members.length : intrinsic.trustString(parseText(takeToken(scanner)));
    const isThere = intrinsic.isObject(value) && reads.own_flags(value, key) >= 0;
    writes.define_value(places, key, members.length, PLAIN);
    intrinsic.push(members, record(scanner, isThere ? reads.own_value(intrinsic.trustObject(value), key) : undefined));
  }
  return { value, source, members, places };
}

function skipSeparators(scanner: Scanner): void {
  while (isJsonSpace(scanner.text, scanner.position) || isOneOf(scanner.text, scanner.position, ",:"))
    scanner.position++;
}

function takeClosingBracket(scanner: Scanner): boolean {
  skipSeparators(scanner);
  if (!isOneOf(scanner.text, scanner.position, "]}")) return false;
  scanner.position++;
  return true;
}

/** An opening bracket, or a whole primitive. */
function takeToken(scanner: Scanner): string {
  skipSeparators(scanner);
  const { text, position: start } = scanner;
  let end = start + 1;
  if (isOneOf(text, start, '"')) {
    while (!isOneOf(text, end, '"')) end += isOneOf(text, end, "\\") ? 2 : 1;
    end++;
  } else if (!isOneOf(text, start, "[{")) {
    while (end < text.length && !isJsonSpace(text, end) && !isOneOf(text, end, ",]}")) end++;
  }
  scanner.position = end;
  return pure.string_slice(text, start, end);
}

// `URLSearchParams`.

import { resultOf } from "../../builtins/iterator-source.ts";
import { IteratorPrototype } from "../../builtins/iterator.ts";
import { enumerableNames } from "../../builtins/json-stringify.ts";
import { sortValues } from "../../builtins/sort.ts";
import { toString } from "../../core/conversions.ts";
import { requiresNew } from "../../core/errors.ts";
import { getOwn, prototypeFrom } from "../../core/properties.ts";
import { SymbolInspect, SymbolIterator, SymbolToStringTag } from "../../core/symbols.ts";
import type { Properties } from "../../core/types.ts";
import { iterableToArray, iterate } from "../../language/iteration.ts";
import { codedTypeError, invalidThisError, missingArgumentsError, requireFunction } from "../errors.ts";
import { revealInspectSymbol } from "../inspect/custom.ts";
import { inspect, inspectWith } from "../inspect/index.ts";
import { readOptions } from "../inspect/options.ts";
import { findAny, head, join, replaceAll, split, startsWith, tail, wellFormed } from "../text.ts";
import { KEPT_IN_FORM, percentDecode, percentEncode } from "./percent.ts";
import type { UrlRecord } from "./record.ts";

interface Pair {
  readonly name: string;
  readonly value: string;
}

interface Parameters {
  pairs: Pair[];
  /** Gives the URL whose query these are, if they are one's. */
  readonly owner: (() => UrlRecord) | undefined;
  /** That URL's query when the pairs last agreed with it. */
  query: string | undefined;
}

interface Walk {
  readonly parameters: Parameters;
  readonly pick: (pair: Pair) => unknown;
  position: number;
}

const URLSearchParamsPrototype = {
  get size(): number {
    return parametersOf(this).pairs.length;
  },

  append(this: unknown, name: unknown, value: unknown): void {
    if (intrinsic.argumentCount() < 2) throw missingArgumentsError('"name" and "value" arguments');
    const parameters = parametersOf(this);
    intrinsic.push(parameters.pairs, pairOf(name, value));
    publish(parameters);
  },

  delete(this: unknown, name: unknown, value?: unknown): void {
    const parameters = parametersOf(this);
    parameters.pairs = select(parameters, requireName(intrinsic.argumentCount(), name), value, false);
    publish(parameters);
  },

  get(this: unknown, name: unknown): string | null {
    const found = select(parametersOf(this), requireName(intrinsic.argumentCount(), name), undefined, true);
    return found.length > 0 ? found[0].value : null;
  },

  getAll(this: unknown, name: unknown): string[] {
    const found = select(parametersOf(this), requireName(intrinsic.argumentCount(), name), undefined, true);
    const values: string[] = [];
    for (let i = 0; i < found.length; i++) intrinsic.push(values, found[i].value);
    return values;
  },

  has(this: unknown, name: unknown, value?: unknown): boolean {
    return select(parametersOf(this), requireName(intrinsic.argumentCount(), name), value, true).length > 0;
  },

  set(this: unknown, name: unknown, value: unknown): void {
    if (intrinsic.argumentCount() < 2) throw missingArgumentsError('"name" and "value" arguments');
    const parameters = parametersOf(this);
    const pair = pairOf(name, value);
    const pairs: Pair[] = [];
    let isPlaced = false;
    for (let i = 0; i < parameters.pairs.length; i++) {
      const isReplaced = parameters.pairs[i].name === pair.name;
      if (!isReplaced || !isPlaced) intrinsic.push(pairs, isReplaced ? pair : parameters.pairs[i]);
      isPlaced ||= isReplaced;
    }
    if (!isPlaced) intrinsic.push(pairs, pair);
    parameters.pairs = pairs;
    publish(parameters);
  },

  sort(this: unknown): void {
    const parameters = parametersOf(this);
    sortValues(parameters.pairs, (a, b) => pure.string_compare((a as Pair).name, (b as Pair).name) < 0);
    publish(parameters);
  },

  entries,

  forEach(this: unknown, callback: unknown, thisArg?: unknown): void {
    const visit = requireFunction(callback, "callback");
    for (let i = 0; i < parametersOf(this).pairs.length; i++) {
      const pair = parametersOf(this).pairs[i];
      intrinsic.call(visit, thisArg, pair.value, pair.name, this);
    }
  },

  keys(this: unknown): object {
    return createIterator(this, (pair) => pair.name);
  },

  values(this: unknown): object {
    return createIterator(this, (pair) => pair.value);
  },

  toString(this: unknown): string {
    return writeForm(parametersOf(this).pairs);
  },

  [SymbolIterator]: entries,

  [SymbolInspect](this: object, depth: unknown, given: unknown): string {
    if (typeof depth === "number" && depth < 0) return "[Object]";
    const options = readOptions(given, true);
    const pairs = parametersOf(this).pairs;
    const lines: string[] = [];
    for (let i = 0; i < pairs.length; i++) {
      intrinsic.push(lines, `${inspectWith(pairs[i].name, options)} => ${inspectWith(pairs[i].value, options)}`);
    }
    const line = join(lines, ", ");
    if (pure.string_width(line) > options.breakLength) return `${this.constructor.name} {\n  ${join(lines, ",\n  ")} }`;
    return `${this.constructor.name} {${line === "" ? "" : ` ${line} `}}`;
  },

  [SymbolToStringTag]: intrinsic.readOnly("URLSearchParams"),
};

export const URLSearchParamsConstructor = intrinsic.constructorOf(URLSearchParams, URLSearchParamsPrototype, {});

const SearchParamsIteratorPrototype = {
  __proto__: IteratorPrototype,
  next(this: unknown): object {
    const walk = walkOf(this);
    const pairs = refreshed(walk.parameters).pairs;
    return resultOf(walk.position < pairs.length ? walk.pick(pairs[walk.position++]) : intrinsic.hole);
  },
  [SymbolInspect](this: unknown): string {
    const walk = walkOf(this);
    const pairs = refreshed(walk.parameters).pairs;
    const items: string[] = [];
    for (let i = walk.position; i < pairs.length; i++) intrinsic.push(items, inspect(walk.pick(pairs[i])));
    return `URLSearchParams Iterator { ${join(items, ", ")} }`;
  },
  [SymbolToStringTag]: intrinsic.readOnly("URLSearchParams Iterator"),
};

function URLSearchParams(source?: unknown): object {
  if (new.target === undefined) throw requiresNew("URLSearchParams");
  const parameters: Parameters = { pairs: initialPairs(source), owner: undefined, query: undefined };
  return create(prototypeFrom(new.target, URLSearchParamsPrototype), parameters);
}

/** The parameters of a URL, which follow its query, as it follows them. */
export function searchParamsOf(owner: () => UrlRecord): object {
  return create(URLSearchParamsPrototype, { pairs: [], owner, query: undefined });
}

function create(prototype: object, parameters: Parameters): object {
  revealInspectSymbol();
  const object = intrinsic.createThis(prototype) as Properties;
  object.$parameters = parameters;
  return object;
}

function initialPairs(source: unknown): Pair[] {
  if (!intrinsic.isObject(source)) {
    const text = source === undefined ? "" : toString(source);
    return readForm(startsWith(text, "?") ? tail(text, 1) : text);
  }
  const pairs: Pair[] = [];
  if ((source as Properties)[SymbolIterator] === undefined) {
    const names = enumerableNames(source);
    for (let i = 0; i < names.length; i++) intrinsic.push(pairs, pairOf(names[i], getOwn(source, names[i])));
    return pairs;
  }
  iterate(source, (item) => {
    const parts = intrinsic.isObject(item) && (item as Properties)[SymbolIterator] ? iterableToArray(item) : undefined;
    if (parts === undefined || parts.length !== 2) {
      throw codedTypeError("Each query pair must be an iterable [name, value] tuple", "ERR_INVALID_TUPLE");
    }
    intrinsic.push(pairs, pairOf(parts[0], parts[1]));
  });
  return pairs;
}

function textOf(value: unknown): string {
  return wellFormed(toString(value));
}

function pairOf(name: unknown, value: unknown): Pair {
  return { name: textOf(name), value: textOf(value) };
}

function requireName(count: number, name: unknown): string {
  if (count === 0) throw missingArgumentsError('"name" argument');
  return textOf(name);
}

/** The pairs that have the name, and the value if one is given, or else all the others. */
function select(parameters: Parameters, name: string, value: unknown, matching: boolean): Pair[] {
  const text = value === undefined ? undefined : textOf(value);
  const selected: Pair[] = [];
  for (let i = 0; i < parameters.pairs.length; i++) {
    const pair = parameters.pairs[i];
    if ((pair.name === name && (text === undefined || pair.value === text)) === matching)
      intrinsic.push(selected, pair);
  }
  return selected;
}

function parametersOf(receiver: unknown): Parameters {
  const parameters = intrinsic.isObject(receiver) ? (receiver as Properties).$parameters : undefined;
  if (parameters === undefined) throw invalidThisError("URLSearchParams");
  return refreshed(parameters as Parameters);
}

function refreshed(parameters: Parameters): Parameters {
  const query = parameters.owner?.().query;
  if (query !== parameters.query) {
    parameters.query = query;
    parameters.pairs = readForm(query ?? "");
  }
  return parameters;
}

function publish(parameters: Parameters): void {
  if (parameters.owner === undefined) return;
  parameters.query = writeForm(parameters.pairs) || undefined;
  parameters.owner().query = parameters.query;
}

function readForm(text: string): Pair[] {
  "use shared";
  const fields = split(replaceAll(text, "+", " "), "&");
  const pairs: Pair[] = [];
  for (let i = 0; i < fields.length; i++) {
    const field = fields[i];
    if (field === "") continue;
    const end = findAny(field, "=");
    const value = percentDecode(tail(field, intrinsic.min(end + 1, field.length)));
    intrinsic.push(pairs, { name: percentDecode(head(field, end)), value });
  }
  return pairs;
}

function writeForm(pairs: Pair[]): string {
  const fields: string[] = [];
  for (let i = 0; i < pairs.length; i++) {
    intrinsic.push(
      fields,
      `${percentEncode(pairs[i].name, KEPT_IN_FORM)}=${percentEncode(pairs[i].value, KEPT_IN_FORM)}`,
    );
  }
  return replaceAll(join(fields, "&"), " ", "+");
}

function entries(this: unknown): object {
  return createIterator(this, (pair) => [pair.name, pair.value]);
}

function createIterator(receiver: unknown, pick: (pair: Pair) => unknown): object {
  const walk: Walk = { parameters: parametersOf(receiver), pick, position: 0 };
  const iterator = intrinsic.createThis(SearchParamsIteratorPrototype) as Properties;
  iterator.$walk = walk;
  return iterator;
}

function walkOf(receiver: unknown): Walk {
  const walk = intrinsic.isObject(receiver) ? (receiver as Properties).$walk : undefined;
  if (walk === undefined) throw invalidThisError("URLSearchParamsIterator");
  return walk as Walk;
}

// `replace` and `replaceAll`.

import { toString } from "../core/conversions.ts";
import { SymbolReplace } from "../core/symbols.ts";
import { patternMethod, requireGlobal } from "./string-search.ts";
import { characterAt, requireReceiver } from "./string-support.ts";

export function replace(this: unknown, searchValue: unknown, replaceValue: unknown): unknown {
  requireReceiver(this, "replace");
  return replaceMatches(this, searchValue, replaceValue, false);
}

export function replaceAll(this: unknown, searchValue: unknown, replaceValue: unknown): unknown {
  requireReceiver(this, "replaceAll");
  requireGlobal(searchValue, "replaceAll");
  return replaceMatches(this, searchValue, replaceValue, true);
}

function replaceMatches(receiver: unknown, searchValue: unknown, replaceValue: unknown, all: boolean): unknown {
  const replacer = patternMethod(searchValue, SymbolReplace);
  if (replacer !== undefined) return intrinsic.call(replacer, searchValue, receiver, replaceValue);

  const text = toString(receiver);
  const pattern = toString(searchValue);
  const template = typeof replaceValue === "function" ? "" : toString(replaceValue);
  const isLiteral = pure.string_index_of(template, "$", 0) < 0;
  let result = "";
  let copied = 0;
  let start = pure.string_index_of(text, pattern, 0);
  while (start >= 0) {
    const end = start + pattern.length;
    result += pure.string_slice(text, copied, start);
    if (typeof replaceValue === "function") {
      result += toString(intrinsic.call(replaceValue, undefined, pattern, start, text));
    } else {
      result += isLiteral ? template : substitute(template, text, start, end);
    }
    copied = end;
    const next = intrinsic.max(end, start + 1);
    if (!all || next > text.length) break;
    start = pure.string_index_of(text, pattern, next);
  }
  return result + pure.string_slice(text, copied, text.length);
}

/** GetSubstitution, for a match without captures. */
function substitute(template: string, text: string, start: number, end: number): string {
  "use shared";
  let result = "";
  let copied = 0;
  let dollar = pure.string_index_of(template, "$", 0);
  while (dollar >= 0 && dollar + 1 < template.length) {
    const expansion = expand(characterAt(template, dollar + 1), text, start, end);
    if (expansion !== undefined) {
      result += pure.string_slice(template, copied, dollar) + expansion;
      copied = dollar + 2;
    }
    dollar = pure.string_index_of(template, "$", dollar + 2);
  }
  return result + pure.string_slice(template, copied, template.length);
}

function expand(code: string, text: string, start: number, end: number): string | undefined {
  if (code === "$") return code;
  if (code === "&") return pure.string_slice(text, start, end);
  if (code === "`") return pure.string_slice(text, 0, start);
  if (code === "'") return pure.string_slice(text, end, text.length);
  return undefined;
}

// `replace` and `replaceAll`.

import { toString } from "../core/conversions.ts";
import { SymbolReplace } from "../core/symbols.ts";
import type { Properties } from "../core/types.ts";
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
      result += isLiteral ? template : substitute(template, text, start, [pattern], undefined);
    }
    copied = end;
    const next = intrinsic.max(end, start + 1);
    if (!all || next > text.length) break;
    start = pure.string_index_of(text, pattern, next);
  }
  return result + pure.string_slice(text, copied, text.length);
}

/** GetSubstitution. `captures` starts with the matched text. */
export function substitute(
  template: string,
  text: string,
  position: number,
  captures: (string | undefined)[],
  groups: Properties | undefined,
): string {
  let result = "";
  let copied = 0;
  let dollar = pure.string_index_of(template, "$", 0);
  while (dollar >= 0 && dollar + 1 < template.length) {
    const code = characterAt(template, dollar + 1);
    let end = dollar + 2;
    let expansion: string | undefined;
    if (code === "<" && groups !== undefined) {
      const close = pure.string_index_of(template, ">", end);
      if (close >= 0) {
        const capture = groups[pure.string_slice(template, end, close)];
        expansion = capture === undefined ? "" : toString(capture);
        end = close + 1;
      }
    } else if (digitAt(template, dollar + 1) >= 0) {
      let group = digitAt(template, dollar + 1);
      const second = digitAt(template, end);
      if (second >= 0 && group * 10 + second < captures.length) {
        group = group * 10 + second;
        end++;
      }
      if (group > 0 && group < captures.length) expansion = captureAt(captures, group);
    } else {
      expansion = expand(code, text, position, captureAt(captures, 0));
    }
    if (expansion !== undefined) {
      result += pure.string_slice(template, copied, dollar) + expansion;
      copied = end;
    }
    dollar = pure.string_index_of(template, "$", end);
  }
  return result + pure.string_slice(template, copied, template.length);
}

function captureAt(captures: (string | undefined)[], group: number): string {
  return (intrinsic.getPresent(captures, group) as string | undefined) ?? "";
}

/** -1 for anything else. */
function digitAt(template: string, index: number): number {
  const digit = index < template.length ? intrinsic.charCode(template, index) - 0x30 : -1;
  return digit >= 0 && digit <= 9 ? digit : -1;
}

function expand(code: string, text: string, position: number, matched: string): string | undefined {
  if (code === "$") return code;
  if (code === "&") return matched;
  if (code === "`") return pure.string_slice(text, 0, position);
  if (code === "'") return pure.string_slice(text, intrinsic.min(position + matched.length, text.length), text.length);
  return undefined;
}

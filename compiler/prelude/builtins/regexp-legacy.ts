// The last successful match, which `RegExp.$1` and its kin show.

import { toString } from "../core/conversions.ts";
import { captured } from "./regexp-exec.ts";

let input = "";
let lastText = "";
let lastMatch: Cell | undefined = undefined;

export function rememberMatch(text: string, match: Cell): void {
  input = text;
  lastText = text;
  lastMatch = match;
}

export function lastInput(): string {
  return input;
}

export function setLastInput(value: unknown): void {
  input = toString(value);
}

export function lastGroup(group: number): string {
  const match = lastMatch;
  if (match === undefined || group >= pure.match_numbered_count(match)) return "";
  return captured(match, group, lastText) ?? "";
}

export function lastParenthesis(): string {
  const match = lastMatch;
  return match === undefined ? "" : lastGroup(intrinsic.max(pure.match_numbered_count(match) - 1, 1));
}

export function leftContext(): string {
  const match = lastMatch;
  return match === undefined ? "" : pure.string_slice(lastText, 0, pure.match_start(match, 0));
}

export function rightContext(): string {
  const match = lastMatch;
  return match === undefined ? "" : pure.string_slice(lastText, pure.match_end(match, 0), lastText.length);
}

// Small operations on strings, free of what a program may have done to `String.prototype`.

import { checkLength } from "../builtins/string-support.ts";

export function repeat(text: string, count: number): string {
  return count > 0 ? checkLength(pure.string_repeat(text, count)) : "";
}

export function padStart(text: string, length: number, filler: string): string {
  return `${repeat(filler, length - text.length)}${text}`;
}

export function join(parts: string[], separator: string): string {
  "use shared";
  let text = "";
  for (let i = 0; i < parts.length; i++) text = i === 0 ? parts[i] : `${text}${separator}${parts[i]}`;
  return text;
}

/** Puts `prefix` at the start of every line but the first. */
export function indentLines(text: string, prefix: string): string {
  "use shared";
  let result = "";
  let done = 0;
  for (let end = pure.string_index_of(text, "\n", 0); end >= 0; end = pure.string_index_of(text, "\n", done)) {
    result = `${result}${pure.string_slice(text, done, end + 1)}${prefix}`;
    done = end + 1;
  }
  return `${result}${tail(text, done)}`;
}

/** The parts between the separators, of which there is one more than of those. */
export function split(text: string, separator: string): string[] {
  "use shared";
  const parts: string[] = [];
  let done = 0;
  for (
    let end = pure.string_index_of(text, separator, 0);
    end >= 0;
    end = pure.string_index_of(text, separator, done)
  ) {
    intrinsic.push(parts, pure.string_slice(text, done, end));
    done = end + separator.length;
  }
  intrinsic.push(parts, tail(text, done));
  return parts;
}

export function startsWith(text: string, start: string): boolean {
  return pure.string_matches_at(text, start, 0);
}

export function endsWith(text: string, end: string): boolean {
  return text.length >= end.length && pure.string_matches_at(text, end, text.length - end.length);
}

export function head(text: string, end: number): string {
  return pure.string_slice(text, 0, end);
}

export function tail(text: string, start: number): string {
  return pure.string_slice(text, start, text.length);
}

/** As in `1 more item` and `2 more items`. */
export function counted(count: number, noun: string): string {
  "use shared";
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export function hexadecimal(value: number, length: number, upperCase: boolean): string {
  "use shared";
  const digits = upperCase ? "0123456789ABCDEF" : "0123456789abcdef";
  let text = "";
  for (let shift = 4 * (length - 1); shift >= 0; shift -= 4) {
    const digit = (value >> shift) & 15;
    text = `${text}${pure.string_slice(digits, digit, digit + 1)}`;
  }
  return text;
}

export function lowerCase(text: string): string {
  return checkLength(pure.string_to_lower_case(text));
}

export function replaceAll(text: string, part: string, replacement: string): string {
  "use shared";
  return pure.string_contains(text, part) ? join(split(text, part), replacement) : text;
}

/** The position of the first of these characters in the text, or its length. */
export function findAny(text: string, characters: string): number {
  "use shared";
  let position = 0;
  while (position < text.length && !pure.string_contains(characters, pure.string_slice(text, position, position + 1))) {
    position++;
  }
  return position;
}

/** With U+FFFD for each lone surrogate. */
export function wellFormed(text: string): string {
  return checkLength(pure.string_to_well_formed(text));
}

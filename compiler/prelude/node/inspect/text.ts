// Small operations on strings, free of what a program may have done to `String.prototype`.

import { checkLength } from "../../builtins/string-support.ts";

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

// An error is written as its stack, and then the properties that say something more.

import { ERROR_DATA, ErrorPrototype, errorHeader } from "../../builtins/error.ts";
import { hasAncestor } from "../../core/observed.ts";
import { getProperty } from "../../core/slow-access.ts";
import { type Identity, nameOf, textOf, title } from "./names.ts";
import { isShown } from "./properties.ts";
import type { Inspection, Outline } from "./state.ts";
import { endsWith, indentLines, repeat, tail } from "../text.ts";
import { writeValue } from "./value.ts";

const SUFFIX = "Error";
const FRAME_INDENT = "    ";

export function isError(object: object): boolean {
  return (
    reads.own_flags(object, ERROR_DATA) >= 0 || hasAncestor(object, intrinsic.observe(ErrorPrototype, [], [], false))
  );
}

export function outlineError(
  state: Inspection,
  error: object,
  identity: Identity,
  outline: Outline,
  level: number,
): void {
  const name = getProperty(error, "name") === undefined ? SUFFIX : nameOf(error);
  const message = textOf(error, "message");
  const stack = stackOf(state, error, errorHeader(name, message), level);
  outline.kind = SUFFIX;
  outline.keys = informativeKeys(state, error, outline.keys, stack);
  const text = withClassName(stack, name, identity);
  outline.label = indentLines(hasFrames(text, message) ? text : `[${text}]`, repeat(" ", state.indent));
}

function stackOf(state: Inspection, error: object, header: string, level: number): string {
  const stack = getProperty(error, "stack");
  if (!stack || !state.options.showStack) return header;
  if (typeof stack === "string") return stack;
  intrinsic.push(state.path, error);
  const text = indentLines(`${header}\n${writeValue(state, stack, level)}`, FRAME_INDENT);
  intrinsic.truncate(state.path, state.path.length - 1);
  return text;
}

/** Leaves out what the stack already says, and adds the hidden properties that lead to other errors. */
function informativeKeys(
  state: Inspection,
  error: object,
  keys: (string | symbol)[],
  stack: string,
): (string | symbol)[] {
  if (state.options.showHidden) return keys;
  const kept: (string | symbol)[] = [];
  for (let i = 0; i < keys.length; i++) {
    const key = keys[i];
    if (key === "name" || key === "message" || key === "stack") {
      const value = getProperty(error, key);
      if (typeof value !== "string" || pure.string_contains(stack, value)) continue;
    }
    intrinsic.push(kept, key);
  }
  if (isHiddenOwn(state, error, "cause")) intrinsic.push(kept, "cause");
  if (isHiddenOwn(state, error, "errors") && intrinsic.isArray(getProperty(error, "errors"))) {
    intrinsic.push(kept, "errors");
  }
  return kept;
}

function isHiddenOwn(state: Inspection, error: object, key: string): boolean {
  return reads.own_flags(error, key) >= 0 && !isShown(state, error, key);
}

/** A subclass that sets no `name` inherits one, so the class's name is put before it, or in its place. */
function withClassName(stack: string, name: string, identity: Identity): string {
  if (!endsWith(name, SUFFIX) || !startsWithName(stack, name)) return stack;
  const heading = title(identity, name, "");
  return `${pure.string_contains(heading, name) ? heading : `${heading} [${name}]`}${tail(stack, name.length)}`;
}

function startsWithName(stack: string, name: string): boolean {
  return (
    stack === name || pure.string_matches_at(stack, `${name}:`, 0) || pure.string_matches_at(stack, `${name}\n`, 0)
  );
}

/** Lines of the message that look like frames do not count. */
function hasFrames(stack: string, message: string): boolean {
  const start = pure.string_index_of(stack, message, 0);
  return pure.string_index_of(stack, `\n${FRAME_INDENT}at`, start > 0 ? start + message.length : 0) >= 0;
}

import { getProperty } from "../../core/slow-access.ts";
import { symbolToString } from "../../core/symbols.ts";
import { ACCESSOR, ENUMERABLE, NAMESPACE } from "../../core/types.ts";
import { escapeText, quote } from "./quote.ts";
import { GREEN, GREY, INDENT, type Inspection, colored, remark } from "./state.ts";
import { repeat } from "../text.ts";
import { writeMember } from "./value.ts";

/** The own keys to show. With `named`, indices are left out. */
export function shownKeys(state: Inspection, object: object, named: boolean): (string | symbol)[] {
  "use shared";
  const list = reads.key_list(object, named, state.options.showHidden ? 0 : ENUMERABLE);
  const keys: (string | symbol)[] = [];
  for (let i = 0; i < reads.key_list_length(list); i++) intrinsic.push(keys, reads.key_list_at(list, i));
  return keys;
}

export function isShown(state: Inspection, object: object, key: Key): boolean {
  const flags = reads.own_flags(object, key);
  return flags >= 0 && (state.options.showHidden || (flags & ENUMERABLE) !== 0);
}

export function writeProperties(
  state: Inspection,
  object: object,
  keys: (string | symbol)[],
  level: number,
  entries: string[],
): void {
  for (let i = 0; i < keys.length; i++) {
    const name = writeKey(state, keys[i]);
    const isHidden = (reads.own_flags(object, keys[i]) & ENUMERABLE) === 0;
    intrinsic.push(entries, `${isHidden ? `[${name}]` : name}:${writeAfterKey(state, object, keys[i], level)}`);
  }
}

function writeAfterKey(state: Inspection, object: object, key: Key, level: number): string {
  if (!state.options.isTight) return ` ${writeProperty(state, object, key, level)}`;
  state.indent++;
  const text = writeProperty(state, object, key, level);
  const space = pure.string_width(text) > state.options.breakLength ? `\n${repeat(" ", state.indent + INDENT)}` : " ";
  state.indent--;
  return `${space}${text}`;
}

/** What stands for the value of an own property. Getters are not called. */
export function writeProperty(state: Inspection, object: object, key: Key, level: number): string {
  "use shared";
  const flags = reads.own_flags(object, key);
  // A custom inspection may have deleted the property.
  if (flags < 0) return writeMember(state, undefined, level);
  if (flags < ACCESSOR) return writeMember(state, reads.own_value(object, key), level);
  if (intrinsic.hasFlags(object, NAMESPACE)) return writeExport(state, object, key, level);
  const hasSetter = reads.own_setter(object, key) !== undefined;
  if (reads.own_getter(object, key) !== undefined) return remark(state, hasSetter ? "[Getter/Setter]" : "[Getter]");
  return hasSetter ? remark(state, "[Setter]") : colored(state, "undefined", GREY);
}

function writeExport(state: Inspection, namespace: object, key: Key, level: number): string {
  let value: unknown;
  try {
    value = getProperty(namespace, key);
  } catch {
    return remark(state, "<uninitialized>");
  }
  return writeMember(state, value, level);
}

function writeKey(state: Inspection, key: string | symbol): string {
  if (typeof key === "symbol") return colored(state, escapeText(symbolToString(key), true), GREEN);
  if (key === "__proto__") return "['__proto__']";
  return isPlainName(key) ? key : colored(state, quote(key), GREEN);
}

/** ASCII letters, digits and underscores, not starting with a digit. */
function isPlainName(key: string): boolean {
  for (let i = 0; i < key.length; i++) {
    const code = intrinsic.charCode(key, i);
    const isLetter = ((code | 0x20) >= 0x61 && (code | 0x20) <= 0x7a) || code === 0x5f;
    if (!isLetter && (i === 0 || code < 0x30 || code > 0x39)) return false;
  }
  return key !== "";
}

// Arranges the entries of an object: on one line, on a line each, or in columns.

import { bigIntsExist } from "../../core/bigints.ts";
import { INDENT, type Inspection, type Outline } from "./state.ts";
import { join, repeat } from "../text.ts";

/** Room that a line is assumed to need for what is not measured, such as the key before it. */
const LINE_MARGIN = 10;
/** The width of `, `. */
const SEPARATOR = 2;
const FEWEST_IN_COLUMNS = 7;
const MOST_COLUMNS = 15;
/** How much taller than wide a character is. */
const CHARACTER_ASPECT = 2.5;

export function layOut(state: Inspection, object: object, outline: Outline, entries: string[], level: number): string {
  "use shared";
  if (state.options.isTight) return layOutTightly(state, outline, entries);
  const compact = state.options.compact;
  const open = outline.label === "" ? outline.open : `${outline.label} ${outline.open}`;
  const mayUseColumns = compact >= 1 && outline.close === "]" && entries.length >= FEWEST_IN_COLUMNS;
  const lines = mayUseColumns ? inColumns(state, object, entries) : entries;
  if (compact >= 1 && lines.length === entries.length && state.lastLevel - level < compact) {
    const used = state.indent + outline.label.length + outline.open.length + LINE_MARGIN;
    if (fits(state, entries, used)) {
      const line = `${open} ${join(lines, ", ")} ${outline.close}`;
      if (!pure.string_contains(line, "\n")) return line;
    }
  }
  const margin = `\n${repeat(" ", state.indent)}`;
  const inner = `${margin}${repeat(" ", INDENT)}`;
  return `${open}${inner}${join(lines, `,${inner}`)}${margin}${outline.close}`;
}

function layOutTightly(state: Inspection, outline: Outline, entries: string[]): string {
  const open = outline.label === "" ? outline.open : `${outline.open} ${outline.label}`;
  if (fits(state, entries, -entries.length) && !pure.string_contains(outline.label, "\n")) {
    return `${open} ${join(entries, ", ")} ${outline.close}`;
  }
  const inner = `\n${repeat(" ", state.indent + INDENT)}`;
  return `${open}${open.length === 1 ? " " : inner}${join(entries, `,${inner}`)} ${outline.close}`;
}

function fits(state: Inspection, entries: string[], used: number): boolean {
  let length = used + SEPARATOR * entries.length;
  if (length + entries.length > state.options.breakLength) return false;
  for (let i = 0; i < entries.length; i++) {
    length += state.options.colors ? lengthWithoutColors(entries[i]) : entries[i].length;
  }
  return length <= state.options.breakLength;
}

function lengthWithoutColors(text: string): number {
  let length = text.length;
  for (let at = pure.string_index_of(text, "\x1b[", 0); at >= 0; at = pure.string_index_of(text, "\x1b[", at + 1)) {
    length -= intrinsic.max(pure.string_index_of(text, "m", at) + 1 - at, 0);
  }
  return length;
}

/** The rows of a grid, or the entries themselves if they are too wide or too uneven for one. */
function inColumns(state: Inspection, list: object, entries: string[]): string[] {
  // What is past the limit is taken for the count of items left out, and gets a row of its own.
  const count = entries.length > state.options.maxArrayLength ? entries.length - 1 : entries.length;
  const widths: number[] = [];
  for (let i = 0; i < count; i++) intrinsic.push(widths, pure.string_width(entries[i]));
  const columns = countColumns(state, widths, entries.length);
  if (columns <= 1) return entries;

  const alignRight = holdsOnlyNumbers(list, entries.length);
  const columnWidths: number[] = [];
  for (let column = 0; column < columns; column++) {
    let width = 0;
    for (let i = column; i < count; i += columns) width = intrinsic.max(width, widths[i]);
    intrinsic.push(columnWidths, width);
  }
  const rows: string[] = [];
  let row = "";
  for (let i = 0; i < count; i++) {
    const padding = repeat(" ", columnWidths[i % columns] - widths[i]);
    row = alignRight ? `${row}${padding}${entries[i]}` : `${row}${entries[i]}`;
    if ((i + 1) % columns === 0 || i + 1 === count) {
      intrinsic.push(rows, row);
      row = "";
    } else {
      row = alignRight ? `${row}, ` : `${row}, ${padding}`;
    }
  }
  if (count < entries.length) intrinsic.push(rows, entries[count]);
  return rows;
}

/** Aims at a grid that looks square, with more columns where most entries are much shorter than the widest. */
function countColumns(state: Inspection, widths: number[], entryCount: number): number {
  let total = 0;
  let widest = 0;
  for (let i = 0; i < widths.length; i++) {
    total += widths[i] + SEPARATOR;
    widest = intrinsic.max(widest, widths[i]);
  }
  const cell = widest + SEPARATOR;
  const room = state.options.breakLength - state.indent;
  if (3 * cell >= room || (total / cell <= 5 && widest > 6)) return 1;
  const typical = intrinsic.max(cell - 3 - intrinsic.sqrt(cell - total / entryCount), 1);
  const square = intrinsic.floor(intrinsic.sqrt(CHARACTER_ASPECT * typical * widths.length) / typical + 0.5);
  const most = intrinsic.min(4 * state.options.compact, MOST_COLUMNS);
  return intrinsic.min(intrinsic.min(square, intrinsic.floor(room / cell)), most) | 0;
}

function holdsOnlyNumbers(list: object, count: number): boolean {
  for (let i = 0; i < count; i++) {
    const element = reads.property_get(list, i);
    if (typeof element !== "number" && !(bigIntsExist && typeof element === "bigint")) return false;
  }
  return true;
}

// `console.table`.

import { MAP_DATA, SET_DATA } from "../builtins/collection.ts";
import { forEachInObservedTable } from "../builtins/hash-table.ts";
import { toString } from "../core/conversions.ts";
import { observedNames, ownData } from "../core/observed.ts";
import { getProperty } from "../core/slow-access.ts";
import { ENUMERABLE } from "../core/types.ts";
import { argumentTypeError } from "./errors.ts";
import { show } from "./format.ts";
import { inspectObserved, observeForInspection } from "./inspect/index.ts";
import { defaultOptions } from "./inspect/options.ts";
import { repeat } from "./text.ts";

interface Column {
  readonly heading: string;
  /** Rows past the end are empty. */
  readonly cells: string[];
}

/** A cell shows no more than this many elements of an array, and no object with this many keys. */
const CELL_ITEMS = 3;

export function tableText(data: unknown, headings: unknown): string {
  if (headings !== undefined && !intrinsic.isArray(headings)) throw argumentTypeError("properties", "Array", headings);
  if (!intrinsic.isObject(data) || typeof data === "function") return show(data);
  observeForInspection(data);
  const rows = intrinsic.trustObject(intrinsic.observe(data, [MAP_DATA, SET_DATA], [], true));
  const table = ownData(rows, MAP_DATA) ?? ownData(rows, SET_DATA);
  if (table !== undefined) return drawTable(collectionColumns(table, ownData(rows, MAP_DATA) !== undefined));
  if (headings === undefined) return drawTable(propertyColumns(rows, undefined));
  const chosen: string[] = [];
  for (let i = 0; i < headings.length; i++) intrinsic.push(chosen, toString(headings[i]));
  return drawTable(propertyColumns(rows, chosen));
}

function collectionColumns(table: unknown, hasKeys: boolean): Column[] {
  "use shared";
  const indices: Column = { heading: "(iteration index)", cells: [] };
  const keys: Column = { heading: "Key", cells: [] };
  const values: Column = { heading: "Values", cells: [] };
  forEachInObservedTable(table, 0, (key, value) => {
    const row = indices.cells.length;
    intrinsic.push(indices.cells, `${row}`);
    if (hasKeys) setCell(keys, row, key);
    setCell(values, row, value);
  });
  return hasKeys ? [indices, keys, values] : [indices, values];
}

function propertyColumns(rows: object, chosen: string[] | undefined): Column[] {
  "use shared";
  const labels = observedNames(rows);
  const values: Column = { heading: "Values", cells: [] };
  // An object without a prototype keeps its keys in the order that the columns must have.
  const positions = intrinsic.trustObject(intrinsic.escape(intrinsic.createObject(null)));
  const found: Column[] = [];
  for (let row = 0; row < labels.length; row++) {
    const item = getProperty(rows, labels[row]);
    if (!intrinsic.isObject(item) && chosen === undefined) {
      setCell(values, row, item);
      continue;
    }
    const names = chosen ?? observedNames(intrinsic.trustObject(item));
    for (let i = 0; i < names.length; i++) {
      if (reads.own_flags(positions, names[i]) < 0) {
        writes.define_value(positions, names[i], found.length, ENUMERABLE);
        intrinsic.push(found, { heading: names[i], cells: [] });
      }
      if (intrinsic.isObject(item) && reads.own_flags(item, names[i]) >= 0) {
        setCell(found[intrinsic.trustNumber(reads.own_value(positions, names[i]))], row, getProperty(item, names[i]));
      }
    }
  }

  const columns: Column[] = [{ heading: "(index)", cells: labels }];
  const headings = observedNames(positions);
  for (let i = 0; i < headings.length; i++) {
    intrinsic.push(columns, found[intrinsic.trustNumber(reads.own_value(positions, headings[i]))]);
  }
  if (values.cells.length > 0) intrinsic.push(columns, values);
  return columns;
}

function setCell(column: Column, row: number, value: unknown): void {
  const options = defaultOptions();
  const isRecord = intrinsic.isObject(value) && !intrinsic.isArray(value) && typeof value !== "function";
  options.depth = isRecord && observedNames(intrinsic.trustObject(value)).length >= CELL_ITEMS ? -1 : 0;
  options.maxArrayLength = CELL_ITEMS;
  options.breakLength = Infinity;
  while (column.cells.length < row) intrinsic.push(column.cells, "");
  intrinsic.push(column.cells, inspectObserved(value, options));
}

function drawTable(columns: Column[]): string {
  "use shared";
  const widths: number[] = [];
  for (let i = 0; i < columns.length; i++) {
    let width = 0;
    for (let row = -1; row < columns[i].cells.length; row++) {
      width = intrinsic.max(width, pure.string_width(cellAt(columns[i], row)));
    }
    intrinsic.push(widths, width);
  }
  let text = `┌${drawRule(widths, "┬")}┐\n${drawRow(columns, widths, -1)}\n├${drawRule(widths, "┼")}┤\n`;
  for (let row = 0; row < columns[0].cells.length; row++) text = `${text}${drawRow(columns, widths, row)}\n`;
  return `${text}└${drawRule(widths, "┴")}┘`;
}

/** Row -1 is the heading. */
function cellAt(column: Column, row: number): string {
  if (row < 0) return column.heading;
  return row < column.cells.length ? column.cells[row] : "";
}

function drawRow(columns: Column[], widths: number[], row: number): string {
  let text = "│";
  for (let i = 0; i < columns.length; i++) {
    const cell = cellAt(columns[i], row);
    text = `${text} ${cell}${repeat(" ", widths[i] - pure.string_width(cell))} │`;
  }
  return text;
}

function drawRule(widths: number[], crossing: string): string {
  let text = "";
  for (let i = 0; i < widths.length; i++) text = `${text}${i === 0 ? "" : crossing}${repeat("─", widths[i] + 2)}`;
  return text;
}

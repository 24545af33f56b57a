// No method uses `this`, so each works when detached from the console.

import { captureFrames, framesText } from "../builtins/error-frames.ts";
import { errorHeader } from "../builtins/error.ts";
import { toString } from "../core/conversions.ts";
import { SymbolToStringTag } from "../core/symbols.ts";
import { counterOf, startTimer, timerReport } from "./console-labels.ts";
import { tableText } from "./console-table.ts";
import { formatValues, show } from "./format.ts";
import { inspectWith } from "./inspect/index.ts";
import { readOptions } from "./inspect/options.ts";
import { indentLines } from "./text.ts";
import { printErr, printOut } from "./output.ts";

const GROUP_INDENT = "  ";

/** In a program that opens no group this is a constant, and the code that indents is left out. */
let indentation = "";

export const consoleObject = {
  log: intrinsic.enumerable(log),
  info: intrinsic.enumerable(info),
  debug: intrinsic.enumerable(debug),
  warn: intrinsic.enumerable(warn),
  error: intrinsic.enumerable(error),
  dir: intrinsic.enumerable(dir),
  time: intrinsic.enumerable(time),
  timeEnd: intrinsic.enumerable(timeEnd),
  timeLog: intrinsic.enumerable(timeLog),
  trace: intrinsic.enumerable(trace),
  assert: intrinsic.enumerable(assert),
  clear: intrinsic.enumerable(clear),
  count: intrinsic.enumerable(count),
  countReset: intrinsic.enumerable(countReset),
  group: intrinsic.enumerable(group),
  groupEnd: intrinsic.enumerable(groupEnd),
  table: intrinsic.enumerable(table),
  dirxml: intrinsic.enumerable(dirxml),
  groupCollapsed: intrinsic.enumerable(groupCollapsed),
  [SymbolToStringTag]: intrinsic.readOnly("console"),
};

function out(text: string): void {
  printOut(indent(text));
}

function err(text: string): void {
  printErr(indent(text));
}

function indent(text: string): string {
  return indentation === "" ? text : `${indentation}${indentLines(text, indentation)}`;
}

// A lone argument has no format specifiers, and needs no array.

function log(first?: unknown): void {
  out(intrinsic.argumentCount() === 1 ? show(first) : formatValues(first, intrinsic.rest(0)));
}

function error(first?: unknown): void {
  err(intrinsic.argumentCount() === 1 ? show(first) : formatValues(first, intrinsic.rest(0)));
}

function info(): void {
  intrinsic.apply(log, undefined, intrinsic.rest(0));
}

function debug(): void {
  intrinsic.apply(log, undefined, intrinsic.rest(0));
}

function dirxml(): void {
  intrinsic.apply(log, undefined, intrinsic.rest(0));
}

function warn(): void {
  intrinsic.apply(error, undefined, intrinsic.rest(0));
}

function trace(first?: unknown): void {
  const message = formatValues(first, intrinsic.rest(0));
  err(errorHeader("Trace", message) + framesText(captureFrames(undefined)));
}

function dir(value?: unknown, options?: unknown): void {
  out(inspectWith(value, readOptions(options, false)));
}

function table(data?: unknown, columns?: unknown): void {
  out(tableText(data, columns));
}

function assert(condition?: unknown, first?: unknown): void {
  if (condition) return;
  if (intrinsic.argumentCount() < 2) return err("Assertion failed");
  const message = formatValues(first, intrinsic.rest(1));
  err(typeof first === "string" ? `Assertion failed: ${message}` : `Assertion failed ${message}`);
}

/** Only a terminal can be cleared, and a module does not know whether it has one. */
function clear(): void {}

function group(first?: unknown): void {
  if (intrinsic.argumentCount() > 0) out(formatValues(first, intrinsic.rest(0)));
  indentation = `${indentation}${GROUP_INDENT}`;
}

function groupCollapsed(): void {
  intrinsic.apply(group, undefined, intrinsic.rest(0));
}

function groupEnd(): void {
  if (indentation !== "") indentation = pure.string_slice(indentation, GROUP_INDENT.length, indentation.length);
}

function count(label: unknown = "default"): void {
  const counter = counterOf(toString(label));
  out(`${counter.label}: ${++counter.count}`);
}

function countReset(label: unknown = "default"): void {
  counterOf(toString(label)).count = 0;
}

function time(label: unknown = "default"): void {
  startTimer(toString(label));
}

function timeEnd(label: unknown = "default"): void {
  const report = timerReport(toString(label), true);
  if (report !== undefined) out(report);
}

function timeLog(label: unknown = "default"): void {
  const report = timerReport(toString(label), false);
  if (report === undefined) return;
  out(intrinsic.argumentCount() > 1 ? `${report} ${formatValues(undefined, intrinsic.rest(1))}` : report);
}

// What a failed comparison says, in Node's words.

import { ERROR_DATA } from "../../builtins/error.ts";
import { inspectObserved, observeForInspection } from "../inspect/index.ts";
import { defaultOptions } from "../inspect/options.ts";
import { head, join, repeat, split } from "../text.ts";
import { diffLines } from "./diff.ts";

/** Two values that are no longer than this together are shown on one line. */
const SHORT = 12;
const LINE_WIDTH = 80;
/** A difference nearer to the start than this is plain to see. */
const LEAST_POINTED_AT = 3;
const MOST_LINES = 50;
const LINES_BEFORE_CUT = 46;
const LONGEST_OPERAND = 512;
const LONGEST_ALONE = 1024;

const LEGEND = "+ actual - expected";

/** `custom` is the caller's message, which replaces only the first line of a diff. */
export function comparisonMessage(
  actual: unknown,
  expected: unknown,
  operator: string,
  custom: string | undefined,
): string {
  return describeObserved(observeForInspection(actual), observeForInspection(expected), operator, custom);
}

function describeObserved(actual: unknown, expected: unknown, operator: string, custom: string | undefined): string {
  "use shared";
  const isDiff = operator === "strictEqual" || operator === "deepStrictEqual";
  if (custom !== undefined && !isDiff) return custom;
  const showStack = !isError(actual) || !isError(expected);
  const left = write(actual, showStack);
  const right = write(expected, showStack);
  if (isDiff)
    return differenceMessage(
      actual,
      expected,
      left,
      right,
      custom || diffHeading(actual, expected, left === right, operator),
    );
  if (operator === "notDeepStrictEqual")
    return sameMessage('Expected "actual" not to be strictly deep-equal to:', left);
  if (operator === "notStrictEqual") {
    const claim = intrinsic.isObject(actual) ? 'not to be reference-equal to "expected"' : "to be strictly unequal to";
    return sameMessage(`Expected "actual" ${claim}:`, left);
  }
  if (operator === "notDeepEqual" && left === right) {
    return `Expected "actual" not to be loosely deep-equal to:\n\n${shorten(left, LONGEST_ALONE)}`;
  }
  const first = shorten(left, LONGEST_OPERAND);
  const second = shorten(right, LONGEST_OPERAND);
  if (operator !== "deepEqual" && operator !== "notDeepEqual") return `${first} ${operator} ${second}`;
  const not = operator === "deepEqual" ? "" : "not ";
  return `Expected values ${not}to be loosely deep-equal:\n\n${first}\n\nshould ${not}loosely deep-equal\n\n${second}`;
}

function isError(value: unknown): boolean {
  return intrinsic.isObject(value) && reads.own_flags(value, ERROR_DATA) >= 0;
}

function write(observed: unknown, showStack: boolean): string {
  const options = defaultOptions();
  options.compact = 0;
  options.customInspect = false;
  options.depth = 1000;
  options.maxArrayLength = Infinity;
  options.sorted = true;
  options.showStack = showStack;
  return inspectObserved(observed, options);
}

function shorten(text: string, longest: number): string {
  return text.length > longest ? `${head(text, longest - 3)}...` : text;
}

function sameMessage(heading: string, text: string): string {
  const lines = split(text, "\n");
  if (lines.length === 1) return `${heading}${text.length > 5 ? "\n\n" : " "}${text}`;
  if (lines.length > MOST_LINES) {
    intrinsic.truncate(lines, LINES_BEFORE_CUT);
    intrinsic.push(lines, "...");
  }
  return `${heading}\n\n${join(lines, "\n")}\n`;
}

function areBothData(actual: unknown, expected: unknown): boolean {
  return typeof actual === "object" && actual !== null && typeof expected === "object" && expected !== null;
}

function diffHeading(actual: unknown, expected: unknown, looksSame: boolean, operator: string): string {
  if (looksSame && areBothData(actual, expected)) return "Values have same structure but are not reference-equal:";
  if (operator === "deepStrictEqual") return "Expected values to be strictly deep-equal:";
  if (!intrinsic.isObject(actual) || !intrinsic.isObject(expected) || typeof actual !== typeof expected) {
    return "Expected values to be strictly equal:";
  }
  return 'Expected "actual" to be reference-equal to "expected":';
}

function differenceMessage(actual: unknown, expected: unknown, left: string, right: string, heading: string): string {
  const leftLines = split(left, "\n");
  const rightLines = split(right, "\n");
  if (leftLines.length === 1 && rightLines.length === 1 && !areBothData(actual, expected)) {
    const quotes = (typeof actual === "string" ? 2 : 0) + (typeof expected === "string" ? 2 : 0);
    const areZeros = actual === 0 && expected === 0;
    if (left.length + right.length - quotes <= SHORT && !areZeros) return `${heading}\n\n${left} !== ${right}\n`;
    return `${heading}\n${LEGEND}\n\n+ ${left}\n- ${right}${pointer(left, right)}\n`;
  }
  if (left === right) return `${heading}\n\n${left}\n`;
  const { text, hasGaps } = diffLines(leftLines, rightLines, typeof actual === "object" && actual !== null);
  return `${heading}\n${LEGEND}${hasGaps ? "\n... Skipped lines" : ""}\n${text}\n`;
}

/** A line that points at the first difference. */
function pointer(left: string, right: string): string {
  if (left.length + right.length > LINE_WIDTH) return "";
  let at = 0;
  while (at < left.length && at < right.length && intrinsic.charCode(left, at) === intrinsic.charCode(right, at)) at++;
  return at >= LEAST_POINTED_AT && at < left.length ? `\n${repeat(" ", at + "+ ".length)}^` : "";
}

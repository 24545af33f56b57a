// The assertions about what code throws, and about patterns.

import { ERROR_DATA, ErrorConstructor } from "../../builtins/error.ts";
import { enumerableNames } from "../../builtins/json-stringify.ts";
import { isPromise, newPromise, rejectPromise, resolvePromise, whenSettled } from "../../builtins/promise-state.ts";
import { toString } from "../../core/conversions.ts";
import { requiresNew } from "../../core/errors.ts";
import { get, inheritsFrom } from "../../core/properties.ts";
import type { Properties } from "../../core/types.ts";
import { enqueueJob } from "../../language/jobs.ts";
import { argumentClassError, argumentTypeError, requireFunction } from "../errors.ts";
import { inspect } from "../inspect/index.ts";
import { isRegExp } from "../util-types.ts";
import { isDeepEqual } from "./deep-equal.ts";
import { type Claim, comparisonFailure, customText, failure } from "./error.ts";

/** How a function or a promise ended. */
interface Outcome {
  readonly hasFailed: boolean;
  readonly reason: unknown;
}

type Judge = (outcome: Outcome, expected: unknown, message: unknown, operator: string) => void;

/** The properties of an error that were asked about, under the name that Node shows for them. */
const ComparisonPrototype = {};
export const ComparisonConstructor = intrinsic.constructorOf(Comparison, ComparisonPrototype, {});

function Comparison(): object {
  if (new.target === undefined) throw requiresNew("Comparison");
  return intrinsic.createObject(ComparisonPrototype);
}

export function throws(action: unknown, expected?: unknown, message?: unknown): void {
  judge(requireFailure, run(action), expected, message, "throws");
}

export function doesNotThrow(action: unknown, expected?: unknown, message?: unknown): void {
  judge(requireSuccess, run(action), expected, message, "doesNotThrow");
}

export function rejects(action: unknown, expected?: unknown, message?: unknown): object {
  return afterSettling(action, (outcome) => judge(requireFailure, outcome, expected, message, "rejects"));
}

export function doesNotReject(action: unknown, expected?: unknown, message?: unknown): object {
  return afterSettling(action, (outcome) => judge(requireSuccess, outcome, expected, message, "doesNotReject"));
}

/** The message may stand in the place of the expectation. */
function judge(decide: Judge, outcome: Outcome, expected: unknown, message: unknown, operator: string): void {
  if (typeof expected === "string") return decide(outcome, undefined, expected, operator);
  if (expected !== undefined && expected !== null && !intrinsic.isObject(expected)) {
    throw argumentTypeError("error", "function or an instance of Error, RegExp, or Object", expected);
  }
  decide(outcome, expected, message, operator);
}

function run(action: unknown): Outcome {
  const start = requireFunction(action, "fn");
  try {
    intrinsic.call(start, undefined);
  } catch (reason) {
    return { hasFailed: true, reason };
  }
  return { hasFailed: false, reason: undefined };
}

function afterSettling(action: unknown, examine: (outcome: Outcome) => void): object {
  const result = newPromise();
  const finish = (isFulfilled: boolean, reason: unknown): void => {
    try {
      examine({ hasFailed: !isFulfilled, reason });
      resolvePromise(result, undefined);
    } catch (error) {
      rejectPromise(result, error);
    }
  };
  try {
    const awaited = typeof action === "function" ? intrinsic.call(action, undefined) : action;
    if (!intrinsic.isObject(awaited) || typeof (awaited as Properties).then !== "function") {
      throw argumentTypeError("promiseFn", "function or an instance of Promise", awaited);
    }
    const promise = isPromise(awaited) ? awaited : newPromise();
    if (promise !== awaited) resolvePromise(promise, awaited);
    // Node awaits the outcome in a function of its own, which adds a turn.
    whenSettled(promise, (isFulfilled, reason) => enqueueJob(() => finish(isFulfilled, reason)));
  } catch (error) {
    rejectPromise(result, error);
  }
  return result;
}

function nounFor(operator: string): string {
  return operator === "rejects" || operator === "doesNotReject" ? "rejection" : "exception";
}

function requireFailure(outcome: Outcome, expected: unknown, message: unknown, operator: string): void {
  if (!outcome.hasFailed) {
    const name = intrinsic.isObject(expected) ? (expected as Properties).name : undefined;
    const text = `Missing expected ${nounFor(operator)}${name ? ` (${name})` : ""}${message ? `: ${message}` : "."}`;
    throw failure({ actual: undefined, expected, operator }, text, "");
  }
  if (!intrinsic.isObject(expected)) return;
  const claim = { actual: outcome.reason, expected, operator };
  if (typeof expected === "function") requireAccepted(claim, expected as Callable, message);
  else if (!isRegExp(expected)) requireProperties(claim, expected, message);
  else if (!matches(expected, textOf(claim.actual)))
    throw failure(claim, message, mismatch(expected, textOf(claim.actual)));
}

function requireSuccess(outcome: Outcome, expected: unknown, message: unknown, operator: string): void {
  if (!outcome.hasFailed) return;
  const actual = outcome.reason;
  if (
    typeof expected === "function"
      ? !accepts(expected as Callable, actual)
      : isRegExp(expected) && !matches(expected, textOf(actual))
  ) {
    throw actual;
  }
  const said = actual === undefined || actual === null ? undefined : (actual as Properties).message;
  const text = `Got unwanted ${nounFor(operator)}${message ? `: ${message}` : "."}\nActual message: "${said}"`;
  throw failure({ actual, expected, operator }, text, "");
}

function textOf(value: unknown): string {
  return typeof value === "symbol" ? inspect(value) : toString(value);
}

function isErrorClass(candidate: Callable): boolean {
  return (candidate as unknown) === ErrorConstructor || inheritsFrom(candidate, ErrorConstructor);
}

/** True if the value is an instance of the class, and otherwise what a function that is no error class says of it. */
function verdictOf(expected: Callable, actual: unknown): unknown {
  if (expected.prototype !== undefined && actual instanceof expected) return true;
  return !isErrorClass(expected) && intrinsic.call(expected, {}, actual);
}

function accepts(expected: Callable, actual: unknown): boolean {
  return verdictOf(expected, actual) === true;
}

function requireAccepted(claim: Claim, expected: Callable, message: unknown): void {
  const actual = claim.actual;
  const verdict = verdictOf(expected, actual);
  if (verdict === true) return;
  const error = intrinsic.isObject(actual) && intrinsic.has(actual, ERROR_DATA) ? (actual as Error) : undefined;
  if (isErrorClass(expected)) {
    const received = error === undefined ? inspect(actual) : error.constructor.name;
    const details = error?.message ? `\n\nError message:\n\n${error.message}` : "";
    throw failure(
      claim,
      message,
      `The error is expected to be an instance of "${expected.name}". Received "${received}"${details}`,
    );
  }
  const subject = `The ${expected.name ? `"${expected.name}" ` : ""}validation function`;
  const details = error === undefined ? "" : `\n\nCaught error:\n\n${error}`;
  throw failure(claim, message, `${subject} is expected to return "true". Received ${inspect(verdict)}${details}`);
}

function requireProperties(claim: Claim, expected: object, message: unknown): void {
  const actual = claim.actual;
  if (typeof actual !== "object" || actual === null) {
    throw comparisonFailure(claim, message, { actual, expected, operator: "deepStrictEqual" });
  }
  const keys = enumerableNames(expected);
  if (intrinsic.has(expected, ERROR_DATA)) {
    intrinsic.push(keys, "name");
    intrinsic.push(keys, "message");
  }
  const found = intrinsic.createObject(ComparisonPrototype);
  const wanted = intrinsic.createObject(ComparisonPrototype);
  let differs = false;
  for (let i = 0; i < keys.length; i++) {
    const value = get(actual, keys[i], actual);
    const pattern = get(expected, keys[i], expected);
    const isMatch = typeof value === "string" && isRegExp(pattern) && matches(pattern, value);
    if (intrinsic.has(actual, keys[i])) intrinsic.define(found, keys[i], value);
    intrinsic.define(wanted, keys[i], isMatch ? value : pattern);
    differs ||= !isMatch && !(intrinsic.has(actual, keys[i]) && isDeepEqual(value, pattern, true));
  }
  if (!differs) return;
  if (customText(message) !== undefined) throw failure(claim, message, "");
  throw comparisonFailure(claim, undefined, { actual: found, expected: wanted, operator: "deepStrictEqual" });
}

function matches(pattern: unknown, text: string): boolean {
  return (pattern as RegExp).exec(text) !== null;
}

function mismatch(pattern: unknown, text: string): string {
  return `The input did not match the regular expression ${inspect(pattern)}. Input:\n\n${inspect(text)}\n`;
}

export function match(actual: unknown, expected: unknown, message: unknown): void {
  const claim = { actual, expected, operator: "match" };
  const text = subjectOf(claim, message);
  if (!matches(expected, text)) throw failure(claim, message, mismatch(expected, text));
}

export function doesNotMatch(actual: unknown, expected: unknown, message: unknown): void {
  const claim = { actual, expected, operator: "doesNotMatch" };
  const text = subjectOf(claim, message);
  if (!matches(expected, text)) return;
  const generated = `The input was expected to not match the regular expression ${inspect(expected)}. Input:`;
  throw failure(claim, message, `${generated}\n\n${inspect(text)}\n`);
}

function subjectOf(claim: Claim, message: unknown): string {
  const actual = claim.actual;
  if (!isRegExp(claim.expected)) throw argumentClassError("regexp", "RegExp", claim.expected);
  if (typeof actual === "string") return actual;
  throw failure(
    claim,
    message,
    `The "string" argument must be of type string. Received type ${typeof actual} (${inspect(actual)})`,
  );
}

// `node:assert`, and its strict form.

import { sameValue } from "../../core/equality.ts";
import type { Properties } from "../../core/types.ts";
import { missingArgumentsError } from "../errors.ts";
import { inspect } from "../inspect/index.ts";
import { isDeepEqual, isLooselyEqual } from "./deep-equal.ts";
import { AssertionErrorConstructor, chosenMessage, comparisonFailure, failure } from "./error.ts";
import { doesNotMatch, doesNotReject, doesNotThrow, match, rejects, throws } from "./expectations.ts";

export const assertModule: object = intrinsic.functionWith(assert, {
  AssertionError: intrinsic.enumerable(AssertionErrorConstructor),
  ok: intrinsic.enumerable(ok),
  fail: intrinsic.enumerable(fail),
  equal: intrinsic.enumerable(equal),
  notEqual: intrinsic.enumerable(notEqual),
  deepEqual: intrinsic.enumerable(deepEqual),
  notDeepEqual: intrinsic.enumerable(notDeepEqual),
  deepStrictEqual: intrinsic.enumerable(deepStrictEqual),
  notDeepStrictEqual: intrinsic.enumerable(notDeepStrictEqual),
  strictEqual: intrinsic.enumerable(strictEqual),
  notStrictEqual: intrinsic.enumerable(notStrictEqual),
  match: intrinsic.enumerable(match),
  doesNotMatch: intrinsic.enumerable(doesNotMatch),
  throws: intrinsic.enumerable(throws),
  rejects: intrinsic.enumerable(rejects),
  doesNotThrow: intrinsic.enumerable(doesNotThrow),
  doesNotReject: intrinsic.enumerable(doesNotReject),
  ifError: intrinsic.enumerable(ifError),
  // @ts-expect-error: static objects exist from the start, so they can hold each other.
  strict: intrinsic.enumerable(assertStrictModule),
});

export const assertStrictModule: object = intrinsic.functionWith(strict, {
  AssertionError: intrinsic.enumerable(AssertionErrorConstructor),
  ok: intrinsic.enumerable(ok),
  fail: intrinsic.enumerable(fail),
  equal: intrinsic.enumerable(strictEqual),
  notEqual: intrinsic.enumerable(notStrictEqual),
  deepEqual: intrinsic.enumerable(deepStrictEqual),
  notDeepEqual: intrinsic.enumerable(notDeepStrictEqual),
  deepStrictEqual: intrinsic.enumerable(deepStrictEqual),
  notDeepStrictEqual: intrinsic.enumerable(notDeepStrictEqual),
  strictEqual: intrinsic.enumerable(strictEqual),
  notStrictEqual: intrinsic.enumerable(notStrictEqual),
  match: intrinsic.enumerable(match),
  doesNotMatch: intrinsic.enumerable(doesNotMatch),
  throws: intrinsic.enumerable(throws),
  rejects: intrinsic.enumerable(rejects),
  doesNotThrow: intrinsic.enumerable(doesNotThrow),
  doesNotReject: intrinsic.enumerable(doesNotReject),
  ifError: intrinsic.enumerable(ifError),
  // @ts-expect-error: likewise.
  strict: intrinsic.enumerable(assertStrictModule),
});

/** The source of the call that is about to be made, if that is of one of the next three functions. */
let quotation: string | undefined = undefined;

function assert(value?: unknown, message?: unknown): void {
  if (!value) throw falsehood(intrinsic.argumentCount(), value, message, intrinsic.rest(1));
  quotation = undefined;
}

function strict(value?: unknown, message?: unknown): void {
  if (!value) throw falsehood(intrinsic.argumentCount(), value, message, intrinsic.rest(1));
  quotation = undefined;
}

function ok(value?: unknown, message?: unknown): void {
  if (!value) throw falsehood(intrinsic.argumentCount(), value, message, intrinsic.rest(1));
  quotation = undefined;
}

export function quoteAssertion(callee: unknown, text: string): void {
  if (callee === assert || callee === strict || callee === ok) quotation = text;
}

/** Without the source of the call, Node too says only what was compared. */
function falsehood(count: number, actual: unknown, message: unknown, given: unknown[]): unknown {
  const source = quotation;
  quotation = undefined;
  const claim = { actual, expected: true, operator: "==" };
  if (count === 0) return failure(claim, undefined, "No value argument passed to `assert.ok()`");
  const generated =
    source === undefined ? `${inspect(actual)} == true` : `The expression evaluated to a falsy value:\n\n  ${source}\n`;
  return failure(claim, chosenMessage(actual, true, message, given), generated);
}

function fail(message: unknown): never {
  throw failure({ actual: undefined, expected: undefined, operator: "fail" }, message, "Failed");
}

function ifError(actual: unknown): void {
  if (actual === undefined || actual === null) return;
  const message = intrinsic.isObject(actual) ? (actual as Properties).message : undefined;
  const text = typeof message === "string" ? message || (actual as object).constructor.name : inspect(actual);
  throw failure({ actual, expected: null, operator: "ifError" }, `ifError got unwanted exception: ${text}`, "");
}

/** Whether a comparison of two values has failed. */
function fails(count: number, holds: boolean): boolean {
  if (count < 2) throw missingArgumentsError('"actual" and "expected" arguments');
  return !holds;
}

/** `given` has the message and the arguments after it. */
function mismatch(actual: unknown, expected: unknown, operator: string, message: unknown, given: unknown[]): unknown {
  return comparisonFailure({ actual, expected, operator }, chosenMessage(actual, expected, message, given));
}

function equal(actual: unknown, expected: unknown, message?: unknown): void {
  if (fails(intrinsic.argumentCount(), isLooselyEqual(actual, expected))) {
    throw mismatch(actual, expected, "==", message, intrinsic.rest(2));
  }
}

function notEqual(actual: unknown, expected: unknown, message?: unknown): void {
  if (fails(intrinsic.argumentCount(), !isLooselyEqual(actual, expected))) {
    throw mismatch(actual, expected, "!=", message, intrinsic.rest(2));
  }
}

function strictEqual(actual: unknown, expected: unknown, message?: unknown): void {
  if (fails(intrinsic.argumentCount(), sameValue(actual, expected))) {
    throw mismatch(actual, expected, "strictEqual", message, intrinsic.rest(2));
  }
}

function notStrictEqual(actual: unknown, expected: unknown, message?: unknown): void {
  if (fails(intrinsic.argumentCount(), !sameValue(actual, expected))) {
    throw mismatch(actual, expected, "notStrictEqual", message, intrinsic.rest(2));
  }
}

function deepEqual(actual: unknown, expected: unknown, message?: unknown): void {
  if (fails(intrinsic.argumentCount(), isDeepEqual(actual, expected, false))) {
    throw mismatch(actual, expected, "deepEqual", message, intrinsic.rest(2));
  }
}

function notDeepEqual(actual: unknown, expected: unknown, message?: unknown): void {
  if (fails(intrinsic.argumentCount(), !isDeepEqual(actual, expected, false))) {
    throw mismatch(actual, expected, "notDeepEqual", message, intrinsic.rest(2));
  }
}

function deepStrictEqual(actual: unknown, expected: unknown, message?: unknown): void {
  if (fails(intrinsic.argumentCount(), isDeepEqual(actual, expected, true))) {
    throw mismatch(actual, expected, "deepStrictEqual", message, intrinsic.rest(2));
  }
}

function notDeepStrictEqual(actual: unknown, expected: unknown, message?: unknown): void {
  if (fails(intrinsic.argumentCount(), !isDeepEqual(actual, expected, true))) {
    throw mismatch(actual, expected, "notDeepStrictEqual", message, intrinsic.rest(2));
  }
}

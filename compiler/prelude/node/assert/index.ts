// `node:assert`, and its strict form.

import { sameValue } from "../../core/equality.ts";
import type { Properties } from "../../core/types.ts";
import { missingArgumentsError } from "../errors.ts";
import { inspect } from "../inspect/index.ts";
import { isDeepEqual, isLooselyEqual } from "./deep-equal.ts";
import { AssertionErrorConstructor, comparisonFailure, failure } from "./error.ts";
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

function assert(value?: unknown, message?: unknown): void {
  checkTruth(intrinsic.argumentCount(), value, message);
}

function strict(value?: unknown, message?: unknown): void {
  checkTruth(intrinsic.argumentCount(), value, message);
}

function ok(value?: unknown, message?: unknown): void {
  checkTruth(intrinsic.argumentCount(), value, message);
}

/** Node quotes the call from its source file. Where it cannot read that, it says what this does. */
function checkTruth(count: number, actual: unknown, message: unknown): void {
  if (actual) return;
  const generated = count === 0 ? "No value argument passed to `assert.ok()`" : `${inspect(actual)} == true`;
  throw failure({ actual, expected: true, operator: "==" }, message, generated);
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

function check(
  count: number,
  holds: boolean,
  actual: unknown,
  expected: unknown,
  operator: string,
  message: unknown,
): void {
  if (count < 2) throw missingArgumentsError('"actual" and "expected" arguments');
  if (!holds) throw comparisonFailure({ actual, expected, operator }, message);
}

function equal(actual: unknown, expected: unknown, message: unknown): void {
  check(intrinsic.argumentCount(), isLooselyEqual(actual, expected), actual, expected, "==", message);
}

function notEqual(actual: unknown, expected: unknown, message: unknown): void {
  check(intrinsic.argumentCount(), !isLooselyEqual(actual, expected), actual, expected, "!=", message);
}

function strictEqual(actual: unknown, expected: unknown, message: unknown): void {
  check(intrinsic.argumentCount(), sameValue(actual, expected), actual, expected, "strictEqual", message);
}

function notStrictEqual(actual: unknown, expected: unknown, message: unknown): void {
  check(intrinsic.argumentCount(), !sameValue(actual, expected), actual, expected, "notStrictEqual", message);
}

function deepEqual(actual: unknown, expected: unknown, message: unknown): void {
  check(intrinsic.argumentCount(), isDeepEqual(actual, expected, false), actual, expected, "deepEqual", message);
}

function notDeepEqual(actual: unknown, expected: unknown, message: unknown): void {
  check(intrinsic.argumentCount(), !isDeepEqual(actual, expected, false), actual, expected, "notDeepEqual", message);
}

function deepStrictEqual(actual: unknown, expected: unknown, message: unknown): void {
  check(intrinsic.argumentCount(), isDeepEqual(actual, expected, true), actual, expected, "deepStrictEqual", message);
}

function notDeepStrictEqual(actual: unknown, expected: unknown, message: unknown): void {
  check(
    intrinsic.argumentCount(),
    !isDeepEqual(actual, expected, true),
    actual,
    expected,
    "notDeepStrictEqual",
    message,
  );
}

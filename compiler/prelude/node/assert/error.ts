import { ERROR_DATA, ErrorConstructor, ErrorPrototype, createError } from "../../builtins/error.ts";
import { toString } from "../../core/conversions.ts";
import { requiresNew } from "../../core/errors.ts";
import { prototypeFrom } from "../../core/properties.ts";
import { HIDDEN, type Properties } from "../../core/types.ts";
import { argumentTypeError } from "../errors.ts";
import { formatValues } from "../format.ts";
import { comparisonMessage } from "./messages.ts";

const CODE = "ERR_ASSERTION";

/** The `actual`, `expected` and `operator` of an error. */
export interface Claim {
  readonly actual: unknown;
  readonly expected: unknown;
  readonly operator: unknown;
}

export const AssertionErrorPrototype = {
  __proto__: ErrorPrototype,
  toString(this: Properties): string {
    return `${this.name} [${this.code}]: ${this.message}`;
  },
};

export const AssertionErrorConstructor = intrinsic.constructorOf(AssertionError, AssertionErrorPrototype, {
  __proto__: ErrorConstructor,
});

function AssertionError(options: unknown): object {
  if (new.target === undefined) throw requiresNew("AssertionError");
  if (typeof options !== "object" || options === null) throw argumentTypeError("options", "object", options);
  const { actual, expected, operator, message } = options as Properties;
  const text = comparisonMessage(actual, expected, toString(operator), customText(message));
  return createFailure(
    prototypeFrom(new.target, AssertionErrorPrototype),
    { actual, expected, operator },
    text,
    !message,
  );
}

function createFailure(prototype: object, claim: Claim, message: string, isGenerated: boolean): object {
  const error = createError(prototype, message) as Properties;
  error.generatedMessage = isGenerated;
  // Reading the stack fixes its first line, which has the code that the name then loses.
  intrinsic.defineValue(error, "name", `AssertionError [${CODE}]`, HIDDEN);
  void error.stack;
  error.name = "AssertionError";
  error.code = CODE;
  error.actual = claim.actual;
  error.expected = claim.expected;
  error.operator = claim.operator;
  error.diff = "simple";
  return error;
}

export function customText(message: unknown): string | undefined {
  return message === undefined || message === null ? undefined : toString(message);
}

/** The message may be a function of the two values, or a format for the arguments after it, as in `given`. */
export function chosenMessage(actual: unknown, expected: unknown, message: unknown, given: unknown[]): unknown {
  if (typeof message === "string") return given.length > 1 ? formatValues(message, given) : message;
  if (typeof message !== "function") return message;
  try {
    const text = intrinsic.call(message, undefined, actual, expected);
    return typeof text === "string" ? text : undefined;
  } catch {
    return undefined;
  }
}

/** What to throw: the caller's `message` if that is an error, and otherwise an error that has it or `generated`. */
export function failure(claim: Claim, message: unknown, generated: string): unknown {
  if (intrinsic.isObject(message) && intrinsic.has(message, ERROR_DATA)) return message;
  return createFailure(AssertionErrorPrototype, claim, customText(message) ?? generated, !message);
}

/** Like `failure`, with a message that shows the two values. `shown` may hold stand-ins for them. */
export function comparisonFailure(claim: Claim, message: unknown, shown: Claim = claim): unknown {
  if (intrinsic.isObject(message) && intrinsic.has(message, ERROR_DATA)) return message;
  const text = comparisonMessage(shown.actual, shown.expected, toString(shown.operator), customText(message));
  return createFailure(AssertionErrorPrototype, claim, text, !message);
}

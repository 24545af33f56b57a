// The errors of Node's own functions, which carry a `code`.

import { getProperty } from "../core/slow-access.ts";
import { rangeError, typeError } from "../core/errors.ts";
import { PLAIN, type Properties } from "../core/types.ts";
import { groupDigits, primitiveText } from "./inspect/primitives.ts";
import { quote } from "./inspect/quote.ts";

const LONGEST_QUOTED = 28;
const LARGEST_UNGROUPED = 4294967296;

export function codedError(error: object, code: string): object {
  intrinsic.defineValue(error, "code", code, PLAIN);
  return error;
}

/** Those that Node makes in JavaScript also show their code after their name. */
export function showingCode(error: object, code: string): object {
  (error as Properties).$shownCode = code;
  return codedError(error, code);
}

/** `type` goes on from "of type". */
export function argumentTypeError(name: string, type: string, received: unknown): object {
  return wrongTypeError(`"${name}" argument must be of type ${type}`, received);
}

export function argumentClassError(name: string, classes: string, received: unknown): object {
  return wrongTypeError(`"${name}" argument must be an instance of ${classes}`, received);
}

export function wrongTypeError(requirement: string, received: unknown): object {
  return codedTypeError(`The ${requirement}. Received ${describeReceived(received)}`, "ERR_INVALID_ARG_TYPE");
}

export function codedTypeError(message: string, code: string): object {
  "use shared";
  return showingCode(typeError(message), code);
}

export function codedRangeError(message: string, code: string): object {
  "use shared";
  return showingCode(rangeError(message), code);
}

/** `names` is as in `"a" and "b" arguments`. */
export function missingArgumentsError(names: string): object {
  return codedTypeError(`The ${names} must be specified`, "ERR_MISSING_ARGS");
}

export function invalidThisError(type: string): object {
  return codedTypeError(`Value of "this" must be of type ${type}`, "ERR_INVALID_THIS");
}

export function outOfRangeError(name: string, range: string, received: number | bigint): object {
  const text =
    typeof received !== "number" || intrinsic.abs(received) > LARGEST_UNGROUPED
      ? groupDigits(primitiveText(received))
      : primitiveText(received);
  return codedRangeError(
    `The value of "${name}" is out of range. It must be ${range}. Received ${text}`,
    "ERR_OUT_OF_RANGE",
  );
}

export function requireString(value: unknown, name: string): string {
  if (typeof value !== "string") throw argumentTypeError(name, "string", value);
  return value;
}

export function requireNumber(value: unknown, name: string): number {
  if (typeof value !== "number") throw argumentTypeError(name, "number", value);
  return value;
}

export function requireFunction(value: unknown, name: string): Callable {
  if (typeof value !== "function") throw argumentTypeError(name, "function", value);
  return value as Callable;
}

export function requireOptions(value: unknown): Properties | undefined {
  if (value === undefined) return undefined;
  if (typeof value !== "object" || value === null) throw argumentTypeError("options", "object", value);
  return value as Properties;
}

export function requireInteger(value: unknown, name: string): number {
  const number = requireNumber(value, name);
  if ((number | 0) === number || number - intrinsic.floor(number) === 0) return number;
  throw outOfRangeError(name, "an integer", number);
}

function describeReceived(value: unknown): string {
  if (value === undefined || value === null) return `${value}`;
  if (typeof value === "string") {
    const shown = value.length > LONGEST_QUOTED ? `${pure.string_slice(value, 0, LONGEST_QUOTED - 3)}...` : value;
    return `type string (${quote(shown)})`;
  }
  if (!intrinsic.isObject(value)) return `type ${typeof value} (${primitiveText(value)})`;
  const observed = intrinsic.observe(value, ["constructor", "name"], [], false);
  if (typeof value === "function") return `function ${nameOf(observed)}`;
  const maker = getProperty(observed, "constructor");
  return intrinsic.isObject(maker) ? `an instance of ${nameOf(maker)}` : "[Object: null prototype]";
}

function nameOf(observed: unknown): string {
  const name = getProperty(observed, "name");
  return typeof name === "string" ? name : "";
}

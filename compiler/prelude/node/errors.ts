// The errors of Node's own functions, which carry a `code`.

import { getProperty } from "../core/slow-access.ts";
import { rangeError, typeError } from "../core/errors.ts";
import { PLAIN } from "../core/types.ts";
import { primitiveText } from "./inspect/primitives.ts";
import { quote } from "./inspect/quote.ts";

const LONGEST_QUOTED = 28;

export function codedError(error: object, code: string): object {
  intrinsic.defineValue(error, "code", code, PLAIN);
  return error;
}

export function argumentTypeError(name: string, type: string, received: unknown): object {
  const message = `The "${name}" argument must be of type ${type}. Received ${describeReceived(received)}`;
  return codedError(typeError(message), "ERR_INVALID_ARG_TYPE");
}

export function outOfRangeError(name: string, range: string, received: number): object {
  const message = `The value of "${name}" is out of range. It must be ${range}. Received ${primitiveText(received)}`;
  return codedError(rangeError(message), "ERR_OUT_OF_RANGE");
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

// The errors that the language and the library throw. Nearly every program links some of this, so it stays small.

import {
  EvalErrorPrototype,
  RangeErrorPrototype,
  ReferenceErrorPrototype,
  SyntaxErrorPrototype,
  TypeErrorPrototype,
  URIErrorPrototype,
  createError,
} from "../builtins/error.ts";
import { describe, describeKey, describeWithType } from "./describe.ts";
import { SymbolIterator } from "./symbols.ts";

export { describe, describeKey, describeWithType };

export function typeError(message: string): object {
  "use shared";
  return createError(TypeErrorPrototype, message);
}

export function rangeError(message: string): object {
  "use shared";
  return createError(RangeErrorPrototype, message);
}

export function referenceError(message: string): object {
  "use shared";
  return createError(ReferenceErrorPrototype, message);
}

export function syntaxError(message: string): object {
  "use shared";
  return createError(SyntaxErrorPrototype, message);
}

export function evalError(message: string): object {
  "use shared";
  return createError(EvalErrorPrototype, message);
}

export function uriError(message: string): object {
  "use shared";
  return createError(URIErrorPrototype, message);
}

/** For a value that was given to the library to call. */
export function notAFunction(value: unknown): object {
  return typeError(`${describeWithType(value)} is not a function`);
}

export function incompatibleReceiver(method: string, receiver: unknown): object {
  return typeError(`Method ${method} called on incompatible receiver ${describe(receiver)}`);
}

export function requiresNew(name: string): object {
  return typeError(`Constructor ${name} requires 'new'`);
}

export function throwNullishRead(receiver: null | undefined, key: unknown): never {
  "use shared";
  if (key === SymbolIterator) {
    const subject = receiver === null ? "object null" : "undefined";
    throw typeError(`${subject} is not iterable (cannot read property Symbol(Symbol.iterator))`);
  }
  throw typeError(`Cannot read properties of ${receiver} (reading '${describe(key)}')`);
}

export function throwNullishWrite(receiver: null | undefined, key: unknown): never {
  "use shared";
  throw typeError(`Cannot set properties of ${receiver} (setting '${describe(key)}')`);
}

export function throwNotCallable(text: string): never {
  "use shared";
  throw typeError(`${text} is not a function`);
}

export function throwNotConstructor(text: string): never {
  "use shared";
  throw typeError(`${text} is not a constructor`);
}

/** What a `catch` binds. A stack overflow is thrown as the hole, since there is no room to make an error there. */
export function caught(thrown: unknown): unknown {
  return intrinsic.isHole(thrown) ? rangeError("Maximum call stack size exceeded") : thrown;
}

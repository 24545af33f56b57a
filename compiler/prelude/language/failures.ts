// The errors that lowered code raises on its cold paths.

import { ErrorPrototype, createError } from "../builtins/error.ts";
import { describe, referenceError, throwNullishRead, throwNullishWrite, typeError } from "../core/errors.ts";

export function plainError(message: string): object {
  "use shared";
  return createError(ErrorPrototype, message);
}

/** For what Node has and the prelude lacks. */
export function throwUnsupported(name: string): never {
  "use shared";
  throw plainError(`${name} is not supported by medlar yet`);
}

export function throwUndeclared(name: string): never {
  "use shared";
  throw referenceError(`${name} is not defined`);
}

export function throwUninitialized(name: string): never {
  "use shared";
  throw referenceError(`Cannot access '${name}' before initialization`);
}

export function throwConstantAssignment(): never {
  "use shared";
  throw typeError("Assignment to constant variable.");
}

/** `key` is the pattern's first, if that is written out, and `text` is the expression of the value. */
export function throwNotDestructurable(value: null | undefined, key: Key | undefined, text: string | undefined): never {
  "use shared";
  const kind = value === null ? "null" : "undefined";
  const subject = `'${text ?? (value === null ? "object null" : kind)}' as it is ${kind}.`;
  if (key === undefined) throw typeError(`Cannot destructure ${subject}`);
  throw typeError(`Cannot destructure property '${describe(key)}' of ${subject}`);
}

export function throwNotSearchable(key: unknown, value: unknown): never {
  "use shared";
  throw typeError(`Cannot use 'in' operator to search for '${describe(key)}' in ${describe(value)}`);
}

export function throwClassCalled(name: string): never {
  "use shared";
  throw typeError(`Class constructor${name === "" ? "s" : ` ${name}`} cannot be invoked without 'new'`);
}

export function throwThisBeforeSuper(): never {
  "use shared";
  throw referenceError(
    "Must call super constructor in derived class before accessing 'this' or returning from derived constructor",
  );
}

export function throwSuperCalledTwice(): never {
  "use shared";
  throw referenceError("Super constructor may only be called once");
}

export function throwSuperDeleted(): never {
  "use shared";
  throw referenceError("Unsupported reference to 'super'");
}

export function throwDerivedResult(): never {
  "use shared";
  throw typeError("Derived constructors may only return object or undefined");
}

export function throwPrivateRead(name: string, receiver: unknown): never {
  if (receiver === undefined || receiver === null) throwNullishRead(receiver, name);
  throw typeError(`Cannot read private member ${name} from an object whose class did not declare it`);
}

export function throwPrivateWrite(name: string, receiver: unknown): never {
  if (receiver === undefined || receiver === null) throwNullishWrite(receiver, name);
  throw typeError(`Cannot write private member ${name} to an object whose class did not declare it`);
}

export function throwPrivateRedefined(name: string): never {
  "use shared";
  throw typeError(`Cannot initialize ${name} twice on the same object`);
}

export function throwWrongReceiver(className: string, isStatic: boolean): never {
  "use shared";
  throw typeError(`Receiver must be ${isStatic ? "" : "an instance of "}class ${className}`);
}

export function throwPrivateWithoutGetter(name: string): never {
  "use shared";
  throw typeError(`'${name}' was defined without a getter`);
}

export function throwPrivateWithoutSetter(name: string): never {
  "use shared";
  throw typeError(`'${name}' was defined without a setter`);
}

export function throwPrivateMethodWrite(name: string): never {
  "use shared";
  throw typeError(`Private method '${name}' is not writable`);
}

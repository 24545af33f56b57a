import { toString } from "../core/conversions.ts";
import { accessorDescriptor } from "../core/descriptors.ts";
import { incompatibleReceiver, typeError } from "../core/errors.ts";
import { definePropertyOrThrow, prototypeFrom } from "../core/properties.ts";
import { CONFIGURABLE, HIDDEN, type Properties } from "../core/types.ts";
import { iterableToArray } from "../language/iteration.ts";
import { captureFrames, stackOf } from "./error-frames.ts";

/** The brand of objects that an error constructor made. */
export const ERROR_DATA = intrinsic.privateSymbol("ErrorData");

/** What `stack` gives, in a box. As in V8 it is made when first read, so it has a name that a subclass sets. */
const STACK = intrinsic.privateSymbol("ErrorStack");

export const FRAMES = intrinsic.privateSymbol("ErrorFrames");

/** `maker` is the constructor, whose own frame is left out of the stack. */
export function createError(prototype: object, message: string | undefined, maker?: unknown): object {
  const frames = captureFrames(maker);
  if (message === undefined) {
    return {
      __proto__: prototype,
      [ERROR_DATA]: true,
      [FRAMES]: frames,
      [STACK]: undefined,
      stack: intrinsic.hiddenAccessor(readStack, writeStack),
    };
  }
  return {
    __proto__: prototype,
    [ERROR_DATA]: true,
    [FRAMES]: frames,
    [STACK]: undefined,
    stack: intrinsic.hiddenAccessor(readStack, writeStack),
    message: intrinsic.hidden(message),
  };
}

function readStack(this: unknown): unknown {
  if (!intrinsic.isObject(this)) return undefined;
  const error = this as Properties;
  const box = (error[STACK] ??= { text: stackOf(error) });
  return (box as Properties).text;
}

function writeStack(this: unknown, text: unknown): void {
  if (intrinsic.isObject(this)) (this as Properties)[STACK] = { text };
}

export function errorHeader(name: string, message: string): string {
  if (name === "") return message;
  return message === "" ? name : `${name}: ${message}`;
}

export function errorToString(error: object): string {
  "use shared";
  const name = (error as Properties).name;
  const nameText = name === undefined ? "Error" : toString(name);
  const message = (error as Properties).message;
  const code = (error as Properties).$shownCode;
  const title = typeof code === "string" ? `${nameText} [${code}]` : nameText;
  return errorHeader(title, message === undefined ? "" : toString(message));
}

function constructError(newTarget: unknown, fallback: object, message: unknown, options: unknown): object {
  const prototype = newTarget === undefined ? fallback : prototypeFrom(newTarget, fallback);
  const error = createError(prototype, message === undefined ? undefined : toString(message), newTarget);
  if (intrinsic.isObject(options) && intrinsic.has(options, "cause")) {
    intrinsic.defineValue(error, "cause", (options as Properties).cause, HIDDEN);
  }
  return error;
}

function Error(message: unknown, options?: unknown): object {
  return constructError(new.target, ErrorPrototype, message, options);
}

export const ErrorPrototype = {
  name: "Error",
  message: "",
  toString(this: unknown): string {
    if (!intrinsic.isObject(this)) throw incompatibleReceiver("Error.prototype.toString", this);
    return errorToString(this);
  },
};

export const ErrorConstructor = intrinsic.constructorOf(Error, ErrorPrototype, {
  captureStackTrace(target: unknown, topFunction: unknown): void {
    if (!intrinsic.isObject(target)) throw typeError("invalid_argument");
    if (!intrinsic.has(target, ERROR_DATA)) {
      definePropertyOrThrow(target, "stack", accessorDescriptor(true, readStack, true, writeStack, CONFIGURABLE));
    }
    (target as Properties)[FRAMES] = captureFrames(topFunction);
    (target as Properties)[STACK] = undefined;
  },
  isError(value: unknown): boolean {
    return intrinsic.isObject(value) && intrinsic.has(value, ERROR_DATA);
  },
  stackTraceLimit: intrinsic.enumerable(10),
});

function AggregateError(errors: unknown, message: unknown, options?: unknown): object {
  const error = constructError(new.target, AggregateErrorPrototype, message, options);
  intrinsic.defineValue(error, "errors", iterableToArray(errors), HIDDEN);
  return error;
}

function SuppressedError(cause: unknown, suppressed: unknown, message: unknown): object {
  return withSuppressed(constructError(new.target, SuppressedErrorPrototype, message, undefined), cause, suppressed);
}

/** For an error in disposing of a resource, while another was on its way. */
export function suppressedError(cause: unknown, suppressed: unknown): object {
  return withSuppressed(
    createError(SuppressedErrorPrototype, "An error was suppressed during disposal"),
    cause,
    suppressed,
  );
}

function withSuppressed(error: object, cause: unknown, suppressed: unknown): object {
  intrinsic.defineValue(error, "error", cause, HIDDEN);
  intrinsic.defineValue(error, "suppressed", suppressed, HIDDEN);
  return error;
}

function EvalError(message: unknown, options?: unknown): object {
  return constructError(new.target, EvalErrorPrototype, message, options);
}

function RangeError(message: unknown, options?: unknown): object {
  return constructError(new.target, RangeErrorPrototype, message, options);
}

function ReferenceError(message: unknown, options?: unknown): object {
  return constructError(new.target, ReferenceErrorPrototype, message, options);
}

function SyntaxError(message: unknown, options?: unknown): object {
  return constructError(new.target, SyntaxErrorPrototype, message, options);
}

function TypeError(message: unknown, options?: unknown): object {
  return constructError(new.target, TypeErrorPrototype, message, options);
}

function URIError(message: unknown, options?: unknown): object {
  return constructError(new.target, URIErrorPrototype, message, options);
}

export const AggregateErrorPrototype = { __proto__: ErrorPrototype, name: "AggregateError", message: "" };
export const EvalErrorPrototype = { __proto__: ErrorPrototype, name: "EvalError", message: "" };
export const RangeErrorPrototype = { __proto__: ErrorPrototype, name: "RangeError", message: "" };
export const ReferenceErrorPrototype = { __proto__: ErrorPrototype, name: "ReferenceError", message: "" };
export const SuppressedErrorPrototype = { __proto__: ErrorPrototype, name: "SuppressedError", message: "" };
export const SyntaxErrorPrototype = { __proto__: ErrorPrototype, name: "SyntaxError", message: "" };
export const TypeErrorPrototype = { __proto__: ErrorPrototype, name: "TypeError", message: "" };
export const URIErrorPrototype = { __proto__: ErrorPrototype, name: "URIError", message: "" };

export const AggregateErrorConstructor = intrinsic.constructorOf(AggregateError, AggregateErrorPrototype, {
  __proto__: ErrorConstructor,
});
export const EvalErrorConstructor = intrinsic.constructorOf(EvalError, EvalErrorPrototype, {
  __proto__: ErrorConstructor,
});
export const RangeErrorConstructor = intrinsic.constructorOf(RangeError, RangeErrorPrototype, {
  __proto__: ErrorConstructor,
});
export const ReferenceErrorConstructor = intrinsic.constructorOf(ReferenceError, ReferenceErrorPrototype, {
  __proto__: ErrorConstructor,
});
export const SuppressedErrorConstructor = intrinsic.constructorOf(SuppressedError, SuppressedErrorPrototype, {
  __proto__: ErrorConstructor,
});
export const SyntaxErrorConstructor = intrinsic.constructorOf(SyntaxError, SyntaxErrorPrototype, {
  __proto__: ErrorConstructor,
});
export const TypeErrorConstructor = intrinsic.constructorOf(TypeError, TypeErrorPrototype, {
  __proto__: ErrorConstructor,
});
export const URIErrorConstructor = intrinsic.constructorOf(URIError, URIErrorPrototype, {
  __proto__: ErrorConstructor,
});

// What functions need when they are made or called.

import { arrayValues } from "../builtins/array-iterator.ts";
import { apply, refuseAccess } from "../builtins/function.ts";
import { ObjectPrototype } from "../builtins/object.ts";
import { setIntegrity } from "../builtins/object-integrity.ts";
import { numberToString, toObject } from "../core/conversions.ts";
import { prototypeFrom } from "../core/properties.ts";
import { SymbolIterator } from "../core/symbols.ts";
import { CONFIGURABLE, PLAIN, type Properties, WRITABLE } from "../core/types.ts";
import { globalObject } from "../global.ts";

/** Marks `arguments` objects, and holds how many arguments there were. */
export const ARGUMENTS_DATA = intrinsic.privateSymbol("ArgumentsData");

/** The prototype of the object that `new` makes, or `undefined` in a plain call. */
export function prototypeFor(newTarget: unknown): object | undefined {
  return newTarget === undefined ? undefined : prototypeFrom(newTarget, ObjectPrototype);
}

export function sloppyThis(receiver: unknown): object {
  if (intrinsic.isObject(receiver)) return receiver;
  return receiver === undefined || receiver === null ? globalObject : toObject(receiver);
}

/** The name of a function under a computed key. */
export function functionName(prefix: string, key: Key): string {
  if (typeof key === "string") return prefix + key;
  if (typeof key === "number") return prefix + numberToString(key);
  const description = pure.symbol_description(key);
  return description === undefined ? prefix : `${prefix}[${description}]`;
}

/** `callee` is given in sloppy functions. */
export function createArguments(values: unknown[], callee: object | undefined): object {
  const length = values.length;
  const object =
    callee === undefined
      ? {
          [ARGUMENTS_DATA]: length,
          length: intrinsic.hidden(length),
          callee: intrinsic.permanent(intrinsic.hiddenAccessor(refuseAccess, refuseAccess)),
          [SymbolIterator]: intrinsic.hidden(arrayValues),
        }
      : {
          [ARGUMENTS_DATA]: length,
          length: intrinsic.hidden(length),
          callee: intrinsic.hidden(callee),
          [SymbolIterator]: intrinsic.hidden(arrayValues),
        };
  for (let index = 0; index < values.length; index++) {
    intrinsic.defineValue(object, index, intrinsic.getInRange(values, index), PLAIN);
  }
  return object;
}

/** `arguments[key]`, in a function that has no other need of that object. */
export function argumentAt(values: unknown[], callee: object | undefined, key: unknown): unknown {
  if (typeof key !== "number") return (createArguments(values, callee) as Properties)[key as Key];
  const isInRange = (key | 0) === key && key >= 0 && key < values.length;
  return isInRange ? intrinsic.getInRange(values, key) : (ObjectPrototype as Properties)[key];
}

/** What such a function hands to a method named `apply`. */
export function argumentsFor(values: unknown[], callee: object | undefined, method: unknown): object {
  return method === apply ? values : createArguments(values, callee);
}

/** A parameter of a sloppy function shares the element of `arguments`, for as long as that is writable data. */
function isAliased(object: Properties, index: number): boolean {
  const flags = intrinsic.ownFlags(object, index);
  return index < (object[ARGUMENTS_DATA] as number) && flags >= 0 && (flags & WRITABLE) !== 0;
}

export function readAliased(object: Properties, index: number, parameter: unknown): unknown {
  return isAliased(object, index) ? intrinsic.getPresent(object, index) : parameter;
}

export function writeAliased(object: Properties, index: number, value: unknown): void {
  if (isAliased(object, index)) object[index] = value;
}

/** The first argument of a template's tag. */
export function templateObject(cooked: unknown[], raw: string[]): object {
  setIntegrity(raw, WRITABLE | CONFIGURABLE);
  intrinsic.defineValue(cooked, "raw", raw, 0);
  setIntegrity(cooked, WRITABLE | CONFIGURABLE);
  return cooked;
}

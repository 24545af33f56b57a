// `Number`, its prototype and its wrapper objects.

import { convertToNumber, numberToString, toInteger } from "../core/conversions.ts";
import { rangeError, typeError } from "../core/errors.ts";
import { prototypeFrom } from "../core/properties.ts";
import { MAX_SAFE_INTEGER, type Properties } from "../core/types.ts";
import { isFinite, parseFloat, parseInt } from "./number-globals.ts";
import { localeNumber } from "./number-locale.ts";

export const NUMBER_DATA = intrinsic.privateSymbol("NumberData");

const MAX_DIGITS = 100;

export function wrapNumber(x: number): object {
  return createWrapper(x, NumberPrototype);
}

function createWrapper(x: number, prototype: object): object {
  const wrapper = intrinsic.createThis(prototype) as Properties;
  wrapper[NUMBER_DATA] = x;
  return wrapper;
}

function thisNumberValue(receiver: unknown, method: string): number {
  if (typeof receiver === "number") return receiver;
  if (intrinsic.isObject(receiver)) {
    const x = (receiver as Properties)[NUMBER_DATA];
    if (typeof x === "number") return x;
  }
  throw typeError(`Number.prototype.${method} requires that 'this' be a Number`);
}

function requireBetween(value: number, lowest: number, highest: number, subject: string): void {
  if (value < lowest || value > highest) throw rangeError(`${subject} must be between ${lowest} and ${highest}`);
}

export const NumberPrototype = {
  [NUMBER_DATA]: 0,

  toExponential(this: unknown, fractionDigits: unknown): string {
    const x = thisNumberValue(this, "toExponential");
    const digits = toInteger(fractionDigits);
    if (!isFinite(x)) return numberToString(x);
    requireBetween(digits, 0, MAX_DIGITS, "toExponential() argument");
    return pure.number_to_exponential(x, fractionDigits === undefined ? -1 : digits);
  },

  toFixed(this: unknown, fractionDigits: unknown): string {
    const x = thisNumberValue(this, "toFixed");
    const digits = toInteger(fractionDigits);
    requireBetween(digits, 0, MAX_DIGITS, "toFixed() digits argument");
    return isFinite(x) ? pure.number_to_fixed(x, digits) : numberToString(x);
  },

  toPrecision(this: unknown, precision: unknown): string {
    const x = thisNumberValue(this, "toPrecision");
    const digits = toInteger(precision);
    if (precision === undefined || !isFinite(x)) return numberToString(x);
    requireBetween(digits, 1, MAX_DIGITS, "toPrecision() argument");
    return pure.number_to_precision(x, digits);
  },

  toString(this: unknown, radix: unknown): string {
    const x = thisNumberValue(this, "toString");
    if (radix === undefined) return numberToString(x);
    const base = toInteger(radix);
    requireBetween(base, 2, 36, "toString() radix argument");
    return pure.number_to_radix(x, base);
  },

  valueOf(this: unknown): number {
    return thisNumberValue(this, "valueOf");
  },

  toLocaleString(this: unknown, locales?: unknown, options?: unknown): string {
    return localeNumber(thisNumberValue(this, "toLocaleString"), locales, options);
  },
};

function Number(value: unknown): number | object {
  const x = intrinsic.argumentCount() === 0 ? 0 : convertToNumber(value);
  return new.target === undefined ? x : createWrapper(x, prototypeFrom(new.target, NumberPrototype));
}

export const NumberConstructor = intrinsic.constructorOf(Number, NumberPrototype, {
  isFinite(value: unknown): boolean {
    return typeof value === "number" && isFinite(value);
  },

  isInteger(value: unknown): boolean {
    return typeof value === "number" && intrinsic.trunc(value) === value && isFinite(value);
  },

  isNaN(value: unknown): boolean {
    return typeof value === "number" && value !== value;
  },

  isSafeInteger(value: unknown): boolean {
    return typeof value === "number" && intrinsic.trunc(value) === value && intrinsic.abs(value) <= MAX_SAFE_INTEGER;
  },

  parseFloat,
  parseInt,
  MAX_VALUE: intrinsic.frozen(1.7976931348623157e308),
  MIN_VALUE: intrinsic.frozen(5e-324),
  NEGATIVE_INFINITY: intrinsic.frozen(-Infinity),
  POSITIVE_INFINITY: intrinsic.frozen(Infinity),
  MAX_SAFE_INTEGER: intrinsic.frozen(MAX_SAFE_INTEGER),
  MIN_SAFE_INTEGER: intrinsic.frozen(-MAX_SAFE_INTEGER),
  EPSILON: intrinsic.frozen(2.220446049250313e-16),
});

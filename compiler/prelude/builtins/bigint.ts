import { bigIntToString, bigIntsExist, checkSize, introduce, stringToBigInt } from "../core/bigints.ts";
import { toInteger, toPrimitive } from "../core/conversions.ts";
import { describe, rangeError, syntaxError, typeError } from "../core/errors.ts";
import { SymbolToStringTag } from "../core/symbols.ts";
import { MAX_SAFE_INTEGER, type Properties } from "../core/types.ts";
import { requireDefaultLocale } from "./locale-options.ts";
import { notSupported } from "./string-support.ts";

export const BIGINT_DATA = intrinsic.privateSymbol("BigIntData");

export function wrapBigInt(value: bigint): object {
  const wrapper = intrinsic.createThis(BigIntPrototype) as Properties;
  wrapper[BIGINT_DATA] = value;
  return wrapper;
}

/** ToBigInt. */
export function toBigInt(value: unknown): bigint {
  const primitive = toPrimitive(value, "number");
  if (bigIntsExist && typeof primitive === "bigint") return primitive;
  if (typeof primitive === "boolean") return introduce(pure.bigint_from_number(primitive ? 1 : 0));
  if (typeof primitive !== "string") throw typeError(`Cannot convert ${describe(primitive)} to a BigInt`);
  const parsed = stringToBigInt(primitive);
  if (intrinsic.isHole(parsed)) throw syntaxError(`Cannot convert ${primitive} to a BigInt`);
  return introduce(parsed);
}

function thisBigInt(receiver: unknown, method: string): bigint {
  const value = intrinsic.isObject(receiver) ? (receiver as Properties)[BIGINT_DATA] : receiver;
  if (bigIntsExist && typeof value === "bigint") return value;
  throw typeError(`BigInt.prototype.${method} requires that 'this' be a BigInt`);
}

function BigInt(value: unknown): bigint {
  if (new.target !== undefined) throw typeError("BigInt is not a constructor");
  const primitive = toPrimitive(value, "number");
  if (typeof primitive !== "number") return toBigInt(primitive);
  if (primitive - intrinsic.trunc(primitive) !== 0) {
    throw rangeError(`The number ${primitive} cannot be converted to a BigInt because it is not an integer`);
  }
  return introduce(pure.bigint_from_number(primitive));
}

function wrap(bits: unknown, value: unknown, isSigned: boolean): bigint {
  const width = toInteger(bits);
  if (width < 0 || width > MAX_SAFE_INTEGER) throw rangeError("Invalid value: not (convertible to) a safe integer");
  return checkSize(pure.bigint_wrap(toBigInt(value), width, isSigned));
}

function withThousandsSeparated(text: string): string {
  const firstDigit = intrinsic.charCode(text, 0) === 0x2d ? 1 : 0;
  let end = text.length;
  let groups = "";
  for (; end - 3 > firstDigit; end -= 3) groups = `,${pure.string_slice(text, end - 3, end)}${groups}`;
  return `${pure.string_slice(text, 0, end)}${groups}`;
}

export const BigIntPrototype: object = {
  toLocaleString(this: unknown, locales?: unknown, options?: unknown): string {
    requireDefaultLocale(locales);
    if (options !== undefined) throw notSupported("Passing options to BigInt.prototype.toLocaleString");
    return withThousandsSeparated(bigIntToString(thisBigInt(this, "toLocaleString")));
  },
  toString(this: unknown, radix?: unknown): string {
    const value = thisBigInt(this, "toString");
    const base = radix === undefined ? 10 : toInteger(radix);
    if (base < 2 || base > 36) throw rangeError("toString() radix must be between 2 and 36");
    return bigIntToString(value, base | 0);
  },
  valueOf(this: unknown): bigint {
    return thisBigInt(this, "valueOf");
  },
  [SymbolToStringTag]: intrinsic.readOnly("BigInt"),
};

export const BigIntConstructor = intrinsic.constructorOf(BigInt, BigIntPrototype, {
  asUintN(bits: unknown, value: unknown): bigint {
    return wrap(bits, value, false);
  },
  asIntN(bits: unknown, value: unknown): bigint {
    return wrap(bits, value, true);
  },
});

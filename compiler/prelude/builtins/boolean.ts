import { typeError } from "../core/errors.ts";
import { prototypeFrom } from "../core/properties.ts";
import type { Properties } from "../core/types.ts";

export const BOOLEAN_DATA = intrinsic.privateSymbol("BooleanData");

export function wrapBoolean(value: boolean, prototype: object = BooleanPrototype): object {
  const wrapper = intrinsic.createThis(prototype) as Properties;
  wrapper[BOOLEAN_DATA] = value;
  return wrapper;
}

function thisBoolean(receiver: unknown, method: string): boolean {
  if (typeof receiver === "boolean") return receiver;
  if (intrinsic.isObject(receiver) && intrinsic.has(receiver, BOOLEAN_DATA)) {
    return intrinsic.trustBoolean(intrinsic.getPresent(receiver, BOOLEAN_DATA));
  }
  throw typeError(`Boolean.prototype.${method} requires that 'this' be a Boolean`);
}

function Boolean(value: unknown): boolean | object {
  return new.target === undefined ? !!value : wrapBoolean(!!value, prototypeFrom(new.target, BooleanPrototype));
}

export const BooleanPrototype: object = {
  [BOOLEAN_DATA]: false,
  toString(this: unknown): string {
    return thisBoolean(this, "toString") ? "true" : "false";
  },
  valueOf(this: unknown): boolean {
    return thisBoolean(this, "valueOf");
  },
};

export const BooleanConstructor = intrinsic.constructorOf(Boolean, BooleanPrototype, {});

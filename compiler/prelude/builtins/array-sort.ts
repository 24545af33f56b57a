import { lengthOf, toNumber, toObject, toString } from "../core/conversions.ts";
import { describe, typeError } from "../core/errors.ts";
import { deletePropertyOrThrow } from "../core/properties.ts";
import { arrayWithRoom, assignElement, elementAt, hasElement, mayLackElements } from "./array-support.ts";
import { type Precedes, sortValues } from "./sort.ts";

export function sort(this: unknown, comparator: unknown): object {
  const precedes = orderOf(comparator);
  const object = toObject(this);
  const length = lengthOf(object);
  const values: unknown[] = [];
  let undefinedCount = 0;
  for (let i = 0; i < length; i++) {
    if (!hasElement(object, i)) continue;
    const element = intrinsic.getPresent(object, i);
    if (element === undefined) undefinedCount++;
    else intrinsic.push(values, element);
  }
  sortValues(values, precedes);

  let index = 0;
  for (; index < values.length; index++) assignElement(object, index, intrinsic.getPresent(values, index));
  for (; undefinedCount > 0; undefinedCount--) assignElement(object, index++, undefined);
  for (; mayLackElements(object) && index < length; index++) deletePropertyOrThrow(object, index);
  return object;
}

export function toSorted(this: unknown, comparator: unknown): unknown[] {
  const precedes = orderOf(comparator);
  const object = toObject(this);
  const length = lengthOf(object);
  const result = arrayWithRoom(length);
  const values = arrayWithRoom(length);
  let undefinedCount = 0;
  for (let i = 0; i < length; i++) {
    const element = elementAt(object, i);
    if (element === undefined) undefinedCount++;
    else intrinsic.push(values, element);
  }
  sortValues(values, precedes);

  for (let i = 0; i < values.length; i++) intrinsic.push(result, intrinsic.getPresent(values, i));
  for (; undefinedCount > 0; undefinedCount--) intrinsic.push(result, undefined);
  return result;
}

export function orderOf(comparator: unknown): Precedes {
  if (comparator === undefined) return (a, b) => toString(a) < toString(b);
  if (typeof comparator === "function") return (a, b) => toNumber(intrinsic.call(comparator, undefined, a, b)) < 0;
  throw typeError(`The comparison function must be either a function or undefined: ${describe(comparator)}`);
}

import { lengthOf, toObject } from "../core/conversions.ts";
import { incompatibleReceiver } from "../core/errors.ts";
import { SymbolToStringTag } from "../core/symbols.ts";
import type { Properties } from "../core/types.ts";
import { requireInBounds } from "./buffer-views.ts";
import { resultOf } from "./iterator-source.ts";
import { IteratorPrototype } from "./iterator.ts";

/** What an iterator of an array or a collection yields. */
export const KEYS = 0;
export const VALUES = 1;
export const ENTRIES = 2;

export const TARGET = intrinsic.privateSymbol("IteratedArrayLike");
const KIND = intrinsic.privateSymbol("ArrayLikeIterationKind");
/** -1 once the iterator is done, which it stays even if the array grows. */
const NEXT_INDEX = intrinsic.privateSymbol("ArrayLikeNextIndex");

export function createArrayIterator(target: object, kind: number): object {
  const iterator = intrinsic.createThis(ArrayIteratorPrototype) as Properties;
  iterator[TARGET] = target;
  iterator[KIND] = kind;
  iterator[NEXT_INDEX] = 0;
  return iterator;
}

function values(this: unknown): object {
  return createArrayIterator(toObject(this), VALUES);
}

function next(this: unknown): object {
  return resultOf(stepArrayIterator(this));
}

/** The next item, or the hole at the end. */
export function stepArrayIterator(receiver: unknown): unknown {
  if (!intrinsic.isObject(receiver) || !intrinsic.has(receiver, TARGET)) {
    throw incompatibleReceiver("Array Iterator.prototype.next", receiver);
  }
  const iterator = receiver as Properties;
  const target = intrinsic.trustObject(iterator[TARGET]);
  const index = intrinsic.trustNumber(iterator[NEXT_INDEX]);
  const done =
    index < 0 || index >= (intrinsic.isTypedArray(target) ? intrinsic.typedLength(target) : lengthOf(target));
  if (done && index >= 0 && intrinsic.isTypedArray(target)) requireInBounds(target, "Array Iterator.prototype.next");
  iterator[NEXT_INDEX] = done ? -1 : index + 1;
  return done ? intrinsic.hole : itemAt(target, index, iterator[KIND]);
}

function itemAt(target: object, index: number, kind: unknown): unknown {
  if (kind === KEYS) return index;
  const element = intrinsic.isArray(target) ? intrinsic.getInRange(target, index) : (target as Properties)[index];
  return kind === VALUES ? element : [index, element];
}

export const arrayValues = values;
export const arrayIteratorNext = next;

export const ArrayIteratorPrototype: object = {
  __proto__: IteratorPrototype,
  next,
  [SymbolToStringTag]: intrinsic.readOnly("Array Iterator"),
};

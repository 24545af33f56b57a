// Iteration over the code points of a string.

import { incompatibleReceiver } from "../core/errors.ts";
import { SymbolToStringTag } from "../core/symbols.ts";
import type { Properties } from "../core/types.ts";
import { IteratorPrototype } from "./iterator.ts";
import { codePointAt, thisText } from "./string-support.ts";

const ITERATED_STRING = intrinsic.privateSymbol("IteratedString");
const NEXT_INDEX = intrinsic.privateSymbol("StringNextIndex");

const StringIteratorPrototype = {
  __proto__: IteratorPrototype,

  next(this: unknown): object {
    const iterator = this as Properties;
    const text = intrinsic.isObject(iterator) ? iterator[ITERATED_STRING] : undefined;
    if (typeof text !== "string") throw incompatibleReceiver("String Iterator.prototype.next", this);
    const index = intrinsic.trustNumber(iterator[NEXT_INDEX]);
    if (index >= text.length) return { value: undefined, done: true };
    const codePoint = codePointAt(text, index);
    iterator[NEXT_INDEX] = (index + (codePoint > 0xffff ? 2 : 1)) | 0;
    return { value: pure.string_from_code_point(codePoint), done: false };
  },

  [SymbolToStringTag]: intrinsic.readOnly("String Iterator"),
};

export function iterateCodePoints(receiver: unknown): object {
  const text = thisText(receiver, "[Symbol.iterator]");
  const iterator = intrinsic.createThis(StringIteratorPrototype) as Properties;
  iterator[ITERATED_STRING] = text;
  iterator[NEXT_INDEX] = 0;
  return iterator;
}

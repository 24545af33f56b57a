// Iteration over the code points of a string.

import { incompatibleReceiver } from "../core/errors.ts";
import { SymbolToStringTag } from "../core/symbols.ts";
import type { Properties } from "../core/types.ts";
import { IteratorPrototype } from "./iterator.ts";
import { codePointAt, thisText } from "./string-support.ts";

export const ITERATED_STRING = intrinsic.privateSymbol("IteratedString");
const NEXT_INDEX = intrinsic.privateSymbol("StringNextIndex");

const StringIteratorPrototype = {
  __proto__: IteratorPrototype,

  next(this: unknown): object {
    if (!intrinsic.isObject(this) || !intrinsic.has(this, ITERATED_STRING)) {
      throw incompatibleReceiver("String Iterator.prototype.next", this);
    }
    const iterator = this as Properties;
    const text = intrinsic.trustString(iterator[ITERATED_STRING]);
    const index = intrinsic.trustNumber(iterator[NEXT_INDEX]);
    let value: string | undefined;
    if (index < text.length) {
      const codePoint = codePointAt(text, index);
      iterator[NEXT_INDEX] = (index + (codePoint > 0xffff ? 2 : 1)) | 0;
      value = pure.string_from_code_point(codePoint);
    }
    return { value, done: index >= text.length };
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

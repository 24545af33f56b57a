// `Array.fromAsync`.

import { lengthOf, toObject } from "../core/conversions.ts";
import { getMethod, requireCallable } from "../core/properties.ts";
import { SymbolAsyncIterator, SymbolIterator } from "../core/symbols.ts";
import type { Properties } from "../core/types.ts";
import { adaptIterator } from "../language/async-iteration.ts";
import { callNext, callReturn, openIterator, resultValue } from "../language/iteration.ts";
import { type Maker, addToResult, createResult, createUnsizedResult, finishResult } from "./array-support.ts";

export async function collectAsync(maker: Maker, items: unknown, callback: unknown, thisArg: unknown): Promise<object> {
  const transform = callback === undefined ? undefined : requireCallable(callback);
  const asyncMethod = getMethod(items, SymbolAsyncIterator);
  const method = asyncMethod ?? getMethod(items, SymbolIterator);
  if (method === undefined) {
    const source = toObject(items);
    const length = lengthOf(source);
    const result = createResult(maker, length);
    for (let i = 0; i < length; i++) {
      const item = await source[i];
      addToResult(maker, result, i, transform === undefined ? item : await intrinsic.call(transform, thisArg, item, i));
    }
    return finishResult(maker, result, length);
  }

  const result = createUnsizedResult(maker);
  const opened = openIterator(items, method);
  const iterator = asyncMethod === undefined ? adaptIterator(opened) : opened;
  const next = (iterator as Properties).next;
  for (let i = 0; ; i++) {
    const item = resultValue(await callNext(iterator, next));
    if (intrinsic.isHole(item)) return finishResult(maker, result, i);
    try {
      addToResult(maker, result, i, transform === undefined ? item : await intrinsic.call(transform, thisArg, item, i));
    } catch (error) {
      try {
        const closing = callReturn(iterator);
        if (!intrinsic.isHole(closing)) await closing;
      } catch {
        // The first error is the one that counts.
      }
      throw error;
    }
  }
}

// The `medlar` module. host-shims/npm has the same for Node.

import { typeError } from "../core/errors.ts";
import { UTF8 } from "./buffer/encodings.ts";
import { inspect } from "./inspect/index.ts";
import { printErr } from "./output.ts";

/** The `Storage` of a Uint8Array. */
const U8 = 6;

/** The last call in the program that had `echo` as its callee or as an argument. */
let place = "";

export const medlarModule = {
  adler32: intrinsic.enumerable(adler32),
  echo: intrinsic.enumerable(echo),
};

export function placeEcho(fileAndLine: string): void {
  place = fileAndLine;
}

export function echo(value: unknown): unknown {
  printErr(`[${place}] ${inspect(value)}`);
  return value;
}

function adler32(data: unknown): number {
  if (typeof data === "string") {
    const size = pure.bytes_needed(data, UTF8);
    const store = acts.bytes_allocate(size);
    return reads.bytes_adler32(store, 0, writes.bytes_from_text(data, UTF8, store, 0, size)) >>> 0;
  }
  if (intrinsic.isObject(data) && intrinsic.isTypedArray(data) && pure.typed_storage(data) === U8) {
    const start = intrinsic.typedByteOffset(data) | 0;
    return reads.bytes_adler32(intrinsic.typedStore(data), start, intrinsic.typedLength(data) | 0) >>> 0;
  }
  throw typeError("adler32 takes a string or a Uint8Array");
}

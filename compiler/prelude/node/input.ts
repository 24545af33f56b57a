// The bytes of standard input, for `node:fs` and `process.stdin`.

import { plainError } from "../language/failures.ts";
import type { Span } from "./buffer/span.ts";
import { codedError } from "./errors.ts";

export const STDIN = 0;
export const CHUNK_SIZE = 65536;

// What `readInput` gives in place of a count.
export const NOT_READY = -1;
export const FAILED = -2;

/** Gives the number of bytes, which is 0 at the end of the input. */
export function readInput(target: Span, waits: boolean): number {
  return writes.input_read(STDIN, waits, target.store, target.start | 0, target.length | 0);
}

export function readError(): object {
  return codedError(plainError("EIO: i/o error, read"), "EIO");
}

// How a running program's worker talks to the page.

import { buffered } from "../../../host-shims/javascript/src/output.ts";
import type { Ending, RunEvent, Stream } from "../protocol.ts";

const OUTPUT_LIMIT_MB = 64;
/** Each message counts for at least this much, so that many small ones cannot swamp the page either. */
const MESSAGE_BYTES = 512;

// A raced program shares this scope, and may replace its globals.
const post: (event: RunEvent, options?: StructuredSerializeOptions) => void = postMessage.bind(globalThis);

let allowance = OUTPUT_LIMIT_MB << 20;
let hasEnded = false;

export const output = buffered((stream: Stream, chunk: Uint8Array) => {
  if (hasEnded) return;
  const bytes = chunk.slice(0, allowance);
  allowance -= Math.max(chunk.length, MESSAGE_BYTES);
  post({ kind: "output", stream, bytes }, { transfer: [bytes.buffer] });
  if (allowance <= 0) announce({ kind: "failed", message: "The program printed more than the page can hold." });
});

export function end(ending: Ending): void {
  output.flush();
  announce(ending);
}

/** The page answers by terminating this worker. */
function announce(ending: Ending): void {
  if (!hasEnded) post(ending);
  hasEnded = true;
}

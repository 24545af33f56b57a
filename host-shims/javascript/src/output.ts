// Batches heavy output. No timer can run while a module does, so light output goes out at once: otherwise a line that
// is printed before a long computation would wait for its end.

import type { Stream, Write } from "./process.ts";

const CAPACITY = 64 << 10;
const INTERVAL_MS = 50;
const UNBATCHED_PER_INTERVAL = 256;

/** Both streams share the buffer, so that text keeps its order when they go to one place. */
export function buffered(write: Write): { write: Write; flush: () => void } {
  const buffer = new Uint8Array(CAPACITY);
  let used = 0;
  let held: Stream = 1;
  let intervalEnd = 0;
  let writes = 0;

  function flush(): void {
    const bytes = buffer.subarray(0, used);
    used = 0;
    if (bytes.length > 0) write(held, bytes);
  }

  function add(stream: Stream, bytes: Uint8Array): void {
    const now = Date.now();
    if (now > intervalEnd) {
      intervalEnd = now + INTERVAL_MS;
      writes = 0;
    }
    const goesAtOnce = ++writes <= UNBATCHED_PER_INTERVAL || bytes.length > CAPACITY;
    if (goesAtOnce || stream !== held || used + bytes.length > CAPACITY) flush();
    if (goesAtOnce) return write(stream, bytes);
    held = stream;
    buffer.set(bytes, used);
    used += bytes.length;
  }

  return { write: add, flush };
}

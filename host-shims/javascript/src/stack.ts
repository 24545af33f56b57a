// How much native stack a module may use. It counts its own frames against that, so that deep recursion gets a
// RangeError that the program can catch, where the engine's would end it.

/** What the wasmtime host grants. */
const MOST_STACK = 4 << 20;
const PROBE_FRAME = 16 << 10;

/** The bytes left above the caller. No engine says, so this fills the stack with arguments until it overflows. */
export function freeStack(): number {
  const padding: unknown[] = Array.from({ length: PROBE_FRAME / 8 });
  let filled = 0;
  const fill = (): void => {
    filled += PROBE_FRAME;
    if (filled < MOST_STACK) Reflect.apply(fill, undefined, padding);
    // Not a tail call, which JavaScriptCore would make without a frame.
    padding[0] = filled;
  };
  try {
    fill();
  } catch {
    filled -= PROBE_FRAME;
  }
  return filled;
}

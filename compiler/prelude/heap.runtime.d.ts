// The collector, and stack traces.

declare namespace acts {
  /**
   * Allocation never collects, so garbage could make a large one fail. Before one, loop until this is false: it asks
   * for a collection if one is due, and the loop is a safepoint.
   */
  function heap_needs_collection(byteLength: number): boolean;
  /** Likewise, for a full collection in any case. */
  function heap_collects_all(): boolean;
  /** The bytes that cells take, garbage included, and those of the whole memory. */
  function heap_used(): number;
  function heap_total(): number;
  /** Whether this is what was last thrown, so that `trace_text` is about it. */
  function trace_is_of(thrown: object): boolean;
  /** The calls that are under way, beyond the first that is in a function of this name, if one is near. */
  function trace_capture(limit: nat, cutAt: string | undefined): Cell;
  function trace_will_be_read(): void;
}

declare namespace pure {
  /** A constant: whether the program can reach `trace_will_be_read`. Only then do its frames say where they are. */
  function trace_may_be_read(): boolean;
  /** In the form of `trace_text`. */
  function trace_captured_text(captured: Cell): string;
}

declare namespace reads {
  /** Where the last throw has passed, innermost first: `\n    at name (file:line:column)` for each of up to ten. */
  function trace_text(): string;
}

// The collector, and the trace of the exception in flight.

declare namespace acts {
  /**
   * Allocation never collects, so garbage could make a large one fail. Before one, loop until this is false: it asks
   * for a collection if one is due, and the loop is a safepoint.
   */
  function heap_needs_collection(byteLength: number): boolean;
  /** Likewise, for a full collection in any case. */
  function heap_collects_all(): boolean;
}

declare namespace reads {
  /** Where the last throw has passed, innermost first: `\n    at name (file:line:column)` for each of up to ten. */
  function trace_text(): string;
}

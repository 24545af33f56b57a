// What a program has of its process. Text goes out as UTF-8. A stream is 1 for standard output, 2 for standard error.

declare namespace acts {
  function write_text(stream: i32, text: string): void;
  /** Writes the text and a line feed. */
  function write_line(stream: i32, text: string): void;
  function write_bytes(stream: i32, store: Cell, start: nat, length: nat): void;
  /** Does not return. */
  function process_exit(code: i32): void;
  /** Milliseconds since some fixed moment. */
  function process_clock(): float;
  /** Milliseconds since 1970. */
  function process_wall_clock(): float;
  /** Asks the host for another turn of the event loop. */
  function process_wake_after(milliseconds: number): void;
  /** Asks for one as soon as there is something to read. */
  function input_wake_when_ready(source: i32): void;
}

declare namespace writes {
  /** The host's `read_input`. */
  function input_read(source: i32, waits: boolean, store: Cell, start: i32, length: i32): i32;
}

declare namespace pure {
  function process_argument_count(): nat;
  function process_argument(index: nat): string;
}

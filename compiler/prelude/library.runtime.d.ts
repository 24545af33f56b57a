// The boundary of a library: see host-shims/imports/src/library.rs. Positions in a message count its 8-byte words.

declare namespace reads {
  function message_address(message: Cell): number;
  function message_number(message: Cell, position: i32): number;
  function message_string(message: Cell, position: i32, length: nat, isWide: boolean): string;
  function message_bigint(message: Cell, position: i32, count: nat, isNegative: boolean): bigint;
  /** Gives NaN, and must be used for that. It does not count as acting, so that it links no collector. */
  function outcome_of_nan(): number;
}

declare namespace acts {
  /** A raw store with arbitrary contents. */
  function message_allocate(byteLength: number): Cell;
  function outcome_of_primitive(value: unknown): void;
  function outcome_of_promise(promise: i32): void;
  /** Of an observed object. If something in it cannot cross, says what kind of thing. */
  function outcome_of_object(
    value: object,
    isShallow: boolean,
    plainPrototype: object,
    errorBrand: symbol,
    stringTag: symbol,
    constructor: string,
    name: string,
    message: string,
    cause: string,
  ): string | undefined;
  /** The top-level code has finished, so exports may be called. */
  function library_ready(): void;
  function library_threw(trace: string): void;
  /** Tells the host that the outcome is the result of a promise. */
  function library_settled(promise: i32, isFulfilled: boolean): void;
  /** Asks for a turn as soon as the host's own code has returned. */
  function library_wake_soon(): void;
}

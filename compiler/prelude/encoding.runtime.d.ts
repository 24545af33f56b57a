// Text as bytes. The encodings are numbered in node/buffer/encodings.ts, and ranges go as in bytes.runtime.d.ts.

declare namespace pure {
  /** For hexadecimal and Base64, this is too many if the text is not well-formed. */
  function bytes_needed(text: string, encoding: nat): nat;
}

declare namespace reads {
  function bytes_to_text(store: Cell, start: i32, length: i32, encoding: nat): string | Hole;
  function bytes_are_utf8(store: Cell, start: i32, length: i32): boolean;
  /** -1, 0 or 1. */
  function bytes_compare(a: Cell, aStart: i32, aLength: i32, b: Cell, bStart: i32, bLength: i32): i32;
  /** The position in the first range of the first or last copy of the second, or -1. */
  function bytes_find(store: Cell, start: i32, length: i32, part: Cell, partStart: i32, partLength: i32, isLast: boolean): number;
}

declare namespace writes {
  /** Writes as many whole characters as there is room for, and gives the number of bytes. */
  function bytes_from_text(text: string, encoding: nat, store: Cell, start: i32, room: i32): nat;
}

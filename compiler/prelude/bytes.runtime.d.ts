// The raw stores behind typed arrays, ArrayBuffer and DataView. Ranges must be in bounds. Offsets and sizes may pass
// 2³¹, so they go as `offset | 0`, and are read as unsigned.

declare namespace pure {
  /** The `Storage` of a typed array's elements. */
  function typed_storage(array: object): nat;
  /** A constant: whether the program can reach `typed_lengths_will_change`. */
  function typed_lengths_may_change(): boolean;
  function bytes_length(store: Cell): number;
}

declare namespace reads {
  function bytes_adler32(store: Cell, offset: i32, size: i32): i32;
  /** An unsigned integer of 1, 2 or 4 bytes. */
  function bytes_read(store: Cell, offset: i32, size: nat, isLittleEndian: boolean): i32;
  /** A float of 2, 4 or 8 bytes. */
  function bytes_read_float(store: Cell, offset: i32, size: nat, isLittleEndian: boolean): float;
}

declare namespace acts {
  /** A new store of zeros. */
  function bytes_allocate(size: i32): Cell;
}

declare namespace writes {
  function typed_lengths_will_change(): void;
  function typed_set_length(array: object, length: i32): void;
  function bytes_clear(store: Cell, offset: i32, size: i32): void;
  function bytes_write(store: Cell, offset: i32, size: nat, isLittleEndian: boolean, bits: i32): void;
  function bytes_write_float(store: Cell, offset: i32, size: nat, isLittleEndian: boolean, value: number): void;
  /** The ranges may overlap. */
  function bytes_copy(source: Cell, from: i32, target: Cell, to: i32, size: i32): void;
  /** Fills a range with copies of its first few bytes. */
  function bytes_repeat(store: Cell, offset: i32, patternSize: nat, size: i32): void;
  /** Sort elements of 1, 2, 4 and 8 bytes by value, with -0 before 0 and NaN last. */
  function bytes_sort_1(store: Cell, offset: i32, count: i32, storage: nat): void;
  function bytes_sort_2(store: Cell, offset: i32, count: i32, storage: nat): void;
  function bytes_sort_4(store: Cell, offset: i32, count: i32, storage: nat): void;
  function bytes_sort_8(store: Cell, offset: i32, count: i32, storage: nat): void;
}

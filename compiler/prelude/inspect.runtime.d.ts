// What code that only reads objects needs, beyond objects.runtime.d.ts.

declare namespace reads {
  /** The object's own keys in the standard order, without the indices if `named`, and with all flags of `flags`. */
  function key_list(object: object, named: boolean, flags: i32): Cell;
  function key_list_length(list: Cell): nat;
  function key_list_at(list: Cell, index: nat): string | symbol;
  /** An own property that holds a cell. */
  function own_store(object: object, key: symbol): Cell;
  /** The length of an array or a typed array. */
  function element_count(list: object): number;
  /** The first index at or after `from` at which the array has an element, or `end`. */
  function next_element(array: object, from: number, end: number): number;
}

declare namespace pure {
  /** The analysis folds this for constants, so it can keep code out of programs whose text never asks for it. */
  function string_contains(text: string, part: string): boolean;
  /** The number of columns that the text takes in a terminal. Colour codes take none. */
  function string_width(text: string): nat;
}

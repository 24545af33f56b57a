// Weak tables. One gives each of its keys a position in an array of values, which the collector clears when the key
// dies. So the analysis sees an ordinary array, and a value may be read only while its key is known to be there.

declare namespace acts {
  function weak_new(values: object): Cell;
  /** The key's position, which is at most the number of positions given before. */
  function weak_add(table: Cell, key: object | symbol): nat;
  function weak_delete(table: Cell, key: object | symbol): boolean;
  /** The key's position, or -1. */
  function weak_find(table: Cell, key: object | symbol): i32;
  function weak_is_taken(table: Cell, position: nat): boolean;
  /** Keeps the table's keys alive until the next `weak_end_turn`. */
  function weak_keep(table: Cell): void;
  function weak_end_turn(): void;
}

// Symbols, and the hashes by which collections find their keys. A hash is below 2³⁰.

declare namespace pure {
  function symbol_description(symbol: symbol): string | undefined;
  function symbol_is_private(symbol: symbol): boolean;
  /** The same for all NaNs. */
  function number_hash(x: number): nat;
  /** Stays the same when the collector moves the cell. */
  function identity_hash(cell: object | symbol): nat;
}

declare namespace acts {
  function symbol_new(description: string | undefined, isPrivate: boolean): symbol;
}

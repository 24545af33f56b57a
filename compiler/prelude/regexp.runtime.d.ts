// Regular expressions. A pattern is its source and its flags, one bit each in the order `dgimsuvy`; the runtime keeps
// recent ones compiled. A match is a cell of positions: the whole match, then the numbered groups, then the named.

declare namespace acts {
  /** Must come before a pattern with `\p` is used. Programs that never call it link no Unicode properties. */
  function regexp_link_properties(): void;
  /** What is wrong with the pattern, if anything. */
  function regexp_error(source: string, flags: nat): string | undefined;
  /** The first match at or after `from`, or just there if the pattern is sticky. The hole if it has an error. */
  function regexp_match(source: string, flags: nat, text: string, from: nat): Cell | undefined | Hole;
  /** Counting from 0 among the distinct names. */
  function regexp_group_name(source: string, flags: nat, index: nat): string;
}

declare namespace pure {
  /** Includes the whole match. */
  function match_numbered_count(match: Cell): nat;
  function match_named_count(match: Cell): nat;
  /** -1 for a group that took no part. */
  function match_start(match: Cell, group: nat): i32;
  function match_end(match: Cell, group: nat): i32;
  function match_text(match: Cell, group: nat, text: string): string | undefined;
}

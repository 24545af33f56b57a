// Strings. Positions count UTF-16 code units, and must lie within the string. Unless said otherwise, the hole stands
// for a result that would be too long: `checkLength` in builtins/string-support.ts turns it into the RangeError.

declare namespace pure {
  function string_concat(left: string, right: string): string | Hole;
  /** `head + text.slice(start, end) + tail`, with `start <= end <= text.length`. */
  function string_splice(head: string, text: string, start: nat, end: nat, tail: string): string | Hole;
  /** Negative, zero or positive, by code units. */
  function string_compare(left: string, right: string): i32;
  /** Like `string_compare`, in the default locale's order. 2 if a string has characters whose order is not known. */
  function string_collate(left: string, right: string, options: nat): i32;
  /** Below 2³⁰, and the same for equal strings. */
  function string_hash(text: string): nat;
  /** An equal string, which the runtime recognises by its address. */
  function string_intern(text: string): string;
  /** With `start <= end <= text.length`. */
  function string_slice(text: string, start: nat, end: nat): string;
  /** Of the low 16 bits. */
  function string_from_char_code(code: i32): string;
  /** The same, but `undefined` for -1. */
  function string_unless_missing(code: i32): string | undefined;
  /** With the code point at most 0x10FFFF. */
  function string_from_code_point(codePoint: nat): string;
  /** The first match at or after `from`, or -1. */
  function string_index_of(text: string, pattern: string, from: nat): i32;
  /** The last match at or before `from`, or -1. */
  function string_last_index_of(text: string, pattern: string, from: nat): i32;
  /** Whether `pattern` occurs exactly at `position`. It need not fit. */
  function string_matches_at(text: string, pattern: string, position: nat): boolean;
  function string_repeat(text: string, count: nat): string | Hole;
  /** Pads to a length above the text's own, with a filler that is not empty. */
  function string_pad(text: string, length: nat, filler: string, atStart: boolean): string | Hole;
  function string_trim(text: string, start: boolean, end: boolean): string;
  function string_to_lower_case(text: string): string | Hole;
  function string_to_upper_case(text: string): string | Hole;
  function string_normalize(text: string, composes: boolean, isCompatible: boolean): string | Hole;
  function string_is_well_formed(text: string): boolean;
  function string_to_well_formed(text: string): string | Hole;
  /** Escapes all but ASCII letters, digits and the characters of `kept`. `undefined` at a lone surrogate. */
  function uri_encode(text: string, kept: string): string | undefined | Hole;
  /** Decodes all escapes but those of the characters of `kept`. `undefined` if one is malformed. */
  function uri_decode(text: string, kept: string): string | undefined;
}

declare namespace reads {
  /** Joins an array in one pass. `undefined`, with nothing done, unless every element is a string held as plain data. */
  function string_join(parts: object, separator: string): string | undefined | Hole;
}

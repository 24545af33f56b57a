// The parts of JSON that run none of the program's code.

declare namespace acts {
  /**
   * The value that the text spells, or the hole. New objects and arrays are like the two samples, which are empty.
   * See `intrinsic.adopt`.
   */
  function json_parse(text: string, object: object, array: object): unknown | Hole;
  /** After the hole: what was wrong, as a `Problem` of the parser, and where. */
  function json_problem(): nat;
  function json_problem_position(): nat;
}

declare namespace reads {
  /**
   * The JSON text of an object or an array. `undefined` if that takes more than reading plain data, or is too long.
   * `hook` is the string "toJSON", and the rest are the private names that mark wrapped primitives and raw text.
   */
  function json_stringify(
    value: object,
    gap: string,
    hook: string,
    number: symbol,
    string: symbol,
    boolean: symbol,
    bigint: symbol,
    raw: symbol,
  ): string | undefined;
}

declare namespace pure {
  /** The hole if the result would be too long. */
  function json_quote(text: string): string | Hole;
}

// Numbers to text and back.

declare namespace pure {
  function number_to_string(x: number): string;
  /** Links much less code than `number_to_string`. */
  function integer_to_string(x: i32): string;
  /** With a radix from 2 to 36. */
  function number_to_radix(x: number, radix: nat): string;
  /** These three take a finite number, and a count of digits that their method allows. */
  function number_to_fixed(x: number, fractionDigits: nat): string;
  function number_to_precision(x: number, precision: nat): string;
  /** -1 asks for as many digits as it takes to identify the number. */
  function number_to_exponential(x: number, fractionDigits: i32): string;
  /**
   * The size of a finite number times 10 to the `shift`, as en-US shows it: `1,234.568`. The bounds count significant
   * digits, or else those of the fraction. There are commas from `groupsFrom` digits before the point on.
   */
  function number_to_grouped(
    x: number,
    shift: i32,
    leastWhole: nat,
    isSignificant: boolean,
    least: nat,
    most: nat,
    groupsFrom: nat,
  ): string;

  /** `Number(text)`. */
  function string_to_number(text: string): number;
  function parse_float(text: string): float;
  /** The radix is any integer, with 0 for none. */
  function parse_int(text: string, radix: i32): number;
}

// BigInts. The hole stands for a result that is too large.

declare namespace pure {
  function bigint_add(a: bigint, b: bigint): bigint | Hole;
  function bigint_subtract(a: bigint, b: bigint): bigint | Hole;
  function bigint_multiply(a: bigint, b: bigint): bigint | Hole;
  function bigint_and(a: bigint, b: bigint): bigint | Hole;
  function bigint_or(a: bigint, b: bigint): bigint | Hole;
  function bigint_xor(a: bigint, b: bigint): bigint | Hole;
  /** Left by a positive count, and right by a negative one. */
  function bigint_shift(x: bigint, count: number): bigint | Hole;
  /** `BigInt.asIntN` and `BigInt.asUintN`. */
  function bigint_wrap(x: bigint, width: number, isSigned: boolean): bigint | Hole;
  /** -1, 0 or 1. */
  function bigint_compare(a: bigint, b: bigint): i32;
  /** Below 2³⁰. */
  function bigint_hash(x: bigint): nat;

  function bigint_to_number(x: bigint): number;
  function bigint_to_string(x: bigint, radix: nat): string | Hole;
  /** Of text without surrounding white space. The hole also if it is no integer. */
  function bigint_parse(text: string): bigint | Hole;
  /** Of an integer. */
  function bigint_from_number(x: number): bigint;

  /** The divisor is not zero. */
  function bigint_divide(a: bigint, b: bigint): bigint;
  function bigint_remainder(a: bigint, b: bigint): bigint;
  /** The exponent is not negative. */
  function bigint_power(base: bigint, exponent: bigint): bigint | Hole;
}

// The low 64 bits of a BigInt's two's complement, at an unsigned position in a raw store.

declare namespace reads {
  function bigint_read(store: Cell, position: i32, isLittleEndian: boolean, isSigned: boolean): bigint;
}

declare namespace writes {
  function bigint_write(store: Cell, position: i32, isLittleEndian: boolean, x: bigint): void;
}

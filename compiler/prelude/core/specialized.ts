// Parts of operations that the compiler calls once it knows the kinds of their operands.

/** `text[index]`, where `String.prototype` has no elements. */
export function stringElement(text: string, index: number): string | undefined {
  const position = index | 0;
  const isInRange = position === index && position >= 0 && position < text.length;
  // With one call on both paths, the optimiser can compare the code in place of the string.
  return pure.string_unless_missing(isInRange ? intrinsic.charCode(text, position) : -1);
}

/** A rest parameter, from the array of all the arguments. */
export function argumentsFrom(all: unknown[], from: number): unknown[] {
  const rest: unknown[] = [];
  for (let index = from; index < all.length; index++) intrinsic.push(rest, intrinsic.getInRange(all, index));
  return rest;
}

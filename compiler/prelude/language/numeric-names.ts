import { NumberConstructor } from "../builtins/number.ts";
import { globalObject } from "../global.ts";

/**
 * "NaN" and "Infinity" are numeric keys, which static objects cannot have. So this runs before a program that has
 * either of those strings.
 */
export function defineNumericNames(): void {
  intrinsic.defineValue(NumberConstructor, NaN, NaN, 0);
  intrinsic.defineValue(globalObject, NaN, NaN, 0);
  intrinsic.defineValue(globalObject, Infinity, Infinity, 0);
}

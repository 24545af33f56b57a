import { toNumber } from "../../core/conversions.ts";
import type { Properties } from "../../core/types.ts";
import { throwUnsupported } from "../../language/failures.ts";

/** The options of `util.inspect`, with `Infinity` where that takes `null` for no limit. */
export interface Options {
  showHidden: boolean;
  depth: number;
  colors: boolean;
  customInspect: boolean;
  showProxy: boolean;
  maxArrayLength: number;
  maxStringLength: number;
  breakLength: number;
  /** How many inner levels of an object may share a line. */
  compact: number;
  /** `compact: true`, the layout of early versions of Node, whose brackets share their lines with entries. */
  isTight: boolean;
  /** True, or the function that compares entries. */
  sorted: unknown;
  numericSeparator: boolean;
  /** False where two errors are shown side by side, and their frames would only distract. */
  showStack: boolean;
}

/** `util.inspect.defaultOptions`, once a program has asked for that. */
let chosenDefaults: Properties | undefined = undefined;

export function hasChosenDefaults(): boolean {
  return chosenDefaults !== undefined;
}

export function publicDefaults(): Properties {
  const { isTight: _isTight, showStack: _showStack, ...options } = standardOptions();
  return (chosenDefaults ??= { ...options, getters: false });
}

export function defaultOptions(): Options {
  const options = standardOptions();
  if (chosenDefaults !== undefined) override(options, chosenDefaults);
  return options;
}

function standardOptions(): Options {
  return {
    showHidden: false,
    depth: 2,
    colors: false,
    customInspect: true,
    showProxy: false,
    maxArrayLength: 100,
    maxStringLength: 10000,
    breakLength: 80,
    compact: 3,
    isTight: false,
    sorted: false,
    numericSeparator: false,
    showStack: true,
  };
}

/** The defaults, overridden by the properties of an object from the program. */
export function readOptions(given: unknown, customInspect: boolean): Options {
  const options = defaultOptions();
  options.customInspect &&= customInspect;
  if (intrinsic.isObject(given)) override(options, given as Properties);
  return options;
}

function override(options: Options, source: Properties): void {
  if (source.getters) throwUnsupported("The getters option of util.inspect");
  options.showHidden = readSwitch(source.showHidden, options.showHidden);
  options.depth = readLimit(source.depth, options.depth);
  options.colors = readSwitch(source.colors, options.colors);
  options.customInspect = readSwitch(source.customInspect, options.customInspect);
  options.showProxy = readSwitch(source.showProxy, options.showProxy);
  options.maxArrayLength = intrinsic.max(readLimit(source.maxArrayLength, options.maxArrayLength), 0);
  options.maxStringLength = intrinsic.max(readLimit(source.maxStringLength, options.maxStringLength), 0);
  options.breakLength = readLimit(source.breakLength, options.breakLength);
  options.compact = readLimit(source.compact, options.compact);
  if (source.compact !== undefined) options.isTight = source.compact === true;
  options.numericSeparator = readSwitch(source.numericSeparator, options.numericSeparator);
  options.sorted = source.sorted ?? options.sorted;
}

function readSwitch(value: unknown, fallback: boolean): boolean {
  return value === undefined ? fallback : !!value;
}

function readLimit(value: unknown, fallback: number): number {
  if (value === undefined) return fallback;
  return value === null ? Infinity : toNumber(value);
}

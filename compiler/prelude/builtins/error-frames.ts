// Where an error was made. In a program that reads no stack, none of this is linked.

import { ACCESSOR, NATIVE, type Properties } from "../core/types.ts";
import { callSitesOf } from "./call-sites.ts";
import { ErrorConstructor, FRAMES, errorToString } from "./error.ts";

/** More than any stack holds. */
const MOST_FRAMES = 1 << 20;

/** For an error that the library made while none of the program's functions was running. */
const NO_CALLER = "\n    at <anonymous>";

/** The calls that are under way. The frames of `top`, if that is a function, and of what it called are left out. */
export function captureFrames(top: unknown): Cell | undefined {
  return pure.trace_may_be_read() ? recordFrames(nameOfFrame(top)) : undefined;
}

/** A frame knows its function only by name. */
function nameOfFrame(top: unknown): string | undefined {
  if (typeof top !== "function" || intrinsic.hasFlags(top, NATIVE)) return undefined;
  const name = plainValue(top, "name");
  return typeof name === "string" ? name : undefined;
}

function recordFrames(top: string | undefined): Cell | undefined {
  "use shared";
  const limit = plainValue(ErrorConstructor, "stackTraceLimit");
  if (typeof limit !== "number" || !(limit >= 1)) return undefined;
  return acts.trace_capture(intrinsic.min(limit, MOST_FRAMES) | 0, top);
}

function plainValue(object: object, key: string): unknown {
  const flags = intrinsic.ownFlags(object, key);
  return flags >= 0 && flags < ACCESSOR ? intrinsic.ownValue(object, key) : undefined;
}

/** A line for each frame, each after a line feed. */
export function framesText(frames: unknown): string {
  acts.trace_will_be_read();
  return frames === undefined ? "" : pure.trace_captured_text(intrinsic.trustCell(frames)) || NO_CALLER;
}

let isPreparing = false;

/** What an error's `stack` is at first. */
export function stackOf(error: Properties): unknown {
  const frames = framesText(error[FRAMES]);
  const prepare = plainValue(ErrorConstructor, "prepareStackTrace");
  if (typeof prepare !== "function" || isPreparing) return errorToString(error) + frames;
  isPreparing = true;
  try {
    return intrinsic.call(prepare, ErrorConstructor, error, callSitesOf(frames));
  } finally {
    isPreparing = false;
  }
}

/** Where what was thrown had been made. Unlike `framesText`, this does not make a program keep track of that. */
export function originOf(thrown: unknown): string {
  const frames = intrinsic.isObject(thrown) ? (thrown as Properties)[FRAMES] : undefined;
  return frames === undefined ? "" : pure.trace_captured_text(intrinsic.trustCell(frames));
}

/** Throws what was caught earlier. Its trace goes on from where it was caught, unless another throw came between. */
export function throwAgain(error: unknown): never {
  if (intrinsic.isObject(error) && acts.trace_is_of(error)) intrinsic.rethrow(error);
  throw error;
}

// Runs the program, and reports what it does not catch. Nearly every module links this, so it stays small.

import { ERROR_DATA, errorToString } from "./builtins/error.ts";
import { runMicrotasks } from "./language/jobs.ts";
import { inspect } from "./node/inspect/index.ts";
import { exitStatus, writeErr } from "./node/output.ts";

const FAILURE = 1;

/** Returns the exit code. */
export function start(run: () => void): number {
  try {
    run();
    runMicrotasks();
    return exitStatus();
  } catch (thrown) {
    // Describing the value may throw, which would replace the trace.
    const trace = reads.trace_text();
    writeErr("Uncaught ");
    writeErr(describeUncaught(thrown));
    writeErr(trace);
    writeErr("\n");
    return FAILURE;
  }
}

function describeUncaught(thrown: unknown): string {
  try {
    if (typeof thrown === "string") return thrown;
    return intrinsic.isObject(thrown) && intrinsic.has(thrown, ERROR_DATA) ? errorToString(thrown) : inspect(thrown);
  } catch {
    return "exception";
  }
}

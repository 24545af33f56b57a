// Runs the program, and reports what it does not catch. Nearly every module links this, so it stays small.

import { originOf } from "./builtins/error-frames.ts";
import { ERROR_DATA, errorToString } from "./builtins/error.ts";
import { runAllJobs, runMicrotasks } from "./language/jobs.ts";
import { isTurn, runTurn, sleep, sleepIfBusy } from "./node/event-loop.ts";
import { inspect } from "./node/inspect/index.ts";
import { exitStatus, setExitCode, writeErr } from "./node/output.ts";
import { announceExit, emitEvent, hasListeners } from "./node/process-events.ts";

const FAILURE = 1;
const LISTENER_FAILURE = 7;

/** The host calls this first to run the program, and then for each turn of the event loop. Returns the exit code. */
export function start(run: () => void, isScript?: boolean): number {
  try {
    if (isTurn()) {
      runTurn();
    } else {
      run();
      // Node evaluates an ES module within a microtask, so those come before the first ticks.
      if (!isScript) runMicrotasks();
      runAllJobs();
    }
    if (sleepIfBusy()) return 0;
    if (hasListeners()) {
      emitEvent("beforeExit", [exitStatus()]);
      runAllJobs();
      if (sleepIfBusy()) return 0;
    }
    return announceExit();
  } catch (thrown) {
    // Any code that runs from here on may throw, which would replace the trace.
    const trace = reads.trace_text();
    if (hasListeners()) return offerToListeners(thrown, trace);
    report(thrown, trace);
    return FAILURE;
  }
}

function offerToListeners(thrown: unknown, trace: string): number {
  try {
    if (emitEvent("uncaughtException", [thrown, "uncaughtException"])) {
      sleep(0);
      return 0;
    }
    setExitCode(FAILURE);
    const code = announceExit();
    report(thrown, trace);
    return code;
  } catch (failure) {
    report(failure, reads.trace_text());
    return LISTENER_FAILURE;
  }
}

function report(thrown: unknown, trace: string): void {
  writeErr("Uncaught ");
  writeErr(describeUncaught(thrown));
  writeErr(pure.trace_may_be_read() && trace === "" ? originOf(thrown) : trace);
  writeErr("\n");
}

function describeUncaught(thrown: unknown): string {
  try {
    if (typeof thrown === "string") return thrown;
    return intrinsic.isObject(thrown) && intrinsic.has(thrown, ERROR_DATA) ? errorToString(thrown) : inspect(thrown);
  } catch {
    return "exception";
  }
}

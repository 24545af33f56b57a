// What the compiler's wrappers call, around a library's exports and the functions of its host.

import { isPromise, whenSettled } from "../builtins/promise-state.ts";
import { caught, typeError } from "../core/errors.ts";
import { hasJobs, runAllJobs, runMicrotasks } from "../language/jobs.ts";
import { runTurn, sleepIfBusy } from "../node/event-loop.ts";
import { endMessage, readError, settleHostPromise } from "./message.ts";
import { setFailure, setOutcome } from "./outcome.ts";

export {
  appendArray,
  attachToMessage,
  beginMessage,
  endMessage,
  readArray,
  readBigInt,
  readBoolean,
  readDictionary,
  readNumber,
  readPromise,
  readString,
  readTypedArray,
  readUnknown,
} from "./message.ts";
export { setOutcome };

let lastPromise = 0;
let isAlarmSet = false;
let hostThrew = false;

/** The modules have been run. With top-level `await`, there is a promise of their end. */
export function finishLoading(evaluation: object | undefined): void {
  if (evaluation === undefined) {
    runMicrotasks();
    runAllJobs();
    setAlarm();
    return acts.library_ready();
  }
  const number = ++lastPromise;
  whenSettled(evaluation, (isFulfilled) => {
    if (!isFulfilled) return;
    acts.library_ready();
    setOutcome(undefined);
    acts.library_settled(number | 0, true);
  });
  requestTurn();
  acts.outcome_of_promise(number | 0);
}

/** Jobs wait until the host's own code has returned, as they would if the two shared an engine. */
function requestTurn(): void {
  if (hasJobs()) acts.library_wake_soon();
  else setAlarm();
}

/** An alarm for a timer that has been cleared would keep the host alive. */
function setAlarm(): void {
  if (sleepIfBusy()) {
    isAlarmSet = true;
  } else if (isAlarmSet) {
    isAlarmSet = false;
    acts.process_wake_after(Infinity);
  }
}

export function takeTurn(): void {
  runTurn();
  setAlarm();
}

export function settleFromHost(number: number, isFulfilled: number): void {
  settleHostPromise(number, isFulfilled !== 0);
  requestTurn();
}

/** The Wasm result of an export: a number is itself, and NaN says that the outcome has the value. */
export function deliver(result: unknown): number {
  if (typeof result === "number") {
    requestTurn();
    return result === result ? result : reads.outcome_of_nan();
  }
  return deliverAsOutcome(result);
}

/** For a function that is annotated to return a boolean. */
export function deliverBoolean(result: unknown): number {
  if (typeof result !== "boolean") return deliverAsOutcome(result);
  requestTurn();
  return result ? 1 : 0;
}

export function deliverConstant(value: unknown): number {
  return typeof value === "function" ? 1 : deliverAsOutcome(value);
}

function deliverAsOutcome(result: unknown): number {
  if (intrinsic.isObject(result) && isPromise(result)) {
    const number = (lastPromise = (lastPromise + 1) | 0);
    whenSettled(result, (isFulfilled, value) => announce(number, isFulfilled, value));
    requestTurn();
    acts.outcome_of_promise(number);
  } else {
    requestTurn();
    setOutcome(result);
  }
  return NaN;
}

function announce(number: number, isFulfilled: boolean, value: unknown): void {
  try {
    if (isFulfilled) setOutcome(value);
    else setFailure(value);
  } catch (error) {
    setFailure(error);
    return acts.library_settled(number, false);
  }
  acts.library_settled(number, isFulfilled);
}

/** Runs when a throw leaves an export, which then traps. */
export function deliverThrow(thrown: unknown): void {
  const error = caught(thrown);
  requestTurn();
  setFailure(error);
  acts.library_threw(reads.trace_text());
}

export function noteHostThrew(): void {
  hostThrew = true;
}

/** After each call of a host function. */
export function rethrowFromHost(): void {
  if (!hostThrew) return;
  hostThrew = false;
  const error = readError();
  endMessage();
  throw error;
}

export function numberForHost(value: unknown, complaint: string): number {
  if (typeof value !== "number") throw typeError(complaint);
  return value;
}

export function booleanForHost(value: unknown, complaint: string): number {
  if (typeof value !== "boolean") throw typeError(complaint);
  return value ? 1 : 0;
}

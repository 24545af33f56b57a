// What a coroutine shares with the code that drives it.

import { throwAgain } from "../builtins/error-frames.ts";

/** The ways to resume a coroutine: with a value, with an exception, or to make it return. */
export const NEXT = 0;
export const THROW = 1;
export const RETURN = 2;

export const UNSTARTED = 0;
export const SUSPENDED = 1;
export const RUNNING = 2;
export const FINISHED = 3;

/** Why the body of an async generator has stopped. */
export const AWAITS = 0;
export const YIELDS = 1;
export const DELEGATES = 2;

/** Runs until it yields or awaits, and returns that operand; or until it finishes, and returns the hole. */
export type Body = (sent: unknown) => unknown;

export interface CoroutineState {
  /** How it was last resumed. */
  $mode: number;
  /** What it, or the iterator to which it delegated, returned. */
  $result: unknown;
  $status: number;
  $signal: number;
  /** The result object of the iterator to which it delegates, which `next` passes on as it is. */
  $forwarded: object | undefined;
  /** That object again, if reading its value may run code, which only the last to get it may do. */
  $unread: object | undefined;
}

export function coroutineState(): CoroutineState {
  return {
    $mode: NEXT,
    $result: undefined,
    $status: UNSTARTED,
    $signal: AWAITS,
    $forwarded: undefined,
    $unread: undefined,
  };
}

export function resultIn(state: CoroutineState): unknown {
  return state.$result;
}

export function setResult(state: CoroutineState, result: unknown): void {
  state.$result = result;
}

export function throwIfThrown(state: CoroutineState, sent: unknown): void {
  if (state.$mode === THROW) throwAgain(sent);
}

export function isReturning(state: CoroutineState): boolean {
  return state.$mode === RETURN;
}

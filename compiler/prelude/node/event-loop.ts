// The event loop. A module never waits: it tells the host when it next has work, and returns, and the host calls
// `start` again for each turn. In a program that sets no timer and streams no input, all of this folds away.

import { runAllJobs } from "../language/jobs.ts";
import { STDIN } from "./input.ts";

/** A timer or an immediate. */
export interface Task {
  readonly $run: () => void;
  readonly $isImmediate: boolean;
  $due: number;
  /** Tasks that are due together run in the order in which they were scheduled. */
  $order: number;
  /** Its place in its heap. */
  $index: number;
  $keepsAlive: boolean;
}

export const UNSCHEDULED = -1;
/** Node takes about this long to reach its first turn, so the shortest timers precede the first immediates. */
const FIRST_PAUSE = 1;

/** Two binary heaps, soonest first. */
interface Loop {
  readonly $timers: Task[];
  readonly $immediates: Task[];
  $scheduled: number;
  /** How many of the waiting tasks keep the program alive. */
  $alive: number;
}

let loop: Loop | undefined = undefined;
let hasSlept = false;
let onInput: (() => void) | undefined = undefined;

/** Keeps the program alive, and has a function called at each turn, when standard input may have something to read. */
export function watchInput(receive: (() => void) | undefined): void {
  onInput = receive;
}

export function schedule(task: Task, delay: number): void {
  cancel(task);
  const state = loop ?? { $timers: [], $immediates: [], $scheduled: 0, $alive: 0 };
  loop = state;
  task.$due = task.$isImmediate ? 0 : acts.process_clock() + delay;
  task.$order = state.$scheduled++;
  if (task.$keepsAlive) state.$alive++;
  const heap = task.$isImmediate ? state.$immediates : state.$timers;
  intrinsic.push(heap, task);
  settle(heap, task, heap.length - 1);
}

export function cancel(task: Task): void {
  const state = loop;
  if (state === undefined || task.$index === UNSCHEDULED) return;
  if (task.$keepsAlive) state.$alive--;
  const heap = task.$isImmediate ? state.$immediates : state.$timers;
  const last = taskAt(heap, heap.length - 1);
  intrinsic.truncate(heap, heap.length - 1);
  if (last !== task) settle(heap, last, task.$index);
  task.$index = UNSCHEDULED;
}

export function setKeepsAlive(task: Task, keepsAlive: boolean): void {
  const state = loop;
  if (state !== undefined && task.$index !== UNSCHEDULED && task.$keepsAlive !== keepsAlive) {
    state.$alive += keepsAlive ? 1 : -1;
  }
  task.$keepsAlive = keepsAlive;
}

/** Whether this call of `start` is a turn of the loop, and not the program's beginning. */
export function isTurn(): boolean {
  return hasSlept;
}

export function runTurn(): void {
  runAllJobs();
  const state = loop;
  if (state !== undefined) runDue(state.$timers, state.$scheduled);
  if (onInput !== undefined) {
    intrinsic.call(onInput, undefined);
    runAllJobs();
  }
  if (loop !== undefined) runDue(loop.$immediates, loop.$scheduled);
}

/** Asks for another turn, unless nothing that keeps the program alive is waiting. */
export function sleepIfBusy(): boolean {
  const state = loop;
  if (onInput === undefined && (state === undefined || state.$alive === 0)) return false;
  if (state !== undefined && state.$timers.length + state.$immediates.length > 0) {
    const timers = state.$timers;
    const wait = state.$immediates.length > 0 ? 0 : taskAt(timers, 0).$due - acts.process_clock();
    sleep(intrinsic.max(wait, hasSlept || timers.length === 0 ? 0 : FIRST_PAUSE));
  }
  if (onInput !== undefined) {
    hasSlept = true;
    acts.input_wake_when_ready(STDIN);
  }
  return true;
}

export function sleep(milliseconds: number): void {
  hasSlept = true;
  acts.process_wake_after(milliseconds);
}

/** What these tasks schedule waits for the next turn. */
function runDue(heap: Task[], orderLimit: number): void {
  const now = acts.process_clock();
  while (heap.length > 0) {
    const task = taskAt(heap, 0);
    if (task.$due > now || task.$order >= orderLimit) return;
    cancel(task);
    intrinsic.call(task.$run, undefined);
    runAllJobs();
  }
}

/** Puts a task into a heap that has a gap at `index`. */
function settle(heap: Task[], task: Task, index: number): void {
  let gap = index;
  while (gap > 0 && precedes(task, taskAt(heap, (gap - 1) >> 1))) {
    place(heap, taskAt(heap, (gap - 1) >> 1), gap);
    gap = (gap - 1) >> 1;
  }
  for (let child = 2 * gap + 1; child < heap.length; child = 2 * gap + 1) {
    if (child + 1 < heap.length && precedes(taskAt(heap, child + 1), taskAt(heap, child))) child++;
    if (!precedes(taskAt(heap, child), task)) break;
    place(heap, taskAt(heap, child), gap);
    gap = child;
  }
  place(heap, task, gap);
}

function precedes(a: Task, b: Task): boolean {
  return a.$due < b.$due || (a.$due === b.$due && a.$order < b.$order);
}

function place(heap: Task[], task: Task, index: number): void {
  heap[index] = task;
  task.$index = index;
}

function taskAt(heap: Task[], index: number): Task {
  return intrinsic.getPresent(heap, index) as Task;
}

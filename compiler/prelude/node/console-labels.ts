// The console's counters and timers.

import { padStart } from "./text.ts";

interface Entry {
  readonly label: string;
  count: number;
  /** When the timer was started, if it is running. */
  started: number | undefined;
  readonly next: Entry | undefined;
}

const SECOND = 1000;
const MINUTE = 60 * SECOND;
const HOUR = 60 * MINUTE;

let entries: Entry | undefined = undefined;

export function counterOf(label: string): Entry {
  for (let entry = entries; entry !== undefined; entry = entry.next) {
    if (entry.label === label) return entry;
  }
  const entry: Entry = { label, count: 0, started: undefined, next: entries };
  entries = entry;
  return entry;
}

export function startTimer(label: string): void {
  const entry = counterOf(label);
  entry.started = entry.started ?? acts.process_clock();
}

/** `undefined` if no such timer is running. */
export function timerReport(label: string, stop: boolean): string | undefined {
  const entry = counterOf(label);
  const started = entry.started;
  if (started === undefined) return undefined;
  if (stop) entry.started = undefined;
  return `${label}: ${durationText(acts.process_clock() - started)}`;
}

function durationText(elapsed: number): string {
  if (elapsed < SECOND) return `${intrinsic.floor(elapsed * 1000 + 0.5) / 1000}ms`;
  const seconds = pure.number_to_fixed((elapsed % MINUTE) / SECOND, 3);
  if (elapsed < MINUTE) return `${seconds}s`;
  const rest = `${intrinsic.floor((elapsed % HOUR) / MINUTE)}:${padStart(seconds, 6, "0")}`;
  if (elapsed < HOUR) return `${rest} (m:ss.mmm)`;
  return `${intrinsic.floor(elapsed / HOUR)}:${padStart(rest, 9, "0")} (h:mm:ss.mmm)`;
}

// Serves the table of host imports, from what the embedder grants.

import type { Imports } from "./table.ts";

/** 1 is standard output, and 2 standard error. */
export type Stream = 1 | 2;
/** The bytes are valid only during the call. */
export type Write = (stream: Stream, bytes: Uint8Array) => void;
/** Fills part of the buffer, and says how much: 0 at the end, or -1 if there is nothing yet and it is not to wait. */
export type Read = (buffer: Uint8Array, waits: boolean) => number;

export interface Environment {
  /** All of `process.argv`. */
  argv?: string[];
  stdin?: Uint8Array | Read;
  /** For a `stdin` that can give -1: calls back once it would not. */
  onInput?: (wake: () => void) => void;
  write: Write;
  /** Called before the program waits or ends. */
  flush?: () => void;
}

/** Thrown through the module's frames to end it. With a message, it ends in a failure. */
export class Stop extends Error {
  code: number;

  constructor(code: number, message?: string) {
    super(message);
    this.code = code;
  }
}

/** The ways in which a module asks for its next turn. */
export type Waking = Pick<Imports, "wake_after" | "wake_on_input">;

const READ_FAILED = -2;
const MILLISECONDS_PER_DAY = 864e5;
/** A day short of the range of dates, so that local time is in it too. */
const LATEST_TIME = 864e13 - MILLISECONDS_PER_DAY;

export function serve(environment: Environment, waking: Waking): Imports {
  const { argv = [], stdin = new Uint8Array(), write, flush } = environment;
  const read = typeof stdin === "function" ? stdin : readerOf(stdin);
  const started = performance.now();
  let isUtc: boolean | undefined;
  return {
    ...waking,
    print: (text) => write(1, text),
    print_err: (text) => write(2, text),
    argument_count: () => argv.length,
    argument(index, buffer) {
      const bytes = new TextEncoder().encode(argv[index]);
      buffer.set(bytes.subarray(0, buffer.length));
      return bytes.length;
    },
    read_input(source, waits, buffer) {
      if (waits) flush?.();
      try {
        return source === 0 ? read(buffer, waits !== 0) : READ_FAILED;
      } catch {
        return READ_FAILED;
      }
    },
    exit(code) {
      throw new Stop(code);
    },
    fatal(message) {
      throw new Stop(1, new TextDecoder().decode(message));
    },
    random_seed: () => (randomHalf() << 32n) | randomHalf(),
    wall_clock: () => Date.now(),
    monotonic_clock: () => performance.now() - started,
    zone_offset: zoneOffset,
    zone_is_utc: () => Number((isUtc ??= zoneIsUtc())),
  };
}

function randomHalf(): bigint {
  return BigInt(Math.floor(Math.random() * 2 ** 32));
}

function readerOf(bytes: Uint8Array): Read {
  let position = 0;
  return (buffer) => {
    const part = bytes.subarray(position, position + buffer.length);
    buffer.set(part);
    position += part.length;
    return part.length;
  };
}

function zoneIsUtc(): boolean {
  return new Date(0).toLocaleString("en-US", { timeZoneName: "short" }).endsWith("UTC");
}

/** From the fields, because `getTimezoneOffset` drops the seconds that old offsets have. */
function zoneOffset(time: number): number {
  const date = new Date(Math.max(-LATEST_TIME, Math.min(time || 0, LATEST_TIME)));
  const days = ((date.getDay() - date.getUTCDay() + 8) % 7) - 1;
  const minutes = (date.getHours() - date.getUTCHours()) * 60 + date.getMinutes() - date.getUTCMinutes();
  return days * MILLISECONDS_PER_DAY + (minutes * 60 + date.getSeconds() - date.getUTCSeconds()) * 1000;
}

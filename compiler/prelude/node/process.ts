import { SymbolToStringTag } from "../core/symbols.ts";
import { argumentTypeError, requireInteger } from "./errors.ts";
import { getExitCode, setExitCode, stderrObject, stdoutObject } from "./output.ts";
import { processHrtime, uptime } from "./performance.ts";
import { announceExit, emit, listenerCount, on, once, removeAllListeners, removeListener } from "./process-events.ts";
import { stdinObject } from "./stdin.ts";
import { nextTick } from "./timers.ts";

/** Made when first asked for, since nothing runs at start-up. */
let argv: string[] | undefined = undefined;
let env: object | undefined = undefined;
/** A field, so that the path is not linked unless something reads it. */
const entry = { $path: "" };

export const processObject = {
  get argv(): string[] {
    const list = argv ?? readArguments();
    argv = list;
    return list;
  },
  set argv(list: string[]) {
    argv = list;
  },
  /** A module has no access to its host's environment. */
  get env(): object {
    const variables = env ?? {};
    env = variables;
    return variables;
  },
  set env(variables: object) {
    env = variables;
  },
  get exitCode(): number | undefined {
    return getExitCode();
  },
  set exitCode(code: unknown) {
    setExitCode(toExitCode(code));
  },
  exit: intrinsic.enumerable(exit),
  hrtime: intrinsic.enumerable(processHrtime),
  uptime: intrinsic.enumerable(uptime),
  memoryUsage: intrinsic.enumerable(memoryUsage),
  nextTick: intrinsic.enumerable(nextTick),
  on,
  addListener: on,
  once,
  off: removeListener,
  removeListener,
  removeAllListeners,
  listenerCount,
  emit,
  stdin: intrinsic.enumerable(stdinObject),
  stdout: intrinsic.enumerable(stdoutObject),
  stderr: intrinsic.enumerable(stderrObject),
  [SymbolToStringTag]: "process",
};

export function setEntryPath(path: string): void {
  entry.$path = path;
}

/** The first two are the same on every host, and the second is what `__filename` is in the entry. */
function readArguments(): string[] {
  const list = ["medlar", entry.$path];
  for (let i = 2; i < pure.process_argument_count(); i++) intrinsic.push(list, pure.process_argument(i));
  return list;
}

/** Buffers are in the heap, like all else. */
function memoryUsage(): object {
  const total = acts.heap_total();
  return { rss: total, heapTotal: total, heapUsed: acts.heap_used(), external: 0, arrayBuffers: 0 };
}

function exit(code: unknown): void {
  if (code !== undefined) setExitCode(toExitCode(code));
  acts.process_exit(announceExit() | 0);
}

function toExitCode(code: unknown): number | undefined {
  if (code === undefined || code === null) return undefined;
  if (typeof code === "number") return requireInteger(code, "code") | 0;
  if (typeof code === "string" && code !== "") {
    const number = pure.string_to_number(code);
    if (number === number) return requireInteger(number, "code") | 0;
  }
  throw argumentTypeError("code", "number", code);
}

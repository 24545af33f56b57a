// Runs a program, in any JavaScript engine.

import { setAlarm } from "./alarm.ts";
import { type Environment, Stop, serve } from "./process.ts";
import { checkSeal } from "./seal.ts";
import { freeStack } from "./stack.ts";
import { BYTES_ALLOCATED, COLLECTIONS, LIBRARY_START, MEMORY, MODULE, START, bind } from "./table.ts";

export interface Ending {
  code: number;
  bytesAllocated: number;
  collections: number;
  /** The size of linear memory, which never shrinks. */
  peakMemory: number;
}

type Start = (stackBytes: number) => number;

/** A call through JSPI gets a stack of its own, at least this large. A Chromium worker's own is half of it. */
const JSPI_STACK = 900 << 10;

/** Rejects only if the program never started. A failure after that is reported as the command line does. */
export async function run(wasm: Uint8Array<ArrayBuffer>, environment: Environment): Promise<Ending> {
  checkSeal(wasm);
  let delay: number | undefined;
  let wantsInput = false;
  const imports = serve(environment, {
    wake_after: (milliseconds) => (delay = milliseconds),
    wake_on_input: () => (wantsInput = true),
  });
  const { exports } = (await WebAssembly.instantiate(wasm, { [MODULE]: bind(imports, () => memory) })).instance;
  const memory = exports[MEMORY] as WebAssembly.Memory;
  if (LIBRARY_START in exports) throw new Error("the module is a library, not a program");
  const takeTurn = onDeepestStack(exports[START] as Start);

  async function drive(): Promise<number> {
    for (;;) {
      delay = undefined;
      wantsInput = false;
      const code = await takeTurn();
      if (delay === undefined && !wantsInput) return code;
      environment.flush?.();
      await pause(delay, wantsInput, environment);
    }
  }

  const finished = drive().finally(environment.flush);
  const code = await finished.catch((error) => reportStop(error, environment));
  const counter = (name: string): number => Number((exports[name] as (() => number | bigint) | undefined)?.() ?? 0);
  return {
    code: code & 0xff,
    bytesAllocated: counter(BYTES_ALLOCATED),
    collections: counter(COLLECTIONS),
    peakMemory: memory.buffer.byteLength,
  };
}

function onDeepestStack(start: Start): () => number | Promise<number> {
  const stack = freeStack();
  const { promising } = WebAssembly as { promising?: (start: Start) => (stackBytes: number) => Promise<number> };
  if (promising === undefined || stack >= JSPI_STACK) return () => start(stack);
  const startOnOwnStack = promising(start);
  return () => startOnOwnStack(JSPI_STACK);
}

function pause(delay: number | undefined, wantsInput: boolean, { onInput }: Environment): Promise<void> {
  return new Promise((resolve) => {
    const wait = wantsInput && onInput === undefined ? 0 : delay;
    const cancel = wait === undefined ? undefined : setAlarm(wait, resolve);
    if (!wantsInput) return;
    onInput?.(() => {
      cancel?.();
      resolve();
    });
  });
}

/** The exit code for an error that unwound the program. */
function reportStop(error: unknown, environment: Environment): number {
  if (error instanceof Stop && error.message === "") return error.code;
  let message = `the program crashed, which is a bug in medlar: ${error}`;
  if (error instanceof Stop) message = error.message;
  if (error instanceof RangeError) message = "the program ran out of stack";
  try {
    environment.write(2, new TextEncoder().encode(`error: ${message}\n`));
    environment.flush?.();
  } catch {
    // There is nowhere left to say so.
  }
  return 1;
}

// Builds a program with the `medlar` on PATH, and runs the module.

import { execFile } from "node:child_process";
import { once } from "node:events";
import { dirname, join } from "node:path";
import { Worker } from "node:worker_threads";

const TIME_LIMIT_MS = 120_000;
const STACK_MB = 64;

// Every process that a runner starts inherits this, Node as well as medlar.
process.env.TZ = "UTC";

export interface Run {
  /** `undefined` after a signal, or past the time limit. */
  code: number | undefined;
  stdout: string;
  stderr: string;
}

export interface Outcome extends Run {
  compiled: boolean;
}

export async function execute(entry: string, flags: string[], onV8: boolean): Promise<Outcome> {
  const folder = dirname(entry);
  const module = join(folder, "main.wasm");
  const build = await medlar(["build", ...flags, entry, "-o", module], folder);
  if (build.code !== 0) return { ...build, compiled: false };
  return { ...(await (onV8 ? runOnV8(module) : medlar(["run", module], folder))), compiled: true };
}

function medlar(args: string[], folder: string): Promise<Run> {
  const env = { ...process.env, MEDLAR_CACHE_DIR: folder };
  return new Promise((resolve, reject) => {
    const child = execFile("medlar", args, { cwd: folder, env, timeout: TIME_LIMIT_MS }, (error, stdout, stderr) => {
      if (child.pid === undefined) reject(error);
      else resolve({ code: child.exitCode ?? undefined, stdout, stderr: child.killed ? "timed out" : stderr });
    });
  });
}

/** Starting a worker takes longer than most tests do. */
const idleWorkers: Worker[] = [];

async function runOnV8(module: string): Promise<Run> {
  const options = { resourceLimits: { stackSizeMb: STACK_MB } };
  const worker = idleWorkers.pop() ?? new Worker(new URL("v8-worker.ts", import.meta.url), options);
  const signal = AbortSignal.timeout(TIME_LIMIT_MS);
  worker.ref();
  worker.postMessage(module);
  try {
    const [run] = await once(worker, "message", { signal });
    worker.unref();
    idleWorkers.push(worker);
    return run;
  } catch (error) {
    await worker.terminate();
    return { code: undefined, stdout: "", stderr: signal.aborted ? "timed out" : String(error) };
  }
}

// A worker that runs one module, and posts back its output. It serves as much of the import table as tests use.

import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { parentPort, workerData } from "node:worker_threads";

const STACK_BUDGET = 4 << 20;

const run = { code: undefined, stdout: "", stderr: "" };
let wakeAfter;

function finish(code) {
  parentPort.postMessage({ ...run, code });
  process.exit();
}

const textAt = (address, length) => Buffer.from(instance.exports.memory.buffer, address >>> 0, length).toString();
const medlar = {
  print: (address, length) => (run.stdout += textAt(address, length)),
  print_err: (address, length) => (run.stderr += textAt(address, length)),
  argument_count: () => 0,
  argument: () => 0,
  exit: finish,
  fatal(address, length) {
    run.stderr += `error: ${textAt(address, length)}\n`;
    finish(1);
  },
  random_seed: () => BigInt(Math.floor(Math.random() * 2 ** 53)),
  wall_clock: () => Date.now(),
  monotonic_clock: () => performance.now(),
  // The runners keep to UTC.
  zone_offset: () => 0,
  zone_is_utc: () => 1,
  wake_after: (milliseconds) => (wakeAfter = milliseconds),
};
const instance = new WebAssembly.Instance(new WebAssembly.Module(readFileSync(workerData)), { medlar });

for (;;) {
  wakeAfter = undefined;
  const code = instance.exports.start(STACK_BUDGET);
  if (wakeAfter === undefined) finish(code);
  await sleep(wakeAfter);
}

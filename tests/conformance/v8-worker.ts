// A worker that runs each module that it is sent on the JavaScript host, and posts back the output.

import { readFileSync } from "node:fs";
import { parentPort } from "node:worker_threads";
import { run } from "../../host-shims/javascript/src/host.ts";

parentPort?.on("message", async (module: string) => {
  const output: Record<1 | 2, Uint8Array[]> = { 1: [], 2: [] };
  const { code } = await run(readFileSync(module), { write: (stream, bytes) => output[stream].push(bytes.slice()) });
  const [stdout, stderr] = [output[1], output[2]].map((chunks) => Buffer.concat(chunks).toString());
  parentPort?.postMessage({ code, stdout, stderr });
});

// Runs modules in workers of the Chromium that its first argument names. It speaks the DevTools protocol over a pipe,
// so no port is opened, and the browser ends when this process does.

import { spawn } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { Readable, Writable } from "node:stream";

interface Request {
  module: string;
  stdin: string | null;
  outputs: [string, string];
  seconds: number;
  mostOutput: number;
}

/** Bytes cross the protocol as Base64. */
interface Job {
  host: string;
  wasm: string;
  stdin: string;
  mostOutput: number;
}
type Ending = { code: number; outputs: string[] } | { failure: string };

interface Message {
  id?: number;
  method?: string;
  result?: unknown;
  error?: { message: string };
}

interface Evaluation {
  result: { value?: Ending; description?: string };
}

interface Page {
  targetId: string;
  sessionId: string;
}

const STARTUP_SECONDS = 120;
const LONGEST_DELAY = 2 ** 31 - 1;
const OPTIONS = [
  "--headless",
  "--remote-debugging-pipe",
  `--user-data-dir=${join(import.meta.dirname, "profile")}`,
  "--no-first-run",
  "--disable-gpu",
  "--disable-quic",
  "--disable-sync",
  "--disable-extensions",
  "--disable-background-networking",
  "--disable-background-timer-throttling",
  "--disable-component-update",
  // Chromium does not start as root with its sandbox.
  ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
];

const host = readFileSync(join(import.meta.dirname, "host.mjs"), "base64");
const chromium = spawn(process.argv[2], OPTIONS, { stdio: ["ignore", "ignore", "pipe", "pipe", "pipe"] });
const [, , log, commands, events] = chromium.stdio as [null, null, Readable, Writable, Readable];
const waiting = new Map<number, (message: Message) => void>();
let sent = 0;
let lastLog = "";
let unfinished = "";
/** Fails the step that is under way. */
let interrupt = (_error: Error): void => {};

log.on("data", (chunk: Buffer) => (lastLog = chunk.toString().trim()));
const ended = new Promise<void>((resolve) => chromium.on("close", () => resolve()).on("error", () => resolve()));
void ended.then(() => interrupt(new Error(`Chromium has ended. ${lastLog}`.trim())));
// The end of the browser is reported above.
for (const pipe of [commands, events]) pipe.on("error", () => {});
events.setEncoding("utf8").on("data", (chunk: string) => {
  const [first, ...others] = chunk.split("\0");
  unfinished += first;
  for (const next of others) {
    const message: Message = JSON.parse(unfinished);
    unfinished = next;
    if (message.method === "Inspector.targetCrashed") interrupt(new Error("the page crashed"));
    waiting.get(message.id ?? 0)?.(message);
  }
});

async function send<Result>(method: string, params: object, sessionId?: string): Promise<Result> {
  const id = ++sent;
  commands.write(`${JSON.stringify({ id, method, params, sessionId })}\0`);
  const { result, error } = await new Promise<Message>((resolve) => waiting.set(id, resolve));
  waiting.delete(id);
  if (error !== undefined) throw new Error(error.message);
  return result as Result;
}

function within<Result>(seconds: number, step: () => Promise<Result>): Promise<Result> {
  const { promise, reject } = Promise.withResolvers<never>();
  interrupt = reject;
  if (chromium.exitCode !== null || chromium.signalCode !== null) reject(new Error("Chromium has ended"));
  const delay = Math.min(seconds * 1000, LONGEST_DELAY);
  const timer = setTimeout(() => reject(new Error(`it did not end in ${seconds}s`)), delay);
  return Promise.race([step(), promise]).finally(() => clearTimeout(timer));
}

async function openPage(): Promise<Page> {
  const { targetId } = await send<Page>("Target.createTarget", { url: "about:blank" });
  const { sessionId } = await send<Page>("Target.attachToTarget", { targetId, flatten: true });
  await send("Inspector.enable", {}, sessionId);
  return { targetId, sessionId };
}

/** Runs in the page, as text. */
function inPage(workerSource: string, job: Job): Promise<Ending> {
  const worker = new Worker(`data:text/javascript,${encodeURIComponent(workerSource)}`);
  return new Promise<Ending>((resolve) => {
    worker.onmessage = (event: MessageEvent<Ending>) => resolve(event.data);
    worker.onerror = (event) => resolve({ failure: event.message });
    worker.postMessage(job);
  }).finally(() => worker.terminate());
}

/** Runs in the worker, as text. */
async function inWorker({ data: job }: MessageEvent<Job>): Promise<void> {
  const buffers = [1, 2].map(() => new Uint8Array(new ArrayBuffer(0, { maxByteLength: job.mostOutput })));
  const write = (stream: 1 | 2, bytes: Uint8Array): void => {
    const output = buffers[stream - 1];
    const used = output.length;
    if (used + bytes.length > job.mostOutput) {
      postMessage({ failure: `it wrote more than ${job.mostOutput >> 20} MiB` });
    }
    output.buffer.resize(used + bytes.length);
    output.set(bytes, used);
  };
  try {
    const { run } = await import(`data:text/javascript;base64,${job.host}`);
    const environment = { argv: ["chromium", "program"], stdin: Uint8Array.fromBase64(job.stdin), write };
    const { code } = await run(Uint8Array.fromBase64(job.wasm), environment);
    postMessage({ code, outputs: buffers.map((bytes) => bytes.toBase64()) });
  } catch (error) {
    postMessage({ failure: String(error) });
  }
}

async function runIn({ sessionId }: Page, request: Request): Promise<number> {
  const stdin = request.stdin === null ? "" : readFileSync(request.stdin, "base64");
  const job: Job = { host, wasm: readFileSync(request.module, "base64"), stdin, mostOutput: request.mostOutput };
  const expression = `(${inPage})(${JSON.stringify(`onmessage = ${inWorker}`)}, ${JSON.stringify(job)})`;
  const params = { expression, awaitPromise: true, returnByValue: true };
  const { result } = await send<Evaluation>("Runtime.evaluate", params, sessionId);
  if (result.value === undefined) throw new Error(result.description);
  if (!("code" in result.value)) throw new Error(result.value.failure ?? result.description);
  result.value.outputs.forEach((bytes, index) => writeFileSync(request.outputs[index], bytes, "base64"));
  return result.value.code;
}

/** Returns whether the step succeeded. */
async function answer(step: () => Promise<number>): Promise<boolean> {
  const result = await step().then(
    (code) => ({ code }),
    (error: Error) => ({ failure: error.message }),
  );
  console.log(JSON.stringify(result));
  return "code" in result;
}

let page: Page | undefined;
const currentPage = async (): Promise<Page> => (page ??= await within(STARTUP_SECONDS, openPage));

await answer(() => currentPage().then(() => 0));
for await (const line of createInterface({ input: process.stdin })) {
  const request: Request = JSON.parse(line);
  const isWell = await answer(() => currentPage().then((open) => within(request.seconds, () => runIn(open, request))));
  if (isWell || page === undefined) continue;
  // It may have crashed, or still be running the program.
  send("Target.closeTarget", { targetId: page.targetId }).catch(() => {});
  page = undefined;
}
await within(STARTUP_SECONDS, () => send("Browser.close", {}).then(() => ended)).catch(() => chromium.kill());

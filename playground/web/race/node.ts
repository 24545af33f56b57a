// `console`, `process`, standard input and the `medlar` module, for a raced program.

import { format, inspect } from "node-inspect-extracted";
import { adler32Of } from "../../../host-shims/javascript/src/adler32.ts";
import type { Invocation, Stream } from "../protocol.ts";
import { output } from "../workers/report.ts";
import { ROOT } from "./modules.ts";
import { Unavailable } from "./unavailable.ts";

const encoder = new TextEncoder();

function write(stream: Stream, chunk: string | ArrayBufferView): boolean {
  if (typeof chunk === "string") output.write(stream, encoder.encode(chunk));
  else output.write(stream, new Uint8Array(chunk.buffer, chunk.byteOffset, chunk.byteLength));
  return true;
}

export function installNode({ argv, stdin }: Invocation, exit: (code: number) => void) {
  const process = partial("process", {
    argv,
    env: {},
    exitCode: undefined as number | undefined,
    exit: (code?: number): void => exit(code ?? process.exitCode ?? 0),
    nextTick: (callback: (...args: unknown[]) => void, ...args: unknown[]) => queueMicrotask(() => callback(...args)),
    stdout: { fd: 1, write: (chunk: string) => write(1, chunk) },
    stderr: { fd: 2, write: (chunk: string) => write(2, chunk) },
  });
  const [log, error] = ([1, 2] as const).map((stream) => (...args: unknown[]) => {
    write(stream, `${format(...args)}\n`);
  });
  const console = partial("console", { log, info: log, debug: log, error, warn: error });
  Object.assign(globalThis, { process, console, global: globalThis });
  Object.defineProperty(globalThis, "Buffer", { configurable: true, get: () => missing("Buffer") });

  let unread = stdin;
  const readFileSync = (file: unknown, encoding?: unknown) => {
    if (file !== 0 && file !== "/dev/stdin") missing("files");
    if (encoding === undefined) missing("Buffer");
    const text = unread;
    unread = "";
    return text;
  };
  const modules = {
    process,
    fs: partial("fs", { readFileSync, writeSync: (stream: Stream, chunk: string) => write(stream, chunk) }),
    util: partial("util", { format, inspect }),
    medlar: { echo, adler32 },
  };
  return { process, modules };
}

function echo<T>(value: T): T {
  // Every engine names the file and the line of each frame, in words of its own.
  const place = new Error().stack?.match(new RegExp(`${ROOT}(.+?:\\d+):\\d`))?.[1] ?? "";
  write(2, `[${decodeURI(place)}] ${inspect(value)}\n`);
  return value;
}

function adler32(data: string | Uint8Array): number {
  return adler32Of(typeof data === "string" ? encoder.encode(data) : data);
}

/** What it lacks is reported as missing from Race, and not as the program's `TypeError`. */
function partial<T extends object>(name: string, members: T): T {
  const lacks = (key: string | symbol) => typeof key === "string" && !["__esModule", "then"].includes(key);
  const fallback = new Proxy({}, { get: (_, key) => (lacks(key) ? missing(`${name}.${String(key)}`) : undefined) });
  return Object.setPrototypeOf(members, fallback);
}

function missing(what: string): never {
  throw new Unavailable(what);
}

// The `medlar` module, for source that runs on Node. The compiler has its own: compiler/prelude/node/medlar.ts.

import { adler32Of } from "../../javascript/src/adler32.ts";

const { realpathSync } = process.getBuiltinModule("node:fs");
const { dirname, relative, sep } = process.getBuiltinModule("node:path");
const { fileURLToPath } = process.getBuiltinModule("node:url");
const { inspect } = process.getBuiltinModule("node:util");

/** Enough to get past the built-ins through which a callback is called. */
const FRAMES = 10;

/** Writes `[file:line] ` and the value, with strings quoted, on a line of stderr. Returns the value. */
export function echo<T>(value: T): T {
  process.stderr.write(`[${placeOfCall()}] ${inspect(value)}\n`);
  return value;
}

/** The Adler-32 checksum of some bytes, or of a string as UTF-8. */
export function adler32(data: string | Uint8Array): number {
  if (typeof data === "string") return adler32Of(new TextEncoder().encode(data));
  if (data instanceof Uint8Array) return adler32Of(data);
  throw new TypeError("adler32 takes a string or a Uint8Array");
}

function placeOfCall(): string {
  const site = callersOfEcho().find((caller) => caller.getFileName()?.startsWith("node:") === false);
  const name = site?.getFileName();
  if (!name) return "";
  const file = relative(entryFolder(), name.startsWith("file:") ? fileURLToPath(name) : name);
  return `${file.replaceAll(sep, "/")}:${site?.getLineNumber()}`;
}

function callersOfEcho(): NodeJS.CallSite[] {
  const { prepareStackTrace, stackTraceLimit } = Error;
  const holder = { stack: [] };
  Object.assign(Error, { prepareStackTrace: (_: Error, sites: unknown) => sites, stackTraceLimit: FRAMES });
  try {
    Error.captureStackTrace(holder, echo);
    return holder.stack;
  } finally {
    Object.assign(Error, { prepareStackTrace, stackTraceLimit });
  }
}

function entryFolder(): string {
  try {
    return dirname(realpathSync(process.argv[1]));
  } catch {
    // As with `node --eval`, there is no entry.
    return process.cwd();
  }
}

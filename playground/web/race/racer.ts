// Runs the sources on the browser's own engine, with the little of Node that programs here need.

import type { Invocation, Sources } from "../protocol.ts";
import { end } from "../workers/report.ts";
import { Modules } from "./modules.ts";
import { installNode } from "./node.ts";
import { Timers } from "./timers.ts";
import { Unavailable } from "./unavailable.ts";

addEventListener("message", ({ data }: MessageEvent<Invocation & { sources: Sources }>) => race(data), { once: true });

function race({ sources, ...invocation }: Invocation & { sources: Sources }): void {
  const now = performance.now.bind(performance);
  let start = now();
  // Node has neither, and with them a program could swamp the page, or end without a word.
  for (const name of ["postMessage", "close"]) Reflect.deleteProperty(globalThis, name);
  const exit = (code: number, uncaught = false) => end({ kind: "exited", code, uncaught, milliseconds: now() - start });
  const node = installNode(invocation, exit);
  const fail = (error: unknown) => {
    if (error instanceof Unavailable) end({ kind: "failed", message: error.message });
    else exit(1, true);
  };
  addEventListener("error", (event) => {
    event.preventDefault();
    fail(event.error);
  });
  addEventListener("unhandledrejection", (event) => {
    event.preventDefault();
    fail(event.reason);
  });

  let isEvaluated = false;
  // Node exits with 13 when a top-level `await` can never finish.
  const timers = new Timers((idleSince) => {
    const code = node.process.exitCode ?? (isEvaluated ? 0 : 13);
    end({ kind: "exited", code, milliseconds: idleSince - start });
  });
  timers.install();
  // Removing the types is not part of the time, just as compiling is not part of medlar's.
  const modules = new Modules(sources, { ...node.modules, "timers/promises": timers.promises });
  start = now();
  timers.turn(() => modules.runEntry().then(() => (isEvaluated = true), fail));
}

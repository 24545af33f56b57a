// Runs one module, on the JavaScript host.

import { run } from "../../../host-shims/javascript/src/host.ts";
import type { Invocation } from "../protocol.ts";
import { end, output } from "./report.ts";

addEventListener("message", async ({ data }: MessageEvent<Invocation & { module: Uint8Array<ArrayBuffer> }>) => {
  const stdin = new TextEncoder().encode(data.stdin);
  const start = performance.now();
  try {
    const { code, peakMemory } = await run(data.module, { argv: data.argv, stdin, ...output });
    end({ kind: "exited", code, peakMemory, milliseconds: performance.now() - start });
  } catch (error) {
    end({ kind: "failed", message: `The program could not start: ${(error as Error).message}` });
  }
});

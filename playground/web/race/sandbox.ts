// The script of the sandboxed frame. It starts the worker, which inherits the frame's origin and policy.

import type { RunEvent } from "../protocol.ts";

addEventListener(
  "message",
  ({ data, ports: [page] }: MessageEvent<{ script: string; job: unknown }>) => {
    const worker = new Worker(URL.createObjectURL(new Blob([data.script], { type: "text/javascript" })));
    worker.onmessage = (event) => page.postMessage(event.data);
    worker.onerror = ({ message }) => page.postMessage({ kind: "failed", message: `${message}` } satisfies RunEvent);
    worker.postMessage(data.job);
  },
  { once: true },
);

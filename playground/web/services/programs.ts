// Starts and stops programs. One runs at a time, in a worker that serves only it.

import type { Invocation, RunEvent } from "../protocol.ts";
import { currentSources } from "./compiler.ts";
import { fetchAsset } from "./download.ts";

type Listener = (event: RunEvent) => void;

/** Scripts may come only from within the frame, and nothing else may be loaded, or sent anywhere. */
const SANDBOX_POLICY = "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval'; worker-src blob:";

let current: AbortController | undefined;

export function stop(): void {
  current?.abort();
}

export function runModule(module: Uint8Array, invocation: Invocation, listener: Listener): void {
  const { signal, report } = begin(listener);
  const worker = new Worker(ASSETS.runner, { type: "module", name: "program" });
  signal.addEventListener("abort", () => worker.terminate());
  worker.onmessage = ({ data }) => report(data);
  worker.onerror = ({ message = "" }) => report({ kind: "failed", message: `The program's worker failed. ${message}` });
  worker.postMessage({ ...invocation, module });
}

/**
 * Runs the sources as JavaScript. They may be a stranger's, so they get a worker inside a frame that has an origin
 * of its own, and so no storage, and a policy that forbids the network. A worker cannot navigate.
 */
export async function runSources(invocation: Invocation, listener: Listener): Promise<void> {
  const { signal, report } = begin(listener);
  const job = { ...invocation, sources: currentSources() };
  let script: string;
  try {
    script = await (await fetchAsset(ASSETS.racer)).text();
  } catch (error) {
    return report({ kind: "failed", message: `Race could not be loaded: ${(error as Error).message}.` });
  }
  if (signal.aborted) return;

  const frame = document.createElement("iframe");
  frame.hidden = true;
  frame.sandbox.add("allow-scripts");
  frame.srcdoc = `<meta http-equiv="Content-Security-Policy" content="${SANDBOX_POLICY}">
    <script>${SANDBOX_SCRIPT}</script>`;
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = ({ data }) => report(data);
  frame.onload = () => frame.contentWindow?.postMessage({ script, job }, "*", [port2]);
  signal.addEventListener("abort", () => {
    port1.close();
    frame.remove();
  });
  document.body.append(frame);
}

/** The listener hears nothing after the program's end, or after `stop`. */
function begin(listener: Listener): { signal: AbortSignal; report: Listener } {
  stop();
  const controller = (current = new AbortController());
  const { signal } = controller;
  return {
    signal,
    report(event) {
      if (signal.aborted) return;
      if (event.kind !== "output") controller.abort();
      listener(event);
    },
  };
}

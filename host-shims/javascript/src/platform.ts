// What a loader needs that differs between Node and a browser.

import type { Environment, Stream } from "./process.ts";

export const isNode = typeof globalThis.process?.getBuiltinModule === "function";

export async function readModule(url: URL): Promise<Uint8Array<ArrayBuffer>> {
  if (isNode && url.protocol === "file:") return process.getBuiltinModule("node:fs").readFileSync(url);
  const response = await fetch(url);
  if (!response.ok) throw new Error(`cannot load ${url}: ${response.status} ${response.statusText}`);
  return new Uint8Array(await response.arrayBuffer());
}

/** Hands output to the console in whole lines. */
export function consoleEnvironment(): Environment & { close: () => void } {
  const lines = (print: (text: string) => void) => ({
    print,
    decoder: new TextDecoder("utf-8", { ignoreBOM: true }),
    partial: "",
  });
  const streams = { 1: lines((text) => console.log(text)), 2: lines((text) => console.error(text)) };

  function write(stream: Stream, bytes: Uint8Array): void {
    const state = streams[stream];
    const text = state.decoder.decode(bytes, { stream: true });
    const end = text.lastIndexOf("\n");
    if (end >= 0) state.print(state.partial + text.slice(0, end));
    state.partial = end >= 0 ? text.slice(end + 1) : state.partial + text;
  }

  function close(): void {
    for (const { print, partial } of Object.values(streams)) if (partial !== "") print(partial);
  }

  return { argv: ["medlar", import.meta.url], write, close };
}

// What a program has of a Node process. Node's modules are not imported, so that a browser can load the same file.

import type { Socket } from "node:net";
import { buffered } from "./output.ts";
import { type Environment, Stop, type Stream } from "./process.ts";

const NOTHING_YET = -1;

export function nodeEnvironment(argv: string[]): Environment & { close: () => void } {
  const fs = process.getBuiltinModule("node:fs");

  function write(stream: Stream, bytes: Uint8Array): void {
    try {
      for (let done = 0; done < bytes.length; ) done += patiently(() => fs.writeSync(stream, bytes, done));
    } catch (error) {
      const { code, message } = error as NodeJS.ErrnoException;
      // A reader that has gone away did not want the rest.
      throw code === "EPIPE" ? new Stop(0) : new Stop(1, `cannot write the program's output: ${message}`);
    }
  }

  return { argv, ...standardInput(), ...(isTerminal(1) ? { write } : buffered(write)) };
}

/** Only a stream can wait for input without blocking, so one takes over when the program first needs that. */
function standardInput(): Pick<Environment, "stdin" | "onInput"> & { close: () => void } {
  const fs = process.getBuiltinModule("node:fs");
  let stream: Socket | undefined;
  let wake: (() => void) | undefined;
  let failure: Error | undefined;

  /** A worker has no `process.stdin` of its own. A file needs no stream, since reading it never waits. */
  function open(): Socket | undefined {
    const status = fs.fstatSync(0);
    const notify = (): void => wake?.();
    const { ReadStream } = process.getBuiltinModule("node:tty");
    const { Socket } = process.getBuiltinModule("node:net");
    const isPipe = !status.isFile() && !status.isCharacterDevice();
    const opened = isTerminal(0) ? new ReadStream(0) : isPipe ? new Socket({ fd: 0, writable: false }) : undefined;
    opened?.on("error", (error) => (failure = error));
    return opened?.on("readable", notify).on("close", notify).on("end", notify);
  }

  function read(buffer: Uint8Array, waits: boolean): number {
    if (failure !== undefined) throw failure;
    if (!waits) stream ??= open();
    const chunk: Buffer | null | undefined = stream?.read(Math.min(buffer.length, stream.readableLength));
    if (chunk) return chunk.copy(buffer);
    if (stream?.readableEnded) return 0;
    return waits || stream === undefined ? patiently(() => fs.readSync(0, buffer)) : NOTHING_YET;
  }

  function onInput(callback: () => void): void {
    wake = callback;
    if (stream === undefined || stream.readableLength > 0 || stream.destroyed) setImmediate(callback);
  }

  return { stdin: read, onInput, close: () => stream?.destroy() };
}

function isTerminal(descriptor: number): boolean {
  const isDevice = process.getBuiltinModule("node:fs").fstatSync(descriptor).isCharacterDevice();
  return isDevice && process.getBuiltinModule("node:tty").isatty(descriptor);
}

/** Waits out a pipe that is full or empty, which another user of it may have made non-blocking. */
function patiently(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      // This is how a pipe ends on Windows.
      if (code === "EOF") return 0;
      if (code !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}

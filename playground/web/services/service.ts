// A Rust library in a worker. It takes one call at a time, and a worker that crashes or hangs is replaced.

import type { Calls, Reply, Request } from "../protocol.ts";
import { downloadModule } from "./download.ts";

const TIME_LIMIT_SECONDS = 120;

export class Service<Methods extends Calls> {
  readonly #name: string;
  readonly #assets: ServiceAssets;
  #module: Promise<WebAssembly.Module> | undefined;
  #worker: Worker | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  #running: { since: number; abort(reason: string): void } | undefined;
  onProgress: (fraction: number) => void = () => {};

  constructor(name: string, assets: ServiceAssets) {
    this.#name = name;
    this.#assets = assets;
  }

  /** After a failure, the next call tries again. */
  load(): Promise<WebAssembly.Module> {
    this.#module ??= downloadModule(this.#assets, (fraction) => this.onProgress(fraction)).catch((error: Error) => {
      this.#module = undefined;
      throw new Error(`The ${this.#name} could not be loaded: ${error.message}.`);
    });
    return this.#module;
  }

  /** A call that is no longer wanted when its turn comes is not made. */
  call<Method extends keyof Methods & string>(
    method: Method,
    args: Parameters<Methods[Method]>,
    isWanted = () => true,
  ): Promise<ReturnType<Methods[Method]>> {
    const answer = this.#queue.then(async () => {
      const module = await this.load();
      if (!isWanted()) throw new Error("The sources have changed.");
      return this.#send(module, { method, args });
    });
    this.#queue = answer.catch(() => {});
    return answer as Promise<ReturnType<Methods[Method]>>;
  }

  /** Gives up on the call in progress, if it has taken this long already. */
  interruptAfter(milliseconds: number): void {
    if (this.#running && performance.now() - this.#running.since >= milliseconds) {
      this.#running.abort(`The ${this.#name} was interrupted.`);
    }
  }

  #send(module: WebAssembly.Module, request: Request): Promise<unknown> {
    const worker = (this.#worker ??= this.#start(module));
    const { promise, resolve, reject } = Promise.withResolvers();
    const abort = (reason: string) => {
      worker.terminate();
      this.#worker = undefined;
      reject(new Error(reason));
    };
    const slow = `The ${this.#name} was stopped after ${TIME_LIMIT_SECONDS} seconds.`;
    const timer = setTimeout(abort, TIME_LIMIT_SECONDS * 1000, slow);
    this.#running = { since: performance.now(), abort };
    worker.onerror = (event) => abort(`The ${this.#name} could not be started. ${event.message ?? ""}`);
    worker.onmessage = ({ data: reply }: MessageEvent<Reply>) => {
      if ("result" in reply) resolve(reply.result);
      else if (reply.overflowed) abort("The source is nested too deeply for a browser. The command line takes more.");
      else abort(`The ${this.#name} crashed. This is a bug in medlar, not in your program.\n${reply.crash}`);
    };
    worker.postMessage(request);
    return promise.finally(() => {
      clearTimeout(timer);
      this.#running = undefined;
    });
  }

  #start(module: WebAssembly.Module): Worker {
    const worker = new Worker(this.#assets.worker, { type: "module", name: this.#name });
    worker.postMessage({ module } satisfies Request);
    return worker;
  }
}

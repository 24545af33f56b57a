// Node's timers over the browser's. They are counted, because a program ends when none is pending.

import { output } from "../workers/report.ts";

type Callback = (...args: unknown[]) => void;

const native = {
  setTimeout: setTimeout.bind(globalThis),
  setInterval: setInterval.bind(globalThis),
  clear: clearTimeout.bind(globalThis),
  now: performance.now.bind(performance),
};

export class Timers {
  /** Those that keep the program alive. */
  readonly #pending = new Set<number>();
  readonly #afterJobs = new MessageChannel();
  readonly #immediates = new Map<number, Callback>();
  #immediateCount = 0;

  readonly promises = {
    setTimeout: (delay?: number, value?: unknown) => new Promise((wake) => this.#start(false, wake, delay, [value])),
    setImmediate: (value?: unknown) => new Promise((wake) => this.#immediate(wake, [value])),
  };

  constructor(onIdle: (since: number) => void) {
    this.#afterJobs.port2.onmessage = () => {
      output.flush();
      const [next] = this.#immediates;
      if (next) {
        this.#immediates.delete(next[0]);
        return this.turn(next[1]);
      }
      const since = native.now();
      // The browser reports an unhandled rejection in a later task.
      const isIdle = () => this.#pending.size + this.#immediates.size === 0;
      if (isIdle()) native.setTimeout(() => isIdle() && onIdle(since), 10);
    };
  }

  install(): void {
    const clear = (timer: unknown) => this.#clear(Number(timer));
    Object.assign(globalThis, {
      setTimeout: (callback: Callback, delay?: number, ...args: unknown[]) => this.#start(false, callback, delay, args),
      setInterval: (callback: Callback, delay?: number, ...args: unknown[]) => this.#start(true, callback, delay, args),
      setImmediate: (callback: Callback, ...args: unknown[]) => this.#immediate(callback, args),
      clearTimeout: clear,
      clearInterval: clear,
      clearImmediate: (id: number) => this.#immediates.delete(id),
    });
  }

  /** Runs a task of the program's, and looks for more work once its promise jobs are done. */
  turn(task: () => void): void {
    this.#afterJobs.port1.postMessage(undefined);
    task();
  }

  #start(repeats: boolean, callback: Callback, delay: number | undefined, args: unknown[]): object {
    const pending = this.#pending;
    let isLive = true;
    const fire = () => {
      isLive = repeats;
      if (!repeats) pending.delete(id);
      this.turn(() => callback(...args));
    };
    const id = Number((repeats ? native.setInterval : native.setTimeout)(fire, Math.max(1, delay || 1)));
    pending.add(id);
    const timer = {
      ref: () => (isLive && pending.add(id), timer),
      unref: () => (this.#release(id), timer),
      hasRef: () => pending.has(id),
      [Symbol.toPrimitive]: () => id,
    };
    return timer;
  }

  #immediate(callback: Callback, args: unknown[]): number {
    this.#immediates.set(++this.#immediateCount, () => callback(...args));
    return this.#immediateCount;
  }

  #clear(id: number): void {
    native.clear(id);
    this.#release(id);
  }

  /** This may happen in a task of the browser's own, after which nothing else would look for the program's end. */
  #release(id: number): void {
    if (this.#pending.delete(id) && this.#pending.size === 0) this.#afterJobs.port1.postMessage(undefined);
  }
}

// `process.stdin`: a readable stream that the event loop feeds. It reads only while someone wants the data.

import { newPromise, rejectPromise, resolvePromise } from "../builtins/promise-state.ts";
import { SymbolAsyncIterator } from "../core/symbols.ts";
import { AsyncIteratorPrototype } from "../language/async-iteration.ts";
import { enqueueTick } from "../language/jobs.ts";
import { toEncoding } from "./buffer/encodings.ts";
import { type Span, newSpan, partOf } from "./buffer/span.ts";
import { watchInput } from "./event-loop.ts";
import { EventEmitterPrototype, addListener } from "./events.ts";
import { CHUNK_SIZE, FAILED, NOT_READY, STDIN, readError, readInput } from "./input.ts";
import { type Queue, append, decodeAs, finishText, newQueue, take } from "./stream-queue.ts";

interface Emitter {
  emit(type: string, value?: unknown): boolean;
  on(type: string, listener: unknown): unknown;
  listenerCount(type: string): number;
}

interface Destination {
  write(chunk: unknown): unknown;
  end?(): unknown;
}

let queue: Queue | undefined = undefined;
/** What the host reads into. */
let landing: Span | undefined = undefined;
/** `null` until a listener, `pause` or `resume` says. */
let flowing: boolean | null = null;
/** Whether a consumer takes the data by `read`, and how much it waits for. */
let isPulled = false;
let wanted = CHUNK_SIZE;
let isExhausted = false;
let isEnding = false;
let hasEnded = false;
let isDestroyed = false;
let failure: unknown = undefined;
/** Serves the iterator, if there is one. */
let onChange: (() => void) | undefined = undefined;

export const stdinObject = {
  __proto__: EventEmitterPrototype,
  fd: intrinsic.enumerable(STDIN),
  get readable(): boolean {
    return !hasEnded && !isDestroyed;
  },
  get readableEnded(): boolean {
    return hasEnded;
  },
  get readableFlowing(): boolean | null {
    return flowing;
  },
  get readableLength(): number {
    return buffered().$length;
  },
  get destroyed(): boolean {
    return isDestroyed;
  },
  on,
  addListener: on,
  setEncoding,
  read,
  pause,
  resume,
  isPaused: (): boolean => flowing === false,
  pipe,
  destroy,
  [SymbolAsyncIterator]: iterate,
};

function emitter(): Emitter {
  return stdinObject as object as Emitter;
}

function buffered(): Queue {
  return (queue ??= newQueue());
}

function on(type: unknown, listener: unknown): object {
  intrinsic.call(addListener, stdinObject, type, listener);
  if (type === "data" && flowing !== false) resume();
  if (type === "readable") pull();
  return stdinObject;
}

function pull(): void {
  isPulled = true;
  flowing = false;
  if (buffered().$length > 0) enqueueTick(announce);
  watch();
}

function setEncoding(name: unknown): object {
  decodeAs(buffered(), toEncoding(name));
  return stdinObject;
}

function pause(): object {
  if (flowing !== false) {
    flowing = false;
    emitter().emit("pause");
  }
  watch();
  return stdinObject;
}

function resume(): object {
  if (flowing === true || emitter().listenerCount("readable") > 0) return stdinObject;
  flowing = true;
  enqueueTick(() => {
    emitter().emit("resume");
    flow();
  });
  return stdinObject;
}

function read(size?: unknown): string | object | null {
  const available = buffered().$length;
  const asked = typeof size === "number" && size === size ? intrinsic.floor(size) : available;
  const count = isDestroyed || (asked > available && !isExhausted) ? 0 : intrinsic.min(asked, available);
  const chunk = count > 0 ? take(buffered(), count) : null;
  wanted = intrinsic.max(CHUNK_SIZE, chunk === null ? asked : 0);
  if (isExhausted && buffered().$length === 0 && !isEnding) {
    isEnding = true;
    enqueueTick(end);
  }
  watch();
  if (chunk !== null) emitter().emit("data", chunk);
  return chunk;
}

/** Standard output and error take all that they are given, and are not ended. */
function pipe(destination: Destination, options?: { end?: unknown }): Destination {
  on("data", (chunk: unknown) => destination.write(chunk));
  if (options?.end !== false) on("end", () => destination.end?.());
  resume();
  return destination;
}

function destroy(error?: unknown): object {
  if (isDestroyed) return stdinObject;
  isDestroyed = true;
  failure = error ?? undefined;
  watch();
  enqueueTick(() => {
    // An iterator takes the error, as a listener would.
    if (failure !== undefined && (onChange === undefined || emitter().listenerCount("error") > 0)) {
      emitter().emit("error", failure);
    }
    emitter().emit("close");
    onChange?.();
  });
  return stdinObject;
}

function end(): void {
  if (isDestroyed) return;
  hasEnded = true;
  emitter().emit("end");
  destroy();
}

function watch(): void {
  const isWanted = flowing === true || (isPulled && buffered().$length < wanted);
  watchInput(isWanted && !isExhausted && !isDestroyed ? receive : undefined);
}

function receive(): void {
  const target = (landing ??= newSpan(CHUNK_SIZE));
  const count = readInput(target, false);
  if (count === NOT_READY) return;
  if (count === FAILED) {
    destroy(readError());
    return;
  }
  isExhausted = count === 0;
  if (isExhausted) finishText(buffered());
  else append(buffered(), partOf(target, 0, count));
  announce();
}

function announce(): void {
  if (isPulled && (buffered().$length > 0 || isExhausted)) emitter().emit("readable");
  onChange?.();
  flow();
}

function flow(): void {
  while (flowing === true && read() !== null);
  watch();
}

function iterate(): object {
  /** The promises of the calls of `next` that have no answer yet are those from `answered` on. */
  const waiting: object[] = [];
  let answered = 0;
  const serve = (): void => {
    while (answered < waiting.length) {
      const chunk = read();
      if (chunk === null && !isDestroyed) return;
      const promise = intrinsic.getPresent(waiting, answered++) as object;
      if (chunk !== null) resolvePromise(promise, { value: chunk, done: false });
      else if (failure !== undefined) rejectPromise(promise, failure);
      else resolvePromise(promise, { value: undefined, done: true });
    }
    intrinsic.truncate(waiting, 0);
    answered = 0;
  };
  const next = (): object => {
    const promise = newPromise();
    intrinsic.push(waiting, promise);
    onChange = serve;
    if (!isPulled) pull();
    serve();
    return promise;
  };
  const stop = (value: unknown): object => {
    const promise = newPromise();
    destroy();
    resolvePromise(promise, { value, done: true });
    return promise;
  };
  return { __proto__: AsyncIteratorPrototype, next: intrinsic.hidden(next), return: intrinsic.hidden(stop) };
}

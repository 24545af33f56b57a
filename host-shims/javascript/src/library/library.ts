// One instance of a library: what the generated wrappers have in common.

import { setAlarm } from "../alarm.ts";
import { consoleEnvironment, isNode, readModule } from "../platform.ts";
import { type Environment, Stop, serve } from "../process.ts";
import { checkSeal } from "../seal.ts";
import { freeStack } from "../stack.ts";
import { LIBRARY_START, MEMORY, MODULE, bind } from "../table.ts";
import {
  ENTRY_COUNT,
  ENTRY_TAG,
  EVENTS_MODULE,
  HOST_MODULE,
  OUTCOME_FAILED,
  OUTCOME_STATUS,
  OUTCOME_THREW,
  OUTCOME_TRACE,
  OUTCOME_VALUE,
  SERVICE_ATTACH,
  SERVICE_CONSTANT,
  SERVICE_MESSAGE,
  SERVICE_OUTCOME,
  SERVICE_SETTLE,
  SERVICE_THROW,
  SERVICE_TURN,
  TAG_PROMISE,
} from "./protocol.ts";
import { type Build, Reader } from "./reader.ts";
import { type HostPromise, Writer } from "./writer.ts";

type Exported = (...numbers: number[]) => number;
type Settlers = Record<"resolve" | "reject", (value: unknown) => void>;

/** The rest of the stack is for the frames that will be under a call. */
const STACK_SHARE = 3 / 4;
/** Up to this many words are copied faster by a loop than by `set`. */
const SHORT_MESSAGE = 24;
/** A writer that has grown past this is not kept. */
const MOST_KEPT_WORDS = 1 << 20;

export class Library {
  exports: Record<string, Exported> = {};
  reader!: Reader;
  beginMessage!: Exported;
  outcomeAddress = 0;
  /** What stopped the module in the middle of its work. Its heap cannot be trusted after that. */
  failure: unknown = undefined;
  spareWriter: Writer | undefined = undefined;
  /** For the module's promises that are pending, by its numbers for them. */
  settlers = new Map<number, Settlers>();
  /** The numbers for the host's promises are reused, since the module keeps an array by them. */
  freeNumbers: number[] = [];
  numbersUsed = 0;
  isTurnQueued = false;
  cancelAlarm: (() => void) | undefined = undefined;
  rejectLoading: ((error: unknown) => void) | undefined = undefined;

  async load(module: URL, hostFunctions: WebAssembly.ModuleImports, builders: [string, Build][]): Promise<void> {
    const wasm = await readModule(module);
    checkSeal(wasm);
    const imports = serve(libraryEnvironment(), {
      wake_after: (delay) => this.wakeAfter(delay),
      wake_on_input: () => this.wakeSoon(),
    });
    const { instance } = await WebAssembly.instantiate(wasm, {
      [MODULE]: bind(imports, () => this.reader.memory),
      [HOST_MODULE]: hostFunctions,
      [EVENTS_MODULE]: {
        settled: (promise: number, isFulfilled: number) => this.settled(promise, isFulfilled),
        wake_soon: () => this.wakeSoon(),
      },
    });
    this.exports = instance.exports as Record<string, Exported>;
    this.reader = new Reader(instance.exports[MEMORY] as WebAssembly.Memory, new Map(builders));
    this.beginMessage = this.exports[SERVICE_MESSAGE];
    this.outcomeAddress = this.call(SERVICE_OUTCOME);
    this.call(LIBRARY_START, freeStack() * STACK_SHARE);
    await new Promise((resolve, reject) => {
      this.rejectLoading = reject;
      Promise.resolve(this.outcome()).then(resolve);
    });
    this.rejectLoading = undefined;
  }

  /** For all but the exports, whose wrappers do the same without a lookup. */
  call(name: string, ...numbers: number[]): number {
    this.requireWhole();
    try {
      return this.exports[name](...numbers);
    } catch (error) {
      throw this.thrown(error);
    }
  }

  requireWhole(): void {
    if (this.failure === undefined) return;
    throw new Error("the library cannot be used after it failed", { cause: this.failure });
  }

  /** `ifFunction` stands for a constant that turns out to be a function. */
  constant(name: string, ifFunction?: unknown): unknown {
    try {
      if (this.call(SERVICE_CONSTANT + name) !== 1) return this.outcome();
    } catch (cause) {
      throw new TypeError(`the export ${name} cannot be copied out of the library`, { cause });
    }
    if (ifFunction === undefined) throw new TypeError(`the export ${name} is annotated as data, but is a function`);
    return ifFunction;
  }

  writer(): Writer {
    const writer = this.spareWriter ?? new Writer();
    this.spareWriter = undefined;
    return writer;
  }

  /** Hands a message over for the next call, or as the result of a host function. */
  send(writer: Writer): void {
    this.requireWhole();
    try {
      if (writer.promises !== undefined) this.forwardPromises(writer, writer.promises);
      this.copyIn(writer);
      if (writer.attachments !== undefined) writer.attachments.forEach((array) => this.attach(array));
    } catch (error) {
      throw this.thrown(error);
    }
    writer.length = 0;
    writer.attachments = writer.promises = writer.marks = undefined;
    if (writer.words.length <= MOST_KEPT_WORDS) this.spareWriter = writer;
  }

  copyIn({ length, halves, bytes }: Writer): void {
    const { reader, beginMessage } = this;
    const address = beginMessage(length);
    reader.refresh();
    if (length > SHORT_MESSAGE) return reader.bytes.set(bytes.subarray(0, 8 * length), address);
    for (let i = 0, target = reader.halves, start = address >>> 2; i < 2 * length; i++) target[start + i] = halves[i];
  }

  attach(array: ArrayBufferView): void {
    const { byteLength } = array;
    const address = this.exports[SERVICE_ATTACH](byteLength);
    if (byteLength === 0) return;
    this.reader.refresh();
    const bytes = array instanceof Uint8Array ? array : new Uint8Array(array.buffer, array.byteOffset, byteLength);
    this.reader.bytes.set(bytes, address);
  }

  /** What the module last handed over. */
  outcome(): unknown {
    const { reader } = this;
    const entry = this.outcomeAddress + OUTCOME_VALUE;
    reader.refresh();
    if (reader.field(entry + ENTRY_TAG) !== TAG_PROMISE) return reader.value(entry);
    return this.awaited(reader.field(entry + ENTRY_COUNT));
  }

  awaited(number: number): Promise<unknown> {
    return new Promise((resolve, reject) => this.settlers.set(number, { resolve, reject }));
  }

  /** What to throw for an error that came out of the module. */
  thrown(error: unknown): unknown {
    const { reader, outcomeAddress } = this;
    reader.refresh();
    const status = reader.field(outcomeAddress + OUTCOME_STATUS);
    reader.halves[(outcomeAddress + OUTCOME_STATUS) >>> 2] = 0;
    if (status === OUTCOME_THREW) {
      return withFrames(this.outcomeAsError(), reader.value(outcomeAddress + OUTCOME_TRACE));
    }
    if (status === OUTCOME_FAILED) this.failure ??= new RangeError(this.outcome() as string);
    if (error instanceof Stop) this.failure ??= new Error(`the library called process.exit(${error.code})`);
    this.failure ??= error;
    for (const { reject } of this.settlers.values()) reject(this.failure);
    this.settlers.clear();
    this.cancelAlarm?.();
    return this.failure;
  }

  outcomeAsError(): Error {
    const cause = this.outcome();
    if (cause instanceof Error) return cause;
    const message = Object(cause) === cause ? ((cause as Error).message ?? "an object was thrown") : cause;
    return new Error(String(message), { cause });
  }

  /** Makes the host function that is running throw in the module. */
  throwInside(error: unknown): number {
    const writer = this.writer();
    writer.error(error);
    this.send(writer);
    return this.call(SERVICE_THROW);
  }

  settled(number: number, isFulfilled: number): void {
    const settlers = this.settlers.get(number);
    this.settlers.delete(number);
    if (isFulfilled) settlers?.resolve(this.outcome());
    else settlers?.reject(this.outcomeAsError());
  }

  forwardPromises(writer: Writer, promises: HostPromise[]): void {
    for (const { at, promise, write, label } of promises) {
      const number = this.freeNumbers.pop() ?? this.numbersUsed++;
      const settle = (isFulfilled: number, fill: (writer: Writer) => void): void => {
        if (this.failure !== undefined) return;
        const answer = this.writer();
        fill(answer);
        this.send(answer);
        this.freeNumbers.push(number);
        this.call(SERVICE_SETTLE, number, isFulfilled);
      };
      writer.words[at] = number;
      Promise.resolve(promise)
        .then((value) => settle(1, (answer) => write(answer, value, label, 0)))
        .catch((error) => settle(0, (answer) => answer.error(error)));
    }
  }

  wakeSoon(): void {
    if (this.isTurnQueued) return;
    this.isTurnQueued = true;
    queueMicrotask(() => {
      this.isTurnQueued = false;
      this.takeTurn();
    });
  }

  wakeAfter(delay: number): void {
    this.cancelAlarm?.();
    this.cancelAlarm = delay === Infinity ? undefined : setAlarm(delay, () => this.takeTurn());
  }

  /** What the library does not catch is uncaught in the host too, as it would be if the two shared an engine. */
  takeTurn(): void {
    try {
      if (this.failure === undefined) this.call(SERVICE_TURN);
    } catch (error) {
      if (this.rejectLoading === undefined) throw error;
      this.rejectLoading(error);
    }
  }
}

/** Output goes the way that the host's own does, so that the two keep their order. */
function libraryEnvironment(): Environment {
  if (!isNode) return consoleEnvironment();
  return { write: (stream, bytes) => (stream === 1 ? process.stdout : process.stderr).write(bytes.slice()) };
}

/** Puts the library's frames above those of its caller. */
function withFrames(error: Error, frames: unknown): Error {
  Error.captureStackTrace?.(error, Library.prototype.thrown);
  const header = String(error);
  if (error.stack?.startsWith(header)) error.stack = header + frames + error.stack.slice(header.length);
  return error;
}

export function requireHostFunctions(host: Record<string, unknown> | undefined, names: string[]): void {
  const missing = names.filter((name) => typeof host?.[name] !== "function");
  if (missing.length > 0) throw new TypeError(`the library needs these host functions: ${missing.join(", ")}`);
}

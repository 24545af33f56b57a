// Event targets, abort signals, and the functions that take one.
import { EventEmitter, on, once } from "node:events";
import { setImmediate as turn, setInterval as every, setTimeout as sleep } from "node:timers/promises";

const describe = (error: any): string => `${error.name} ${error.code} ${error.message} (${error.cause})`;
function attempt(action: () => unknown): void {
  try {
    action();
  } catch (error) {
    console.log(describe(error));
  }
}

class Door extends EventTarget {}
const door = new Door();
const first = (event: Event): void => console.log("first", event.type, event.currentTarget === door, event.eventPhase);
door.addEventListener("open", first);
door.addEventListener("open", first);
door.addEventListener("open", (event) => console.log("once", (event as CustomEvent).detail), { once: true });
door.addEventListener("open", { handleEvent: (event) => event.preventDefault() });
console.log(door.dispatchEvent(new CustomEvent("open", { detail: { wide: true }, cancelable: true })));
door.removeEventListener("open", first);
console.log(door.dispatchEvent(new Event("open")), door, `${door}`);
door.addEventListener("close", (event) => event.stopImmediatePropagation());
door.addEventListener("close", first);
door.dispatchEvent(new Event("close"));
door.addEventListener("again", (event) => attempt(() => door.dispatchEvent(event)));
door.dispatchEvent(new Event("again"));
attempt(() => door.dispatchEvent(1 as any));
attempt(() => door.addEventListener("open", 1 as any));
attempt(() => new (AbortSignal as any)());

const controller = new AbortController();
const either = AbortSignal.any([controller.signal, new AbortController().signal]);
controller.signal.onabort = (event) => console.log("onabort", event.isTrusted, either.aborted);
either.addEventListener("abort", () => console.log("either", either.reason));
door.addEventListener("knock", first, { signal: controller.signal });
console.log(controller, controller.signal.reason, controller.signal instanceof EventTarget);
const sleeping = sleep(10_000, "slept", { signal: either });
controller.abort("enough");
controller.abort("twice");
door.dispatchEvent(new Event("knock"));
await sleeping.catch((error) => console.log(describe(error)));
attempt(() => AbortSignal.abort().throwIfAborted());
const timeout = AbortSignal.timeout(1);
await sleep(10_000, 0, { signal: timeout }).catch((error) => console.log(error.name, describe(error.cause)));
console.log(await sleep(1, "kept", { signal: new AbortController().signal }));
await turn(0, { signal: 1 as any }).catch((error) => console.log(describe(error)));

const emitter = new EventEmitter();
const arrivals = on(emitter, "data", { close: ["end"] });
emitter.emit("data", 1, 2);
turn().then(() => {
  emitter.emit("data", 3);
  emitter.emit("end");
});
for await (const values of arrivals) console.log(values);
console.log(emitter.eventNames());
const failing = on(emitter, "data");
emitter.emit("data", 4);
emitter.emit("error", new RangeError("broken"));
console.log(await failing.next(), await failing.next().catch(describe), await failing.next());
const stopper = new AbortController();
const waiting = once(emitter, "never", { signal: stopper.signal });
stopper.abort("bored");
console.log(await waiting.catch(describe), emitter.eventNames());
const knocked = once(door, "knock");
door.dispatchEvent(new Event("knock"));
console.log((await knocked)[0].type);

let ticks = 0;
for await (const value of every(1, "tick")) if (++ticks === 3) { console.log(value); break; }
{
  await using source = (async function* () {
    try {
      yield 1;
    } finally {
      console.log("disposed");
    }
  })();
  await source.next();
}

import EventEmitter, { once } from "node:events";
import { callbackify, format, inherits, inspect, isDeepStrictEqual, promisify, stripVTControlCharacters, types } from "node:util";

class Clock extends EventEmitter { ticks = 0; }
const clock = new Clock();
const note = (name: string) => function (this: unknown, ...values: unknown[]) { console.log(name, this === clock, values); };
const second = note("second");
clock.on("newListener", (type) => console.log("adding", type)).on("removeListener", (type) => console.log("removed", type));
clock.on("tick", () => clock.off("tick", second)).on("tick", second).prependOnceListener("tick", note("first"));
console.log(clock.listenerCount("tick"), clock.emit("tick", 1, 2), clock.emit("tick"), clock.emit("none"), clock.eventNames());
clock.removeAllListeners();
console.log(clock, clock.getMaxListeners());
for (const reason of [new RangeError("raw"), "text"]) {
  try { clock.emit("error", reason); } catch (error: any) { console.log(error.code, error.message); }
}
function Old(this: any) { (EventEmitter as any).call(this); }
inherits(Old, EventEmitter);
const old = new (Old as any)();
once(old, "done").then((values) => console.log("once", values));
old.emit("done", "x");

console.log(format("%s=%d", "a", "2", [3]), stripVTControlCharacters(inspect([1, "s"], { colors: true })), inspect({ a: { b: 1 } }, false, 0));
console.log(inspect({ a: 1, b: { c: "x".repeat(70), d: [1, 2] } }, { compact: true }), inspect(new Set([2, 1]), { sorted: true }));
console.log(inspect([1234567.12345, -123, 1234n], { numericSeparator: true }), { [inspect.custom]: () => "custom" });
console.log(isDeepStrictEqual([{ a: NaN }], [{ a: NaN }]), types.isDate(new Date()), types.isUint8Array([]), types.isAsyncFunction(async () => {}));
const half = (n: number, done: (error: unknown, value?: number) => void) => (n % 2 ? done("odd") : done(null, n / 2));
promisify(half)(4).then(console.log).then(() => promisify(half)(3)).catch(console.log);
callbackify(async () => 5)((error, value) => console.log(error, value));

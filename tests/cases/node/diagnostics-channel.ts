import { channel, hasSubscribers, subscribe, tracingChannel, unsubscribe } from "node:diagnostics_channel";
import os, { EOL } from "node:os";
import { isatty } from "node:tty";

const ripe = channel("ripe");
const once = (message: unknown, name: unknown) => console.log("once", message, name, unsubscribe("ripe", once));
console.log(ripe === channel("ripe"), ripe.name, ripe.hasSubscribers, ripe.publish(0));
subscribe("ripe", once);
ripe.subscribe((message) => console.log("always", message));
ripe.subscribe(() => { throw new Error("from a subscriber"); });
process.on("uncaughtException", (error) => console.log(error.message));
ripe.publish({ kg: 1 });
ripe.publish({ kg: 2 });
console.log(hasSubscribers("ripe"), hasSubscribers("other"), ripe.unsubscribe(once));
await new Promise((resolve) => setTimeout(resolve));

const picking = tracingChannel("picking");
console.log(picking.hasSubscribers, picking.traceSync((a, b) => a + b, {}, null, 1, 2));
const log = (context: object, name: unknown) => console.log(name, context);
const handlers = { start: log, end: log, asyncStart: log, asyncEnd: log, error: log };
picking.subscribe(handlers);
console.log(picking.hasSubscribers, picking.traceSync(function (n) { return this.kg * n; }, { id: 1 }, { kg: 2 }, 3));
try {
  picking.traceSync(() => { throw "dropped"; });
} catch (error) {
  console.log(error);
}
console.log(await picking.tracePromise(async () => "picked", { id: 2 }));
await picking.tracePromise(() => Promise.reject("rotten"), { id: 3 }).catch(console.log);
console.log(picking.unsubscribe(handlers), picking.unsubscribe(handlers), picking.hasSubscribers);
for (const attempt of [() => channel(5), () => ripe.subscribe(null)]) {
  try {
    attempt();
  } catch (error) {
    console.log(error.code, error.message);
  }
}

console.log(JSON.stringify(`a${EOL}b${os.EOL}`), os.endianness(), isatty(1));

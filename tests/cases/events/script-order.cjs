// Unlike an ES module, a script is not run from a microtask, so its ticks come first.
const { setTimeout: sleep, setImmediate: nextTurn } = require("node:timers/promises");
const { performance } = require("node:perf_hooks");

Promise.resolve().then(() => console.log("promise"));
process.nextTick(() => console.log("tick"));

async function main() {
  console.log(await nextTurn("after a turn"));
  const [started, since, precise] = [performance.now(), process.hrtime(), process.hrtime.bigint()];
  console.log(await Promise.race([sleep(200, "slow"), sleep(10, "fast")]));
  const [seconds, nanoseconds] = process.hrtime(since);
  console.log(performance.now() - started > 5, seconds * 1e9 + nanoseconds > 5e6, process.hrtime.bigint() > precise);
}
main();

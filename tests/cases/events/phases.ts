const log = (text: string) => () => console.log(text);

process.nextTick(log("tick, after the module's promise jobs"));
Promise.resolve().then(() => {
  console.log("promise");
  process.nextTick((a: number, b: string) => console.log("tick with", a, b), 1, "two");
  queueMicrotask(log("microtask, still before the ticks"));
});

setTimeout(() => {
  setTimeout(log("timer set by a timer"), 0);
  setImmediate(() => {
    console.log("first immediate");
    Promise.resolve().then(log("promise between immediates"));
    process.nextTick(log("tick between immediates"));
    clearImmediate(cancelled);
  });
  const cancelled = setImmediate(log("never"));
  setImmediate((word: string) => console.log(word, "immediate"), "second");
}, 1);

// Timers run by the time at which they are due, and then in the order in which they were set.
const order: number[] = [];
const timers = [9, 3, 7, 3, 1, 9, 5, 1, 7, 5].map((delay, i) => setTimeout(() => order.push(i), 100 + 20 * delay));
clearTimeout(timers[2]);
clearTimeout(+timers[4]);
timers[6].close();
setTimeout(() => {
  console.log(order.join());
  let count = 0;
  const started = performance.now();
  const interval = setInterval(function (this: unknown, step: number) {
    console.log("interval", (count += step), this === interval);
    if (count < 6) return;
    clearInterval(interval);
    console.log(performance.now() - started >= 25, interval.constructor.name);
    let runs = 0;
    const again = setTimeout(() => (++runs < 3 ? again.refresh() : console.log("refreshed", runs)), 2);
  }, 10, 2);
}, 320);

const idle = setTimeout(log("never"), 1e6).unref();
console.log(idle.hasRef(), idle.ref().hasRef(), idle.unref() === idle);

try {
  setTimeout("text" as any, 1);
} catch (error: any) {
  console.log(error.code, error.message);
}

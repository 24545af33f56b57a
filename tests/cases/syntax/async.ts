// The order of microtasks, around async functions, async generators and promises.
const log: unknown[] = [];
async function ticks(count: number) { for (let n = 0; n < count; n++) { await null; log.push(`t${n}`); } }
async function* source() {
  try { yield 1; yield Promise.resolve(2); yield* [3, Promise.resolve(4)]; yield 5; } finally { await null; log.push("closed"); }
}
async function* relay() { log.push(yield* source()); }
async function strict({ a }: any) { return a; }
async function main() {
  const clock = ticks(40);
  for await (const value of relay()) { log.push(value); if (value === 4) break; }
  await strict(null).catch((error) => log.push(error.name));
  log.push(await { then: (resolve: any) => resolve("thenable") });
  await clock;
  console.log(log.splice(0).join(" "));

  const queued = source();
  console.log(await Promise.all([queued.next(), queued.return("early" as any), queued.next()]));
  console.log(await Promise.allSettled([source().throw("no"), (async () => "yes")()]));
  console.log(await Promise.race([clock, 1]), await Promise.any([Promise.reject(1)]).catch((error) => error.errors));
  class Derived<T> extends Promise<T> {}
  const derived = Derived.resolve(1).finally(() => log.push("finally"));
  queueMicrotask(() => log.push("task"));
  console.log(derived instanceof Derived, await derived, log);
}
main().then(() => console.log("done"));
console.log("started");

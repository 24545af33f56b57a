// The disposable stacks, Array.fromAsync and Iterator.concat.
function show(action: () => unknown): void {
  try {
    console.log(action());
  } catch (error) {
    console.log(String(error));
  }
}
const resource = (name: string) => ({ [Symbol.dispose]: () => console.log("dispose", name) });
const stack = new DisposableStack();
stack.use(resource("first"));
stack.use(null);
stack.defer(() => Symbol.keyFor(1 as any));
stack.adopt("held", (value) => {
  throw value;
});
const moved = stack.move();
show(() => [stack.disposed, moved.disposed]);
show(() => stack.use(null));
show(() => moved.use({} as any));
try {
  moved.dispose();
} catch (error: any) {
  console.log(String(error), String(error.error), error.suppressed, moved.dispose());
}
show(() => (Iterator as any).concat([1], new Set([2, 3]), []).toArray());

async function* slowly() {
  try {
    yield* [1, 2, 3];
  } finally {
    console.log("closed");
  }
}
async function main() {
  const waiting = new AsyncDisposableStack();
  waiting.use(resource("synchronous"));
  waiting.defer(async () => console.log("deferred", await 1));
  await waiting.disposeAsync();
  console.log(await Array.fromAsync(slowly(), async (n, i) => n * 10 + i));
  console.log(await Array.fromAsync([Promise.resolve("a")]), await Array.fromAsync({ length: 1, 0: Promise.resolve("b") }));
  await Array.fromAsync(slowly(), (n) => Promise.reject(n)).catch((reason) => console.log("rejected", reason));
}
main();

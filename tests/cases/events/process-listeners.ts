process.on("uncaughtException", (error) => console.log("caught", error.message));
process.on("unhandledRejection", (reason, promise) => console.log("unhandled", reason, promise instanceof Promise));
process.once("beforeExit", (code) => {
  console.log("before exit", code);
  setTimeout(() => console.log("revived"), 1);
});
process.on("exit", (code) => {
  console.log("exit", code);
  process.exitCode = 5;
  setTimeout(() => console.log("never"), 0);
});
const removed = () => console.log("never");
process.on("exit", removed).off("exit", removed);

Promise.reject("nobody");
const late = Promise.reject("handled in a tick");
process.nextTick(() => late.catch((reason) => console.log(reason)));

// What the program has allocated must outlive each return to the host.
const kept: number[][] = [];
for (let i = 0; i < 3; i++) {
  setTimeout(() => {
    kept.push(Array.from({ length: 50000 }, () => i));
    throw new Error(`timer ${kept.map((list) => list[49999]).join()}`);
  }, 5);
}

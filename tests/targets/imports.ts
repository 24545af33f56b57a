// Calls every host import but `fatal`, and prints only what is the same on every host.
import { readSync } from "node:fs";

console.log("print", process.argv.length, process.argv.slice(2));
console.error("print_err");
console.log("random_seed", Math.random() !== Math.random());
console.log("wall_clock", Date.now() > Date.UTC(2024, 0) && Date.now() < Date.UTC(2200, 0));
console.log("zone", new Date(0).getTimezoneOffset(), String(new Date(0)));

const first = Buffer.alloc(5);
console.log("read_input", readSync(0, first), String(first));

const before = performance.now();
setTimeout(() => {
  const waited = performance.now() - before;
  console.log("wake_after and monotonic_clock", waited >= 25 && waited < 60_000);
  process.stdin.resume().on("end", () => {
    console.log("wake_on_input");
    process.exit(9);
  });
}, 30);

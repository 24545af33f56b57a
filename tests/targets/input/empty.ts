import { readFileSync } from "node:fs";

console.log(readFileSync("/dev/stdin"));
for await (const chunk of process.stdin) console.log(chunk);
console.log("done");

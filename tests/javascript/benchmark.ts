// Times calls of a library beside the same functions run directly by Node.
//
// Usage: ./x exec node tests/javascript/benchmark.ts [FILTER]

import assert from "node:assert/strict";
import * as source from "./libraries/calls.ts";
import { buildLibrary, load } from "./support.ts";

const ROUNDS = 7;
const ROUND_MS = 40;

const range = (length: number): number[] => Array.from({ length }, (_, index) => index);
const people = range(1000).map((i) => ({ name: `Person ${i}`, age: i % 90, tags: ["member", `group ${i % 7}`] }));

const CALLS: [string, keyof typeof source, unknown[]][] = [
  ["Two numbers in, one out", "add", [1.5, 2]],
  ["A short string in and out", "greet", ["Ada Lovelace"]],
  ["Two points in, one out", "midpoint", [{ x: 1, y: 2 }, { x: 3.5, y: 4 }]],
  ["An awaited call", "next", [1]],
  ["1,000 records in, 784 out", "adults", [people]],
  ["100,000 numbers in and out", "squares", [range(100_000).map(Math.sqrt)]],
  ["Hash of a 1 MB `Uint8Array`", "checksum", [Uint8Array.from(range(1 << 20))]],
  ["Commonest word in 1 MB of text", "commonestWord", [range(120_000).map((i) => `word${(i * i) % 5003}`).join(" ")]],
  ["Primes below a million", "countPrimes", [1e6]],
];

type Loop = (call: unknown, args: unknown[], count: number, sink: unknown[]) => Promise<void>;

/** Nanoseconds of processor time for one call, in the best round. */
async function time(call: unknown, args: unknown[], isAwaited: boolean): Promise<number> {
  // Each gets its own loop, as it would in a program. The sink keeps the results from being optimised away.
  const list = args.map((_, index) => `args[${index}]`).join();
  const body = `for (let i = 0; i < count; i++) sink[i & 7] = ${isAwaited ? "await" : ""} call(${list});`;
  const loop: Loop = new Function(`return async (call, args, count, sink) => { ${body} } // ${Math.random()}`)();
  const round = async (count: number): Promise<number> => {
    const before = process.threadCpuUsage();
    await loop(call, args, count, Array.from({ length: 8 }));
    const { user, system } = process.threadCpuUsage(before);
    return (user + system) / 1000;
  };
  let count = 1;
  while ((await round(count)) < ROUND_MS) count *= 2;
  const times: number[] = [];
  while (times.length < ROUNDS) times.push(await round(count));
  return (Math.min(...times) * 1e6) / count;
}

function shown(nanoseconds: number): string {
  const [divisor, unit] = nanoseconds >= 1e6 ? [1e6, "ms"] : nanoseconds >= 1e3 ? [1e3, "µs"] : [1, "ns"];
  return `${Number((nanoseconds / divisor).toPrecision(2))} ${unit}`;
}

const library = await load(buildLibrary("calls.ts"));
console.log("| Call | Node | Library | Library ÷ Node |\n|---|--:|--:|--:|");
for (const [title, name, args] of CALLS.filter(([, name]) => name.includes(process.argv[2] ?? ""))) {
  const expected = Reflect.apply(source[name], undefined, args);
  assert.deepEqual(await library[name](...args), await expected);
  const direct = await time(source[name], args, expected instanceof Promise);
  const compiled = await time(library[name], args, expected instanceof Promise);
  console.log(`| ${title} | ${shown(direct)} | ${shown(compiled)} | ${Number((compiled / direct).toPrecision(2))} |`);
}

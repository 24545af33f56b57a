// How soon a program starts, and how the cost of building grows with the source.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Command, type Cost, bestOf, measure, printHeader, printRow, scratch, time } from "./measure.ts";

const START_ROUNDS = 15;
const SCALE = 10;
const MODULES = 8;

const rayTracer = readFileSync(join(import.meta.dirname, "../bench/raytracer.ts"), "utf8");

function write(name: string, text: string): string {
  writeFileSync(join(scratch, name), text);
  return name;
}

export function printStarts(): void {
  const empty = write("empty.ts", "");
  const unchanged = write("unchanged.ts", rayTracer);
  time(["medlar", "build", "--target", "native", write("hello.ts", 'console.log("hello");'), "-o", "hello"]);
  let edits = 0;
  // The edit changes the module, so that no cache can serve it.
  const changed = (): string => write("changed.ts", `${rayTracer}\nconsole.log("edit ${edits++}");`);
  const starts: [string, () => Command][] = [
    ["`node` on an empty `.ts` file", () => ["node", empty]],
    ["`medlar run` on the ray tracer, changed", () => ["medlar", "run", changed(), "16"]],
    ["`medlar run` on the ray tracer, unchanged", () => ["medlar", "run", unchanged, "16"]],
    ["A native hello world", () => ["./hello"]],
  ];
  const runs = starts.map(([name, command]) => [name, (): Cost => ({ milliseconds: time(command()), megabytes: 0 })] as const);
  const costs = bestOf(START_ROUNDS, new Map(runs));
  const node = costs.get(starts[0][0])!.milliseconds;
  printHeader("Start", "ms", "Of Node's time");
  for (const [name, { milliseconds }] of costs) printRow(name, milliseconds.toFixed(1), (milliseconds / node).toFixed(2));
}

/** A program that imports so many copies of the ray tracer. Each has constants of its own, so that none are merged. */
function programOf(modules: number): string {
  const copy = (index: number): string => rayTracer.replace(/\b\d+\.\d+\b/g, (number) => `${number}${index}`);
  const imports = Array.from({ length: modules }, (_, index) => `import "./${write(`part${index}.ts`, copy(index))}";`);
  return write(`parts${modules}.ts`, imports.join("\n"));
}

export function printScaling(rounds: number): void {
  const lines = rayTracer.split("\n").length;
  const builds = [MODULES, MODULES * SCALE].map((modules) => {
    const command: Command = ["medlar", "build", programOf(modules), "-o", "parts.wasm"];
    return [modules * lines, (): Cost => measure(command)] as const;
  });
  const costs = bestOf(rounds, new Map(builds));
  const [small, large] = costs.values();
  printHeader("Lines built", "ms", "MB");
  for (const [size, cost] of costs) printRow(String(size), cost.milliseconds.toFixed(0), cost.megabytes.toFixed(0));
  printRow("Growth", (large.milliseconds / small.milliseconds).toFixed(1), (large.megabytes / small.megabytes).toFixed(1));
}

// Runs generated programs on Node and on medlar in each mode, and reports those whose output differs.

import { execFile } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs, promisify } from "node:util";
import { execute } from "../conformance/execute.ts";
import { generate, styleOf } from "./program.ts";
import { STYLES } from "./scope.ts";

const USAGE = `Usage: ./x exec node tests/generator/compare.ts [OPTIONS]

  --seed N     The seed of the first program (default 1)
  --count N    How many programs, with consecutive seeds (default 100)
  --batch N    How many of one style share a file (default 10)
  --style NAME Take only the seeds of one style: typed, dynamic or patched
  --jobs N     Run this many files at once (default: one for each core)
  --modes LIST Some of optimised,no-opt,gc-stress,alone (default: all)
  --v8         Run modules on V8, which starts them sooner than wasmtime does
  --print      Print the programs as one file, and run nothing`;

const MODES: Record<string, string[]> = {
  optimised: [],
  "no-opt": ["--no-opt"],
  "gc-stress": ["--gc-stress"],
  alone: [],
};
const PROGRESS_STEP = 250;

const { values: options } = parseArgs({
  options: {
    seed: { type: "string", default: "1" },
    count: { type: "string", default: "100" },
    batch: { type: "string", default: "10" },
    style: { type: "string" },
    jobs: { type: "string", default: String(availableParallelism()) },
    modes: { type: "string", default: Object.keys(MODES).join() },
    v8: { type: "boolean", default: false },
    print: { type: "boolean", default: false },
    help: { type: "boolean", default: false },
  },
});
const modes = options.modes.split(",");
const isStyle = STYLES.some((style) => style === (options.style ?? style));
if (options.help || !isStyle || !modes.every((mode) => Object.hasOwn(MODES, mode))) {
  console.error(USAGE);
  process.exit(options.help ? 0 : 2);
}

/** Where two lines of notes part. */
function difference(expected: string, actual: string): string {
  const [wanted, found] = [expected, actual].map((line) => line.split(" ").slice(2));
  const at = wanted.findIndex((word, position) => word !== found[position]);
  return at < 0 ? "the hashes differ" : `note ${at} is ${found[at]}, not ${wanted[at]}`;
}

/** Returns the seeds that fail. After a crash, that is the first whose line is missing. */
async function compare(entry: string, seeds: number[], expected: string[], mode: string): Promise<number[]> {
  const { code, stdout, stderr } = await execute(entry, MODES[mode], options.v8);
  const lines = stdout.split("\n").slice(0, -1);
  const failed: number[] = [];
  const fail = (position: number, fault: string): void => {
    console.log(`FAIL ${seeds[position]} (${mode}): ${fault} [${entry}]`);
    failed.push(seeds[position]);
  };
  for (const [position, line] of lines.entries()) {
    if (line !== expected[position]) fail(position, difference(expected[position], line));
  }
  if (code !== 0 || lines.length < seeds.length) {
    fail(Math.min(lines.length, seeds.length - 1), stderr.trim().split("\n", 2).join(" "));
  }
  return failed;
}

async function check(seeds: number[]): Promise<number[]> {
  const folder = mkdtempSync(join(tmpdir(), "medlar-generated-"));
  const write = (name: string, included: number[]): string => {
    writeFileSync(join(folder, name), generate(included));
    return join(folder, name);
  };
  const entry = write("main.mts", seeds);
  const expected = (await promisify(execFile)(process.execPath, [entry])).stdout.split("\n");
  const failed: number[] = [];
  for (const mode of modes) if (mode !== "alone") failed.push(...(await compare(entry, seeds, expected, mode)));
  // The analysis loses track of a file of dynamic programs, but seldom of one by itself.
  if (modes.includes("alone") && styleOf(seeds[0]) !== "typed") {
    for (const [position, seed] of seeds.entries()) {
      failed.push(...(await compare(write(`${seed}.mts`, [seed]), [seed], [expected[position]], "alone")));
    }
  }
  if (failed.length === 0) rmSync(folder, { recursive: true });
  return failed;
}

function* chosenSeeds(): Generator<number> {
  for (let seed = Number(options.seed); ; seed++) if (styleOf(seed) === (options.style ?? styleOf(seed))) yield seed;
}

/** In order of their first seeds, so that a run which is cut short has tried each style. */
function batchesOf(seeds: number[], size: number): number[][] {
  const byStyle = Map.groupBy(seeds, styleOf).values();
  const batches = byStyle.flatMap((alike) => Map.groupBy(alike, (_, at) => Math.floor(at / size)).values());
  return batches.toArray().sort((a, b) => a[0] - b[0]);
}

const seeds = chosenSeeds().take(Number(options.count)).toArray();
if (options.print) {
  console.log(generate(seeds));
} else {
  const waiting = batchesOf(seeds, Number(options.batch)).values();
  const failed = new Set<number>();
  let done = 0;
  const work = async (): Promise<void> => {
    for (const batch of waiting) {
      for (const seed of await check(batch)) failed.add(seed);
      done += batch.length;
      if (done % PROGRESS_STEP < batch.length && done < seeds.length) console.error(`${done} done`);
    }
  };
  await Promise.all(Array.from({ length: Number(options.jobs) }, work));
  console.log(`${failed.size} of ${seeds.length} programs differ from Node`);
  process.exitCode = failed.size === 0 ? 0 : 1;
}

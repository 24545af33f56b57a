// Runs generated programs on Node and on medlar in each mode, and reports those whose output differs.

import { execFile } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs, promisify } from "node:util";
import { execute } from "../conformance/execute.ts";
import { generate } from "./program.ts";

const USAGE = `Usage: ./x exec node tests/generator/compare.ts [OPTIONS]

  --seed N     The seed of the first program (default 1)
  --count N    How many programs, with consecutive seeds (default 100)
  --batch N    How many share a file (default 10)
  --jobs N     Run this many files at once (default: one for each core)
  --modes LIST Some of optimised,no-opt,gc-stress (default: all)
  --v8         Run modules on V8, which starts them sooner than wasmtime does
  --print      Print the programs as one file, and run nothing`;

const MODES: Record<string, string[]> = { optimised: [], "no-opt": ["--no-opt"], "gc-stress": ["--gc-stress"] };

const { values: options } = parseArgs({
  options: {
    seed: { type: "string", default: "1" },
    count: { type: "string", default: "100" },
    batch: { type: "string", default: "10" },
    jobs: { type: "string", default: String(availableParallelism()) },
    modes: { type: "string", default: Object.keys(MODES).join() },
    v8: { type: "boolean", default: false },
    print: { type: "boolean", default: false },
    help: { type: "boolean", default: false },
  },
});
const modes = options.modes.split(",");
if (options.help || !modes.every((mode) => Object.hasOwn(MODES, mode))) {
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
async function check(seeds: number[]): Promise<number[]> {
  const folder = mkdtempSync(join(tmpdir(), "medlar-generated-"));
  const entry = join(folder, "main.mts");
  writeFileSync(entry, generate(seeds));
  const expected = (await promisify(execFile)(process.execPath, [entry])).stdout.split("\n");
  const failed: number[] = [];
  for (const mode of modes) {
    const { code, stdout, stderr } = await execute(entry, MODES[mode], options.v8);
    const lines = stdout.split("\n").slice(0, -1);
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
  }
  if (failed.length === 0) rmSync(folder, { recursive: true });
  return failed;
}

const seeds = Array.from({ length: Number(options.count) }, (_, offset) => Number(options.seed) + offset);
if (options.print) {
  console.log(generate(seeds));
} else {
  const waiting = Map.groupBy(seeds, (_, position) => Math.floor(position / Number(options.batch))).values();
  const failed = new Set<number>();
  const work = async (): Promise<void> => {
    for (const batch of waiting) for (const seed of await check(batch)) failed.add(seed);
  };
  await Promise.all(Array.from({ length: Number(options.jobs) }, work));
  console.log(`${failed.size} of ${seeds.length} programs differ from Node`);
  process.exitCode = failed.size === 0 ? 0 : 1;
}

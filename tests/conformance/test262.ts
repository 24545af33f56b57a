// Runs test262's `language` and `built-ins` on optimised modules, and reports the pass rate by area.

import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join, sep } from "node:path";
import { parseArgs } from "node:util";
import { execute } from "./execute.ts";
import { faultOf } from "./judge.ts";
import { type Test, modesOf, readTest, writeProgram } from "./suite.ts";

const USAGE = `Usage: ./x exec node tests/conformance/test262.ts [OPTIONS] CHECKOUT [FILTER]...

Runs the tests whose paths contain any FILTER, or all. Only Temporal is left out.

  --sample N   Run a random sample of N of them
  --seed N     The seed of the sample (default 1)
  --jobs N     Run this many at once (default: one for each core)
  --v8         Run modules on V8, which starts them sooner than wasmtime does
  --one-mode   Run a test once, where the suite asks for a sloppy and a strict run
  --no-opt     Compile without the optimiser
  --keep       Keep each failing program, and say where
  --depth N    Group the rates by this many folders (default 2)`;

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    sample: { type: "string", default: "Infinity" },
    seed: { type: "string", default: "1" },
    jobs: { type: "string", default: String(availableParallelism()) },
    v8: { type: "boolean", default: false },
    "one-mode": { type: "boolean", default: false },
    "no-opt": { type: "boolean", default: false },
    keep: { type: "boolean", default: false },
    depth: { type: "string", default: "2" },
    help: { type: "boolean", default: false },
  },
});
const [checkout, ...filters] = positionals;
if (options.help || checkout === undefined) {
  console.error(USAGE);
  process.exit(options.help ? 0 : 2);
}

function listPaths(): string[] {
  return ["language", "built-ins"]
    .flatMap((top) =>
      readdirSync(join(checkout, "test", top), { recursive: true, encoding: "utf8" }).map((name) => join(top, name)),
    )
    .map((path) => path.replaceAll(sep, "/"))
    .filter((path) => path.endsWith(".js") && !path.includes("_FIXTURE"))
    .filter((path) => filters.length === 0 || filters.some((filter) => path.includes(filter)))
    .sort();
}

/** A Fisher-Yates shuffle that stops when it has enough. */
function sample(paths: string[], count: number, seed: number): Test[] {
  const tests: Test[] = [];
  let state = seed;
  for (let left = paths.length; left > 0 && tests.length < count; left--) {
    state = (state + 0x9e3779b9) | 0;
    const mixed = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    const chosen = (Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35) >>> 8) % left;
    const test = readTest(checkout, paths[chosen]);
    paths[chosen] = paths[left - 1];
    if (!test.features.includes("Temporal")) tests.push(test);
  }
  return tests.sort((a, b) => (a.path < b.path ? -1 : 1));
}

async function passes(test: Test): Promise<boolean> {
  for (const mode of modesOf(test).slice(0, options["one-mode"] ? 1 : undefined)) {
    const folder = mkdtempSync(join(tmpdir(), "medlar-test262-"));
    const entry = writeProgram(checkout, test, mode, folder);
    const fault = faultOf(test, await execute(entry, options["no-opt"] ? ["--no-opt"] : [], options.v8));
    if (fault === undefined || !options.keep) rmSync(folder, { recursive: true });
    if (fault !== undefined) {
      console.log(`FAIL ${test.path} (${mode}): ${fault}${options.keep ? ` [${entry}]` : ""}`);
      return false;
    }
  }
  return true;
}

function rate(name: string, group: Test[], passed: Set<Test>): string {
  const count = group.filter((test) => passed.has(test)).length;
  return `${name.padEnd(48)} ${`${count}/${group.length}`.padStart(11)} ${((100 * count) / group.length).toFixed(1).padStart(6)}%`;
}

const tests = sample(listPaths(), Number(options.sample), Number(options.seed));
if (tests.length === 0) {
  console.error("no tests match");
  process.exit(2);
}
const passed = new Set<Test>();
const waiting = tests.values();
async function work(): Promise<void> {
  for (const test of waiting) if (await passes(test)) passed.add(test);
}
await Promise.all(Array.from({ length: Number(options.jobs) }, work));

const areaOf = (test: Test): string => test.path.split("/").slice(0, -1).slice(0, Number(options.depth)).join("/");
for (const [area, group] of Map.groupBy(tests, areaOf)) console.log(rate(area, group, passed));
console.log(rate("all", tests, passed));
process.exitCode = passed.size === tests.length ? 0 : 1;

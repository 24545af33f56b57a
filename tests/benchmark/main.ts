// Measures medlar beside its peers, and prints the tables of docs/performance.md.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { chart } from "./chart.ts";
import { printScaling, printStarts } from "./compiler.ts";
import { printEdits } from "./editor.ts";
import { RUNNERS, type Result, nameOf, printMeans, printResult, printSpeedHeader, programsIn, race } from "./speed.ts";

const USAGE = `Usage: ./x bench [OPTIONS] [PART]...

The parts are speed, start, scaling and editor (default: all).

  --only LIST    Just these programs, with commas between
  --skip LIST    Leave out some of: ${RUNNERS.slice(1).join()}
  --rounds N     Take the best of this many runs (default 3)
  --chart FILE   Draw the speeds, as SVG`;

const FOLDERS = ["bench", "bench/held-out", "packages"];

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    only: { type: "string" },
    skip: { type: "string", default: "" },
    rounds: { type: "string", default: "3" },
    chart: { type: "string" },
    help: { type: "boolean", default: false },
  },
});
const rounds = Number(options.rounds);
const runners = RUNNERS.filter((runner) => runner === "medlar" || !options.skip.split(",").includes(runner));

function printSpeeds(): void {
  const only = options.only?.split(",");
  const all: Result[] = [];
  printSpeedHeader(runners);
  for (const folder of FOLDERS) {
    const sources = programsIn(join(import.meta.dirname, "..", folder));
    const results: Result[] = [];
    for (const source of sources.filter((source) => only?.includes(nameOf(source)) ?? true)) {
      results.push(race(source, runners, rounds));
      printResult(results.at(-1)!, runners);
    }
    if (results.length > 1) printMeans(`Mean of \`${folder}\``, results, runners);
    all.push(...results);
  }
  const missing = only?.filter((name) => !all.some((result) => result.name === name));
  if (missing?.length) throw new Error(`no program is named ${missing.join(" or ")}`);
  if (options.chart) writeFileSync(options.chart, chart(all));
}

const PARTS: Record<string, () => void | Promise<void>> = {
  speed: printSpeeds,
  start: printStarts,
  scaling: () => printScaling(rounds),
  editor: printEdits,
};

if (options.help || !(rounds >= 1) || !positionals.every((part) => Object.hasOwn(PARTS, part))) {
  console.error(USAGE);
  process.exit(options.help ? 0 : 2);
}
for (const part of positionals.length ? positionals : Object.keys(PARTS)) {
  await PARTS[part]();
  console.log();
}

// Times whole processes, and checks what they print.

import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export type Command = [string, ...string[]];

export interface Cost {
  milliseconds: number;
  megabytes: number;
}

export const scratch: string = mkdtempSync(join(tmpdir(), "medlar-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));
process.env.MEDLAR_CACHE_DIR = join(scratch, "cache");
process.env.TZ = "UTC";

/** The program ran, and failed or printed something else. */
export class Failure extends Error {}

/** The wall time of one run, in milliseconds. */
export function time([file, ...args]: Command, expected?: string): number {
  const start = performance.now();
  const { error, status, stdout, stderr } = spawnSync(file, args, { cwd: scratch, encoding: "utf8", maxBuffer: 1 << 28 });
  const milliseconds = performance.now() - start;
  if (error) throw error;
  if (status !== 0) throw new Failure(`${file} ${args.join(" ")} failed:\n${stderr}`);
  if (expected !== undefined && stdout !== expected) throw new Failure(`${file} ${args.join(" ")} printed something else`);
  return milliseconds;
}

/** Node cannot see a child's peak memory, so GNU time reports it. */
export function measure(command: Command, expected?: string): Cost {
  const report = join(scratch, "kilobytes");
  const milliseconds = time(["time", "--format=%M", `--output=${report}`, ...command], expected);
  return { milliseconds, megabytes: Number(readFileSync(report, "utf8")) / 1024 };
}

/** The fastest run of each. They take turns, so that a slow spell of the machine hits them alike. */
export function bestOf<Name>(rounds: number, runs: Map<Name, () => Cost>): Map<Name, Cost> {
  const best = new Map<Name, Cost>();
  for (let round = 0; round < rounds; round++) {
    for (const [name, run] of runs) {
      const cost = run();
      if (cost.milliseconds < (best.get(name)?.milliseconds ?? Infinity)) best.set(name, cost);
    }
  }
  return best;
}

export function geometricMean(ratios: number[]): number {
  return Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);
}

export function printHeader(first: string, ...rest: string[]): void {
  printRow(first, ...rest);
  console.log(`|---|${"--:|".repeat(rest.length)}`);
}

export function printRow(...cells: string[]): void {
  console.log(`| ${cells.join(" | ")} |`);
}

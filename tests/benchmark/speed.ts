// Runs folders of programs on medlar's hosts and on its peers.

import { copyFileSync, existsSync, readFileSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { stripTypeScriptTypes } from "node:module";
import { basename, dirname, extname, join } from "node:path";
import { type Command, type Cost, Failure, bestOf, geometricMean, measure, printHeader, printRow, scratch, time } from "./measure.ts";

export const RUNNERS = ["medlar", "native", "JS host", "Bun", "scriptc"] as const;
export type Runner = (typeof RUNNERS)[number];

export interface Result {
  name: string;
  /** How many times as fast as Node. A peer that refuses the program, or gets it wrong, has none. */
  speeds: Map<Runner, number>;
  node: Cost;
  megabytes: number;
  buildMilliseconds: number;
}

const peer = (name: string): string => join(import.meta.dirname, "node_modules/.bin", name);
const [MODULE, LOADER, EXECUTABLE, SCRIPT] = ["out.wasm", "out.mjs", "./native", "script.mjs"];

symlinkSync(join(import.meta.dirname, "../../node_modules"), join(scratch, "node_modules"));

export function programsIn(folder: string): string[] {
  const sources = readdirSync(folder).filter((name) => /\.[jt]s$/.test(name));
  return sources.map((name) => join(folder, name)).filter((source) => existsSync(expectationOf(source)));
}

export function nameOf(source: string): string {
  return basename(source, extname(source));
}

function expectationOf(source: string): string {
  return source.replace(/\.[jt]s$/, ".stdout");
}

/** Writes a module and its neighbours without their types, so that no peer is timed removing them. */
function writeStripped(source: string, name: string): void {
  const text = stripTypeScriptTypes(readFileSync(source, "utf8")).replace(/from "\.\/([\w-]+)\.ts"/g, (_, neighbour) => {
    writeStripped(join(dirname(source), `${neighbour}.ts`), `${neighbour}.mjs`);
    return `from "./${neighbour}.mjs"`;
  });
  writeFileSync(join(scratch, name), text);
}

/** Builds what the runner needs, and returns the command that runs it. */
function prepare(runner: Runner, source: string): Command {
  switch (runner) {
    case "medlar":
      return ["medlar", "run", MODULE];
    case "JS host":
      return ["node", LOADER];
    case "native":
      time(["medlar", "build", "--target", "native", source, "-o", EXECUTABLE]);
      return [EXECUTABLE];
    case "Bun":
      return [peer("bun"), SCRIPT];
    case "scriptc": {
      // A copy, so that it finds no tsconfig of ours.
      const copy = `copy${extname(source)}`;
      copyFileSync(source, join(scratch, copy));
      time([peer("scriptc"), "build", copy, "-o", "./scriptc"]);
      return ["./scriptc"];
    }
  }
}

export function race(source: string, runners: Runner[], rounds: number): Result {
  const expected = readFileSync(expectationOf(source), "utf8");
  writeStripped(source, SCRIPT);
  const buildMilliseconds = time(["medlar", "build", "--js", source, "-o", MODULE]);
  const runs = new Map<Runner | "Node", () => Cost>([["Node", () => measure(["node", SCRIPT], expected)]]);
  for (const runner of runners) {
    try {
      const command = prepare(runner, source);
      // This also fills the cache of machine code.
      time(command, expected);
      runs.set(runner, () => measure(command, expected));
    } catch (error) {
      if (!(error instanceof Failure && (runner === "scriptc" || runner === "Bun"))) throw error;
    }
  }
  const costs = bestOf(rounds, runs);
  const node = costs.get("Node")!;
  const speeds = new Map<Runner, number>();
  for (const [runner, cost] of costs) if (runner !== "Node") speeds.set(runner, node.milliseconds / cost.milliseconds);
  return { name: nameOf(source), speeds, node, megabytes: costs.get("medlar")!.megabytes, buildMilliseconds };
}

const ratio = (speed: number | undefined): string => speed?.toFixed(speed < 100 ? 2 : 0) ?? "–";

export function printSpeedHeader(runners: Runner[]): void {
  printHeader("Program", "Node, ms", ...runners, "Node, MB", "medlar, MB", "Build, ms");
}

export function printResult({ name, speeds, node, megabytes, buildMilliseconds }: Result, runners: Runner[]): void {
  const figures = [node.megabytes, megabytes, buildMilliseconds].map((figure) => figure.toFixed(0));
  printRow(name, node.milliseconds.toFixed(0), ...runners.map((runner) => ratio(speeds.get(runner))), ...figures);
}

/** Each mean is over the programs that the runner ran. */
export function printMeans(title: string, results: Result[], runners: Runner[]): void {
  const means = runners.map((runner) => results.flatMap(({ speeds }) => speeds.get(runner) ?? []));
  const cells = means.map((speeds) => (speeds.length ? `**${ratio(geometricMean(speeds))}**` : ""));
  printRow(`**${title}**`, "", ...cells, "", "", "");
}

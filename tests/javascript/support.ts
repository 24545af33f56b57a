// Builds programs and libraries with the `medlar` on PATH, in a folder that goes when the tests end.

import assert from "node:assert/strict";
import { type SpawnSyncOptions, spawnSync } from "node:child_process";
import { mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

export const REPOSITORY = join(import.meta.dirname, "../..");

const TIME_LIMIT_MS = 120_000;

const scratch = realpathSync(mkdtempSync(join(tmpdir(), "medlar-")));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));
process.env.MEDLAR_CACHE_DIR = join(scratch, "cache");

export interface Ran {
  code: number | null;
  stdout: string;
  stderr: string;
}

export function newFolder(files: Record<string, string> = {}): string {
  const folder = mkdtempSync(join(scratch, "case-"));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  return folder;
}

export function execute(cwd: string, [program, ...args]: string[], options: SpawnSyncOptions = {}): Ran {
  const ran = spawnSync(program, args, { cwd, timeout: TIME_LIMIT_MS, maxBuffer: Infinity, ...options });
  assert.ifError(ran.error);
  return { code: ran.status, stdout: String(ran.stdout ?? ""), stderr: String(ran.stderr ?? "") };
}

export function succeed(cwd: string, command: string[], options?: SpawnSyncOptions): Ran {
  const ran = execute(cwd, command, options);
  assert.equal(ran.code, 0, `${command.join(" ")}\n${ran.stdout}${ran.stderr}`);
  return ran;
}

/** The folder that has `out.wasm` and its loader. */
export function build(source: string, ...flags: string[]): string {
  const folder = newFolder({ "main.ts": source });
  succeed(folder, ["medlar", "build", "main.ts", "-o", "out.wasm", ...flags]);
  return folder;
}

/** One of those in `libraries`. */
export function buildLibrary(name: string, ...flags: string[]): string {
  const folder = newFolder();
  const entry = join(import.meta.dirname, "libraries", name);
  succeed(folder, ["medlar", "build", entry, "--lib", "--verify", "-o", "out.wasm", ...flags]);
  return folder;
}

export function load(folder: string) {
  return import(pathToFileURL(join(folder, "out.mjs")).href);
}

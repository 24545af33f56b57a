#!/usr/bin/env node
// Runs the compiler from the package for this platform, which npm installs as an optional dependency.

import { spawnSync } from "node:child_process";
import { createRequire } from "node:module";

const isWindows = process.platform === "win32";
const platformPackage = `@medlar/${process.platform}-${process.arch}`;

function fail(message: string): never {
  console.error(`error: ${message}`);
  process.exit(1);
}

function findCompiler(): string {
  const require = createRequire(import.meta.url);
  try {
    return require.resolve(`${platformPackage}/medlar${isWindows ? ".exe" : ""}`);
  } catch {
    return fail(
      platformPackage in require("medlar/package.json").optionalDependencies
        ? `${platformPackage} is not installed: install medlar again, without --omit=optional`
        : `medlar has no package for ${process.platform} on ${process.arch}: build it with cargo install`,
    );
  }
}

const compiler = findCompiler();
const args = process.argv.slice(2);

// In place of this process, the compiler gets its signals, and Node's memory is freed.
if (!isWindows) process.execve?.(compiler, [compiler, ...args], process.env);

const { error, signal, status } = spawnSync(compiler, args, { stdio: "inherit" });
if (error) fail(`cannot start ${compiler}: ${error.message}`);
if (signal) process.kill(process.pid, signal);
process.exitCode = status ?? 1;

// Writes the two npm tarballs: `medlar`, and the package with the compiler for this platform.
//
// Usage: node host-shims/npm/pack.ts COMPILER FOLDER

import { execFileSync, execSync } from "node:child_process";
import { copyFileSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";

/** Those that .github/workflows/packages.yml builds. */
const PLATFORMS = ["darwin-arm64", "darwin-x64", "linux-arm64", "linux-x64", "win32-x64"];

const root = join(import.meta.dirname, "../..");
const [compiler, destination] = process.argv.slice(2).map((path) => resolve(path));
const version = execFileSync(compiler, ["--version"], { encoding: "utf8" }).trim().replace("medlar ", "");
const platform = `${process.platform}-${process.arch}`;

/** A tarball appears whole or not at all. */
function pack(manifest: object, fill: (folder: string) => void): void {
  const folder = mkdtempSync(join(destination, ".package-"));
  try {
    fill(folder);
    copyFileSync(join(root, "LICENSE"), join(folder, "LICENSE"));
    const json = JSON.stringify({ ...manifest, version, license: "MIT" }, null, 2);
    writeFileSync(join(folder, "package.json"), `${json}\n`);
    execSync("npm pack --loglevel=error", { cwd: folder, stdio: ["ignore", "ignore", "inherit"] });
    for (const name of readdirSync(folder).filter((name) => name.endsWith(".tgz"))) {
      renameSync(join(folder, name), join(destination, name));
      console.log(join(destination, name));
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
}

mkdirSync(destination, { recursive: true });

pack(
  {
    name: "medlar",
    description: "Compiles TypeScript and JavaScript to small, fast WebAssembly",
    type: "module",
    bin: { medlar: "lib/npm/src/launcher.js" },
    exports: {
      ".": { types: "./lib/npm/src/index.d.ts", default: "./lib/npm/src/index.js" },
      "./package.json": "./package.json",
    },
    engines: { node: ">=20.16" },
    optionalDependencies: Object.fromEntries(PLATFORMS.map((name) => [`@medlar/${name}`, version])),
  },
  (folder) => {
    const tsc = join(root, "node_modules/typescript/bin/tsc");
    execFileSync(process.execPath, [tsc, "--project", import.meta.dirname, "--outDir", join(folder, "lib")], {
      stdio: "inherit",
    });
    copyFileSync(join(import.meta.dirname, "README.md"), join(folder, "README.md"));
  },
);

pack(
  {
    name: `@medlar/${platform}`,
    description: `The medlar compiler for ${platform}`,
    os: [process.platform],
    cpu: [process.arch],
    libc: process.platform === "linux" ? ["glibc"] : undefined,
    preferUnplugged: true,
  },
  (folder) => {
    const copy = join(folder, basename(compiler));
    copyFileSync(compiler, copy);
    if (process.platform === "linux") execFileSync("strip", [copy]);
  },
);

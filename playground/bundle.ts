// Bundles the scripts and styles into `www/generated`, from which trunk makes the site. All that the page loads by
// itself goes to `assets`, under a name that changes with its contents.
//
// Usage: node playground/bundle.ts BINDINGS, where BINDINGS holds wasm-bindgen's output for the two workers.

import { hash } from "node:crypto";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { constants as zlib, zstdCompressSync } from "node:zlib";
import { type BuildOptions, build } from "esbuild";
import { readExamples } from "./examples.ts";

const WEB = join(import.meta.dirname, "web");
const WWW = join(import.meta.dirname, "../www");
const OUT = join(WWW, "generated");
const BINDINGS = resolve(process.argv[2]);

const COMMON = { bundle: true, minify: true, format: "esm", target: "es2024", charset: "utf8" } satisfies BuildOptions;

function publish(name: string, extension: string, contents: string | Uint8Array): string {
  const address = `assets/${name}-${hash("sha256", contents).slice(0, 16)}.${extension}`;
  writeFileSync(join(OUT, address), contents);
  return address;
}

async function script(entry: string, options: BuildOptions = {}): Promise<string> {
  const { outputFiles } = await build({ ...COMMON, ...options, entryPoints: [join(WEB, entry)], write: false });
  return outputFiles[0].text;
}

async function service(name: string) {
  // A quarter smaller than gzip makes it, and a plain server would not compress it at all.
  const params = { [zlib.ZSTD_c_compressionLevel]: 19 };
  const module = zstdCompressSync(readFileSync(join(BINDINGS, `${name}_bg.wasm`)), { params });
  const worker = await script(`workers/${name}.ts`, { alias: { [`medlar-${name}`]: join(BINDINGS, `${name}.js`) } });
  return { worker: publish(name, "js", worker), module: publish(name, "wasm.zst", module), moduleBytes: module.length };
}

rmSync(OUT, { recursive: true, force: true });
mkdirSync(join(OUT, "assets"), { recursive: true });

const constants = {
  ASSETS: {
    compiler: await service("compiler"),
    formatter: await service("formatter"),
    runner: publish("runner", "js", await script("workers/runner.ts")),
    racer: publish("racer", "js", await script("race/racer.ts", { format: "iife" })),
  },
  EXAMPLES: readExamples(),
  SANDBOX_SCRIPT: await script("race/sandbox.ts", { format: "iife" }),
};

await build({
  ...COMMON,
  entryPoints: [join(WEB, "page.ts"), join(WWW, "styles/page.css")],
  outdir: OUT,
  entryNames: "[name]",
  assetNames: "assets/[name]-[hash]",
  loader: { ".woff2": "file", ".svg": "dataurl" },
  define: Object.fromEntries(Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)])),
});

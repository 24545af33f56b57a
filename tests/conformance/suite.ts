// Reads a test of test262, and lays it out as a program, as the suite's INTERPRETING.md describes.

import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";

export interface Test {
  /** Within the suite's `test` folder. */
  path: string;
  text: string;
  flags: string[];
  includes: string[];
  features: string[];
  negative: { phase: string; type: string } | undefined;
}

export type Mode = "sloppy" | "strict" | "module" | "raw";

const METADATA = /\/\*---([^]*?)---\*\//;

/** What the suite expects of its host. Each is defined only for tests that name it. */
const HOST_DEFINITIONS = {
  print: "function print(text) { process.stdout.write(`${text}\\n`); }",
  $262: `var $262 = {
  global: globalThis,
  gc() { gc(); },
  detachArrayBuffer(buffer) { buffer.transfer(); },
  evalScript(source) { return (0, eval)(source); },
  createRealm() { throw new Error("realms are not supported"); },
};`,
};

export function readTest(checkout: string, path: string): Test {
  const text = readFileSync(join(checkout, "test", path), "utf8");
  const [phase, type] = ["phase", "type"].map(
    (key) => new RegExp(`^ +${key}: (\\w+)`, "m").exec(metadataOf(text))?.[1],
  );
  const negative = /^negative:/m.test(metadataOf(text)) && phase && type ? { phase, type } : undefined;
  const [flags, includes, features] = ["flags", "includes", "features"].map((key) => listIn(text, key));
  return { path, text, flags, includes, features, negative };
}

function metadataOf(text: string): string {
  return METADATA.exec(text)?.[1].replaceAll(/\r\n?/g, "\n") ?? "";
}

/** A list of the YAML metadata, in brackets or with dashes. */
function listIn(text: string, key: string): string[] {
  const match = new RegExp(`^ *${key}:\\s*(?:\\[([^\\]]*)\\]|((?:- .*\\s*)+))`, "m").exec(metadataOf(text));
  return (match?.[1] ?? match?.[2] ?? "")
    .replaceAll(/#.*/g, "")
    .split(/[\s,]+/)
    .filter((item) => item !== "" && item !== "-");
}

export function modesOf({ flags }: Test): Mode[] {
  if (flags.includes("module")) return ["module"];
  if (flags.includes("raw")) return ["raw"];
  if (flags.includes("onlyStrict")) return ["strict"];
  return flags.includes("noStrict") ? ["sloppy"] : ["sloppy", "strict"];
}

/** Returns the path of the entry. medlar has no global scripts, so a script runs as a CommonJS module. */
export function writeProgram(checkout: string, test: Test, mode: Mode, folder: string): string {
  const write = (name: string, text: string): string => {
    writeFileSync(join(folder, name), text);
    return join(folder, name);
  };
  write("package.json", '{ "type": "module" }');
  copyImports(test.text, join(checkout, "test", dirname(test.path)), folder);

  const names = [
    "assert.js",
    "sta.js",
    ...(test.flags.includes("async") ? ["doneprintHandle.js"] : []),
    ...test.includes,
  ];
  const files = test.flags.includes("raw") ? [] : [...new Set(names)];
  const harness = files.map((name) => readFileSync(join(checkout, "harness", name), "utf8"));
  const host = Object.entries(HOST_DEFINITIONS).filter(([name]) =>
    [...harness, test.text].some((text) => text.includes(name === "print" ? "print(" : name)),
  );
  const preamble = [...host.map(([, definition]) => definition), ...harness].map((text) => `${text}\n`).join("");
  if (mode === "raw") return write("main.cjs", test.text);
  if (mode !== "module") {
    // The harness looks for this function on the global object, where a script's declaration would put it.
    const done =
      test.includes.includes("asyncHelpers.js") && test.flags.includes("async") ? "globalThis.$DONE = $DONE;\n" : "";
    const script = asScript(preamble + done + test.text, test);
    return write("main.cjs", `${mode === "strict" ? '"use strict";\n' : ""}${script}`);
  }

  const globals = [...host.map(([name]) => name), ...harness.flatMap((text) => listIn(text, "defines"))];
  const exports = globals.filter((name) => !name.includes(".")).map((name) => `globalThis.${name} = ${name};\n`);
  write("harness.cjs", preamble + exports.join(""));
  write(basename(test.path), test.text);
  return write("main.mjs", `import "./harness.cjs";\nimport "./${basename(test.path)}";\n`);
}

/** A script's `this` is the global object, where a module's is its exports. A test of syntax stays as it is. */
function asScript(program: string, test: Test): string {
  const needsGlobalThis = test.negative?.phase !== "parse" && /\bthis\b/.test(test.text.replace(METADATA, ""));
  return needsGlobalThis ? `(function () {\n${program}\n}).call(globalThis);\n` : program;
}

/** Copies the neighbours that a text names, and those that they name. */
function copyImports(text: string, source: string, target: string): void {
  for (const [, name] of text.matchAll(/["'`]\.\/([^"'`/]+)["'`]/g)) {
    if (existsSync(join(target, name)) || !existsSync(join(source, name))) continue;
    const contents = readFileSync(join(source, name));
    writeFileSync(join(target, name), contents);
    copyImports(contents.toString(), source, target);
  }
}

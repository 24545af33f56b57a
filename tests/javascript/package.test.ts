// The npm package, installed from its tarballs outside the checkout. With MEDLAR_TARBALLS they are those in that
// folder, and otherwise they are made of the `medlar` on PATH.

import assert from "node:assert/strict";
import { existsSync, readdirSync, rmSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { test } from "node:test";
import { REPOSITORY, execute, newFolder, succeed } from "./support.ts";

const ECHO = `import * as medlar from "medlar";
import { adler32, echo } from "medlar";
import { show } from "./show.ts";

const point: { x: number } = echo({ x: 1, name: "é" });
["a"].map(echo);
const alias = echo;
alias(point.x + 1);
medlar.echo(new Map([[1n, [null]]]));
show("text");
console.log(adler32("Wikipedia"), adler32("é\\ud800"), adler32(new Uint8Array(100_001).fill(255).subarray(1)));
`;

function tarballs(): string[] {
  let folder = process.env.MEDLAR_TARBALLS;
  if (folder === undefined) {
    folder = newFolder();
    const compiler = process.env.PATH?.split(delimiter).map((path) => join(path, "medlar")).find(existsSync);
    assert.ok(compiler, "medlar must be on PATH: use `./x test`");
    succeed(folder, [process.execPath, join(REPOSITORY, "host-shims/npm/pack.ts"), compiler, folder]);
  }
  return readdirSync(folder).filter((name) => name.endsWith(".tgz")).map((name) => resolve(folder, name));
}

const project = newFolder({
  "package.json": '{ "type": "module" }',
  "main.ts": "console.log(process.argv.slice(2).join()); process.exitCode = 3;",
  "echo.ts": ECHO,
  "show.ts": 'import { echo } from "medlar";\n\nexport const show = (text: string): string => echo(text);',
});
// npm and npx are scripts on Windows. Offline, npx cannot fall back on a package of that name in the registry.
const shell = (command: string) => execute(project, [command], { shell: true });
const npx = (command: string) => shell(`npx --offline --no --loglevel=error -- ${command}`);
const installed = shell(`npm install --offline --no-audit --no-fund "${tarballs().join('" "')}"`);
assert.equal(installed.code, 0, installed.stderr);

test("npx medlar runs a program, with its arguments and exit code", () => {
  assert.deepEqual(npx("medlar run main.ts a --b"), { code: 3, stdout: "a,--b\n", stderr: "" });
});

test("npx medlar builds for Node and for this system", () => {
  assert.equal(npx("medlar build main.ts --js -o out.wasm").code, 0);
  assert.equal(npx("medlar build main.ts --target native -o out.exe").code, 0);
  for (const command of [[process.execPath, "out.mjs"], [join(project, "out.exe")]]) {
    assert.deepEqual(execute(project, [...command, "a"]), { code: 3, stdout: "a\n", stderr: "" });
  }
});

test("the medlar module is the same in Node and in the compiler", () => {
  const expected = {
    code: 0,
    stdout: "300286872 192938968 345649196\n",
    stderr: `[echo.ts:5] { x: 1, name: 'é' }
[echo.ts:6] 'a'
[echo.ts:8] 2
[echo.ts:9] Map(1) { 1n => [ null ] }
[show.ts:3] 'text'
`,
  };
  assert.deepEqual(execute(project, [process.execPath, "echo.ts"]), expected);
  assert.deepEqual(npx("medlar run echo.ts"), expected);
  assert.deepEqual(npx("medlar run --no-opt echo.ts"), expected);
});

test("the medlar module has types", () => {
  const tsc = [process.execPath, join(REPOSITORY, "node_modules/typescript/bin/tsc")];
  succeed(project, [...tsc, "--strict", "--noEmit", "--module", "nodenext", "--allowImportingTsExtensions", "echo.ts"]);
});

test("without its platform's package, the launcher says so", () => {
  rmSync(join(project, "node_modules/@medlar"), { recursive: true });
  const { code, stderr } = npx("medlar --version");
  assert.equal(code, 1);
  assert.match(stderr, /^error: @medlar\/\S+ is not installed/);
});

// The loaders in a page.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { chromium } from "playwright-core";
import { serve } from "../../playground/serve.ts";
import { build, buildLibrary } from "./support.ts";

const executablePath = process.env.CHROMIUM;
assert.ok(executablePath, "CHROMIUM must name the browser: use `./x test`");
const browser = await chromium.launch({ executablePath });
after(() => browser.close());

/** What the console shows while a page beside the loader runs a module. */
async function consoleOf(folder: string, script: string): Promise<string[]> {
  writeFileSync(join(folder, "index.html"), '<link rel="icon" href="data:,">');
  writeFileSync(join(folder, "use.mjs"), script);
  const { server, origin } = await serve(folder);
  const page = await browser.newPage();
  const lines: string[] = [];
  page.on("console", (message) => lines.push(`${message.type()}: ${message.text()}`));
  try {
    await page.goto(origin);
    await page.evaluate('import("./use.mjs").then(() => {})');
    return lines;
  } finally {
    await page.close();
    server.close();
  }
}

test("a program's loader writes lines to the console", async () => {
  const source = `process.stdout.write("é");
    console.log("€");
    const deep = (n: number): number => 1 + deep(n + 1);
    try { console.log(deep(0)); } catch (error) { console.error(String(error)); }
    setImmediate(() => process.stdout.write("unfinished"));`;
  assert.deepEqual(await consoleOf(build(source, "--js"), 'import "./out.mjs";'), [
    "log: é€",
    "error: RangeError: Maximum call stack size exceeded",
    "log: unfinished",
  ]);
});

test("a library's loader works without Node", async () => {
  const script = `import { depth, identity, later, sameText } from "./out.mjs";
    console.log(["\\x80é", "\\ufeff\\ud800"].every((piece) => sameText(piece.repeat(9000)) === piece.repeat(9000)));
    console.log(JSON.stringify([identity({ a: [1, "b"] }), await later("c", 1)]));
    try { depth(1e7); } catch (error) { console.log(error.name, depth(100)); }`;
  assert.deepEqual(await consoleOf(buildLibrary("values.ts"), script), [
    "log: true",
    'log: [{"a":[1,"b"]},["c"]]',
    "log: RangeError 100",
  ]);
});

// The compiler in the browser against the one on the command line.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { globSync, mkdtempDisposableSync, readFileSync, readdirSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { readExamples } from "../../playground/examples.ts";
import type { Problem, Sources } from "../../playground/web/protocol.ts";
import { REPOSITORY, build, medlar } from "./browser.ts";
import { scenario } from "./playground.ts";

function read(folder: string, names: string[]): Sources {
  return names.map((name) => ({ name, text: readFileSync(join(folder, name), "utf8") }));
}

/** Every file in the folder, and `main.*` first. */
function readProject(folder: string): Sources {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" });
  const isEntry = (name: string) => Number(/^main\.[cm]?[jt]s$/.test(name));
  const files = names.filter((name) => statSync(join(folder, name)).isFile());
  return read(folder, files.sort((a, b) => isEntry(b) - isEntry(a)));
}

function moduleOf(entry: string): Buffer {
  using folder = mkdtempDisposableSync(join(tmpdir(), "medlar-"));
  medlar(["build", entry, "-o", join(folder.path, "out.wasm")]);
  return readFileSync(join(folder.path, "out.wasm"));
}

scenario("compiler: each example downloads as the bytes that the command line builds", async (it) => {
  for (const { id, project } of readExamples()) {
    const [entry] = globSync(`www/examples/{${id}/main.ts,${id}.ts}`, { cwd: REPOSITORY });
    await it.open(`#example=${id}`);
    const download = it.page.waitForEvent("download");
    await it.button("Download the module").click();
    const expected = moduleOf(entry);
    assert(readFileSync(await (await download).path()).equals(expected), id);
    assert.equal((await download).suggestedFilename(), project.files[0].name.replace(/ts$/, "wasm"));
    const checksum = Number.parseInt(await it.text("[data-figure=Checksum] dd"), 16);
    assert.equal(checksum, expected.readUInt32LE(expected.length - 4));
  }
});

scenario("compiler: each core case gives the bytes that the command line builds", async (it) => {
  await it.open("#example=hello");
  const entries = globSync(join(REPOSITORY, "tests/cases/core/{*.{ts,js,mjs,cjs},*/main.*s}"));
  assert.equal(entries.length, globSync(join(REPOSITORY, "tests/cases/core/*.stdout")).length);
  assert(entries.length > 0);
  for (const entry of entries) {
    const [folder, name] = [dirname(entry), basename(entry)];
    const { module } = await build(it.page, name.startsWith("main.") ? readProject(folder) : read(folder, [name]));
    assert.equal(module, moduleOf(entry).toString("base64"), entry);
  }
});

scenario("compiler: each diagnostic is where `medlar check` has it", async (it) => {
  await it.open("#example=hello");
  const entries = globSync(join(REPOSITORY, "tests/diagnostics/*/main.*s"));
  assert(entries.length > 0);
  const places = (problems: Problem[]) => problems.map(({ code, location }) => ({ code, location }));
  for (const entry of entries) {
    const cwd = dirname(entry);
    const { stdout } = spawnSync("medlar", ["check", "--json", basename(entry)], { cwd, encoding: "utf8" });
    const { problems } = await build(it.page, readProject(cwd));
    assert.deepEqual(places(problems), places(JSON.parse(stdout).problems), entry);
  }
});

// `node OUT.mjs`. `medlar parity` compares what programs print on it; these are about the process around them.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, existsSync, openSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import { adler32Of } from "../../host-shims/javascript/src/adler32.ts";
import { build, execute, newFolder, succeed } from "./support.ts";

const NODE = [process.execPath, "out.mjs"];
/** A program that recurses runs in a worker, and any other on the main thread. */
const RECURSION = "const deep = (n: number): number => (n > 0 ? 1 + deep(n - 1) : 0); deep(process.argv.length);";

function start(folder: string) {
  return spawn(NODE[0], NODE.slice(1), { cwd: folder, timeout: 60_000 });
}

for (const [thread, prefix] of [["the main thread", ""], ["a worker", RECURSION]]) {
  const loader = (source: string): string => build(prefix + source, "--js");

  test(`on ${thread}, a program has its arguments, its input and its exit code`, () => {
    const folder = loader(`import { readFileSync } from "node:fs";
      console.log(process.argv.slice(2).join("|"), readFileSync(0, "utf8").length);
      setTimeout(() => { console.error("last"); process.exit(259); }, 1);`);
    assert.deepEqual(execute(folder, [...NODE, "é", "", "--x"], { input: "€".repeat(100_000) }), {
      code: 3,
      stdout: "é||--x 100000\n",
      stderr: "last\n",
    });
  });

  test(`on ${thread}, timers run while input is awaited`, async () => {
    const child = start(
      loader(`process.stdin.on("data", (chunk) => console.log("got " + chunk)).on("end", () => console.log("end"));
        setTimeout(() => console.log("tick"), 5);`),
    );
    const next = async (): Promise<string> => String(await once(child.stdout, "data"));
    assert.equal(await next(), "tick\n");
    child.stdin.write("a");
    assert.equal(await next(), "got a\n");
    child.stdin.end();
    assert.deepEqual(await Promise.all([next(), once(child, "exit")]), ["end\n", [0, null]]);
  });

  test(`on ${thread}, a closed pipe ends the program quietly`, async () => {
    const child = start(loader("for (;;) console.log('again');"));
    await once(child.stdout, "data");
    child.stdout.destroy();
    assert.deepEqual(await Promise.all([text(child.stderr), once(child, "exit")]), ["", [0, null]]);
  });
}

test("the streams keep their order in one file", () => {
  const folder = build("for (let i = 0; i < 30000; i++) i % 7 < 5 ? console.log(i) : console.error(i);", "--js");
  const file = openSync(join(folder, "both"), "w");
  succeed(folder, NODE, { stdio: ["ignore", file, file] });
  closeSync(file);
  assert.ok(readFileSync(join(folder, "both"), "utf8") === Array.from({ length: 30000 }, (_, i) => `${i}\n`).join(""));
});

test("output arrives while the program is still busy", async () => {
  const child = start(build("console.log('working'); while (Math.random() < 2);", "--js"));
  const [line] = await once(child.stdout, "data");
  child.kill();
  assert.equal(String(line), "working\n");
});

test("output that is lost is an error", { skip: process.platform !== "linux" }, () => {
  const full = openSync("/dev/full", "w");
  const ran = execute(build("console.log('hello');", "--js"), NODE, { stdio: ["ignore", full, "pipe"] });
  closeSync(full);
  assert.equal(ran.code, 1);
  assert.match(ran.stderr, /^error: cannot write the program's output/);
});

test("a program recurses as deeply as Node does, and then gets a RangeError", () => {
  const source = `const deep = (n: number): number => (n > 0 ? 1 + deep(n - 1) : 0);
    console.log(deep(12000));
    try { console.log(deep(1e9)); } catch (error) { console.log(String(error)); }`;
  assert.equal(succeed(build(source, "--js"), NODE).stdout, "12000\nRangeError: Maximum call stack size exceeded\n");
});

test("local time is that of the process, to the second", () => {
  const source = "for (const t of [-5e12, 0, 1.72e12, 8.64e15]) console.log(new Date(t).toString().slice(0, 33));";
  const folder = build(source, "--js");
  for (const TZ of ["Europe/Amsterdam", "America/St_Johns", "Pacific/Kiritimati"]) {
    const options = { env: { ...process.env, TZ } };
    assert.equal(succeed(folder, NODE, options).stdout, succeed(folder, [NODE[0], "main.ts"], options).stdout);
  }
});

test("a module that is damaged, or of another version, is refused", () => {
  const folder = build("console.log('hello');", "--js");
  const wasm = readFileSync(join(folder, "out.wasm"));
  const refusal = (bytes: Uint8Array): string => {
    writeFileSync(join(folder, "out.wasm"), bytes);
    const { code, stdout, stderr } = execute(folder, NODE);
    assert.deepEqual([code, stdout], [1, ""]);
    return stderr;
  };
  assert.match(refusal(wasm.subarray(0, 3)), /^error: cannot run .*out\.wasm: the module is damaged, or was not built/);
  assert.match(refusal(wasm.map((byte, index) => (index === 99 ? byte ^ 1 : byte))), /checksum does not match/);
  wasm.writeUInt32LE(1, wasm.length - 18);
  wasm.writeUInt32LE(adler32Of(wasm.subarray(0, -4)), wasm.length - 4);
  assert.match(refusal(wasm), /built for host interface 1.*rebuild/);
});

test("the module may have any name, and no source is overwritten", () => {
  const source = 'import "./part.mjs";';
  const folder = newFolder({ "main.mjs": source, "part.mjs": "console.log('hello');" });
  const name = 'a "b" #%20?é';
  succeed(folder, ["medlar", "build", "main.mjs", "--js", "-o", `${name}.wasm`]);
  assert.equal(succeed("/", [NODE[0], join(folder, `${name}.mjs`)]).stdout, "hello\n");
  for (const output of ["main.wasm", "part.wasm"]) {
    const { code, stderr } = execute(folder, ["medlar", "build", "main.mjs", "--js", "-o", output]);
    assert.match(stderr, /would overwrite the source/);
    assert.deepEqual([code, existsSync(join(folder, output))], [1, false]);
  }
  assert.equal(readFileSync(join(folder, "main.mjs"), "utf8"), source);
});

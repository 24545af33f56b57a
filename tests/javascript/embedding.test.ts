// A library among its neighbours: other hosts, TypeScript, the process that loads it, and the build.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { REPOSITORY, build, buildLibrary, execute, load, newFolder, succeed } from "./support.ts";

function runBeside(folder: string, script: string) {
  writeFileSync(join(folder, "use.mjs"), script);
  return execute(folder, [process.execPath, "use.mjs"]);
}

test("functions of numbers are plain Wasm exports, with no imports", () => {
  const source = `
    const table = [10, 20, 30];
    export const add = (a: number, b: number) => a + b + table[1];
    export const isEven = (n: number): boolean => n % 2 === 0;
    export function fib(n: number): number {
      if (n < 0) throw new RangeError("negative");
      return n < 2 ? n : fib(n - 1) + fib(n - 2);
    }`;
  const module = new WebAssembly.Module(readFileSync(join(build(source, "--lib"), "out.wasm")));
  const { add, isEven, fib } = new WebAssembly.Instance(module).exports as Record<string, (...x: number[]) => number>;
  assert.deepEqual([add(1, 2), isEven(4), isEven(5), fib(20)], [23, 1, 0, 6765]);
  assert.throws(() => fib(-1), WebAssembly.RuntimeError);
  assert.equal(fib(10), 55);
});

test("a million calls with strings and objects leave memory flat", async (context) => {
  const source = `
    let longest = "";
    export function greet(person: { name: string; tags: string[] }, greeting: string) {
      if (person.name.length > longest.length) longest = person.name;
      return { text: greeting + ", " + person.name, tags: [...person.tags, longest] };
    }`;
  const instantiate = context.mock.method(WebAssembly, "instantiate");
  const { greet } = await load(build(source, "--lib"));
  const { instance } = (await instantiate.mock.calls[0].result) as unknown as WebAssembly.WebAssemblyInstantiatedSource;
  const sizeAfter = (calls: number): number => {
    for (let i = 0; i < calls; i++) greet({ name: `person number ${i}`, tags: ["a", "b"] }, "Good morning");
    return (instance.exports.memory as WebAssembly.Memory).buffer.byteLength;
  };
  const warm = sizeAfter(50_000);
  assert.equal(sizeAfter(1_000_000), warm);
  assert.deepEqual(greet({ name: "A", tags: [] }, "Hi"), { text: "Hi, A", tags: ["person number 100000"] });
});

test("the Rust example calls a library", () => {
  const folder = newFolder();
  const entry = join(REPOSITORY, "host-shims/wasmtime/examples/embed/library.ts");
  succeed(folder, ["medlar", "build", entry, "--lib", "-o", "library.wasm"]);
  assert.deepEqual(succeed(folder, ["embed", "library.wasm"]).stdout.split("\n"), [
    "hypotenuse: 5",
    'quote: {"line": "3 × medlar", "total": 7.5, "serial": 1}',
    'thrown: {"name": "RangeError", "message": "an order needs at least one item"}',
    'quote: {"line": "2 × café", "total": 8, "serial": 2}',
    "",
  ]);
});

test("the declarations type a library's use", () => {
  const [values, hosted] = [buildLibrary("values.ts"), buildLibrary("hosted.ts")];
  const folder = newFolder({
    "use.mts": `
      import started, { type Point, VERSION, add, area, flatten } from "${values}/out.mjs";
      import { gather, later, moved, scaled } from "${values}/out.mjs";
      import { instantiate } from "${hosted}/out.mjs";
      const point: Point = moved({ x: add(1, 2), y: area({ kind: "circle", radius: 1 }) });
      const texts: string[] = [...flatten({ value: started(), children: [] }), ...(await later(VERSION, 1))];
      const samples: Float32Array = scaled(new Float32Array(1), gather("a", 1, 2).length);
      const instance = await instantiate({
        measure: (x, isExact) => (isExact ? x : 0),
        report() {},
        locate: () => point,
        download: (name) => new Uint8Array(name.length),
        visit: (level) => level,
      });
      const size: number = await instance.size(texts[0]);
      // @ts-expect-error
      add("1", size);
      // @ts-expect-error
      area({ kind: "box", radius: samples[0] });
      // @ts-expect-error
      instantiate({});`,
  });
  const tsc = join(REPOSITORY, "node_modules/.bin/tsc");
  succeed(folder, [tsc, "--strict", "--noEmit", "--module", "nodenext", "--target", "esnext", "use.mts"]);
  assert.match(readFileSync(join(values, "out.d.mts"), "utf8"), /\/\*\* Adds two numbers\. \*\//);
});

test("loading waits for top-level await, and fails with the top-level code", async () => {
  const waits = `const base = await new Promise<number>((resolve) => setTimeout(resolve, 5, 40));
    export const answer = (): number => base + 2;`;
  assert.equal((await load(build(waits, "--lib"))).answer(), 42);
  for (const before of ["", "await null;"]) {
    const fails = `${before} if (Math.random() < 2) throw new RangeError("no start"); export const f = () => 1;`;
    await assert.rejects(load(build(fails, "--lib")), new RangeError("no start"));
  }
});

test("a library shares its host's output, and keeps it alive only for live timers", () => {
  const source = `
    let timer: unknown;
    export function arm(delay: number): void {
      console.log("armed");
      timer = setTimeout(() => { console.log("rang"); throw new Error("late"); }, delay);
    }
    export const disarm = (): void => clearTimeout(timer);`;
  const folder = build(source, "--lib");
  const use = 'import { arm, disarm } from "./out.mjs"; console.log(1);';
  assert.deepEqual(runBeside(folder, `${use} arm(1e9); disarm(); console.log(2);`), {
    code: 0,
    stdout: "1\narmed\n2\n",
    stderr: "",
  });
  const rang = runBeside(folder, `${use} arm(5);`);
  assert.deepEqual([rang.code, rang.stdout, /Error: late/.test(rang.stderr)], [1, "1\narmed\nrang\n", true]);
});

test("a library that was stopped refuses further calls", async () => {
  const source = "export const quit = (): void => process.exit(3); export const one = (): number => 1;";
  const { quit, one } = await load(build(source, "--lib"));
  assert.throws(quit, /process\.exit\(3\)/);
  assert.throws(one, /cannot be used after it failed/);
});

test("the build says what cannot be exported", async () => {
  const folder = newFolder({
    "main.ts": `export class Stack {}
      export let counter = 0;
      export var total = 0, fixed = 1;
      export function each(visit: (x: number) => void) { visit(counter++ + total++); }`,
    "script.ts": "console.log(1);",
  });
  const { stderr } = succeed(folder, ["medlar", "build", "main.ts", "--lib", "-o", "out.wasm"]);
  assert.match(stderr, /`Stack` is left out of the library: it is a class/);
  assert.match(stderr, /`counter` is left out of the library: it changes/);
  assert.match(stderr, /a function cannot be passed into a library, so `each` throws/);
  const library = await load(folder);
  assert.deepEqual(Object.keys(library), ["each", "fixed", "instantiate"]);
  assert.throws(() => library.each(() => {}), /each: visit must be plain data/);
  const script = execute(folder, ["medlar", "build", "script.ts", "--lib", "-o", "script.wasm"]);
  assert.deepEqual([script.code, /must be an ES module with exports/.test(script.stderr)], [1, true]);
  const ran = execute(folder, ["medlar", "run", "out.wasm"]);
  assert.deepEqual([ran.code, /is a library/.test(ran.stderr)], [1, true]);
});

// What crosses a library's boundary, in each way of compiling it.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { buildLibrary, load } from "./support.ts";

const NINE_KINDS = [
  Int8Array,
  Uint8Array,
  Uint8ClampedArray,
  Int16Array,
  Uint16Array,
  Int32Array,
  Uint32Array,
  Float32Array,
  Float64Array,
];

function refuses(call: () => unknown, message: string | RegExp): void {
  assert.throws(call, { name: "TypeError", message });
}

for (const flags of [[], ["--no-opt"], ["--gc-stress"]]) {
  const library = await load(buildLibrary("values.ts", ...flags));
  const { instantiate } = await load(buildLibrary("hosted.ts", ...flags));
  const nothing = (): void => {};
  const hosted = (host: object) =>
    instantiate({ measure: nothing, report: nothing, locate: nothing, download: nothing, visit: nothing, ...host });

  describe(`a library ${flags}`, () => {
    test("numbers and booleans cross exactly", () => {
      const odd = new Float64Array(new BigUint64Array([0xfffc_0000_0000_0008n]).buffer)[0];
      assert.deepEqual([library.add(0.1, 0.2), library.add(-0, -0), library.add(odd, 1)], [0.1 + 0.2, -0, NaN]);
      assert.deepEqual([library.not(true), library.not(false), library.identity([odd])], [false, true, [NaN]]);
    });

    test("strings keep every code unit, at every length", () => {
      for (const piece of ["a", "é\x80\0", "\ufeff€", "😀", "\ud800x"]) {
        for (const count of [0, 1, 2, 3, 4, 7, 8, 12, 13, 47, 48, 49, 5000, 300_000]) {
          const text = piece.repeat(count);
          assert.ok(library.sameText(text) === text && library.shout(`x${text}`) === `x${text}!`, `${piece} ${count}`);
        }
      }
    });

    test("BigInts cross", () => {
      for (const x of [0n, 1n, -1n, 2n ** 32n, -(2n ** 64n) + 1n, 7n ** 300n]) assert.equal(library.square(x), x ** 3n);
      assert.equal(library.identity([0n])[0], 0n);
    });

    test("typed arrays cross by copy, with only what they view", () => {
      const samples = new Float32Array([9, 1, 2.5, 9]);
      assert.deepEqual(library.scaled(samples.subarray(1, 3), 2), new Float32Array([2, 5]));
      assert.deepEqual(library.middle(Buffer.from("abcd")), new Uint8Array([98, 99]));
      assert.deepEqual(library.middle(new Uint8Array()), new Uint8Array());
      assert.deepEqual(library.negated(new BigInt64Array([1n, -5n])), new BigInt64Array([-1n, 5n]));
      assert.equal(library.joined(new Int16Array([-1, 2]), "|", new Uint8Array([3])), "-1,2|3");
      const large = new Uint8Array(20 << 20).fill(7);
      assert.ok(Buffer.compare(library.middle(large), large.subarray(2)) === 0);
    });

    test("annotated objects, arrays and unions cross", () => {
      assert.deepEqual(library.moved({ y: 2, x: 1 }), { x: 2, y: 3 });
      assert.deepEqual(library.moved({ x: 1, y: 2 }, 0.5), { x: 1.5, y: 2.5 });
      assert.equal(library.listed({ weight: 3, y: 2, x: 1, extra: 0 }), '{"x":1,"y":2,"weight":3}');
      assert.equal(library.listed({ x: 1, y: 2, label: "a", weight: 3 }), '{"x":1,"y":2,"label":"a","weight":3}');
      assert.deepEqual([library.sum([]), library.sum([1, 2.5]), library.words("a b")], [0, 3.5, ["a", "b"]]);
      assert.deepEqual(library.totals({ b: [1, 2], 1: [] }), [["1", 0], ["b", 3]]);
      assert.equal(library.area({ kind: "circle", radius: 2 }), 12);
      assert.equal(library.area({ kind: "box", corners: [{ x: 1, y: 1 }, { x: 3, y: 4 }] }), 6);
      for (const value of ["a", [1], ["a"], null, undefined]) assert.deepEqual(library.either(value), { value });
      assert.deepEqual([library.pick("high"), library.pick(3)], ["string high", "number 3"]);
      assert.deepEqual(library.flatten({ value: "a", children: [{ value: "b", children: [] }] }), ["a", "b"]);
      assert.deepEqual([library.gather("a"), library.gather("a", 1, 2)], [["a", 0], ["a", 2, 1, 2]]);
      assert.deepEqual([library.count(), library.count(1, undefined)], [0, 2]);
    });

    test("a value of no known type crosses whole", () => {
      const value = {
        list: [1, "two", [true, false, null, undefined], { 3: 3n, "": {} }],
        arrays: NINE_KINDS.map((Kind) => new Kind([1, 200])),
        ...JSON.parse('{"__proto__": {"own": true}}'),
      };
      assert.deepEqual(library.identity(value), value);
      assert.deepEqual(library.bound([value]), [value]);
    });

    test("arguments are checked against their annotations", () => {
      refuses(() => library.add("1", 2), 'add: a must be a number, not "1"');
      refuses(() => library.add(1), "add: b must be a number, not undefined");
      refuses(() => library.not(0), "not: flag must be a boolean, not 0");
      refuses(() => library.square(2), "square: x must be a bigint, not 2");
      refuses(() => library.sum([1, null]), "sum: numbers[] must be a number, not null");
      refuses(() => library.moved({ x: 1 }), "Point.y must be a number, not undefined");
      refuses(() => library.moved(null), "moved: argument1 must be an object, not null");
      refuses(() => library.scaled(new Float64Array(), 1), "scaled: samples must be Float32Array, not a Float64Array");
      refuses(() => library.pick("mid"), 'pick: level must be "low" | "high" | 3, not "mid"');
      refuses(() => library.area({ kind: "box", corners: [] }), /corners must be \[Point, Point\]/);
      refuses(() => library.totals(new Map()), "totals: table must be an object, not a Map");
      refuses(() => library.identity([() => 1]), /a Function cannot be passed into a library/);
      refuses(() => library.identity({ when: new Date() }), /a Date cannot be passed into a library/);
      assert.deepEqual(library.moved({ x: 0, y: 0 }), { x: 1, y: 1 });
    });

    test("cycles and very deep values are refused", () => {
      const tree = { value: "a", children: [] as unknown[] };
      tree.children.push(tree);
      refuses(() => library.flatten(tree), /circular structure/);
      refuses(() => library.identity(tree), /circular structure/);
      const nest = (depth: number): unknown => Array.from({ length: depth }).reduce((inner) => [inner], 0);
      assert.equal(JSON.stringify(library.identity(nest(500))), JSON.stringify(nest(500)));
      refuses(() => library.identity(nest(2001)), /more than 2000 levels/);
    });

    test("a getter in an argument may call the library", () => {
      const point = {
        x: 1,
        get y() {
          return library.sum([2, 3]);
        },
      };
      assert.deepEqual(library.moved(point), { x: 2, y: 6 });
    });

    test("a result is what it is, whatever its annotation says", () => {
      assert.deepEqual([0, 1, 2, 3, 4].map(library.mistyped), ["text", { deep: [null] }, undefined, true, NaN]);
      assert.deepEqual(library.make("instance"), { owner: "Ada" });
      assert.deepEqual(library.make("error"), { error: new SyntaxError("inside") });
    });

    test("a result that cannot be copied is an error", () => {
      const kinds = { map: "Map", date: "Date", function: "function", symbol: "symbol", getter: "getter" };
      for (const [kind, name] of Object.entries({ ...kinds, cycle: "circular structure" })) {
        refuses(() => library.make(kind), `a ${name} cannot be passed to the host`);
      }
    });

    test("a throw arrives as an Error", () => {
      assert.throws(() => library.fail("range"), RangeError);
      assert.throws(() => library.fail("range"), { message: "too far", cause: "distance" });
      assert.throws(() => library.fail("range"), { stack: /^RangeError: too far\n +at fail \(values.ts:\d+/ });
      assert.throws(() => library.fail("own"), { name: "ParseError", line: 7, stack: /^ParseError: bad token\n/ });
      assert.throws(() => library.fail("uncopyable"), { message: "partly", code: "E_PART" });
      assert.throws(() => library.fail("plain"), { name: "Error", message: "plain", cause: "plain" });
      assert.throws(() => library.depth(1e7), new RangeError("Maximum call stack size exceeded"));
      assert.equal(library.depth(1000), 1000);
    });

    test("promises cross both ways", async () => {
      assert.deepEqual(await Promise.race([library.later("slow", 200), library.later("fast", 1)]), ["fast"]);
      await assert.rejects(library.later("", 0), new TypeError("empty"));
      await assert.rejects(library.later(1, 0), new TypeError("later: text must be a string, not 1"));
      const inputs = [1, 2, 3].map((x) => new Promise((resolve) => setTimeout(resolve, 9 - 3 * x, x)));
      assert.deepEqual(await Promise.all(inputs.map(library.doubled)), [2, 4, 6]);
      await assert.rejects(library.doubled(Promise.reject(new RangeError("no"))), { message: "caught RangeError: no" });
      await assert.rejects(library.doubled(Promise.resolve("1")), /caught TypeError: .* must be a number/);
      assert.deepEqual(await library.identity(Promise.resolve({ a: 1 })), { a: 1 });
    });

    test("state survives, in each instance apart, and jobs wait for the caller", async () => {
      const other = await library.instantiate();
      assert.equal(other.remember("home", { x: 1, y: 2 }), 1);
      assert.equal(other.recall("last"), undefined);
      for (let i = 0; i < 2000; i++) other.words("some garbage ".repeat(40));
      await undefined;
      assert.deepEqual([other.recall("home"), other.recall("last")], [{ x: 1, y: 2 }, { x: 1, y: 2 }]);
      assert.equal(library.recall("home"), undefined);
    });

    test("constants are copied, and any name can be exported", () => {
      assert.deepEqual([library.VERSION, library.LIMITS], ["1.2", { sizes: [1, 2.5], name: "é" }]);
      for (const name of ["start", "memory", "not a name", "default"]) assert.equal(library[name](), "started");
      assert.deepEqual([library.add.name, library.add.length], ["add", 2]);
    });

    test("host functions take and give values", async () => {
      const reports: unknown[] = [];
      const instance = await hosted({
        measure: (x: number, isExact: boolean) => (isExact === true ? x : 10 * x),
        report: (...args: unknown[]) => reports.push(args),
        locate: (name: string) => (name === "home" ? { x: 1, y: 2 } : null),
        download: async (name: string) => new TextEncoder().encode(name),
      });
      assert.deepEqual(reports, [[0, "loading", { visits: 0, trail: ["start"] }]]);
      assert.deepEqual([instance.twice(2), instance.describe("home"), instance.describe("")], [22, "1,2", "nowhere"]);
      assert.equal(await instance.size("four"), 4);
      refuses(instance.misuse, "measure: x must be a number");
      await assert.rejects(instantiate({ report: nothing }), /host functions: measure, locate, download, visit/);
    });

    test("a host function's throw, or wrong result, is a throw in the library", async () => {
      const instance = await hosted({
        locate(name: string) {
          if (name === "wrong") return { x: 1 };
          throw Object.assign(new RangeError("off the map"), { code: "E_MAP" });
        },
      });
      assert.equal(instance.describe("far"), "RangeError: off the map E_MAP true");
      assert.equal(instance.describe("wrong"), "TypeError: Point.y must be a number, not undefined undefined false");
      refuses(() => instance.twice(1), "the result of measure must be a number, not undefined");
    });

    test("a host function may call the library again", async () => {
      const instance = await hosted({ visit: (level: number) => (level === 0 ? 0 : instance.descend(level - 1)) });
      assert.equal(instance.descend(100), 101);
      const endless = await hosted({ visit: (level: number) => (level === 0 ? 0 : endless.bounce(level - 1)) });
      assert.throws(() => endless.bounce(1e6), new RangeError("Maximum call stack size exceeded"));
      assert.equal(endless.bounce(50), 51);
    });
  });
}

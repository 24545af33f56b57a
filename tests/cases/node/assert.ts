import assert from "node:assert";
import strict from "node:assert/strict";

function attempt(action: () => unknown) {
  try { action(); console.log("passed"); } catch (error: any) { console.log(error.name, error.code, JSON.stringify(error.message)); }
}
const upTo = (count: number) => Array.from({ length: count }, (_, i) => i);
const fails = (error: unknown) => () => { throw error; };
const cycle = () => { const node: any = { list: [] }; node.list.push(node); return node; };
class Point { x = 1; }

const pairs: [unknown, unknown][] = [
  [1, 2], ["1", 1], [NaN, NaN], [0, -0], ["hello world", "hello there"], [undefined, null], [{}, {}], [{ a: 1 }, 1], [[], {}],
  [[1, 2, 3], [1, 2]], [[, 1], [undefined, 1]], [{ b: 1, a: [1, { c: 2 }] }, { a: [1, { c: 3 }], b: 1, d: 4 }], [new Point(), { x: 1 }],
  [upTo(30), upTo(30).with(15, 0)], [[...upTo(6), 1, ...upTo(7), 1, ...upTo(8), 1], [...upTo(6), 9, ...upTo(7), 9, ...upTo(8), 9]],
  [new Set([2, { a: 1 }, 1]), new Set([1, 2, { a: 1 }])], [new Set([1]), new Set(["1"])], [new Map([[[1], 2]]), new Map([[[1], 3]])],
  [new Error("a"), new Error("b")], [new Date(1), new Date(1)], [/a/g, /a/i], [cycle(), cycle()], [Object(1), Object(2)],
  [Uint8Array.of(1), Int8Array.of(1)], [Uint8Array.of(1).buffer, Uint8Array.of(1).buffer], [{ [Symbol.iterator]: 1 }, {}],
];
for (const [a, b] of pairs) {
  attempt(() => assert.deepStrictEqual(a, b));
  attempt(() => assert.notDeepEqual(a, b));
}
for (const [a, b] of pairs.slice(0, 9)) {
  attempt(() => strict.equal(a, b));
  attempt(() => assert.equal(a, b));
}
attempt(() => assert(0, "plain"));
attempt(() => assert.ok(false, new RangeError("own")));
attempt(() => assert.strictEqual(1, 2, "custom"));
attempt(() => assert.notStrictEqual("abcdef", "abcdef"));
attempt(() => assert.notDeepStrictEqual(upTo(60), upTo(60)));
attempt(() => assert.deepEqual({ a: 1 }, { a: 2 }));
attempt(() => assert.fail());
attempt(() => assert.ifError(new Error("e")));
attempt(() => assert.match("a", /b/));
attempt(() => assert.throws(() => {}, TypeError, "m"));
for (const expected of [Error, TypeError, /a/, /b/, { message: /a/ }, { message: "b", name: "Error" }, () => true, function check() { return 2; }]) {
  attempt(() => assert.throws(fails(new Error("a")), expected as any));
}
attempt(() => assert.doesNotThrow(fails(new Error("a"))));
try { assert.equal(1, 2); } catch (error: any) { console.log(String(error), { ...error }, error instanceof assert.AssertionError); }
assert.rejects(Promise.reject(new TypeError("t")), TypeError).then(() => assert.rejects(async () => {})).catch((error) => console.log(error.message));

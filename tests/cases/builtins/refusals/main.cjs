// What is refused, in V8's words.
"use strict";

function attempt(action) {
  try {
    console.log(action());
  } catch (error) {
    console.log(`${error.name}: ${error.message}`);
  }
}

for (let turn = 0; turn < 4; turn++) attempt(() => require("./flaky.cjs"));
console.log(globalThis.seen.map(({ read }) => read()), globalThis.seen[0].Local === globalThis.seen[1].Local);

const data = { empty: {}, none: null };
const { empty, absent } = data;
const give = () => empty;
[
  () => give(...absent),
  () => give(1, ...empty),
  () => give(...empty, 1),
  () => [...give()],
  () => { const [a] = data.empty; return a; },
  () => { const [a] = empty; return a; },
  () => { const { none: { a } } = data; return a; },
  () => { const { a = 1 } = absent; return a; },
  () => { for (const [a] of [1]) return a; },
  () => { for (const { a } of [null]) return a; },
  () => (0, data.empty)(),
  () => (absent || data.none || empty).run(),
  () => (typeof empty).run(),
].forEach(attempt);

const frozen = new Proxy(new Proxy(Object.freeze({ a: 1, get b() { return 2; } }), {}), { get: Reflect.get });
[
  () => (frozen.a = 2),
  () => (frozen.b = 2),
  () => (frozen.c = 2),
  () => delete frozen.a,
  () => Object.defineProperty(frozen, "a", { value: 3 }),
  () => Object.setPrototypeOf(frozen, null),
  () => (new Proxy({}, { set: () => false }).a = 1),
  () => (new Proxy({}, { defineProperty: () => false }).a = 1),
].forEach(attempt);

const uncloneable = [give, [].values(), "a".matchAll(/a/g), new Set().keys().map(give), new URL("a:b"), new DisposableStack()];
for (const value of uncloneable) attempt(() => structuredClone(value));
attempt(() => `${structuredClone(new DOMException("gone", "NotFoundError"))}`);
console.log(Array.isArray(Array.prototype), Object.prototype.toString.call(Array.prototype));

let reads = 0;
const lazy = { [Symbol.iterator]: () => ({ next: () => ({ done: reads > 1, get value() { return ++reads; } }) }) };
function* inner() { yield* lazy; }
function* outer() { yield* inner(); }
outer().next();
console.log(reads, [...outer()]);

const { isDeepStrictEqual } = require("node:util");
const doubling = { get: (target, key) => (typeof target[key] === "number" && key !== "length" ? 2 * target[key] : target[key]) };
console.log(isDeepStrictEqual(new Proxy({ a: 1 }, doubling), { a: 2 }), isDeepStrictEqual([1], new Proxy([1], doubling)));
console.log(isDeepStrictEqual(new Proxy([1, [2]], doubling), [2, [2]]), [].values().constructor === Iterator, [].values());
console.log(Object.keys(process.memoryUsage()), process.memoryUsage().heapUsed > 0);

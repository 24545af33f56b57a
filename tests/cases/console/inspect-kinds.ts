// Every kind of object, with and without its usual prototype.
const log = console.log;
const reparent = (object: object, prototype: object | null) => Object.setPrototypeOf(object, prototype);
const extra = (object: object) => Object.assign(object, { a: 1 });

log({ [Symbol("a b\n")]: 1, ["__proto__"]: 2, $a: 1, "é": 1, "a'b": 1, "a\nb": 2, _1: 3 });
log(["\x00\x07\b\t\n\v\f\r\x1b\x7f\x80\x9f\xa0\\\ud800 \udc00😀", "a'\"`", "a'\"${", "x".repeat(70) + "\n" + "y".repeat(20)]);
log(function* g() {}, async function a() {}, async () => {}, class {}, class extends Map {}, extra(function f() {}));
log(reparent(function f() {}, null), reparent(class A {}, null), function f() {}.bind(null), reparent(class K {}, []), Map);
log((function (..._: unknown[]) { return arguments; })(1, 2), (function* () {})(), [][Symbol.iterator]());
log(Object.create(Object.create(null)), Object.create({ a: 1 }), reparent([1], null), reparent([1], Object.prototype));
log(new (class {})(), new (class X extends Number {})(2), Object(Symbol("s")), extra(new String("ab")), new Boolean(true));
log({ [Symbol.toStringTag]: "T" }, new (class A { get [Symbol.toStringTag]() { return "T"; } })(), Math, JSON);
log(Object.prototype, Map.prototype, Object.create(Array.prototype), { constructor: Array });
log(new (class A extends Array {})(2), [, , 1, , ,], Object.assign(new Array(200), { 5: 1, 150: 2 }));
log(Object.assign([], { 4294967294: 1, 4294967295: 2, "-1": 3 }), Object.defineProperty([1, 2], 0, { get() {} }));
log(new Uint8Array(0), new Float64Array([-0, 1.5]), new ArrayBuffer(3), new DataView(new ArrayBuffer(2), 1));

const map = new Map<unknown, unknown>([[1, { a: 2 }], ["gone", 0], [[3], new Set(["x", 4])]]);
const keys = map.keys();
keys.next();
map.delete("gone");
log(map, keys, map.entries(), new Set([1]).entries(), new Set().values(), new Map(), extra(new Set([1])));
log(new (class M extends Map {})([[1, 2]]), reparent(new Map([[1, 2]]), null));
log({ a: { b: { c: new Map(), d: map, e: [], f: [1], g: extra(Object.create(null)), h: extra(() => {}), i: new Int8Array(1) } } });

log(new Date(0), extra(new Date(NaN)), new (class D extends Date {})(0), /a\/b/gi, [[[extra(/x/)]]], new WeakMap(), new WeakSet());
log(new Proxy({ a: 1 }, {}), [new Proxy(new Proxy([1], {}), {})], 12n, Object(1n));
const refused = Promise.reject(3);
refused.catch(() => {});
log(Promise.resolve({ a: 1 }), new Promise(() => {}), refused);

const first: any = { list: [] };
const second = { first, map: new Map() };
first.list.push(second, first.list);
second.map.set(second, first);
log(first);

const custom = Symbol.for("nodejs.util.inspect.custom");
class Shown {
  [custom](depth: number, options: any, inspect: any) {
    return `Shown<${depth}>\n${inspect({ a: { b: 1 } }, { ...options, depth: 0 })}`;
  }
}
log([new Shown()], Shown.prototype, { [custom]: 1 }, { [custom]: () => ({ other: [1] }) });

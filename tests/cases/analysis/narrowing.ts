// Tests narrow types, and never further than the values allow.
type Shape = { kind: "circle"; r: number } | { kind: "square"; side: number } | { kind: "none" };
const shapes: Shape[] = [{ kind: "circle", r: 1.5 }, { kind: "square", side: 2 }, { kind: "none" }];
function size(s: Shape): unknown { return s.kind === "circle" ? s.r : s.kind === "square" ? s.side : "nothing"; }
console.log(shapes.map(size));
(shapes[0] as any).kind = "square";
(shapes[2] as any).kind = ["cir", "cle"].join("");
console.log(shapes.map(size));

function sign(n: number) { return n === 0 ? 1 / n : n > 0 ? "+" : n < 0 ? "-" : "NaN"; }
console.log([0, -0, 1, -1, NaN].map(sign));
function either(v: unknown) { return v === null || v === undefined || v === "" ? "empty" : typeof v === "number" || typeof v === "boolean" ? +v : v; }
console.log([null, undefined, "", "a", 0, true, [1]].map(either));
function truthy(v: any) { return v ? [v, "yes"] : [v, "no"]; }
console.log([0, "", "0", NaN, -0, 0.5, null].map(truthy).join(" "));

class A { a = 1; } class B extends A { b = 2; } class C { c = 3; }
function which(v: unknown) { return v instanceof B ? v.b : v instanceof A ? v.a : "c" in Object(v) ? (v as C).c : typeof v; }
console.log([new A(), new B(), new C(), 1, {}].map(which));

const counts: number[] = [];
for (let i = 2147483645; i <= 2147483648; i++) counts.push(i);
for (let i = -2147483646; i >= -2147483649; i--) counts.push(i);
const lowest = [0];
lowest[0] = 1 << 31;
console.log(counts, lowest, [1, 2, 3][[0][5]], "abc"[1.5], "abc"[-0], "abc"[3]);

function early() { return late; }
try { early(); } catch (e) { console.log((e as Error).message); }
const holder = { get value() { return later; } };
try { console.log(JSON.stringify(holder)); } catch (e) { console.log((e as Error).message); }
const late = 1;
const later = 2;
console.log(early(), JSON.stringify(holder));

function count(...all: unknown[]) { return all.length; }
function forward(this: unknown, ...rest: number[]) { return count(...rest, this); }
console.log(count(), forward.call(1, 2, 3), forward.apply(0, [1]), forward.bind(0, 1)(2, 3), count(...new Array(100).fill(0)));

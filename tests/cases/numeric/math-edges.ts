const edges = [0, -0, 0.5, -0.5, 1, -1, 2.5, -2.5, 5e-324, 710.4, 1e308, Infinity, -Infinity, NaN];
const show = (x: number) => (Object.is(x, -0) ? "-0" : String(x));
for (const name of Object.getOwnPropertyNames(Math)) {
  const member = (Math as any)[name];
  if (typeof member !== "function") console.log(name, member);
  else if (member.length === 1) console.log(name, edges.map((x) => show(member(x))).join(" "));
  else console.log(name, member.length);
}
const corners = [0, -0, 1, -1, 2, -2, 3, -3, 0.5, 0.25, Infinity, -Infinity, NaN];
for (const x of corners) console.log(show(x), "**", corners.map((y) => show(Math.fround(x ** y))).join(" "));
for (const y of corners) console.log(show(y), "atan2", corners.map((x) => show(Math.atan2(y, x))).join(" "));
for (const n of [15, 22, 23, 31, 32, 53, 63, 64, 308, 309, 1023, -1, -323, -1074, -1075]) console.log(2 ** n, 10 ** n);

console.log(Math.round(0.49999999999999994), Math.round(-0.5000000000000001), Math.round(2 ** 52 + 1), Math.round(-0.2));
console.log(Math.max(), Math.min(), Math.max(-0, 0), Math.min(0, -0), Math.max(1, NaN, 3), Math.min(4, 2, 8, 6));
console.log(Math.max(...[1, 9, 3]), Math.max("7" as any), Math.abs(null as any), Math.floor([2.5] as any));
console.log(Math.hypot(), Math.hypot(-3), Math.hypot(3, 4), Math.hypot(NaN, Infinity), Math.hypot(1, NaN, -Infinity));
console.log(Math.imul(0xffffffff, 5), Math.exp(1) === Math.E, Math.f16round(65519.9), Math.f16round(65520), `${Math}`);

const seen: number[] = [];
const spy = (n: number): any => ({ valueOf: () => (seen.push(n), n) });
console.log(Math.max(NaN, spy(1), spy(2), spy(3)), Math.hypot(Infinity, spy(4)), Math.pow(spy(5), spy(2)), seen);

const buckets = [0, 0, 0, 0];
for (let i = 0; i < 40000; i++) buckets[Math.floor(Math.random() * 4)]++;
console.log(buckets.map((count) => Math.abs(count - 10000) < 1000));

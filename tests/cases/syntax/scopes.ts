// Closures see every change that they should, however their variables are stored.
function attempt(action: () => unknown): unknown {
  try { return action(); } catch (error) { return String(error); }
}
function hoisting(n: number) {
  const seen = [isEven(n)];
  const step = 2;
  seen.push(countDown(n));
  function isEven(k: number): boolean { return k === 0 || isOdd(k - 1); }
  function isOdd(k: number): boolean { return k !== 0 && isEven(k - 1); }
  function countDown(k: number): any { return k <= 0 ? k : countDown(k - step); }
  function tooEarly() { return late; }
  seen.push(attempt(tooEarly) as any);
  const late = "late";
  return [seen, tooEarly(), isEven === isEven];
}
console.log(hoisting(5));

function replaced() {
  const first = twice;
  function twice(k: number): any { return k ? twice(k - 1) : "old"; }
  twice = () => "new";
  var shadowed: any = typeof shadowed;
  function shadowed() {}
  return [first(0), first(1), shadowed];
}
console.log(replaced());

function copies(a: number, read = () => a) {
  var a = a + 1;
  let b = 1;
  const keys: any = {};
  keys[((keys.read = () => b), "k")] = b = 2;
  var c;
  const readers = [];
  for (var i = 0; i < 2; i++) { c = i; readers.push(() => [c, i]); }
  return [a, read(), keys.read(), readers.map((reader) => reader().join())];
}
console.log(copies(1));

const turns: (() => number)[] = [];
for (let i = 0, first = () => i; i < 6; turns.push(() => i), i++) { i++; turns.push(() => i, first); }
console.log(turns.map((turn) => turn()).join());

function cases(n: number) {
  switch (n) {
    case 0: let x = "zero"; return read();
    default: return attempt(read);
    case 2: x = "two"; function read() { return x; }
  }
}
console.log(cases(0), cases(1), attempt(() => cases(2)));

const named = function self(n: number): any { return n ? self(n - 1) : attempt(() => (self = null as any)); };
console.log(named(2), named.name);
let { anonymous = () => {}, other = class {} } = {} as any, lazy: any;
lazy ??= function () {};
const key = Symbol("key");
const holder = { [key]() {}, ["a" + 1]: () => {}, 1.5: class {}, get g() { return 1; } };
console.log(anonymous.name, other.name, lazy.name, holder[key].name, (holder as any).a1.name, holder[1.5].name);
console.log(Object.getOwnPropertyDescriptor(holder, "g")!.get!.name, Number.NaN, globalThis.Infinity);

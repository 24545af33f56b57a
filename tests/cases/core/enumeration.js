// Listing and spreading take shortcuts for plain data, which must give way wherever code would run.

const secret = Symbol("secret");
const log = [];
class Point {
  #hidden = 1;
  x = 1;
  get hidden() {
    return this.#hidden;
  }
}
const many = Object.fromEntries(Array.from({ length: 200 }, (_, n) => [`k${n}`, n]));
for (let n = 3; n < 200; n++) delete many[`k${n}`];

const samples = [
  {},
  { a: 1, b: "two", [secret]: 3 },
  { 2: "c", b: 1, 0: "a", 1.5: "half", 4000000000: "far" },
  [7, 8],
  Object.assign([1], { 3: 2, extra: true }),
  new Uint8Array(2),
  "hi",
  new Point(),
  many,
  Object.defineProperty({ shown: 1 }, "unlisted", { value: 2 }),
  Object.create({ inherited: 1, shadowed: 2 }, { shadowed: { value: 3 }, own: { value: 4, enumerable: true } }),
  Object.create([5]),
  new Proxy({ p: 1 }, { ownKeys: (target) => (log.push("ownKeys"), Reflect.ownKeys(target)) }),
  {
    get first() {
      log.push("first");
      delete this.second;
      return 1;
    },
    second: 2,
    third: 3,
  },
  (function () {
    return arguments;
  })("x", "y"),
];

for (const sample of samples) {
  const visited = [];
  for (const key in sample) visited.push(key);
  const { a, 0: zero, ...rest } = sample;
  console.log(Object.keys(sample), Object.values(sample), Object.entries(sample), visited);
  console.log({ ...sample }, { b: 0, z: 0, ...sample, x: 9 }, a, zero, rest);
}
console.log(log.join());

// A spread must reach a field that only direct loads read.
const override = (source) => ({ size: 1, ...source }).size;
console.log(override({ size: 2 }), override({}));

// Keys made at run time, used again after collections have moved them.
const counts = {};
for (let n = 0; n < 30000; n++) {
  const key = [`${n % 7}`, `${n % 3},${n % 2}`, `Key${n % 2}`, `${n % 2}.5`, `1e${n % 2}`, "01"][n % 6];
  counts[key] = key in counts ? counts[key] + 1 : 1;
}
console.log(counts);

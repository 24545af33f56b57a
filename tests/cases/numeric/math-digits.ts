// Every bit of many seeded results goes into a hash, so one wrong last digit changes a line.
let state = 1;
const next = () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
const unit = () => next() + next() / 2 ** 32;
const float = new Float64Array(1);
const words = new Uint32Array(float.buffer);

function anyFloat(lowestExponent: number, exponents: number): number {
  words[0] = next() * 2 ** 32;
  words[1] = (next() < 0.5 ? 0 : 1 << 31) | ((lowestExponent + next() * exponents) * 2 ** 20);
  return float[0];
}

const inputs = [
  () => unit() * 2 - 1,
  () => unit() * 20 - 10,
  () => (unit() - 0.5) * 1500,
  () => anyFloat(0, 2047),
  () => anyFloat(963, 120),
  () => 1 + anyFloat(970, 53),
  () => ((Math.floor(unit() * 100) * Math.PI) / 2) * (1 + anyFloat(963, 60)),
];

function report(name: string, f: (x: number, y: number) => number): void {
  let hash = 0;
  for (const input of inputs) {
    for (let i = 0; i < 1500; i++) {
      const result = f(input(), input());
      float[0] = result === result ? result : 12345;
      hash = Math.imul(Math.imul(hash ^ words[0], 16777619) ^ words[1], 16777619);
    }
  }
  console.log(name, hash >>> 0);
}

const { acos, acosh, asin, asinh, atan, atan2, atanh, cbrt, cos, cosh, exp, expm1, f16round, fround } = Math;
const { hypot, log, log10, log1p, log2, round, sin, sinh, sqrt, tan, tanh } = Math;
for (const f of [acos, acosh, asin, asinh, atan, atan2, atanh, cbrt, cos, cosh, exp, expm1, f16round]) report(f.name, f);
for (const f of [fround, hypot, log, log10, log1p, log2, round, sin, sinh, sqrt, tan, tanh]) report(f.name, f);
report("hypot of three", (x, y) => hypot(x, y, x - y));
// The last digit of a power depends on Node's system.
report("pow", (x, y) => fround(x ** y));

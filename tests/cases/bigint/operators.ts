// Every operator on every pair of values around the sizes at which the representation or the method changes.

const values: bigint[] = [0n];
for (const bits of [0n, 1n, 31n, 32n, 53n, 63n, 64n, 96n, 126n, 127n, 128n, 200n]) {
  for (const step of [-1n, 0n, 1n]) values.push((1n << bits) + step, -(1n << bits) + step);
}

function digest(name: string, operation: (a: bigint, b: bigint) => unknown): void {
  let hash = 0;
  for (const a of values) {
    for (const b of values) {
      let text: string;
      try {
        text = String(operation(a, b));
      } catch (error) {
        text = (error as Error).message;
      }
      for (let i = 0; i < text.length; i++) hash = (hash * 31 + text.charCodeAt(i)) | 0;
    }
  }
  console.log(name, hash);
}

digest("add", (a, b) => [a + b, a - b, -a, ~a]);
digest("multiply", (a, b) => a * b);
digest("divide", (a, b) => [a / b, a % b]);
digest("bits", (a, b) => [a & b, a | b, a ^ b]);
digest("shift", (a, b) => [a << b % 257n, a >> b % 257n]);
digest("far shift", (a, b) => (b > 0n ? a >> b : a << b));
digest("power", (a, b) => a ** (b > 0n ? b % 5n : 0n));
digest("wrap", (a, b) => {
  const width = Number((b < 0n ? -b : b) % 131n);
  return [BigInt.asIntN(width, a), BigInt.asUintN(width, a), BigInt.asIntN(128, a), BigInt.asUintN(127, a)];
});
digest("compare", (a, b) => [a < b, a <= b, a === b, a > Number(b), a == (Number(b) as any), a >= (`${b}` as any)]);
digest("numbers", (a, b) => [Number(a * 3n + b), BigInt(Number(a + b)), a < Number(b) + 0.5]);
digest("text", (a, b) => [a.toString(Number((b & 31n) + 2n)), BigInt(`${a}`) === a, a.toLocaleString()]);

console.log((-1n) ** (2n ** 80n + 1n), 0n ** 0n, 1n < NaN, 1n < Infinity, -Infinity < -1n, 1n == ("x" as any));
console.log(Object(5n), { n: 5n }, new Map([[2n ** 70n, "found"]]).get(2n ** 70n), typeof Object(1n), 1n + ("" as any));
console.log("%d %i %s", 1n, 2n, 3n);
let counter = 0n;
console.log(counter++, ++counter, counter--, (counter *= 7n));

const view = new DataView(new ArrayBuffer(9));
view.setBigInt64(1, -2n);
console.log(view.getBigUint64(1), view.getBigInt64(1), view.getBigInt64(1, true));

const failures = [() => 1n << (1n << 40n), () => BigInt("-0x1"), () => BigInt(NaN), () => Math.abs(1n as any)];
for (const fail of [...failures, () => BigInt(null as any), () => 2n ** -1n, () => JSON.stringify({ n: 1n })]) {
  try {
    fail();
  } catch (error) {
    console.log(String(error));
  }
}
(BigInt.prototype as any).toJSON = function () {
  return `${this}`;
};
console.log(JSON.stringify(1n), JSON.stringify({ n: [2n] }));

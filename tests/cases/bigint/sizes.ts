// Every pair of values around the sizes at which the runtime changes its method.

const magnitudes = [0n, 1n];
for (const bits of [31n, 32n, 63n, 64n, 96n, 127n, 128n, 1024n, 1056n]) magnitudes.push(2n ** bits - 1n, 2n ** bits, 3n ** bits);
const values = magnitudes.flatMap((value) => [value, -value]);

const operators: Record<string, (a: bigint, b: bigint) => bigint> = {
  add: (a, b) => a + b,
  subtract: (a, b) => a - b,
  multiply: (a, b) => a * b,
  divide: (a, b) => a / (b || 7n),
  remainder: (a, b) => a % (b || 7n),
  mix: (a, b) => (a & b) + (a ^ b) * 3n + BigInt.asIntN(64, a | b) + BigInt(Number(a % 2n ** 33n)),
};
for (const [name, operate] of Object.entries(operators)) {
  let checksum = 0;
  for (const a of values) {
    for (const b of values) {
      const result = operate(a, b);
      const text = `${result.toString(16)} ${result === 0n} ${result < a}`;
      for (let at = 0; at < text.length; at++) checksum = (Math.imul(checksum, 31) + text.charCodeAt(at)) | 0;
    }
  }
  console.log(name, checksum);
}

const signed = BigInt64Array.of(5n, -3n, 2n ** 63n, 2n ** 64n + 1n);
const unsigned = new BigUint64Array(signed.buffer);
signed[0] += 10n;
unsigned[3] = "12" as any;
console.log(signed, unsigned, signed[4], signed.includes(-3n), signed.reduce((sum, x) => sum + x));
console.log(signed.toSorted(), unsigned.toSorted(), signed.map((x) => -x).with(0, true as any), new BigInt64Array(unsigned));
console.log(new BigUint64Array(40).fill(258n, 2).join(""), signed.subarray(1, 2), signed.slice(3), new Uint32Array(signed.buffer));

const halves = Float16Array.of(0.1, -65519, 65520, 6e-8, NaN, -0);
halves[0] *= 3;
console.log(halves, halves.toSorted(), new Uint16Array(halves.buffer, 0, 4), new Float32Array(halves), halves.byteLength);

for (const attempt of [
  () => (signed[0] = 1 as any),
  () => (halves[0] = 1n as any),
  () => new BigInt64Array(halves as any),
  () => new Uint8Array(4).set(signed as any),
  () => signed.fill("x" as any),
]) {
  try {
    attempt();
  } catch (error) {
    console.log(`${error}`);
  }
}

const samples = [-1, 0.5, 1.5, 2.5, 255.5, 256, -129, 70000, 2 ** 32 + 5, -0, NaN, Infinity, 0.1];
const kinds = [Int8Array, Uint8Array, Uint8ClampedArray, Int16Array, Uint16Array, Int32Array, Uint32Array, Float32Array, Float64Array];
for (const Kind of kinds) {
  const array = new Kind(samples);
  console.log(Kind.name, Kind.BYTES_PER_ELEMENT, array.byteLength, array[Symbol.toStringTag], array.join());
  console.log(array.toSorted().join(), new Kind(100).fill(258.5, 3, -2).reduce((sum, x) => sum + x));
}

const a = Int32Array.of(5, -3, 9, 1, 9);
console.log(a, a.at(-1), a[5], a[-1], a[1.5], a.indexOf(9), a.lastIndexOf(9), a.lastIndexOf(9, -2), a.includes(1, 4));
console.log(a.map((x) => x / 2), a.filter((x) => x > 2), a.slice(1, -1), a.toReversed(), a.with(-1, 0));
console.log(a.find((x) => x > 5), a.findIndex((x) => x > 5), a.findLast((x) => x < 5), a.findLastIndex((x) => x > 99));
console.log(a.every((x) => x), a.some((x) => x < -5), a.reduceRight((text, x) => text + x, ""), `${a}`);
console.log([...a.entries()], [...a.keys()], [...a], Object.keys(a), JSON.stringify(a));
console.log(a.slice().sort((x, y) => y - x), a.slice().copyWithin(1, 0, 3), a.slice().reverse());
console.log(Float64Array.of(NaN, 0, -0, -Infinity, 3).sort(), Float32Array.of(NaN).includes(NaN));
console.log(Uint8Array.from("123"), Uint8Array.from({ length: 3 }, (_, i) => i * 200), new Uint16Array(a));
console.log(new Uint8Array((function* () { yield 1; yield 2; })()), new Int8Array({ length: 2, 1: "7" } as any), new Uint8Array());

// Views share their bytes, whatever their kinds.
const bytes = new Uint8Array(16);
const middle = bytes.subarray(4, 12);
const words = new Uint32Array(bytes.buffer, 4, 2);
for (let i = 0; i < 3; i++) {
  const before = middle[0];
  words[0] += 0x0101;
  console.log(before, middle[0], bytes[5]);
}
middle.set([1, 2, 3, 4, 5, 6], 1);
bytes.set(middle, 6);
console.log(bytes.join(), middle.byteOffset, middle.buffer === bytes.buffer);
words.set(middle.subarray(2, 4));
console.log(bytes.join(), new Uint8Array(bytes.buffer.slice(4, -7)), bytes.buffer.byteLength);

// No pattern of bits in a float may pass for a reference.
const odd = new Float64Array(Uint32Array.of(8, 0xfffc0000).buffer);
console.log([odd[0], "mixed"], typeof odd[0], [new DataView(odd.buffer).getFloat64(0, true), "mixed"]);

class Pixels extends Uint8ClampedArray {
  get brightest() { return Math.max(...this); }
}
const pixels = new Pixels([1, 300, 2]);
console.log(pixels.brightest, pixels.map((x) => x + 1) instanceof Pixels, pixels.subarray(2) instanceof Pixels, pixels.toReversed() instanceof Pixels);
console.log(ArrayBuffer.isView(a), ArrayBuffer.isView(a.buffer), Array.isArray(a), a.toString === [].toString);

const buffer = new ArrayBuffer(8);
const Any = Int32Array as any;
for (const attempt of [
  () => new Int32Array(-1),
  () => new Int32Array(2 ** 45),
  () => Any(1),
  () => new (Object.getPrototypeOf(Any))(),
  () => new Int32Array(buffer, 1),
  () => new Int32Array(buffer, 12),
  () => new Int32Array(buffer, 0, 3),
  () => new Int32Array(new ArrayBuffer(7)),
  () => new ArrayBuffer(-1),
  () => a.set([1, 2], 4),
  () => a.with(5, 1),
  () => a.sort(1 as any),
  () => a.fill.call([], 1),
  () => new Int8Array(0).reduce((x) => x),
]) {
  try {
    attempt();
  } catch (error) {
    console.log(`${error}`);
  }
}

// Large cells among garbage, which the collector either leaves in place or slides, and a wide array, which
// overflows its mark stack.

const kept: Int32Array[] = [];
for (let i = 0; i < 40; i++) {
  const buffer = new Int32Array(600000 + i * 1001);
  let untouched = 0;
  for (let at = 0; at < buffer.length; at += 997) untouched |= buffer[at];
  if (untouched !== 0) console.log("not zero", i);
  buffer.fill(i + 1);
  if (i % 7 === 0) kept.push(buffer);
}
console.log(kept.map((buffer) => buffer[0] + buffer[buffer.length - 1]).join());

const wide: { inner: { value: number } }[] = [];
for (let i = 0; i < 2500000; i++) wide.push({ inner: { value: i & 1023 } });
for (let i = 0; i < 12; i++) kept[0] = new Int32Array(4000000);
let sum = 0;
for (const outer of wide) sum += outer.inner.value;
console.log(sum, kept[0].length);

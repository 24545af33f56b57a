// Printing and parsing at the edges, and then a checksum over seeded inputs.

const EDGES = [0, -0, 1, -1.5, 0.1, 1 / 3, 0.5, 2.5, 1.005, 999.9995, 1e-6, 1e-7, 1e21, 1e23, 2 ** 53, -(2 ** 31)];
for (const x of [...EDGES, 5e-324, Number.MAX_VALUE, NaN, -Infinity]) {
  const forms = [String(x), x.toFixed(), x.toFixed(3), x.toPrecision(1), x.toPrecision(22), x.toExponential()];
  console.log(forms.join(" "), x.toExponential(2), x.toString(36).slice(0, 30), x.toLocaleString().slice(0, 30));
}

const TEXTS = ["", " \n", "-0", "+.5", "5.", ".", "1e", "1e+3x", "0x1F", "-0x1F", "0b11", "0o9", "1_0"];
const SPACED = "\ufeff7\u2028";
const HARD = ["-Infinity", "infinity", "9007199254740993", "2.4703282292062327e-324", "2.4703282292062328e-324"];
for (const text of [...TEXTS, SPACED, ...HARD, "1e99999999999999999999", `9007199254740993.${"0".repeat(900)}1`]) {
  console.log(Number(text), parseFloat(text), parseInt(text), parseInt(text, 16), parseInt(text, 36));
}

const FAILURES = [
  () => (1).toFixed(101),
  () => (1).toPrecision(0),
  () => (1).toExponential(-1),
  () => (1).toString(37),
  () => Number.prototype.valueOf.call("1"),
];
for (const fail of FAILURES) {
  try {
    fail();
  } catch (error) {
    console.log(String(error));
  }
}

console.log(Number(), Number(null), Number([7]), new Number(3).toFixed(1), typeof new Number(3));
console.log(Number.isInteger(2 ** 60), Number.isSafeInteger(2 ** 53), Number.isFinite("1"));
console.log(isFinite(+"1"), isNaN(+"x"));

let seed = 1;
function next(bound: number): number {
  seed = (seed * 48271) % 2147483647;
  return seed % bound;
}

let checksum = 0;
let lost = 0;
for (let round = 0; round < 3000; round++) {
  const x = Number(`${next(1e9)}.${next(1e9)}${next(1e9)}e${round % 2 ? next(620) - 330 : next(30) - 20}`);
  if (Number(String(x)) !== x) lost++;
  const forms = `${x.toFixed(next(30))} ${x.toPrecision(1 + next(30))} ${x.toString(2 + next(35))}`;
  const text = `${x} ${forms} ${x % 0.7} ${x | 0}`;
  for (let index = 0; index < text.length; index++) checksum = (Math.imul(checksum, 31) + text.charCodeAt(index)) | 0;
}
console.log(checksum, lost);

// Seeded patterns against texts long enough for the vector scans, with the forms that the matcher has shortcuts for.

let seed = Number(process.argv[2] ?? 5);
function pick<T>(items: readonly T[]): T {
  seed = (seed * 48271) % 2147483647;
  return items[seed % items.length];
}

const CLASSES = String.raw`a b . \w \W \s [^a] [ab] [^é] [a€] [^\n😀] 😀 ÿ`.split(" ");
const WORDS = ["ab", "aab", "aaaaaaaaab", "b a", "é€", "^", "$", "\\b", "\\1"];
const COUNTS = ["", "*", "+", "?", "*?", "+?", "{3}", "{2,}", "{0,17}", "{2,}?", "{1,3}?"];
const LOOPS = ["(?:[ab]|é.)*", "(?:a|b )+", String.raw`(?:[^b\s]|\s\s|ba)*`, "(?:(a)|b)+", "(?:a|)+"];
const FLAGS = ["g", "g", "gi", "gy", "gm", "gs", "gu", "gsu", "d"];
const PIECES = [
  ["a", "b", " ", "\n", "a".repeat(15), "ab".repeat(9), "é", "ÿ"],
  ["a", "b", " ", "€", "😀", "a".repeat(17), "é€", "\u0161", "\ud83d", "\u8061"],
];

function term(): string {
  const run = pick(CLASSES) + pick(COUNTS);
  const look = `(?${pick(["=", "!", "<=", "<!"])}${pick([run, `(${run})`, pick(WORDS)])})`;
  return pick([run, run, run, `(${run})`, pick(WORDS), pick(WORDS), pick(LOOPS), look, `(?:${run}|${pick(WORDS)})`]);
}

for (let batch = 0; batch < Number(process.argv[3] ?? 4); batch++) {
  let checksum = 0;
  for (let round = 0; round < 100; round++) {
    const pieces = pick(PIECES);
    const text = Array.from({ length: pick([2, 8, 14]) }, () => pick(pieces)).join("");
    const regexp = new RegExp(`${Array.from({ length: pick([1, 2, 3]) }, term).join("")}()`, pick(FLAGS));
    const replaced = text.replace(regexp, (...parts) => `<${parts.slice(0, -1)}>`);
    const result = JSON.stringify([replaced, text.replace(regexp, "-"), text.split(regexp), text.match(regexp)]);
    if (process.argv[4] !== undefined) console.log(regexp, JSON.stringify(text), result);
    for (let at = 0; at < result.length; at++) checksum = (Math.imul(checksum, 31) + result.charCodeAt(at)) | 0;
  }
  console.log(checksum);
}

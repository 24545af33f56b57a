// Seeded patterns against seeded texts, in both widths. Each line is a checksum of what a batch gave.

let seed = 11;
function pick<T>(items: readonly T[]): T {
  seed = (seed * 48271) % 2147483647;
  return items[seed % items.length];
}

const ATOMS = String.raw`a b A é É ÿ . \w \W \d \s [a-c] [^a] [à-ÿ] \n 😀 \1 \u00e9 (?i:a)`.split(" ");
const ASSERTIONS = ["^", "$", "\\b", "\\B"];
const QUANTIFIERS = ["", "", "", "*", "+", "?", "*?", "+?", "{2}", "{1,2}"];
const GROUPS = ["(", "(", "(?:"];
const LOOKS = ["(?=", "(?!", "(?<=", "(?<!"];
const FLAGS = ["", "g", "i", "gi", "y", "gy", "m", "gm", "s", "u", "giu", "gv"];
const ALPHABETS = [[..."aabbA 1\n"], [..."abéÉÿ \n"], [..."abé😀\n€"]];

function term(depth: number): string {
  const kind = pick([0, 0, 0, 0, 1, 2, 2, 3]);
  if (kind === 1) return pick(ASSERTIONS);
  if (kind === 0 || depth === 0) return pick(ATOMS) + pick(QUANTIFIERS);
  if (kind === 2) return `${pick(GROUPS)}${pattern(depth - 1)})${pick(QUANTIFIERS)}`;
  return `${pick(LOOKS)}${pattern(depth - 1)})`;
}

function pattern(depth: number): string {
  const sequence = (): string => Array.from({ length: pick([1, 1, 2, 3]) }, () => term(depth)).join("");
  return Array.from({ length: pick([1, 1, 2]) }, sequence).join("|");
}

function outcome(source: string, flags: string, text: string): string {
  try {
    const regexp = new RegExp(source, flags);
    const found = regexp.exec(text);
    const first = [found, found?.index, regexp.lastIndex, regexp.test(text)];
    return JSON.stringify([first, text.replace(regexp, "<$&$1>"), text.split(regexp), text.match(regexp)]);
  } catch (error) {
    return (error as Error).name;
  }
}

for (let batch = 0; batch < 5; batch++) {
  let checksum = 0;
  for (let round = 0; round < 60; round++) {
    const alphabet = pick(ALPHABETS);
    const text = Array.from({ length: pick([0, 3, 6, 9]) }, () => pick(alphabet)).join("");
    const result = outcome(pattern(2), pick(FLAGS), text);
    for (let at = 0; at < result.length; at++) checksum = (Math.imul(checksum, 31) + result.charCodeAt(at)) | 0;
  }
  console.log(checksum);
}

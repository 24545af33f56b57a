// Pseudo-random documents, whose objects almost share their shapes, through both directions. argv[2] is how many.
let seed = 11;
const below = (bound: number) => (seed = (seed * 48271) % 2147483647) % bound;
const pick = <T>(items: T[]) => items[below(items.length)];
const KEYS = ["id", "i", "id2", "name", "0", "7", "-1", "", "a\\b", 'q"', "é", "€", "sixteen_letters_", "seventeen_letters", "__proto__"];
const UNITS = ["a", "b", " ", "z", "é", '"', "\\", "\n", "\x01", "/", "€", "😀", "\ud800", "\udc00"];

function make(depth: number): unknown {
  switch (below(depth > 0 ? 9 : 5)) {
    case 0: return below(pick([10, 1e5, 2e9])) * pick([1, -1, 1e6]);
    case 1: return below(pick([10, 1e4, 2e9])) / pick([3, 4, -10, 100, 1e6, 1e7, 1e8, 1e300]);
    case 2: return pick([true, false, null, undefined, NaN, -0]);
    case 3:
    case 4: { const units = UNITS.slice(0, pick([4, 5, 10, 14])); return Array.from({ length: below(pick([3, 18, 50])) }, () => pick(units)).join(""); }
    case 5: return Array.from({ length: below(6) }, () => make(depth - 1));
    default: return Object.fromEntries(KEYS.slice(0, pick([0, 2, 4, 4, 15])).filter(() => below(8) > 0).map((key) => [key, make(depth - 1)]));
  }
}

let hash = 0;
function mix(text: string): string {
  for (let i = 0; i < text.length; i++) hash = (hash * 31 + text.charCodeAt(i)) | 0;
  return text;
}
const rounds = Number(process.argv[2] ?? 300);
for (let round = 1; round <= rounds; round++) {
  const document = [make(3), make(3)];
  const text = mix(JSON.stringify(document, null, pick([0, 0, 2, "\t"])));
  mix(JSON.stringify(JSON.parse(text), null, pick(["", "€\x01"])));
  mix(JSON.stringify(document, (_, value) => value, 1));
  JSON.parse(text, (key, value, context?: any) => (mix(`${key}${context.source}`), value));
  if (round % (rounds / 10) === 0) console.log(hash);
}

const wide = Object.fromEntries(Array.from({ length: 300 }, (_, i) => [`k${i}`, i]));
console.log(JSON.parse(JSON.stringify([wide, wide]))[1].k299, JSON.parse('[{"a":1,"a":2},{"a":3,"a":4}]'));
let depth = 0;
for (let nest = JSON.parse("[".repeat(100000) + "]".repeat(100000)); nest; nest = nest[0]) depth++;
console.log(depth, JSON.stringify({ big: (JSON as any).rawJSON("1e1000") }));

// Line breaking and columns, on pseudo-random values. argv[2] is how many.
let seed = 7;
const below = (bound: number) => (seed = (seed * 48271) % 2147483647) % bound;
const pick = <T>(items: T[]) => items[below(items.length)];
const word = (longest: number) => Array.from({ length: below(longest) }, () => pick(["a", "b", "c", "d", "e", "_", " ", "日", "😀", "'", "\n", "e\u0301"].slice(0, pick([5, 5, 5, 12])))).join("");

function make(depth: number, kind: number = below(depth > 0 ? 10 : 5)): unknown {
  const size = pick([0, 1, 2, 3, 3, 5, 7, 8]);
  switch (kind) {
    case 0: return below(pick([10, 1000, 1e7]));
    case 1: return below(1e4) / 100 - 20;
    case 2: return word(pick([4, 8, 30]));
    case 3: return pick([true, null, undefined, -0, Symbol("s"), make]);
    case 4: return word(pick([3, 100]));
    case 5: { const item = below(4); return Array.from({ length: pick([6, 7, 16, 30, 100, 101, 120]) }, () => make(0, item)); }
    case 6: return Array.from({ length: size }, () => make(depth - 1));
    case 7: return new Map(Array.from({ length: size % 4 }, () => [make(0), make(depth - 1)]));
    default: return Object.fromEntries(Array.from({ length: size }, () => [word(9), make(depth - 1)]));
  }
}
for (let i = 0; i < Number(process.argv[2] ?? 14); i++) console.log(make(1 + below(4), 5 + below(5)));

// Tight loops on integers, which are what the optimiser gives a guarded version. Their inputs are hidden from the
// analysis, and lie so near the edge of a representation that a guard fails midway.

import type { Random } from "./random.ts";
import { type Program, freshName } from "./scope.ts";

const EDGES = [46341, 65536, 94906266, 2 ** 30, 1.5e9, 1.9e9, 2 ** 31, 2 ** 31, 2 ** 32, 2 ** 51, 2 ** 52, 2 ** 53];
const FACTORS = [2, 3, 31, 1000, 65537];
const LIES = ['"3"', "undefined", "null", "true", "0.5", "-0"];
const VARIABLES = ["p", "q", "r"];

function near(random: Random, edge: number): number {
  if (random.chance(25)) return random.below(9) - 1;
  return (edge - random.below(8)) * (random.chance(20) ? -1 : 1);
}

function term(random: Random, depth: number): string {
  const inner = (): string => term(random, depth - 1);
  if (depth <= 0) return random.pick([...VARIABLES, ...VARIABLES, "i", "table[i]", "(p | 0)", "(q | 0)", "1"]);
  return random.weighted([
    [10, () => `(${inner()} ${random.pick(["+", "+", "-"])} ${inner()})`],
    [4, () => `(${inner()} * ${random.chance(50) ? random.pick(FACTORS) : inner()})`],
    [2, () => `Math.${random.pick(["min", "max"])}(${inner()}, ${inner()})`],
    [1, () => random.pick([`Math.abs(${inner()})`, `(- ${inner()})`, `Math.floor(${inner()} / 3)`])],
    [3, inner],
  ]);
}

/** Each uses a term in a way that is faster on integers, and shows whether it was exact. */
function step(random: Random): string {
  const [target, value] = [random.pick(VARIABLES), term(random, 1 + random.below(2))];
  return random.weighted([
    [4, () => `${target} = ${value}; sum += ${target} % 1000;`],
    [3, () => `sum += ${value} % ${random.pick([7, 1000, 1000003])};`],
    [2, () => `${target} = ${value} ${random.pick(["% 1000003", "% 2147483647", "| 0", ">>> 0"])};`],
    [2, () => `sum ^= ${value};`],
    [3, () => `sum += table[${value}] ?? 5;`],
    [4, () => `if (${value} ${random.pick(["<", ">="])} ${random.pick(["i", "table[i]"])}) sum++;`],
    [1, () => `table[i] = ${value};`],
  ]);
}

/** The definition of a function, and a statement that calls it. */
export function kernel(program: Program): { definition: string; use: string } {
  const { random, lies } = program;
  const name = freshName(program, "kernel");
  const usualEdge = random.pick(EDGES);
  const elements = `[${random.several(6, 6, () => near(random, usualEdge)).join(", ")}]`;
  // Neighbours are passed together, so each edge gets a run of them.
  const inputs = [usualEdge, ...EDGES].flatMap((edge) =>
    random.several(3, 4, () => (random.chance(3 * lies) ? random.pick(LIES) : near(random, edge))),
  );
  return {
    definition: `function ${name}(p: number, q: number, r: number, table: ArrayLike<number>): void {
let sum = 0;
for (let i = 0; i < table.length; i++) {
${random.several(2, 4, () => step(random)).join("\n")}
}
note(sum); note(p); note(q); note(r);
}`,
    use: `{
const inputs = [${inputs.join(", ")}];
for (let at = 2; at < inputs.length; at++) {
${name}(inputs[at - 2], inputs[at - 1], inputs[at], ${random.pick([elements, `new Int32Array(${elements})`])});
}
}`,
  };
}

// Random regular expressions, and texts for them to match.

import type { Random } from "./random.ts";

const CHARACTERS = [..."aaabbcAB12 -é\n"];
/** These make a text two bytes wide. */
const WIDE_CHARACTERS = [..."λΛſ🌳"];
const NARROW_ATOMS = String.raw`a a b b c A 1 é λ ab ba abc \x20 \n \d \s [ab] [a-c1] [A-Zé] 🌳`.split(" ");
const BROAD_ATOMS = String.raw`. \w \w \W \S \D [^a] [^\s1] [\s\S]`.split(" ");
const ASSERTIONS = String.raw`^ $ \b \B`.split(" ");
const BOUNDED = ["?", "??", "{2}", "{0,2}", "{1,2}?"];
const UNBOUNDED = ["*", "*", "+", "+", "*?", "+?", "{2,}"];

interface Place {
  random: Random;
  /** Shared by the whole pattern. */
  groups: { count: number };
  depth: number;
  /** Within a repeated group, little may match and nothing repeats, or matching could take exponential time. */
  isRepeated: boolean;
}

export function pattern(random: Random): string {
  const source = alternatives({ random, groups: { count: 0 }, depth: 2, isRepeated: false });
  const chances = { d: 5, g: 40, i: 25, m: 20, s: 15, u: 20, y: 10 };
  const flags = Object.entries(chances).flatMap(([flag, percent]) => (random.chance(percent) ? flag : []));
  if (random.chance(15)) return `new RegExp(${JSON.stringify(source)}, "${flags.join("")}")`;
  return `/${source}/${flags.join("")}`;
}

export function text(random: Random): string {
  const characters = random.chance(25) ? [...CHARACTERS, ...WIDE_CHARACTERS] : CHARACTERS;
  return JSON.stringify(random.several(0, random.pick([8, 20, 40]), () => random.pick(characters)).join(""));
}

function alternatives(place: Place): string {
  const { random, depth } = place;
  const sequence = (): string => random.several(1, depth === 2 ? 3 : 2, () => term(place)).join("");
  return random.several(1, random.chance(35) ? 3 : 1, sequence).join("|");
}

function term(place: Place): string {
  const { random, groups, depth, isRepeated } = place;
  const quantifier = random.chance(50) ? "" : random.pick(isRepeated ? ["?", "??"] : [...BOUNDED, ...UNBOUNDED]);
  const inner = (): string => alternatives({ ...place, depth: depth - 1, isRepeated: isRepeated || quantifier !== "" });
  const capture = (): string => (++groups.count === 1 && random.chance(30) ? "?<first>" : "");
  return random.weighted([
    [10, () => random.pick(NARROW_ATOMS) + quantifier],
    [isRepeated ? 0 : 6, () => random.pick(BROAD_ATOMS) + quantifier],
    [2, () => random.pick(ASSERTIONS)],
    [groups.count > 0 ? 1 : 0, () => `(?:\\${1 + random.below(groups.count)})`],
    [depth > 0 ? 6 : 0, () => `(${random.chance(30) ? "?:" : capture()}${inner()})${quantifier}`],
    [depth > 0 ? 2 : 0, () => `(${random.pick(["?=", "?!", "?<=", "?<!"])}${inner()})`],
  ]);
}

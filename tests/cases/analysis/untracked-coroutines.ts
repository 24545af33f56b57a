// Coroutines and iterator helpers still end when there are too many for the analysis to tell apart.
const generators = [
  function* () { return 0 + (yield 0); },
  function* () { return 1 + (yield 1); },
  function* () { return 2 + (yield 2); },
  function* () { return 3 + (yield 3); },
  function* () { return 4 + (yield 4); },
  function* () { return 5 + (yield 5); },
  function* () { return 6 + (yield 6); },
  function* () { return 7 + (yield 7); },
  function* () { return 8 + (yield 8); },
  function* () { return 9 + (yield 9); },
  function* () { return 10 + (yield 10); },
  function* () { return 11 + (yield 11); },
  function* () { return 12 + (yield 12); },
  function* () { return 13 + (yield 13); },
  function* () { return 14 + (yield 14); },
  function* () { return 15 + (yield 15); },
];
const asyncFunctions = [
  async () => 0 + (await 0),
  async () => 1 + (await 1),
  async () => 2 + (await 2),
  async () => 3 + (await 3),
  async () => 4 + (await 4),
  async () => 5 + (await 5),
  async () => 6 + (await 6),
  async () => 7 + (await 7),
  async () => 8 + (await 8),
  async () => 9 + (await 9),
  async () => 10 + (await 10),
  async () => 11 + (await 11),
  async () => 12 + (await 12),
  async () => 13 + (await 13),
  async () => 14 + (await 14),
  async () => 15 + (await 15),
];
const asyncGenerators = [
  async function* () { yield 0; },
  async function* () { yield 1; },
  async function* () { yield 2; },
  async function* () { yield 3; },
  async function* () { yield 4; },
  async function* () { yield 5; },
  async function* () { yield 6; },
  async function* () { yield 7; },
  async function* () { yield 8; },
  async function* () { yield 9; },
  async function* () { yield 10; },
  async function* () { yield 11; },
  async function* () { yield 12; },
  async function* () { yield 13; },
  async function* () { yield 14; },
  async function* () { yield 15; },
];
const helpers = (source: Iterator<number>) => [
  Iterator.from(source).map((n) => n + 0),
  Iterator.from(source).filter((n) => n > 1),
  Iterator.from(source).flatMap((n) => [n, 2]),
  Iterator.from(source).take(3),
  Iterator.from(source).map((n) => n + 4),
  Iterator.from(source).filter((n) => n > 5),
  Iterator.from(source).flatMap((n) => [n, 6]),
  Iterator.from(source).take(7),
  Iterator.from(source).map((n) => n + 8),
  Iterator.from(source).filter((n) => n > 9),
  Iterator.from(source).flatMap((n) => [n, 10]),
  Iterator.from(source).take(11),
  Iterator.from(source).map((n) => n + 12),
  Iterator.from(source).filter((n) => n > 13),
  Iterator.from(source).flatMap((n) => [n, 14]),
  Iterator.from(source).take(15),
];
// An unknown key of an untracked object makes the analysis give up on precision.
globalThis[process.argv[9]]?.[process.argv[10]](generators, asyncFunctions, asyncGenerators, helpers);

function* all() {
  for (const generator of generators) console.log(yield* generator());
}
const steps = all();
for (let turn = 0; turn < 18; turn++) console.log(steps.next(turn));
console.log(await Promise.all(asyncFunctions.map((it) => it())));
console.log((await Promise.all(asyncGenerators.map((it) => Array.fromAsync(it())))).join());
for (let at = 0; at < 16; at++) console.log(helpers([1, 7, 20].values())[at].toArray());

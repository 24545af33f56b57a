// Objects that become scalars keep their identity and their state wherever they turn out to be seen.
const one = process.argv.length - 1;

class Point {
  x: number;
  y: number;
  constructor(x: number, y: number) {
    this.x = x;
    this.y = y;
  }
  plus(other: Point): Point {
    return new Point(this.x + other.x, this.y + other.y);
  }
}

function walk(steps: number): string {
  const seen: Point[] = [];
  let at = new Point(0, 0);
  for (let i = 0; i < steps; i++) {
    if (i % 3 === 0) at = at.plus(new Point(i, 0.5));
    seen.push(at);
  }
  return seen.map((point, i) => `${point.x}${point === seen[i - 1] ? "=" : ""}`).join();
}
console.log(walk(7 * one));

function nearest(values: number[], target: number): { index: number; gap: number } | null {
  let best = null;
  for (let index = 0; index < values.length; index++) {
    const gap = Math.abs(values[index] - target);
    if (best === null || gap < best.gap) best = { index, gap };
  }
  return best;
}
for (const values of [[], [4], [9, 2, 3.5, 8]]) console.log(nearest(values, 3 * one)?.index, nearest(values, 8)?.gap);

let kept: { count: number } | undefined;
function tally(turns: number, keepAt: number): string {
  const state = { count: 0 };
  for (let i = 0; i < turns; i++) {
    state.count += i;
    if (i === keepAt) kept = state;
    if (kept) kept.count++;
  }
  return `${state.count} ${kept === state}`;
}
console.log(tally(5 * one, 9), tally(5, 2), tally(3, 7), kept?.count);

function thrown(limit: number): string {
  const pair = [0, 1];
  let calls = 0;
  const advance = (): void => {
    calls++;
    [pair[0], pair[1]] = [pair[1], pair[0] + pair[1]];
    if (pair[1] > limit) throw pair;
  };
  try {
    for (let i = 0; i < 10; i++) advance();
    return `${calls} ${pair[1]}`;
  } catch (error) {
    pair[0] = -1;
    return `${calls} ${error === pair} ${error}`;
  }
}
console.log(thrown(20 * one), thrown(1000));

const ORIGIN = new Point(1, 2);
const SIZES = [1, 2, 3];
const sizes = (): number => SIZES.length + SIZES[1];
function pick(flag: boolean): number {
  const point = flag ? ORIGIN : new Point(3, 4);
  return point.x * 10 + point.y + (point === ORIGIN ? 100 : 0);
}
console.log(pick(one > 0), pick(one < 0), sizes(), SIZES.unshift(7), sizes());

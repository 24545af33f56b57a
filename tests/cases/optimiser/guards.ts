// Loops whose guarded versions meet what they took to be unlikely, at the first turn and in the middle.
const one = process.argv.length - 1;
const show = (x: unknown): string => (Object.is(x, -0) ? "-0" : String(x));

function products(start: number, factor: number, turns: number): string {
  let value = start;
  let low = 0;
  for (let i = 0; i < turns; i++) {
    value = value * factor + i;
    low = (low + (value % 1000)) % 977;
  }
  return `${show(value)} ${show(low)}`;
}
for (const [start, factor, turns] of [[1, 3, 20], [1, 3, 60], [-5, 7, 30], [0.5, 2, 9], [1, 1.5, 9], [2 ** 52, 1, 9], [1, 2, 2.5], [NaN, 1, 3]]) {
  console.log("products", products(start * one, factor, turns));
}

function zeros(values: number[], by: number): string {
  const results: number[] = [];
  for (let i = 0; i < values.length; i++) {
    const product = values[i] * by;
    results.push(product, product % 5, -product % 3, Math.floor(values[i] / 4), values[(product & 1) + i - 1]);
  }
  return results.map(show).join(" ");
}
console.log(zeros([3, 0, -10, 5, -1], -one), "|", zeros([0, -4, 15, -0], one - 1));

function window(data: Uint8Array, from: number, to: number, log: number[]): number {
  let sum = 0;
  for (let i = from; i < to; i++) {
    log[0]++;
    sum += data[i - 1] + data[i] * 2 + data[i + 2];
    data[i + 1] = sum;
    log[1] += data[i + 1];
  }
  return sum;
}
for (const [from, to] of [[1, 6], [0, 4], [4, 9], [1.5, 4], [-3, -1], [3, 3]]) {
  const [data, log] = [new Uint8Array([1, 2, 3, 4, 5, 6, 7, 8]), [0, 0]];
  console.log("window", window(data, from, to * one, log), data.join(), log.join());
}

function rows(table: number[][], width: number): number {
  let hash = 0;
  for (let y = 0; y < table.length; y++) {
    try {
      for (let x = 0; x < width; x++) hash = (hash * 31 + table[y][x]) % 1009;
      if (y === 1) table[y + 1].length = 1;
    } catch (error) {
      hash = (error as Error).message.length;
    }
  }
  return hash;
}
console.log(rows([[1, 2]], 2 * one), rows([[1, 2], [3, 4], [5, 6]], 2), rows([[1], [2]], 1), rows([[1, , 3] as number[]], 3));

function grow(list: number[], count: number): string {
  list.push(0);
  for (let i = 1; i < count; i += 2) list[i] = (list[i - 2] ?? 1) * 3;
  return `${list.length} ${list.join()}`;
}
console.log(grow([], 8 * one), grow([5, 5, 5], 8));

const WEIGHTS = [[1, 2, 1], [2, 4, 2]];
const clamp = (value: number, low: number, high: number): number => (value < low ? low : value > high ? high : value);
function blur(data: Int32Array, width: number): string {
  const out = new Int32Array(data.length);
  for (let x = 0; x < data.length; x++) {
    let sum = 0;
    for (let dy = 0; dy < 2; dy++) for (let dx = -1; dx <= 1; dx++) sum += data[clamp(x + dx, 0, width - 1) + dy] * WEIGHTS[dy][dx + 1];
    out[x] = Math.floor(sum / 12);
  }
  return out.join();
}
for (const width of [4, 5, 0, 2.5]) console.log("blur", blur(new Int32Array([9, -40, 7, 2 ** 31 - 1, 100]), width * one));

function paths(n: number): number {
  return n < 2 ? n : paths(n - 1) + paths(n - 2);
}
let visits = 0;
function counted(n: number): number {
  visits++;
  return n < 2 ? n : counted(n - 1) + counted(n - 2);
}
console.log([20, 7.5, -0, -3, 1, -(2 ** 31)].map((n) => show(paths(n * one))).join(), counted(15 * one), visits);

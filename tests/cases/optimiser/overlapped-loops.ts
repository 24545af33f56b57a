// Inner loops that are run ahead for later turns of the outer one must see what those turns would.
const one = process.argv.length - 1;
const matrix = (n: number, seed: number): number[][] =>
  Array.from({ length: n }, (_, i) => Array.from({ length: n }, (_, j) => ((i * 7 + j * seed) % 5) / 4 - 0.3));

function multiply(a: number[][], b: number[][], out: number[][], n: number, stop: number): string {
  for (let i = 0; i < n; i++) {
    for (let j = 0; j < n; j++) {
      let sum = 0.5;
      for (let k = 0; k < n; k++) sum += a[i][k] * b[k][j];
      out[i][j] = sum;
      if (j === stop) break;
    }
  }
  return out.map((row) => row.reduce((hash, value) => hash * 0.75 + value, 0)).join(" ");
}
for (const n of [0, 1, 3, 4, 5, 9]) console.log(n, multiply(matrix(n, 1), matrix(n, 2), matrix(n, 3), n * one, -1));
const [a, b, ragged] = [matrix(6, 1), matrix(6, 3), matrix(6, 2)];
ragged[3].length = 2;
console.log("into the first", multiply(a, b, a, 6, -1));
console.log("into the second", multiply(matrix(6, 4), b, b, 6, -1));
console.log("cut short", multiply(matrix(6, 4), matrix(6, 1), matrix(6, 1), 6, 1));
console.log("ragged", multiply(matrix(6, 4), ragged, matrix(6, 1), 6, -1));

function smooth(from: Float64Array, to: Float64Array, span: number): string {
  for (let pass = 0; pass < 2; pass++) {
    for (let i = 0; i < to.length; i++) {
      let sum = 0.25;
      for (let k = 0; k < span; k++) sum = sum * 0.5 + from[i + k];
      to[i] = sum;
    }
  }
  return to.join();
}
const samples = Float64Array.from({ length: 16 }, (_, i) => i / 8);
console.log(smooth(samples, new Float64Array(10), 3 * one));
console.log(smooth(samples, samples.subarray(2, 12), 3));
console.log(smooth(samples, new Float64Array(16), 2));

function escapes(size: number): string {
  let text = "";
  for (let column = 0; column < size; column++) {
    const c = (column * 2.4) / size - 2.1;
    let [x, turns] = [0, 0];
    while (turns < 50 && x * x < 3) {
      x = x * x + c;
      turns++;
    }
    text += `${turns}:${x.toFixed(3)} `;
  }
  return text;
}
console.log(escapes(13 * one), escapes(2));

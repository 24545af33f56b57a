// Integers and references beyond the first few parameters are passed as 64 bits.

function walk(a: number, b: string, c: number, scale: number, d: boolean, e: number, f: { n: number }, g: number): number {
  if (a === 0) return b.length + c + scale + e + f.n + g + Number(d);
  const next = walk(a - 1, b, -c | 0, scale / 2, !d, ~e, { n: f.n + 1 }, (g * 3) | 0);
  return next + (a % 4 === 0 ? walk(a - 2, `${b}.`, e, scale, d, c, f, -g | 0) : e);
}
console.log(walk(24, "text", -7, 0.5, true, -2147483648, { n: 0 }, 11));

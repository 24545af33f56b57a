// Values that live across collections, suspensions and exits from guarded loops, in every representation.
type Link = { value: number; next: Link | null };
function chain(count: number): Link | null {
  let head: Link | null = null;
  for (let i = 0; i < count; i++) head = { value: i, next: head };
  return head;
}
function sum(link: Link | null): number {
  return link === null ? 0 : link.value + sum(link.next);
}

function swaps(turns: number): string {
  let [a, b, c] = [chain(2), chain(3), chain(4)];
  const kept = chain(5);
  for (let i = 0; i < turns; i++) {
    const first = a;
    a = b;
    b = c;
    c = i % 7 === 0 ? chain(i % 11) : first;
  }
  return [a, b, c, kept].map(sum).join();
}
console.log(swaps(0), swaps(1), swaps(5000));

function* everything(limit: number): Generator<unknown, string, number> {
  let [small, wide, real, flag] = [1, 4294967295, 0.5, false];
  let mixed: unknown = chain(3);
  for (let i = 0; i < limit; i++) {
    for (let j = 0; j < 3; j++) {
      if ((i + j) % 2 === 0) small = (small * 3 + (yield mixed)) | 0;
      else wide = (wide * 5 + j) >>> 0;
      try {
        if (j === 2) throw chain(i % 5);
      } catch (thrown) {
        real += sum(thrown as Link) * (yield flag);
      } finally {
        flag = !flag;
        mixed = flag ? `${small}` : j === 1 ? real : chain(j);
      }
    }
  }
  return `${small} ${wide} ${real} ${flag}`;
}
const running = everything(400);
let step = running.next(0);
for (let sent = 0; !step.done; sent++) step = running.next(sent);
console.log(step.value);

// The guards fail in the middle of the inner loop, on some turns of the outer one.
function uneven(rows: number[][], scale: number): number {
  let total = 0;
  for (let i = 0; i < rows.length; i++) {
    for (let j = 0; j < 4; j++) total = total * scale + (rows[i][j] ?? -1);
  }
  return total;
}
console.log(uneven([[1, 2, 3, 4], [5], [6, 7, 8, 9], [], [2 ** 31, 0.5, 1, 1]], 3));

function sparse(key: number): string {
  switch (key) {
    case -2147483648: return "least";
    case -1000: return "a";
    case 0: case 1: case 2: case 3: case 5: return "small";
    case 4: return "four";
    case 70000: return "b";
    case 2147483647: return "most";
    default: return "other";
  }
}
console.log([-2147483648, -1000, -0, 4, 5, 6, 0.5, 70000, 2147483647, 4294967296, NaN].map(sparse).join());

// A NaN from a typed array must not be taken for a reference.
const bits = new Uint32Array([8, 0xfffc0000]);
const smuggled: unknown[] = [new Float64Array(bits.buffer)[0], {}];
console.log(typeof smuggled[0], smuggled[0]);

const dividends = [7, -7, 0, -0, 7.5, 2 ** 53, 2 ** 63, 1e300, Infinity, NaN];
for (const divisor of [7, -2, 0, 0.25, 2 ** 63]) console.log(dividends.map((it) => it % divisor));
console.log(dividends.map((it) => it % 7), dividends.map((it) => (it * 2049 + 4096) | 0));

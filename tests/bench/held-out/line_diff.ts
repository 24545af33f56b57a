// Myers' difference of two revisions of a text, by lines, and the patch applied again.
type Edit = { kind: "keep" | "add" | "remove"; line: string };

let seed = 17;
const random = (n: number): number => (seed = (seed * 48271) % 2147483647) % n;

function diff(before: string[], after: string[]): Edit[] {
  const offset = before.length + after.length;
  const furthest: number[] = new Array(2 * offset + 2).fill(0);
  const history: number[][] = [];
  for (let d = 0; d <= offset; d++) {
    history.push(furthest.slice(offset - d, offset + d + 2));
    for (let k = -d; k <= d; k += 2) {
      const goesDown = k === -d || (k !== d && furthest[offset + k - 1] < furthest[offset + k + 1]);
      let x = goesDown ? furthest[offset + k + 1] : furthest[offset + k - 1] + 1;
      while (x < before.length && x - k < after.length && before[x] === after[x - k]) x++;
      furthest[offset + k] = x;
      if (x >= before.length && x - k >= after.length) return trace(before, after, history);
    }
  }
  throw new Error("unreachable");
}

function trace(before: string[], after: string[], history: number[][]): Edit[] {
  const edits: Edit[] = [];
  let [x, y] = [before.length, after.length];
  for (let d = history.length - 1; d >= 0; d--) {
    const at = (k: number): number => history[d][k + d];
    const k = x - y;
    const previous = k === -d || (k !== d && at(k - 1) < at(k + 1)) ? k + 1 : k - 1;
    const [startX, startY] = [at(previous), at(previous) - previous];
    for (; x > startX && y > startY; x--, y--) edits.push({ kind: "keep", line: before[x - 1] });
    if (d > 0) edits.push(x === startX ? { kind: "add", line: after[--y] } : { kind: "remove", line: before[--x] });
  }
  return edits.reverse();
}

const statement = (): string => `${" ".repeat(2 * random(4))}total += item${random(60)}.${["size", "cost"][random(2)]};`;
let text = Array.from({ length: 3000 }, statement);
let changes = 0;
for (let revision = 0; revision < 150; revision++) {
  const next = text.flatMap((line) => {
    const roll = random(12);
    return roll === 0 ? [] : roll === 1 ? [line, statement()] : [line];
  });
  const edits = diff(text, next);
  changes += edits.filter((edit) => edit.kind !== "keep").length;
  text = edits.filter((edit) => edit.kind !== "remove").map((edit) => edit.line);
  if (text.join("\n") !== next.join("\n")) throw new Error("the patch is wrong");
}
console.log(text.length, changes);

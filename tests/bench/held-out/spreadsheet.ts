// Recalculates the cells that depend on an edit, in topological order.
type Formula =
  | { kind: "value"; value: number }
  | { kind: "sum" | "average" | "max"; cells: string[] }
  | { kind: "if"; test: string; limit: number; yes: string; no: string };

interface Cell {
  formula: Formula;
  value: number;
  readers: Set<Cell>;
}

class Sheet {
  private readonly cells = new Map<string, Cell>();
  evaluations = 0;

  get(name: string): number {
    return this.cells.get(name)?.value ?? 0;
  }

  set(name: string, formula: Formula): void {
    const cell = this.cells.get(name) ?? { formula, value: 0, readers: new Set<Cell>() };
    this.cells.set(name, cell);
    for (const input of inputsOf(cell.formula)) this.cells.get(input)?.readers.delete(cell);
    cell.formula = formula;
    for (const input of inputsOf(formula)) this.cells.get(input)?.readers.add(cell);
    const [order, seen] = [[] as Cell[], new Set<Cell>()];
    const visit = (next: Cell): void => {
      if (seen.has(next)) return;
      seen.add(next);
      next.readers.forEach(visit);
      order.push(next);
    };
    visit(cell);
    for (const stale of order.reverse()) stale.value = this.evaluate(stale.formula);
  }

  private evaluate(formula: Formula): number {
    this.evaluations++;
    if (formula.kind === "value") return formula.value;
    if (formula.kind === "if") return this.get(this.get(formula.test) > formula.limit ? formula.yes : formula.no);
    const values = formula.cells.map((name) => this.get(name));
    if (formula.kind === "max") return Math.max(...values);
    const sum = values.reduce((a, b) => a + b, 0);
    return formula.kind === "sum" ? sum % 1000 : sum / values.length;
  }
}

function inputsOf(formula: Formula): string[] {
  return formula.kind === "value" ? [] : formula.kind === "if" ? [formula.test, formula.yes, formula.no] : formula.cells;
}

const [COLUMNS, ROWS] = [26, 200];
let seed = 41;
const random = (n: number): number => (seed = (seed * 48271) % 2147483647) % n;
const nameOf = (column: number, row: number): string => String.fromCharCode(65 + column) + (row + 1);
const sheet = new Sheet();
function edit(column: number, row: number): void {
  const near = (): string => nameOf(column - 1, (row + random(5)) % ROWS);
  const kind = (["sum", "average", "max", "if"] as const)[random(4)];
  if (column === 0) sheet.set(nameOf(column, row), { kind: "value", value: random(1000) });
  else if (kind === "if") sheet.set(nameOf(column, row), { kind, test: near(), limit: 500, yes: near(), no: near() });
  else sheet.set(nameOf(column, row), { kind, cells: Array.from({ length: 2 + random(3) }, near) });
}
for (let column = 0; column < COLUMNS; column++) for (let row = 0; row < ROWS; row++) edit(column, row);
for (let i = 0; i < 6000; i++) edit(random(COLUMNS), random(ROWS));
console.log(sheet.evaluations, sheet.get("Z1").toFixed(3), sheet.get("Z100").toFixed(3));

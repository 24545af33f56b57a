// Solves random 3-SAT problems by unit propagation and backtracking.
let seed = 79;
const random = (n) => (seed = (seed * 48271) % 2147483647) % n;

function Solver(variables, clauses) {
  this.values = new Array(variables + 1).fill(0);
  this.trail = [];
  this.decisions = 0;
  this.clauses = clauses;
  this.occurrences = new Map();
  for (const clause of clauses) {
    for (const literal of clause) {
      if (!this.occurrences.has(literal)) this.occurrences.set(literal, []);
      this.occurrences.get(literal).push(clause);
    }
  }
}

Solver.prototype.truth = function (literal) {
  return literal > 0 ? this.values[literal] : -this.values[-literal];
};

Solver.prototype.assign = function (first) {
  const pending = [first];
  while (pending.length) {
    const literal = pending.pop();
    if (this.truth(literal) < 0) return false;
    if (this.truth(literal) > 0) continue;
    this.values[Math.abs(literal)] = Math.sign(literal);
    this.trail.push(Math.abs(literal));
    for (const clause of this.occurrences.get(-literal) || []) {
      if (clause.some((other) => this.truth(other) > 0)) continue;
      const free = clause.filter((other) => this.truth(other) === 0);
      if (free.length === 0) return false;
      if (free.length === 1) pending.push(free[0]);
    }
  }
  return true;
};

Solver.prototype.solve = function () {
  let best;
  let fewest = Infinity;
  for (const clause of this.clauses) {
    if (clause.some((literal) => this.truth(literal) > 0)) continue;
    const free = clause.filter((literal) => this.truth(literal) === 0);
    if (free.length < fewest) [best, fewest] = [free[0], free.length];
    if (fewest === 2) break;
  }
  if (best === undefined) return true;
  const mark = this.trail.length;
  for (const literal of [best, -best]) {
    this.decisions++;
    if (this.assign(literal) && this.solve()) return true;
    while (this.trail.length > mark) this.values[this.trail.pop()] = 0;
  }
  return false;
};

let [solved, decisions] = [0, 0];
for (let round = 0; round < 30; round++) {
  const literal = () => (1 + random(90)) * (random(2) ? 1 : -1);
  const solver = new Solver(90, Array.from({ length: 385 }, () => [literal(), literal(), literal()]));
  if (solver.solve()) solved++;
  decisions += solver.decisions;
}
console.log(solved, decisions);

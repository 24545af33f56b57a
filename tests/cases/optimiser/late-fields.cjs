// Properties that are added after construction, spread, literal tables and `arguments`, in a program that stays tracked.
function Base(id) { this.id = id; }
Base.prototype.describe = function () { return "base " + this.id + " " + this.extra; };
Base.prototype.shared = 1;
function Derived(id) { Base.call(this, id); if (id % 2) this.extra = id / 4; }
Derived.prototype = Object.create(Base.prototype);
const items = [new Base(1), new Derived(2), new Derived(3)];
const show = () => console.log(items.map((item) => item.describe() + " " + item.shared).join());
show();
Derived.prototype.describe = function () { return "derived " + Base.prototype.describe.apply(this, arguments); };
items[1].shared = undefined;
items[2].shared += 0.5;
Base.prototype.shared = "late";
show();

// A late field that something lists, deletes or tests for is an ordinary property.
const listed = {}, tested = {}, deleted = {}, closed = {};
for (const flip of [true, false]) {
  const made = {};
  if (flip) { made.b = 1; made.a = 2; } else { made.a = 3; made.b = 4; }
  console.log(Object.keys(made).join(), made.a + made.b);
}
listed.z = 1; listed.y = 2;
console.log("x" in tested, (tested.x = undefined), "x" in tested, JSON.stringify(listed));
deleted.x = 1; delete deleted.x;
closed.before = 1; Object.preventExtensions(closed); closed.after = 2; closed.before = 3;
console.log(deleted.x, closed.before, closed.after);
let scope = { depth: 0 };
for (let i = 1; i < 4; i++) { scope = Object.create(scope); if (i === 2) scope.name = "two"; }
console.log(scope.name, scope.depth, scope.none);

const copy = (source, n) => ({ ...source, n, last: true });
const changing = { a: 1, n: "old" };
console.log(copy({ a: 0.5, n: 1, b: "x" }, 2), copy({ b: [] }, 3), copy(null, 4), copy(undefined, 5), copy(7, 6));
console.log({ ...changing, b: (changing.a = 2) }, { ...new Base(9) }, { ..."hi" }, { ...[1] }, { ...{ get g() { return 1; } } });
let state = { count: 0, name: "s" };
for (let i = 0; i < 5; i++) state = i % 2 ? { ...state, count: state.count + 0.5 } : { ...state, flag: i };
const grown = { a: 1 };
const before = { ...grown };
grown.b = 2;
console.log(state, before, { ...grown }, Object.isFrozen({ ...Object.freeze({ a: 1 }) }));

const rows = [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [2], [], ["x", 0.5], { a: [1] }, { a: [2.5] }, { b: 1 }];
rows[0].push(9);
console.log(rows.map((row) => { const [x, y] = Array.isArray(row) ? row : [row.a?.[0], row.b]; return `${x}:${y}`; }).join(), rows[1].length);

function optional(a) { return [a, arguments.length, arguments.length > 1 ? arguments[1] : "none", arguments[5], arguments[-1]].join(); }
function named(key) { return typeof arguments[key]; }
function aliased(a) { a = 2; return arguments[0]; }
const custom = { apply(_, args) { args[0] = "changed"; return Array.isArray(args); } };
function handsOver(a) { return custom.apply(null, arguments); }
function readsAfter(a) { custom.apply(null, arguments); return a + arguments[0]; }
console.log(optional(1), optional(1, 2), ["callee", "map", "0", "length"].map(named).join(), aliased(1), handsOver(1), readsAfter(1));

let notes = "";
for (const text of ["a1 \u0100", ""]) {
  for (let i = -1; i <= text.length; i += 0.5) {
    const c = text[i];
    notes += [c === "a", c === "ab", c === "", c === undefined, !c, c >= "0" && c <= "9", "a" < c, c === text[i + 9], c?.length].map(Number).join("") + " ";
  }
}
console.log(notes);
const edges = [0, -0, NaN, Infinity, -Infinity, 1.5];
const extremes = [];
for (const a of edges) for (const b of edges) extremes.push(Math.min(a, b), Math.max(a, b));
console.log(extremes.map((x) => (Object.is(x, -0) ? "-0" : x)).join());

// After a leading spread, V8 has an order of its own.
const s = { q: 1 }, k = "k";
const literals = [
  { ...s, a: 1, b: 2, a: 3 },
  { ...s, a: 1, b: 1, [k]: 1, a: 2 },
  { ...s, get g() { return 1; }, a: 1, set g(v) {}, get h() { return 2; }, b: 1, [k]: 1, get i() { return 3; }, c: 1 },
  { ...s, a: console.log("evaluated"), b: 1, get a() { return 4; }, c: 1 },
  { ...s, [k]: 1, a: 1, b: 1, a: 2 },
  { ...s, get a() { return 5; }, b: 1, a: 1, set a(v) {}, c: 1 },
  { ...s, get 1() { return 6; }, 1: 7 },
];
console.log(literals.map((literal) => Object.entries(literal).join(" ")));

// An element of a prototype shows through holes, and moves with them.
(Array.prototype as any)[0] = "inherited";
const sparse: unknown[] = [];
sparse.length = 1;
sparse.unshift("first");
const gaps = [, 1, 2];
console.log(sparse, gaps.shift(), gaps, [, 5].slice(), [, 5].pop(), [][0], [7].concat([, 8]));

// Reading again sees what has since happened to the prototype.
const short = [1];
(Object.prototype as any)[5] = "filler";
console.log(short[5], 5 in short);
delete (Object.prototype as any)[5];
console.log(short[5], 5 in short);
const parent = [10, 20, 30], child = [1];
Object.setPrototypeOf(child, parent);
for (let i = 0; i < 3; i++) { const before = child[2]; parent[2]++; console.log(before, child[2], child[3]); parent.push(i); }

// An accessor without a getter hides an inherited element, and reads as undefined.
const writeOnly: unknown[] = [];
Object.defineProperty(writeOnly, "0", { set() {}, configurable: true });
console.log(writeOnly[0], writeOnly.filter((value) => value === undefined).length);

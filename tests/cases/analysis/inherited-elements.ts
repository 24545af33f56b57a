// An element of a prototype shows through holes, and moves with them.
(Array.prototype as any)[0] = "inherited";
const sparse: unknown[] = [];
sparse.length = 1;
sparse.unshift("first");
const gaps = [, 1, 2];
console.log(sparse, gaps.shift(), gaps, [, 5].slice(), [, 5].pop(), [][0], [7].concat([, 8]));

// Strings that share memory must not see each other's appends, and building them must stay linear.

function checksum(text: string): number {
  let sum = 0;
  for (let index = 0; index < text.length; index++) sum = (Math.imul(sum, 31) + text.charCodeAt(index)) | 0;
  return sum;
}

let seed = 7;
function next(bound: number): number {
  seed = (seed * 48271) % 2147483647;
  return seed % bound;
}

const pool = ["start"];
for (let step = 0; step < 2000; step++) {
  const base = next(4) === 0 ? pool[next(pool.length)] : pool[pool.length - 1];
  const choice = next(40);
  if (choice === 0) pool.push(`${base}€`);
  else if (choice === 1) pool.push(base + "long".repeat(90));
  else if (choice < 5) pool.push(base.slice(next(base.length)));
  else if (choice < 8) pool.push(step + base);
  else pool.push(base + step);
}
console.log(pool.reduce((sum, text) => sum ^ checksum(text), 0));

let readWhileAppending = "a";
let prepended = "";
let forked = "";
let forkLengths = 0;
for (let step = 0; step < 100000; step++) {
  readWhileAppending += readWhileAppending.charCodeAt(step >> 1) % 3;
  prepended = (step % 10) + prepended;
  forkLengths += `${forked}x`.length;
  forked += "y";
}
console.log(checksum(readWhileAppending), checksum(prepended), checksum(forked), forkLengths);

const wide = "€ equal in either width".slice(2);
const counts: Record<string, number> = { "equal in either width": 1 };
counts[wide]++;
for (let step = 0; step < 20000; step++) counts[`key${step % 5000}`] = step;
console.log(wide === "equal in either width", wide < "equal in f", counts["equal in either width"], counts.key4999);

let doubled = "x".repeat(100);
try {
  for (;;) doubled += doubled;
} catch (error) {
  console.log(String(error), doubled.length);
}

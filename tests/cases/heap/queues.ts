// `shift` moves the start of an array's store. Each kind of element goes through that while collections run.

function drain<T>(make: (n: number) => T, weigh: (item: T) => number, count: number): number {
  const queue: T[] = [];
  let sum = 0;
  for (let n = 0; n < count; n++) {
    queue.push(make(n));
    if (n % 3 === 2) sum = (sum * 31 + weigh(queue.shift()!)) % 1000003;
    if (n % 1001 === 1000) sum += queue.splice(0, 7).length + weigh(queue[0]);
    if (n % 4999 === 0) queue.unshift(make(n));
  }
  while (queue.length > 0) sum = (sum * 31 + weigh(queue.shift()!)) % 1000003;
  return queue.shift() === undefined ? sum : -1;
}

console.log(drain((n) => n, (n) => n, 20000));
console.log(drain((n) => n / 4, (n) => n * 4, 20000));
console.log(drain((n) => n % 5 < 2, Number, 20000));
console.log(drain((n) => ({ n, text: `item ${n}` }), (item) => item.n + item.text.length, 20000));
console.log(drain((n) => (n % 2 === 0 ? n : [n]), (item) => (typeof item === "number" ? item : item[0]), 20000));

// The length of this store reads as an address in the nursery, and lands on slots that the barrier has noted.
const long = Array.from({ length: 700000 }, (_, n) => `${n & 7}`);
let total = 0;
for (let n = 0; n < 50000; n++) {
  long[1] = `first ${n}`;
  long[2] = `second ${n}`;
  total += long.shift()!.length;
}
console.log(total, long.splice(0, 600000).length, long.length, long.join("").length);

const holey: (number | undefined)[] = [0, 1, 2];
holey[6] = 6;
holey[5000] = 7;
console.log(holey.shift(), holey.shift(), holey.length, 0 in holey, 1 in holey, holey[4], holey[4998]);
const short = [1, 2, 3];
short.length = 6;
console.log(short.shift(), short.splice(0, 3), short, short.push(9), short);

// Moving the elements of an old store, small and large, must not lose young ones.
for (const size of [50, 3000]) {
  const recent: (number | { text: string })[] = [];
  const names: string[] = [];
  let weight = 0;
  for (let n = 0; n < 12000; n++) {
    recent.unshift(n % 3 === 0 ? n : { text: `entry ${n}` });
    names.splice(n % 4, 0, `name ${n}`);
    if (n >= size) weight += JSON.stringify(recent.pop()).length + names.pop()!.length;
  }
  console.log(weight);
}

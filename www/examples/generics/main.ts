// One generic heap, used for numbers and for objects. To see what became of
// each use, put the cursor in a method of heap.ts and open Explain or IR.

import { Heap } from "./heap.ts";

interface Task {
  id: number;
  due: number;
}

let seed = 1;
const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;

/** Keeps the largest few of many items, without sorting them all. */
function largest<T>(heap: Heap<T>, keep: number, total: number, make: (index: number) => T): T[] {
  for (let index = 0; index < total; index++) {
    heap.push(make(index));
    if (heap.size > keep) heap.pop();
  }
  return Array.from({ length: heap.size }, () => heap.pop()).reverse();
}

const total = Number(process.argv[2] ?? 500_000);

const numbers = largest(new Heap<number>((a, b) => a < b), 1000, total, random);
console.log("largest numbers:", numbers.slice(0, 3));

const byDue = new Heap<Task>((a, b) => a.due < b.due);
const tasks = largest(byDue, 1000, total, (id) => ({ id, due: Math.floor(random() * 1e6) }));
console.log("latest tasks:", tasks.slice(0, 3));

// What benchmark.ts calls.

interface Point {
  x: number;
  y: number;
}

interface Person {
  name: string;
  age: number;
  tags: string[];
}

export const add = (a: number, b: number): number => a + b;
export const greet = (name: string): string => `Hello, ${name}!`;
export const midpoint = (a: Point, b: Point): Point => ({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });
export const adults = (people: Person[]): Person[] => people.filter((person) => person.age >= 18);
export const squares = (numbers: number[]): number[] => numbers.map((x) => x * x);
export const next = async (n: number): Promise<number> => n + 1;

export function countPrimes(limit: number): number {
  const isComposite = new Uint8Array(limit);
  let count = 0;
  for (let n = 2; n < limit; n++) {
    if (isComposite[n]) continue;
    count++;
    for (let multiple = n * n; multiple < limit; multiple += n) isComposite[multiple] = 1;
  }
  return count;
}

export function checksum(bytes: Uint8Array): number {
  let hash = 0x811c9dc5 | 0;
  for (let i = 0; i < bytes.length; i++) hash = Math.imul(hash ^ bytes[i], 0x01000193);
  return hash >>> 0;
}

export function commonestWord(text: string): string {
  const counts = new Map<string, number>();
  for (const word of text.split(" ")) counts.set(word, (counts.get(word) ?? 0) + 1);
  return [...counts].reduce((best, entry) => (entry[1] > best[1] ? entry : best))[0];
}

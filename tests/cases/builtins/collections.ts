// Map, Set and the iterator helpers.
function show(action: () => unknown): void {
  try {
    console.log(action());
  } catch (error) {
    console.log(String(error));
  }
}
const object = {};
const keys = [0, -0, NaN, 1.5, 2 ** 40, "1", 1, "a" + keysSuffix(), "ab", object, {}, null, undefined, true, Symbol.iterator];
function keysSuffix(): string {
  return "abc".slice(1, 2);
}
const byKey = new Map(keys.map((key, i) => [key, i]));
show(() => [byKey.size, keys.map((key) => byKey.get(key)).join(), byKey.has({}), byKey.delete(NaN), byKey.delete(NaN)]);
show(() => [...new Set([-0]).entries(), ...Map.groupBy([1, 2, 3], (n) => n % 2)]);

// An iterator keeps its place while the table grows, shrinks and is cleared.
const numbers = new Set(Array.from({ length: 200 }, (_, i) => i));
const cursor = numbers.values();
for (let i = 0; i < 100; i++) cursor.next();
for (let i = 0; i < 200; i++) if (i % 50 !== 7) numbers.delete(i);
show(() => cursor.next());
for (let i = 1000; i < 1100; i++) numbers.add(i);
show(() => [cursor.next().value, cursor.next().value]);
numbers.clear();
numbers.add(-1);
show(() => [cursor.next(), cursor.next(), numbers.add(-2).size, cursor.next()]);

const recent = new Map<number, string>();
for (let i = 0; i < 5000; i++) {
  const key = (i * i) % 97;
  recent.delete(key);
  recent.set(key, "v" + i);
  if (recent.size > 4) recent.delete(recent.keys().next().value!);
}
recent.forEach((value, key, map) => console.log(key, value, key > 0 && map.set(0, "last").size));

const left = new Set([1, 2, 3]);
for (const right of [new Set([3, 2]), new Set([5, 4, 3, 2, 1]), new Map([[9, 0]])] as Set<number>[]) {
  show(() => [left.union(right), left.intersection(right), left.difference(right), left.symmetricDifference(right)].map((set) => [...set]));
  show(() => [left.isSubsetOf(right), left.isSupersetOf(right), left.isDisjointFrom(right)]);
}

function counter(): IteratorObject<number> {
  let next = 0;
  return Iterator.from({ next: () => ({ value: next++, done: false }), return: () => (console.log("closed at", next), {} as any) });
}
show(() => counter().drop(2).filter((n) => n % 2 === 1).map((n, i) => n * 10 + i).take(3).toArray());
show(() => counter().flatMap((n) => [n, -n]).take(5).reduce((a, b) => a + "," + b, ""));
show(() => [counter().some((n) => n > 1), counter().every((n) => n < 1), counter().find((n) => n > 3)]);
show(() => counter().forEach(() => Symbol.keyFor(1 as any)));
show(() => counter().take(-1));
show(() => new (Iterator as any)());
show(() => (Map as any)());
show(() => new Map([1] as any));
show(() => Map.prototype.get.call(left, 1));
show(() => left.union({} as any));

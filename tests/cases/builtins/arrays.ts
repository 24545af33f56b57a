// Every method of arrays: on dense ones, with holes, on array-likes and subclasses, and changed by a callback.
function show(action: () => unknown): void {
  try {
    console.log(action());
  } catch (error) {
    console.log(String(error));
  }
}
const five = () => [1, 2, 3, 4, 5];
const holey = () => [1, , 3, undefined, , 0] as number[];
const like = (): any => ({ 0: "a", 2: "c", length: 3 });
const P: any = Array.prototype;

for (const make of [five, holey, like]) {
  const on = (name: string, ...args: unknown[]) => {
    const subject = make();
    show(() => [name, P[name].apply(subject, args), subject]);
  };
  on("at", -1), on("concat", [6, [7]], 8), on("copyWithin", 1, 0, 3), on("fill", 9, 1, -1), on("flat");
  on("includes", undefined), on("indexOf", 3, -4), on("lastIndexOf", 1), on("join", "-"), on("toString");
  on("pop"), on("push", 6, 7), on("shift"), on("unshift", 6, 7), on("reverse"), on("slice", 1, -1);
  on("splice", 1, 2, "x"), on("splice", 1, 0, "x", "y"), on("splice", -2), on("splice"), on("sort");
  on("toReversed"), on("toSorted"), on("toSpliced", 1, 1, "x", "y"), on("with", -1, "x"), on("with", 9, "x");
  on("map", (x: unknown, i: number) => i + ":" + x), on("filter", (_: unknown, i: number) => i % 2 === 0);
  on("find", (x: unknown) => !x), on("findIndex", (x: unknown) => !x), on("findLast", Boolean);
  on("findLastIndex", Boolean), on("every", Boolean), on("some", Array.isArray), on("flatMap", (x: unknown) => [x, [x]]);
  on("reduce", (a: string, b: string) => a + "," + b), on("reduceRight", (a: string, b: string) => a + b, "");
}

show(() => five().map((n, _, all) => (all.pop(), n)));
show(() => five().filter((n, _, all) => all.push(n)));
show(() => {
  const list = five();
  return list.slice(1, { valueOf: () => ((list.length = 2), 4) } as any);
});
show(() => {
  const queue = five();
  queue.push(queue.shift()!);
  queue.unshift(0);
  return [queue.splice(2, 1, 7, 8), queue];
});
show(() => [[1, [2, [3, [4]]]].flat(Infinity), [1, [2, [3]]].flat(0), [NaN].includes(NaN), [NaN].indexOf(NaN)]);
show(() => [Array(2), Array("2"), Array(1, 2), Array.of(2), new Array(3).fill(0), Array.from("a😀")]);
show(() => [Array.from({ length: 2 }, (_, i) => i * 2), Array.from(new Set([1, 2]), (n) => -n), Array.from(holey())]);
show(() => [[...holey().keys()], [...five().entries()].at(-1), [10, 9, 1].sort(), [3, 1, 2].sort((a, b) => b - a)]);
show(() => [0].concat({ 0: 1, length: 2, [Symbol.isConcatSpreadable]: true } as any));
show(() => {
  const cycle: unknown[] = [1];
  cycle.push([cycle, 2], null);
  return cycle.join();
});

class Stack extends Array<number> {}
class Plain extends Array<number> {
  static get [Symbol.species]() {
    return Array;
  }
}
show(() => [Stack.of(1, 2).map((n) => n + 1), Stack.from([1, 2]).slice(1), Plain.of(1, 2).filter(Boolean)]);

// The order of comparisons is observable.
for (const length of [5, 40, 700]) {
  let seed = length;
  let trace = 0;
  const list = Array.from({ length }, (_, i) => (i % 200 < 120 ? i % 200 : (seed = (seed * 48271) % 2147483647) % 300));
  list.sort((a, b) => ((trace = (trace * 31 + a * 7 + b) % 1000003), a - b));
  console.log(trace, list.every((n, i) => i === 0 || list[i - 1] <= n));
}

show(() => five().map("f" as any));
show(() => five().sort(1 as any));
show(() => P.map.call(null));
show(() => (Object.freeze(five()) as number[]).push(6));
show(() => (Object.freeze(five()) as number[]).pop());
show(() => (Object.seal(five()).length = 1));
show(() => Object.defineProperty(five(), "length", { writable: false }).push(6));
show(() => (five().length = 1.5));

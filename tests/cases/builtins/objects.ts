// Object, Reflect, Function, Symbol and the errors.
function show(action: () => unknown): void {
  try {
    console.log(action());
  } catch (error) {
    console.log(String(error));
  }
}
const tag = Symbol("tag");
const sample = () => ({ b: 1, 2: "two", a: [2], [tag]: 3, get c() { return this.b + 1; } });

show(() => [Object.keys(sample()), Object.values(sample()), Object.entries(sample()), Reflect.ownKeys(sample())]);
show(() => Object.getOwnPropertyDescriptors(sample()));
show(() => [Object.assign({ z: 0 }, sample(), null, "x"), Object.fromEntries([["k", 1], [2, 3]])]);
show(() => Object.groupBy([1, 2, 3], (n) => (n % 2 ? "odd" : "even")));
show(() => Object.create({ up: 1 }, { own: { value: 2, enumerable: true }, hidden: { value: 3 } }));
show(() => [Object.is(NaN, NaN), Object.is(0, -0), Object.hasOwn([1], 0), "ab".hasOwnProperty(1), Object(1), Object()]);
show(() => [null, [], show, new Error(), 1, "", true, tag, Reflect].map((x) => Object.prototype.toString.call(x)));
show(() => [Object.freeze, Object.seal, Object.preventExtensions].map((lock: (o: object) => object) => {
  const locked = lock({ a: 1 });
  return [Object.isFrozen(locked), Object.isSealed(locked), Object.isExtensible(locked)];
}));
show(() => {
  const object: any = { x: 1 };
  Object.defineProperty(object, "x", { get: () => 2 });
  const seen = object.x;
  Object.defineProperty(object, "x", { writable: false, configurable: false });
  return [seen, Object.getOwnPropertyDescriptor(object, "x"), Reflect.defineProperty(object, "x", { value: 1 })];
});
show(() => {
  const child: any = {};
  child.__proto__ = sample();
  return [child.c, Reflect.get(child, "c", { b: 9 }), Reflect.set(child, "c", 1), Reflect.set({}, "n", 1, child), child.n];
});

class Point {
  x: number;
  y: number;
  constructor(x: number, y: number) {
    this.x = x;
    this.y = y;
  }
}
function sum(this: any, a: number, b: number) {
  return this.base + a + b;
}
const OnAxis = Point.bind(null, 0);
const bound = sum.bind({ base: 1 }, 2);
show(() => [sum.call({ base: 1 }, 2, 3), sum.apply({ base: 1 }, { length: 2, 0: 4, 1: 5 } as any), bound(3)]);
show(() => [bound.name, bound.length, new OnAxis(4), new Point(1, 2) instanceof OnAxis, Reflect.construct(Point, [5, 6])]);
show(() => [String(Math.max), String(bound), Array.prototype.push.length, Function.prototype[Symbol.hasInstance].name]);
show(() => [Symbol.for("k") === Symbol.for("k"), Symbol.keyFor(Symbol.for("k")), Symbol.keyFor(tag), tag.description]);
show(() => [Object(tag) == tag, "1" == (1 as any), null == (0 as any), ([2] as any) * ([3] as any), ({} as any) + 1, "a" < "b"]);
show(() => {
  const error = new RangeError("outer", { cause: 1 });
  return [Object.getOwnPropertyNames(error), error.stack!.split("\n")[0], error instanceof Error, Error.isError(error)];
});
show(() => [new AggregateError(new Set([1]), "all").errors, Error.prototype.toString.call({ message: "m", name: "" })]);

show(() => Object.defineProperty(Object.freeze({ a: 1 }), "a", { value: 2 }));
show(() => Object.defineProperty(Object.freeze({}), "a", {}));
show(() => Object.defineProperty({}, "a", { get: 1 as any }));
show(() => Object.setPrototypeOf(Object.freeze({}), null));
show(() => Object.create(1 as any));
show(() => ((Object.freeze(new Point(1, 2)) as Point).x = 2));
show(() => ((sample() as any).c = 1));
show(() => (("abc" as any).x = 1));
show(() => ({}) instanceof ((() => {}) as any));
show(() => +Object.create(null));
show(() => (tag as any) + "");
show(() => new (Symbol as any)());

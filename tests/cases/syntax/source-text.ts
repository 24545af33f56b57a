// Functions show their text, with spaces where the types were.
export function plain<T>(this: void, a: T, b?: number): T { return (a as any)! satisfies T; }
export default async function* named() { interface I {} yield plain<number>; }
class Shape<T> extends Array<T> implements Iterable<T> {
  private static readonly unit: string = "é";
  declare hidden: number;
  side!: number;
  public static async make(): Promise<void> {}
  get area(): number { return 1; }
  protected named() {}
}
const literal = { async method(a = 1) {}, set x(v: number) {}, arrow: async (x: number): Promise<1> => 1 };
const accessor = (object: object, key: string) => Object.getOwnPropertyDescriptor(object, key)!;
for (const f of [plain, named, Shape, Shape.make, accessor(Shape.prototype, "area").get,
  literal.method, accessor(literal, "x").set, literal.arrow, Math.max, plain.bind(undefined)]) console.log(`${f}|`);

class Commented {
  static /* a */ async /* b */ first() {}
  static// c
  ["second"]() {}
}
console.log(`${Commented.first}`, `${Commented.second}`);

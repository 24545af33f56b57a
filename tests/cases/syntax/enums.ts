// The parts of TypeScript that are more than types. The output is that of the code which tsc emits.
enum Flag { None, Read = 1 << 1, Write, All = Read | Write, Negative = -1, Next = Flag.All + 1, Size = "abc".length }
enum Flag { Merged = 10 }
const enum Text { A = "a", "b-c" = "b" }
console.log(Flag, Text.A, Text["b-c"]);
namespace Outer.Inner {
  export let count = 0;
  export const { label } = { label: "inner" };
  export function bump() { return ++count; }
  export enum Local { X }
}
namespace Outer.Inner { export class Reader { value = bump() + count; } }
Outer.Inner.count = 10;
console.log(new Outer.Inner.Reader(), Outer.Inner);
function merged() { return merged.extra; }
namespace merged { export const extra = "extra"; }
class Point { norm = 0; constructor(public x: number, private readonly y = x + 1) {} }
class Labelled extends Point { constructor(public label: string) { super(label.length); } }
console.log(merged(), new Labelled("abc"));

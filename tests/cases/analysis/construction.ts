// Fields that a constructor assigns early become fixed, unless something can tell the difference.
const seen: unknown[] = [];
class Leaky { a: number; b: number; constructor() { this.a = 1; seen.push({ ...this }); this.b = 2; } }
console.log(new Leaky(), seen);

class Reads { x: number; y: number; constructor() { this.y = this.x; this.x = 5; } }
class Sometimes { n: number; constructor(set: boolean) { if (set) this.n = 1; } }
console.log(new Reads(), new Sometimes(true), new Sometimes(false));

function Guarded(this: any, v: number) { this.first = v; this.second = v; this.third = v; }
const before = new (Guarded as any)(1);
Object.defineProperty(Guarded.prototype, "second", { set(v) { seen.push(Object.keys(this), v); } });
console.log(before, new (Guarded as any)(2), seen.slice(1));

class Base { constructor(public_: number) { (this as any).base = public_; } }
class Peeks extends Base { early: number; constructor() { super(1); this.show(); this.early = 2; } show() { console.log(this); } }
class Quiet extends Base { late: number; constructor() { super(3); this.late = 4.5; } }
console.log(new Peeks(), new Quiet(), Reflect.construct(Base, [7], Quiet), "late" in Reflect.construct(Base, [7], Quiet));

class Shows { constructor() { console.log(Object.keys(this)); } }
class AfterShows extends Shows { p = 1; q: number; constructor() { super(); this.q = 2; } }
console.log(new AfterShows());

const shared = { tag: "shared" };
class Substitutes { constructor() { return shared; } }
class Stamps extends Substitutes { mark: number; constructor(n: number) { super(); this.mark = n; } }
console.log(new Stamps(1) === new Stamps(2), shared);

function Parent(this: any) { this.kind = "parent"; this.size = 1; }
function Child(this: any) { this.own = true; (Parent as any).call(this); this.size = "big"; }
Child.prototype = Object.create(Parent.prototype);
console.log(new (Child as any)(), new (Parent as any)(), new (Child as any)() instanceof Parent);

class Frozen { x: number; constructor(x: number) { this.x = x; Object.freeze(this); } }
const cold = [new Frozen(1), new Frozen(2.5)];
try { cold[0].x = 3; } catch (e) { console.log((e as Error).message); }
console.log(cold, cold[1].x);

function makeClass(n: number) { return class { v = n; get twice() { return this.v * 2 + n; } static of() { return new this(); } }; }
const classes = [1, 2].map(makeClass), made = classes.map((c) => c.of());
console.log(made.map((m) => m.twice), made[0] instanceof classes[0], made[0] instanceof classes[1]);

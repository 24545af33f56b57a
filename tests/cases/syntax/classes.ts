// Classes that are made at run time, irregular constructors, and private members.
function attempt(action: () => unknown): unknown {
  try { return action(); } catch (error) { return String(error); }
}
function make(suffix: string) {
  return class Made {
    static count = 0;
    static #secret() { return suffix; }
    #value = Made.count++;
    ["field" + suffix] = () => this.#value;
    get #double() { return this.#value * 2; }
    set #double(n) { this.#value = n / 2; }
    #bump() { this.#double += 2; return Made.#secret(); }
    first() { return this.#bump() + this.#value; }
    *[Symbol.iterator]() { yield this.#value; }
    ["second" + suffix]() {}
    last(other: any) { return other.#value; }
    static has(other: object) { return #bump in other; }
  };
}
const A = make("a"), B = make("b");
const a: any = new A();
console.log(a.first(), a.fielda(), [...a], A.has(a), B.has(a), Object.getOwnPropertyNames(A.prototype));
console.log(attempt(() => a.last(new B())));
console.log(attempt(() => a.first.call({})));

class Base { args: unknown[]; constructor(...args: unknown[]) { this.args = args; } static who() { return this.name; } }
class Irregular extends Base {
  field = this.args.length;
  constructor(how: number) {
    const call = () => super(how, new.target.name);
    const read = () => this;
    if (how === 0) call();
    if (how === 1) { super(); call(); }
    if (how === 2) read();
    if (how === 3) return { other: true } as any;
    if (how === 4) return 1 as any;
  }
  static who() { return (() => super.who() + "?")(); }
}
for (let how = 0; how < 6; how++) console.log(attempt(() => new Irregular(how)));
class Default extends Irregular {}
console.log(new Default(0), Default.who(), Default.length, Irregular.length);
console.log(attempt(() => class extends (1 as any) {}));
console.log(attempt(() => class Self extends Self {}));
console.log(attempt(() => (Base as any)()));
class Failure extends Error { #code = 7; static { var kept = this.name; this.prototype.name = kept; } get code() { return this.#code; } }
console.log(String(new Failure("why")), new Failure("").code);
function Old(this: any, x: number) { if (!new.target) return new (Old as any)(x); this.x = x; }
class New extends (Old as any) { y = 2; }
console.log((Old as any)(1), new (New as any)(3), Old.prototype.constructor === Old);
class Passes { constructor(object: object) { return object; } }
class Between extends Passes {}
class Stamps extends Between { #stamp = 1; }
class Brands extends Between { #method() {} }
for (const Marks of [Stamps, Brands]) console.log(attempt(() => new Marks(new Marks({}))));

// The lists that `replace` keeps for itself must not see accessors on `Array.prototype`.

function refuse(): never {
  throw new Error("seen");
}

const TRAP = { get: refuse, set: refuse, configurable: true };
for (let index = 0; index < 5; index++) Object.defineProperty(Array.prototype, index, TRAP);
const named = "1a2a".replace(/(?<a>a)/g, "$<a>$1b");
const computed = "1a2".replace(/(a)/, (_, letter, at) => letter + at);
for (let index = 0; index < 5; index++) delete Array.prototype[index];
console.log(`${named} ${computed}`);

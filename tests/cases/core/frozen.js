// Frozen elements stay in the dense part, so every way to write there must refuse them.
"use strict";

const pass = (value) => [value, process][Number(process.argv.length > 99)];
const attempts = {
  assign: (it) => (it[0] = 9),
  loop(it) {
    for (let index = 1; index >= 0; index--) it[index] = 9;
  },
  fillHole: (it) => (it[2] = 9),
  append: (it) => (it[4] = 9),
  name: (it) => (it.extra = 9),
  remove: (it) => delete it[0],
  shorten: (it) => (it.length = 0),
  redefine: (it) => Reflect.defineProperty(it, 0, { value: 9 }),
  defineSame: (it) => Reflect.defineProperty(it, 0, { value: 1, writable: false }),
  inherit: (it) => (Object.create(it)[0] = 9),
  sealAgain: (it) => Object.isFrozen(Object.seal(Object.freeze(it))),
};
for (const method of ["push", "pop", "shift", "unshift", "reverse", "sort", "fill", "splice"]) {
  attempts[method] = (it) => Array.prototype[method].call(it, method === "sort" ? undefined : 0);
}

const makers = [() => Object.assign([1, 2], { 3: 4, extra: 5 }), () => ({ 0: 1, 1: 2, 3: 4, length: 4, extra: 5 })];
for (const make of makers) {
  const frozen = pass(Object.freeze(make()));
  const outcomes = Object.entries(attempts).map(([name, attempt]) => {
    try {
      return `${name}: ${attempt(frozen)}`;
    } catch (error) {
      return `${name}: ${error.name}`;
    }
  });
  console.log(outcomes.join(", "));
  console.log(frozen, Object.getOwnPropertyDescriptor(frozen, 1), Object.isFrozen(frozen), Object.isFrozen(make()));
}

class Counter {
  #count = 0;
  next() {
    return ++this.#count;
  }
}
const counter = Object.freeze(new Counter());
console.log(counter.next(), counter.next());

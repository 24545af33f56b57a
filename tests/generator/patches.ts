// Changes to the built-ins, which a program makes and takes back as it runs.

import { type Patch, type Program, freshName } from "./scope.ts";

const NUMERIC_METHODS = `Math.floor Math.abs Math.max Math.min Math.imul Math.trunc String.prototype.charCodeAt
  Array.prototype.indexOf Array.prototype.push Array.prototype.unshift`.split(/\s+/);
const METHODS = `Array.prototype.pop Array.prototype.shift Array.prototype.slice Array.prototype.map
  Array.prototype.fill Array.prototype.join Array.prototype[Symbol.iterator] Object.getPrototypeOf([].values()).next
  Object.keys Object.prototype.hasOwnProperty Object.prototype.toString Object.prototype.valueOf Number.isInteger
  Map.prototype.get Map.prototype.set String.prototype.slice String.prototype.charAt RegExp.prototype.exec
  RegExp.prototype[Symbol.replace] RegExp.prototype[Symbol.split] Function.prototype.call`.split(/\s+/);
/** What reads of holes and of missing properties then find. */
const ADDITIONS = `Array.prototype[1] Array.prototype[4] Array.prototype.a Object.prototype[2] Object.prototype.z
  Object.prototype.b Object.prototype.k3 String.prototype.c Number.prototype.a`.split(/\s+/);

export function patch(program: Program): Patch {
  const { random } = program;
  const wrap = (method: string, ending: string): Patch => {
    const original = freshName(program, "original");
    return {
      before: `const ${original} = ${method};`,
      apply: `${method} = function (...args) { ticks++; return ${original}.apply(this, args)${ending}; };`,
      undo: `${method} = ${original};`,
    };
  };
  const add = (place: string): Patch => ({
    before: "",
    apply: `${place} = ${random.pick(["7", "0.5", '"p"'])};`,
    undo: `delete ${place};`,
  });
  const intercept = (key: string): Patch => ({
    before: "",
    apply: `Object.defineProperty(Object.prototype, "${key}", {
get() { return ++ticks; }, set(_) { ticks += 2; }, configurable: true });`,
    undo: `delete Object.prototype.${key};`,
  });
  return random.weighted([
    [3, () => wrap(random.pick(NUMERIC_METHODS), random.pick(["", " + 0.5"]))],
    [5, () => wrap(random.pick(METHODS), "")],
    [4, () => add(random.pick(ADDITIONS))],
    [1, () => intercept(random.pick(["a", "z", "y"]))],
  ]);
}

// Expressions of the dynamic styles: values of any type, dictionaries, mixed lists, maps and objects of many shapes.
//
// Only dictionaries and maps nest, and they are never printed whole, since shared parts could make that exponential.

import { expression, index } from "./expressions.ts";
import { pattern, text } from "./patterns.ts";
import { type Kind, type Scope, variableOf } from "./scope.ts";

const NAMES = ["a", "b", "c", "d", "k1", "k3"];
const ODD_KEYS = `0 1 2 7 1000 -1 1.5 4294967295 "0" "01" "" "é" "λ" "toString" "constructor" "__proto__" null
  undefined true TAG TAG`.split(/\s+/);

export function name({ program: { random } }: Scope): string {
  return random.pick(NAMES);
}

export function key(scope: Scope, depth: number): string {
  const { random } = scope.program;
  const of = (kind: Kind): string => expression(scope, kind, depth - 1);
  if (depth === 0) return random.chance(70) ? `"${name(scope)}"` : random.pick(ODD_KEYS);
  return random.weighted([
    [4, () => key(scope, 0)],
    [4, () => `("k" + (${index(scope)}))`],
    [2, () => `(${index(scope)})`],
    [2, () => `"abcd"[${of("number")} & 3]`],
    [1, () => `("k" + ${of("string")})`],
    [1, () => `Object.keys(${of("dictionary")})[${index(scope)}]`],
  ]);
}

/** A property of a dictionary, by name or by key. */
export function member(scope: Scope, depth: number): string {
  const owner = expression(scope, "dictionary", depth);
  return scope.program.random.chance(45) ? `${owner}.${name(scope)}` : `${owner}[${expression(scope, "key", 1)}]`;
}

/** What a getter does. It reads no property that could be a getter, so none can recurse. */
export function getterBody(scope: Scope): string {
  const captured = variableOf(scope, "number", true) ?? "ticks";
  const effect = scope.program.random.pick(["", "", "ticks++;", `${captured} -= 0.5;`, `delete this.${name(scope)};`]);
  return `{ ${effect} return this.stored ?? ${captured}; }`;
}

export function any(scope: Scope, depth: number): string {
  const { random } = scope.program;
  const of = (kind: Kind): string => expression(scope, kind, depth - 1);
  return random.weighted([
    [10, () => of(random.pick(["number", "number", "string", "boolean"]))],
    [2, () => random.pick(["undefined", "null"])],
    ...(depth === 0 ? [] : reads(scope, of)),
  ]);
}

function reads(scope: Scope, of: (kind: Kind) => string): [number, () => string][] {
  const { random } = scope.program;
  return [
    [3, () => of(random.pick(["dictionary", "dictionary", "array"]))],
    [12, () => member(scope, 0)],
    [3, () => `${of("any")}?.${random.pick([name(scope), "length", `[${of("key")}]`])}`],
    [4, () => `${of("list")}[${index(scope)}]`],
    [3, () => `${of("list")}.${random.pick(["shift()", "pop()", "at(-1)"])}`],
    [3, () => `${of("map")}.get(${of("any")})`],
  ];
}

function properties(scope: Scope, depth: number): string {
  const { random } = scope.program;
  const of = (kind: Kind): string => expression(scope, kind, depth - 1);
  const accessor = (it: string): string =>
    `get ${it}() ${getterBody(scope)}, set ${it}(value) { this.stored = value; }`;
  const property = (): string =>
    random.weighted([
      [10, () => `${name(scope)}: ${of("any")}`],
      [3, () => `[${of("key")}]: ${of("any")}`],
      [1, () => `${random.below(4)}: ${of("any")}`],
      [1, () => accessor(name(scope))],
      [depth > 0 ? 4 : 0, () => `...${of(random.pick(["dictionary", "dictionary", "dictionary", "any"]))}`],
    ]);
  return `({ ${random.several(0, 4, property).join(", ")} })`;
}

export function dictionary(scope: Scope, depth: number): string {
  const { random } = scope.program;
  const of = (kind: Kind): string => expression(scope, kind, depth - 1);
  if (depth === 0) return properties(scope, 0);
  return random.weighted([
    [10, () => properties(scope, depth)],
    [2, () => `Object.create(${random.chance(30) ? "null" : of("dictionary")})`],
    [2, () => `Object.assign(${random.pick(["{}", of("dictionary")])}, ${of("dictionary")})`],
    [1, () => `Object.fromEntries(Object.entries(${of("dictionary")}).reverse())`],
    [1, () => `(({ ${name(scope)}: _, ...rest }) => rest)(${of("dictionary")})`],
    [1, () => `JSON.parse(JSON.stringify({ ${name(scope)}: ${of("number")}, [${of("key")}]: ${of("string")} }))`],
    [2, () => `new ${random.pick(["Entry", "LinkedEntry"])}(${of("any")})`],
  ]);
}

export function list(scope: Scope, depth: number): string {
  const { random } = scope.program;
  const of = (kind: Kind): string => expression(scope, kind, depth - 1);
  const elements = (): string => `[${random.several(0, 6, () => (random.chance(5) ? "" : of("any"))).join(", ")}]`;
  if (depth === 0) return elements();
  return random.weighted([
    [8, elements],
    [2, () => `[...${of("list")}, ...${of(random.pick(["list", "array"]))}].slice(-20)`],
    [1, () => `${of("list")}.concat(${of("list")}, ${of("any")}).slice(1, 30)`],
    [2, () => `Object.values(${of("dictionary")})`],
    [1, () => `[...${of("map")}.${random.pick(["keys", "values"])}()]`],
    [1, () => `${of("list")}.splice(${index(scope)}, ${random.below(3)})`],
    [1, () => `(function () { return Array.prototype.slice.call(arguments, 1); }).apply(null, ${of("list")})`],
  ]);
}

export function map(scope: Scope, depth: number): string {
  const { random } = scope.program;
  const of = (kind: Kind): string => expression(scope, kind, depth - 1);
  return `new Map([${random.several(0, 3, () => `[${of("any")}, ${of("any")}]`).join(", ")}])`;
}

export function regularExpression({ program }: Scope): string {
  return pattern(program.random);
}

/** A value of one of the typed kinds that comes out of dynamic code, if there is a way to one. */
export function bridge(scope: Scope, kind: Kind, depth: number): string | undefined {
  const { random } = scope.program;
  const of = (wanted: Kind): string => expression(scope, wanted, depth - 1);
  if (kind === "object") return shapedItem(scope, of);
  if (kind === "number") {
    return random.pick([
      () => `numeric(${of("any")})`,
      () => `numeric(${member(scope, 0)})`,
      () => `${of("object")}[${random.pick(['"xy"', '["y", "z"]'])}[${of("number")} & 1]]`,
      () => `Object.keys(${of("dictionary")}).length`,
      () => `${of("list")}.${random.pick(["length", `indexOf(${of("any")})`, `unshift(${of("any")})`])}`,
      () => `${of("array")}.${random.pick(["shift()", `unshift(${of("number")})`])}`,
      () => `${text(random)}.search(${of("pattern")})`,
    ])();
  }
  if (kind !== "boolean") return undefined;
  return random.pick([
    () => `(${of("key")} in ${of("dictionary")})`,
    () => `Object.prototype.hasOwnProperty.call(${of("dictionary")}, ${of("key")})`,
    () => `(delete ${member(scope, 0)})`,
    () => `${of("map")}.${random.pick(["has", "delete"])}(${of("any")})`,
    () => `${of("list")}.includes(${of("any")})`,
    () => `${of("pattern")}.test(${text(random)})`,
  ])();
}

/** So that one read of `x`, or one call of `measure`, meets many shapes. */
function shapedItem(scope: Scope, of: (kind: Kind) => string): string {
  const { random, suffix } = scope.program;
  const fresh = (): string => `new Base${suffix}(${of("number")}, ${of("number")}, null)`;
  const method = "measure(n: number) { return this.y - n; }";
  return random.pick([
    () => `({ ${name(scope)}: 1, y: ${of("number")}, ${method}, x: ${of("number")} })`,
    () => `({ [${of("key")}]: 1, x: ${of("number")}, y: ${of("number")}, ${method} })`,
    () => `({ x: 1, y: 2, ${method}, ...${of("object")}, ${random.pick(["x", "z"])}: ${of("number")} })`,
    () => `({ get x() ${getterBody(scope)}, set x(value) { this.stored = value; }, y: ${of("number")}, ${method} })`,
    () => `Object.create(${of("object")})`,
    () => `Object.setPrototypeOf(${fresh()}, Derived${suffix}.prototype)`,
    () => `Object.assign(${fresh()}, { ${name(scope)}: 1, ${method} })`,
    () => (random.chance(30) ? `new Proxy(${fresh()}, { get(target, it) { ticks++; return target[it]; } })` : fresh()),
  ])();
}

// Random expressions. No string or array that they make can grow faster than the steps that a program takes.

import { any, bridge, dictionary, key, list, map, regularExpression } from "./dynamic-expressions.ts";
import { type Kind, type Scope, anyKind, declare, nested, variableOf } from "./scope.ts";

const EDGE_NUMBERS = `-0 0.5 -1.5 0.1 255 256 65536 46341 1073741823 1073741824 2147483646 2147483647 2147483648
  -2147483647 -2147483648 -2147483649 4294967295 4294967296 94906267 9007199254740991 9007199254740992
  -9007199254740991 1e21 1e308 5e-324 NaN Infinity -Infinity`.split(/\s+/);
const STRINGS = ["", "a", "abc", "0", "12", "-0", "1e3", " 7 ", "é", "λx", "length"];
const LIES = ["undefined", "null", "true", "false", '"3"', '"x"', '""', "[]", "[2]", "{ valueOf() { return 4; } }"];
const TYPED_ARRAYS = "Int8 Uint8 Uint8Clamped Int16 Uint16 Int32 Uint32 Float32 Float64".split(" ");
const UNARY_MATH = "abs floor ceil trunc round sign clz32".split(" ");

export function expression(scope: Scope, kind: Kind, depth = 3): string {
  const { random, lies, callees, collects, isDynamic } = scope.program;
  if (random.chance(lies)) return `(${random.pick(LIES)} as any)`;
  const variable = variableOf(scope, kind);
  if (variable !== undefined && random.chance(depth <= 0 ? 80 : kind === "number" ? 15 : 60)) return variable;
  if (depth <= 0) return MAKERS[kind](scope, 0);
  const same = (): string => expression(scope, kind, depth - 1);
  const callable = scope.mayCall ? callees.filter((callee) => callee.result === kind) : [];
  return random.weighted([
    [20, () => MAKERS[kind](scope, depth)],
    [isDynamic ? (kind === "number" ? 4 : 15) : 0, () => bridge(scope, kind, depth) ?? MAKERS[kind](scope, depth)],
    [collects ? 2 : 0, () => `collect(${same()})`],
    [2, () => `(${expression(scope, "boolean", depth - 1)} ? ${same()} : ${same()})`],
    [1, () => `(${same()} ${random.pick(["||", "&&", "??"])} ${same()})`],
    [
      callable.length > 0 ? 3 : 0,
      () => {
        const { name, params } = random.pick(callable);
        const passed = params.slice(0, random.chance(lies) ? -1 : undefined);
        return `${name}(${passed.map((param) => expression(scope, param, depth - 2)).join(", ")})`;
      },
    ],
  ]);
}

export function literal({ program: { random, edgeCases } }: Scope): string {
  return `(${random.chance(edgeCases) ? random.pick(EDGE_NUMBERS) : random.below(12) - 2})`;
}

/** Small, but not always in bounds. */
export function index(scope: Scope): string {
  const { random, edgeCases } = scope.program;
  const counter = scope.variables.findLast((it) => it.name.startsWith("i"))?.name;
  return random.weighted([
    [counter === undefined ? 0 : 60, () => `${counter}${random.pick(["", "", "", " + 1", " - 1", " >> 1"])}`],
    [20, () => `${expression(scope, "number", 1)} & ${random.pick([1, 3, 7])}`],
    [20, () => String(random.below(3))],
    [edgeCases >> 2, () => random.pick(["-1", "1.5", "-0", "NaN", "20"])],
  ]);
}

export function field(scope: Scope): string {
  return scope.program.random.pick(scope.program.reshapes ? ["x", "y", "z"] : ["x", "y"]);
}

export function operator({ program: { random, divides } }: Scope): string {
  return random.pick(`+ + + - - * * % & | ^ << >> >>>${divides ? " / /" : ""}`.split(" "));
}

/** The right operand of a sum, which must not double a string that a lie has put on both sides. */
export function addend(scope: Scope, depth: number): string {
  return `${scope.program.lies > 0 ? "+" : ""}${expression(scope, "number", depth)}`;
}

function number(scope: Scope, depth: number): string {
  const { random, divides } = scope.program;
  if (depth === 0) return literal(scope);
  const of = (kind: Kind): string => expression(scope, kind, depth - 1);
  const mutable = variableOf(scope, "number", true);
  return random.weighted([
    [30, () => `(${of("number")} ${operator(scope)} ${addend(scope, depth - 1)})`],
    [4, () => `(${random.pick(["-", "~", "+"])} ${of("number")})`],
    [4, () => `(${of("number")} ${random.pick(["| 0", ">>> 0", "% 7", "% 1000003", "& 255"])})`],
    [4, () => `Math.${random.pick(divides ? [...UNARY_MATH, "sqrt", "fround"] : UNARY_MATH)}(${of("number")})`],
    [4, () => `Math.${random.pick(["min", "max", "imul"])}(${of("number")}, ${of("number")})`],
    [3, () => `Math.${random.pick(["floor", "trunc"])}(${of("number")} / ${of("number")})`],
    [10, () => `${of(random.pick(["array", "array", "typed"]))}[${index(scope)}]`],
    [3, () => `${of(random.pick(["array", "string", "typed"]))}.length`],
    [8, () => `${of("object")}.${field(scope)}`],
    [1, () => `${of("string")}.charCodeAt(${index(scope)})`],
    [1, () => `(+${of(random.pick(["boolean", "string"]))})`],
    [1, () => `${of("array")}.${random.pick(["pop()", `indexOf(${of("number")})`])}`],
    [mutable === undefined ? 0 : 2, () => `(${random.pick([`${mutable}++`, `--${mutable}`])})`],
    [scope.mayCall ? 4 : 0, () => `${of("closure")}(${of("number")})`],
    [scope.mayCall ? 2 : 0, () => `${of("object")}.measure(${of("number")})`],
    [scope.suspends === undefined ? 0 : 4, () => `(${scope.suspends} ${of("number")})`],
  ]);
}

function string(scope: Scope, depth: number): string {
  const { random } = scope.program;
  if (depth === 0) return JSON.stringify(random.pick(STRINGS));
  const of = (kind: Kind): string => expression(scope, kind, depth - 1);
  return random.weighted([
    [3, () => `("" + ${of("string")} + ${of(random.pick(["string", "number", "boolean"]))}).slice(-24)`],
    [2, () => `\`\${${of("number")}}\``],
    [1, () => `(typeof ${of(anyKind(scope))})`],
    [1, () => `${of("string")}.charAt(${index(scope)})`],
  ]);
}

function boolean(scope: Scope, depth: number): string {
  const { random } = scope.program;
  const of = (kind: Kind): string => expression(scope, kind, depth - 1);
  if (depth === 0) return `(${of("number")} < ${literal(scope)})`;
  const equality = (kind: Kind): string => `(${of(kind)} ${random.pick(["===", "!==", "=="])} ${of(kind)})`;
  return random.weighted([
    [10, () => `(${of("number")} ${random.pick(["<", "<=", ">", ">="])} ${of("number")})`],
    [6, () => equality(anyKind(scope))],
    [3, () => `(!${of(anyKind(scope))})`],
    [1, () => `(${of("string")} < ${of("string")})`],
    [1, () => `(${of("number")} === undefined)`],
    [1, () => `(typeof ${of("number")} === "number")`],
    [1, () => `Number.${random.pick(["isInteger", "isNaN", "isFinite"])}(${of("number")})`],
    [1, () => `((${index(scope)}) in ${of("array")})`],
    [1, () => `(${of("object")} instanceof Derived${scope.program.suffix})`],
  ]);
}

function array(scope: Scope, depth: number): string {
  const { random, reshapes } = scope.program;
  const of = (kind: Kind): string => expression(scope, kind, depth - 1);
  const element = (): string => expression(scope, "number", 0);
  const elements = (): string => `[${random.several(reshapes ? 0 : 3, 9, element).join(", ")}]`;
  if (depth === 0) return elements();
  return random.weighted([
    [6, elements],
    [2, () => `new Array<number>(${random.below(9)})${reshapes && random.chance(50) ? "" : `.fill(${of("number")})`}`],
    [1, () => `[...${of("array")}.slice(0, 6), ${of("number")}]`],
    [scope.mayCall ? 2 : 0, () => `${of("array")}.slice(0, 9).${random.pick(["map", "filter"])}(${of("closure")})`],
  ]);
}

function typed(scope: Scope, depth: number): string {
  const { random } = scope.program;
  const source = depth > 0 && random.chance(50) ? expression(scope, "array", 0) : 4 + random.below(8);
  return `new ${random.pick(TYPED_ARRAYS)}Array(${source})${random.chance(20) ? ".subarray(1)" : ""}`;
}

function object(scope: Scope, depth: number): string {
  const { random, suffix, reshapes } = scope.program;
  const of = (kind: Kind): string => expression(scope, kind, depth - 1);
  const next = (): string => (depth > 0 ? of("object") : "null");
  const method = "measure(n: number) { return this.x - n; }";
  return random.weighted([
    [6, () => `new ${random.pick(["Base", "Derived"])}${suffix}(${of("number")}, ${of("number")}, ${next()})`],
    [3, () => `({ x: ${of("number")}, y: ${of("number")}, next: ${next()}, ${method} })`],
    [reshapes ? 1 : 0, () => `({ get y() { return 3; }, set y(_) {}, z: 1, x: ${of("number")}, ${method} })`],
    [depth > 0 ? 4 : 0, () => `(${of("object")}.next ?? ${of("object")})`],
  ]);
}

function closure(scope: Scope, depth: number): string {
  const inner = nested(scope, { mayCall: false, suspends: undefined });
  const captured = variableOf(inner, "number", true);
  const param = declare(inner, "number", false);
  const effect = captured !== undefined && scope.program.random.chance(40);
  const body = expression(inner, "number", Math.min(depth, 2));
  return `((${param}: number): number => ${effect ? `(${captured} = ${body})` : body})`;
}

const MAKERS: Record<Kind, (scope: Scope, depth: number) => string> = {
  number,
  string,
  boolean,
  array,
  typed,
  object,
  closure,
  any,
  key,
  dictionary,
  list,
  map,
  pattern: regularExpression,
};

// Random statements. Every loop has a small bound that its body cannot change.

import { dynamicStatement } from "./dynamic-statements.ts";
import { addend, expression, field, index, operator } from "./expressions.ts";
import { ANNOTATIONS, type Kind, type Scope, anyKind, declare, freshName, nested, variableOf } from "./scope.ts";

/** Where a counter starts, so that it may cross the edge of a representation. */
const LOOP_STARTS = ["2147483644", "-2147483650", "4294967293", "1073741821", "0.5", "-3"];

export function declaration(scope: Scope, kind: Kind): string {
  const value = expression(scope, kind, 2);
  const mutable = scope.program.random.chance(kind === "number" ? 80 : 40);
  return `${mutable ? "let" : "const"} ${declare(scope, kind, mutable)}: ${ANNOTATIONS[kind]} = ${value};`;
}

export function statements(scope: Scope, most: number): string {
  return scope.program.random.several(1, most, () => statement(scope)).join("\n");
}

function block(scope: Scope): string {
  return `{\n${statements(nested(scope), 3)}\n}`;
}

function statement(scope: Scope): string {
  const { random, throws, reshapes, isDynamic } = scope.program;
  const of = (kind: Kind): string => expression(scope, kind, 2);
  const nests = scope.depth > 0 ? 1 : 0;
  const leave = (): string => `${random.pick(["break", "continue"])} ${random.pick(scope.loops)}`;
  const thrown = (): string => random.pick([of("number"), `new RangeError(${of("string")})`]);
  return random.weighted([
    [12, () => declaration(scope, anyKind(scope))],
    [30, () => assignment(scope)],
    [isDynamic ? 90 : 0, () => dynamicStatement(scope)],
    [8, () => `note(${of(random.pick(["number", "number", "string", "boolean"]))});`],
    [4, () => `${of("array")}.push(${of("number")});`],
    [reshapes ? 3 : 0, () => reshape(scope)],
    [scope.loops.length > 0 ? 4 : 0, () => `if (${of("boolean")}) ${leave()};`],
    [1, () => `if (${of("boolean")} && ${of("boolean")}) return ${of(scope.result)};`],
    [throws ? 2 : 0, () => `if (${of("boolean")} && ${of("boolean")}) throw ${thrown()};`],
    [scope.suspends === undefined ? 0 : 8, () => `note(${scope.suspends} ${of("number")});`],
    [scope.suspends === "yield" ? 8 : 0, () => `note(yield* ${delegate(scope)});`],
    [8 * nests, () => `if (${of("boolean")}) ${block(scope)}${random.chance(50) ? ` else ${block(scope)}` : ""}`],
    [scope.loops.length < 3 ? 18 * nests : 0, () => loop(scope)],
    [2 * nests, () => selection(scope)],
    [(throws ? 8 : 2) * nests, () => attempt(scope)],
  ]);
}

/** Only generators that come earlier, so none can recurse. */
function delegate(scope: Scope): string {
  const { random, generators } = scope.program;
  const number = (): string => expression(nested(scope, { suspends: undefined }), "number", 1);
  if (generators.length > 0 && random.chance(50)) return `${random.pick(generators)}(${number()})`;
  return random.chance(30) ? `[${number()}, 2]` : `(function* () { return (yield ${number()}) ?? ${number()}; })()`;
}

function assignment(scope: Scope): string {
  const { random } = scope.program;
  const kind = anyKind(scope);
  const variable = variableOf(scope, kind, true);
  if (kind !== "number" && variable !== undefined) return `${variable} = ${expression(scope, kind)};`;
  const of = (wanted: Kind): string => expression(scope, wanted, 0);
  if (kind === "object") return `${of("object")}.next = ${expression(scope, "object", 1)};`;
  const target = random.weighted([
    [6, () => variableOf(scope, "number", true) ?? `${of("object")}.x`],
    [3, () => `${of(random.pick(["array", "array", "typed"]))}[${index(scope)}]`],
    [2, () => `${of("object")}.${field(scope)}`],
  ]);
  if (random.chance(50)) return `${target} = ${expression(scope, "number")};`;
  return `${target} ${operator(scope)}= ${addend(scope, 2)};`;
}

function reshape(scope: Scope): string {
  const { random } = scope.program;
  const of = (kind: Kind): string => expression(scope, kind, 0);
  return random.weighted([
    [3, () => `${of("array")}.length = ${random.below(8)};`],
    [2, () => `delete ${of("array")}[${index(scope)}];`],
    [2, () => `delete ${of("object")}.${field(scope)};`],
    [2, () => `${of("object")}[${of("boolean")} ? "x" : "z"] = ${of("number")};`],
    [2, () => `${of("array")}.${random.pick(["reverse()", "shift()", `unshift(${of("number")})`])};`],
    [1, () => `Object.freeze(${of(random.pick(["array", "object"]))});`],
    [1, () => `Base${scope.program.suffix}.prototype.z = ${of("number")};`],
  ]);
}

function loop(scope: Scope): string {
  const { random, edgeCases, generators } = scope.program;
  const label = freshName(scope.program, "L");
  const inner = nested(scope, { loops: [...scope.loops, label] });
  const counter = freshName(scope.program, "i");
  const turns = 2 + random.below(scope.loops.length === 0 ? 10 : 4);
  const body = (): string => statements(inner, 4);
  const counted = (head: string): string => {
    inner.variables.push({ name: counter, kind: "number", mutable: false });
    return `${label}: for (let ${counter} = ${head}) {\n${body()}\n}`;
  };
  const over = (source: string): string => {
    const head = `for (const ${declare(inner, "number", false)} of ${source})`;
    return `let ${counter} = 0;\n${label}: ${head} {\nif (++${counter} > ${turns}) break;\n${body()}\n}`;
  };
  return random.weighted([
    [30, () => counted(`0; ${counter} < ${turns}; ${counter}++`)],
    [10, () => counted(`${turns}; ${counter} >= 0; ${counter} -= ${1 + random.below(2)}`)],
    [15, () => counted(`0; ${counter} < ${expression(scope, "array", 0)}.length && ${counter} < 12; ${counter}++`)],
    [10, () => counted(`0; ${counter} < Math.min(${expression(scope, "number", 1)}, ${turns}); ${counter}++`)],
    [
      edgeCases >> 1,
      () => {
        const [name, start] = [declare(inner, "number", false), random.pick(LOOP_STARTS)];
        return `${label}: for (let ${name} = ${start}; ${name} < ${start} + ${turns}; ${name}++) {\n${body()}\n}`;
      },
    ],
    [12, () => over(expression(scope, random.pick(["array", "typed"]), 1))],
    [
      scope.mayCall && generators.length > 0 ? 15 : 0,
      () => over(`${random.pick(generators)}(${expression(scope, "number", 1)})`),
    ],
  ]);
}

function selection(scope: Scope): string {
  const { random } = scope.program;
  const step = random.pick([1, 1, 100]);
  const arm = (): string => `${block(scope)}${random.chance(70) ? " break;" : ""}`;
  const cases = random.several(2, 6, (it) => `case ${(it - 1) * step}: ${arm()}`);
  return `switch (${expression(scope, "number", 1)} % 5 * ${step}) {\n${cases.join("\n")}\ndefault: ${block(scope)}\n}`;
}

function attempt(scope: Scope): string {
  const { random } = scope.program;
  const handler = random.chance(80) ? ` catch (error) {\nnote(error);\n${block(scope)}\n}` : "";
  return `try ${block(scope)}${handler}${handler === "" || random.chance(30) ? ` finally ${block(scope)}` : ""}`;
}

// Whole programs. Each is decided by its seed alone, and prints lines that begin with that seed.

import { expression } from "./expressions.ts";
import { DYNAMIC_SUPPORT } from "./dynamic-statements.ts";
import { kernel } from "./kernels.ts";
import { patch } from "./patches.ts";
import { Random } from "./random.ts";
import type { Kind, Program, Scope, Style } from "./scope.ts";
import { ANNOTATIONS, STYLES, anyKind, declare, freshName, nested } from "./scope.ts";
import { declaration, statements } from "./statements.ts";

/**
 * `note` folds each value into a hash, and keeps the first few to show where two runs part. `collect` moves every
 * young object, which `--gc-stress` seldom does after a file's first few programs. On Node it does nothing.
 */
const SUPPORT = `interface Item { x: number; y: number; z?: number; next: Item | null; measure(n: number): number }
let hash = 0;
let notes: string[] = [];
function note(value: unknown): void {
  const text = value instanceof Error ? value.name : typeof value === "object" && value !== null ? "object"
    : typeof value === "function" ? "function"
    : Object.is(value, -0) ? "-0" : typeof value === "string" ? '"' + value : String(value);
  for (let i = 0; i < text.length; i++) hash = (Math.imul(hash, 31) + text.charCodeAt(i)) | 0;
  if (notes.length < 60) notes.push(text);
}
let collections = 0;
function collect<T>(value: T): T {
  if (typeof gc === "function" && collections++ < 100) gc();
  return value;
}
function report(seed: number): void {
  console.log(seed + ": " + hash + " " + notes.join(" "));
  hash = collections = 0;
  notes = [];
}`;

const FIRST_KINDS: Kind[] = ["number", "number", "array", "object"];
const FIRST_DYNAMIC_KINDS: Kind[] = ["dictionary", "dictionary", "list", "map", "pattern"];
/** So many seeds in a row have one program of each dynamic style, which take five times as long as the others. */
const STYLE_PERIOD = 16;

/** Styles should not share a file: one dynamic program can keep the others from being optimised. */
export function styleOf(seed: number): Style {
  return STYLES[seed % STYLE_PERIOD] ?? "typed";
}

/** One file that runs the programs in turn. */
export function generate(seeds: number[]): string {
  const calls = seeds.map((seed) => `await main_${seed}();\nreport(${seed});`);
  const support = seeds.every((seed) => styleOf(seed) === "typed") ? [SUPPORT] : [SUPPORT, DYNAMIC_SUPPORT];
  return [...support, ...seeds.map(programOf), `async function all() {\n${calls.join("\n")}\n}\nall();\n`].join("\n");
}

function programOf(seed: number): string {
  const random = new Random(seed);
  const program: Program = {
    random,
    suffix: `_${seed}`,
    names: 0,
    lies: random.pick([0, 0, 0, 1, 3]),
    edgeCases: random.pick([0, 5, 20, 50]),
    throws: random.chance(40),
    reshapes: random.chance(30),
    collects: random.chance(40),
    divides: random.chance(50),
    isDynamic: styleOf(seed) !== "typed",
    patches: [],
    callees: [],
    generators: [],
  };
  const scope: Scope = { program, variables: [], loops: [], depth: 4, result: "number", mayCall: false };
  if (styleOf(seed) === "patched") program.patches = random.several(2, 4, () => patch(program));
  const parts = [classes(scope), ...program.patches.map((it) => it.before)];
  // What the top level does must not throw, so it neither lies nor reads.
  const globals = { number: "1", array: "[1, 2, 3, 4]", object: `new Base_${seed}(1, 2, null)` };
  for (const [kind, value] of Object.entries(globals)) {
    if (random.chance(50)) parts.push(`let ${declare(scope, kind as Kind, true)} = ${value};`);
  }
  scope.mayCall = true;
  parts.push(...random.several(1, 4, () => random.pick([plain, plain, plain, recursive, generator])(scope)));
  return [...parts, main(scope)].join("\n");
}

function classes(scope: Scope): string {
  const { random, suffix } = scope.program;
  return `class Base${suffix} {
  ${random.chance(50) ? "x: number; y: number; next: Item | null;" : ""}
  constructor(x: number, y: number, next: Item | null) { this.x = x; this.y = y; this.next = next; }
  measure(n: number): number { return this.x * n ${random.pick(["+ +", "-", "^"])} this.y; }
}
class Derived${suffix} extends Base${suffix} {
  calls = 0;
  measure(n: number): number { return super.measure(n) % 1000 + this.calls++; }
}`;
}

/** The parameters and the body, which ends by noting its variables. */
function definition(inner: Scope, params: Kind[], ending: () => string): string {
  const list = params.map((kind) => `${declare(inner, kind, true)}: ${ANNOTATIONS[kind]}`).join(", ");
  const kinds = inner.program.isDynamic ? [...FIRST_KINDS, ...FIRST_DYNAMIC_KINDS] : FIRST_KINDS;
  const first = kinds.map((kind) => declaration(inner, kind)).join("\n");
  const body = statements(inner, 5);
  const notes = inner.variables.map(({ name, kind }) => {
    if (kind === "array" || kind === "typed") return `for (let k = 0; k < 5; k++) note(${name}?.[k]);`;
    if (FIRST_DYNAMIC_KINDS.includes(kind)) return `noteContents(${name});`;
    return kind === "closure" ? "" : `note(${name}${kind === "object" ? "?.x" : ""});`;
  });
  return `(${list}) {\n${first}\n${body}\n${notes.join(" ")}\n${ending()}\n}`;
}

function plain(scope: Scope): string {
  const { random, callees } = scope.program;
  const name = freshName(scope.program, "f");
  const callee = { name, params: random.several(0, 3, () => anyKind(scope)), result: anyKind(scope) };
  const inner = nested(scope, { result: callee.result, mayCall: callees.length < 2 || random.chance(30) });
  const text = definition(inner, callee.params, () => `return ${expression(inner, callee.result)};`);
  callees.push(callee);
  return `function ${callee.name}${text}`;
}

function recursive(scope: Scope): string {
  const { random, callees } = scope.program;
  const name = freshName(scope.program, "f");
  const inner = nested(scope, { mayCall: false });
  const [left, value, item] = (["number", "number", "object"] as const).map((kind, it) => declare(inner, kind, it > 0));
  const number = (): string => expression(inner, "number", 2);
  const again = (): string => `${name}_(${left} - 1, ${number()}, ${expression(inner, "object", 1)})`;
  callees.push({ name, params: ["number", "object"], result: "number" });
  return `function ${name}_(${left}: number, ${value}: number, ${item}: Item): number {
if (${left} <= 0) return ${number()};
return ${again()} ${random.pick(["+ +", "-", "^"])} ${random.chance(60) ? again() : "1"} - ${number()};
}
function ${name}(n: number, item: Item): number { return ${name}_(${2 + random.below(3)}, n, item); }`;
}

function generator(scope: Scope): string {
  const name = freshName(scope.program, "g");
  const inner = nested(scope, { suspends: "yield", mayCall: false });
  const text = definition(inner, ["number"], () => "");
  scope.program.generators.push(name);
  return `function* ${name}${text}`;
}

/** Calls each function a few times, with what it throws caught. */
function main(scope: Scope): string {
  const { random, suffix, callees, isDynamic, patches } = scope.program;
  const isAsync = random.chance(25);
  const inner = nested(scope, { suspends: isAsync ? "await" : undefined });
  const body = definition(inner, [], () => "");
  const outer = nested(scope, { mayCall: false });
  const calls = callees.flatMap(({ name, params }) =>
    random.several(1, 2, () => {
      const call = `${name}(${params.map((kind) => expression(outer, kind, 1)).join(", ")})`;
      return `try { const result = ${call}; note(typeof result === "function" ? 0 : result); }
catch (error) { note(error); }`;
    }),
  );
  const kernels = random.several(0, isDynamic ? 0 : 3, () => kernel(scope.program));
  return `${isAsync ? "async " : ""}function body${suffix}${body}
${kernels.map((it) => it.definition).join("\n")}
async function main${suffix}() {
${calls.join(`\n${patches.length > 0 ? random.pick(patches).apply : ""}\n`)}
try { await body${suffix}(); } catch (error) { note(error); }
${kernels.map((it) => it.use).join("\n")}
${patches.map((it) => it.undo).join(" ")}${isDynamic ? " note(ticks); ticks = 0;" : ""}
}`;
}

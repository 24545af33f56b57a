// Statements of the dynamic styles.

import { getterBody, member, name } from "./dynamic-expressions.ts";
import { expression, index } from "./expressions.ts";
import { text } from "./patterns.ts";
import { type Kind, type Scope, variableOf } from "./scope.ts";

/** What the dynamic styles add to each file. `ticks` counts the calls of getters, traps and patched built-ins. */
export const DYNAMIC_SUPPORT = `const TAG = Symbol("tag");
let ticks = 0;
function Entry(a) { this.a = a; }
Entry.prototype.d = 4;
class LinkedEntry extends Entry {
  c = this.a;
  get b() { return ++ticks; }
  set b(value) { this.stored = value; }
}
function numeric(value: unknown): number { return typeof value === "number" ? value : 1; }
function noteMatch(found): void { note(JSON.stringify([found, found?.index, found?.groups, found?.indices])); }
function noteContents(value): void {
  if (value instanceof Map) value.forEach((item, key) => { note(key); note(item); });
  else if (value instanceof RegExp) note(value.lastIndex);
  else for (const key in value) { note(key); note(value[key]); }
}`;

/** On both sides of where an object becomes a table, a cache gives up, or an array is worth not moving. */
const RUN_LENGTHS = [3, 6, 12, 40, 150];
const REPLACEMENTS = ['""', '"<$&>"', '"$2$1$$"', '"$`|$<first>"', "(...parts) => parts.length + parts[0]"];

export function dynamicStatement(scope: Scope): string {
  const { random, patches } = scope.program;
  const statement = random.weighted([
    [10, () => store(scope)],
    [6, () => observation(scope)],
    [4, () => redefinition(scope)],
    [scope.loops.length < 2 ? 5 : 0, () => run(scope)],
    [5, () => matching(scope)],
    [patches.length > 0 ? 6 : 0, () => random.pick(patches)[random.chance(75) ? "apply" : "undo"]],
  ]);
  // Many of these can throw, which would leave the rest of the function untried.
  return random.chance(70) ? `try { ${statement} } catch (error) { note(error); }` : statement;
}

function store(scope: Scope): string {
  const { random } = scope.program;
  const of = (kind: Kind): string => expression(scope, kind, 1);
  const items = (): string => random.several(1, 3, () => of("any")).join(", ");
  return random.weighted([
    [8, () => `${member(scope, 0)} ${random.pick(["=", "=", "=", "??=", "||="])} ${of("any")};`],
    [2, () => `${member(scope, 0)}${random.pick(["++", " -= 0.5", " |= 2"])};`],
    [3, () => `delete ${member(scope, 0)};`],
    [2, () => `${of("list")}[${index(scope)}] = ${of("any")};`],
    [3, () => `${of("list")}.${random.pick(["push", "unshift"])}(${items()});`],
    [1, () => `${of("list")}.splice(${index(scope)}, ${random.below(2)}, ${of("any")});`],
    [1, () => `${of("list")}.length = ${random.below(8)};`],
    [3, () => `${of("map")}.set(${of("any")}, ${of("any")});`],
  ]);
}

function observation(scope: Scope): string {
  const { random } = scope.program;
  const of = (kind: Kind): string => expression(scope, kind, 1);
  const change = (): string => random.pick([`delete it.${name(scope)};`, "delete it[key];", "it[key] = 0.5;", ""]);
  return random.weighted([
    [5, () => `note(${expression(scope, "any", 2)});`],
    [2, () => `note(${of("any")} ${random.pick(["+", "+", "-", "<", "==", "==="])} ${of("any")});`],
    [2, () => `noteContents(${of(random.pick(["dictionary", "list", "map"]))});`],
    [2, () => `{ const it = ${of("dictionary")}; for (const key in it) { note(key); note(it[key]); ${change()} } }`],
    [1, () => `Reflect.ownKeys(${of("dictionary")}).forEach((key) => note(key));`],
    [1, () => `{ const { ${name(scope)}: p = 5, [${of("key")}]: q } = ${of("dictionary")}; note(p); note(q); }`],
    [1, () => `{ const [p, , q = 5, ...rest] = ${of("list")}; note(p); note(q); note(rest.length); }`],
  ]);
}

/** Each of these can make what an inline cache remembers untrue. */
function redefinition(scope: Scope): string {
  const { random, suffix } = scope.program;
  const of = (kind: Kind): string => expression(scope, kind, 0);
  const flags = (...names: string[]): string => names.map((it) => `${it}: ${random.chance(75)}`).join(", ");
  const data = (value: string): string => `{ value: ${value}, ${flags("writable", "enumerable", "configurable")} }`;
  const accessor = (): string =>
    `{ get() ${getterBody(scope)}, set(value) { this.stored = value; }, ${flags("enumerable", "configurable")} }`;
  const descriptor = (kind: Kind): string => (random.chance(50) ? data(of(kind)) : accessor());
  const closing = random.pick(["freeze", "seal", "preventExtensions"]);
  const prototype = `${random.pick(["Base", "Derived"])}${suffix}.prototype`;
  const ofItem = (): string => `${random.pick([of("object"), prototype])}, "${random.pick(["x", "y", "z"])}"`;
  return random.weighted([
    [4, () => `Object.defineProperty(${of("dictionary")}, ${of("key")}, ${descriptor("any")});`],
    [3, () => `Object.defineProperty(${ofItem()}, ${descriptor("number")});`],
    [1, () => `Object.defineProperty(${of("list")}, ${random.below(3)}, ${descriptor("any")});`],
    [3, () => `Object.setPrototypeOf(${of("dictionary")}, ${random.chance(30) ? "null" : of("dictionary")});`],
    [2, () => `Object.${closing}(${of(random.pick(["dictionary", "list"]))});`],
    [3, () => `${random.pick([of("object"), prototype])}.measure = function (n: number) { return this.y * 2 - n; };`],
    [1, () => `delete Derived${suffix}.prototype.measure;`],
  ]);
}

/** Many turns at one site. */
function run(scope: Scope): string {
  const { random } = scope.program;
  const of = (kind: Kind): string => expression(scope, kind, 0);
  const sometimes = (): string => `if (n % ${2 + random.below(3)} === 1)`;
  const turns = (subject: string, body: string): string =>
    `{ const it = ${subject}; for (let n = 0; n < ${random.pick(RUN_LENGTHS)}; n++) { ${body} } noteContents(it); }`;
  const keyOf = random.pick([(n: string) => `"k" + (${n})`, (n: string) => n, (n: string) => `(${n}) * 97 % 1000`]);
  const queue = (kind: Kind, item: string): string =>
    turns(
      of(kind),
      `it.${random.pick(["push", "push", "unshift"])}(${item});
${sometimes()} note(it.${random.pick(["shift", "shift", "pop"])}());
if (it.length > 120) it.${random.pick(["splice(0, 90)", "length = 9"])};`,
    );
  const visit = (kind: Kind, use: string): string => {
    const subjects = random.several(2, 7, () => expression(scope, kind, 1));
    return turns(`[${subjects.join(", ")}]`, `const one = it[n % it.length]; ${use}`);
  };
  const midway = (): string => `if (n === ${2 + random.below(9)}) ${redefinition(scope)}`;
  return random.pick([
    () => turns(of("dictionary"), `it[${keyOf("n")}] = n; ${sometimes()} delete it[${keyOf("n >> 1")}];`),
    () => turns(of("dictionary"), `it[${keyOf("n % 5")}] = numeric(it[${keyOf("n % 7")}]) + 1; ${midway()}`),
    () => turns(of("map"), `it.set(${keyOf("n")}, n); ${sometimes()} it.delete(${keyOf("n >> 1")});`),
    () => queue("list", random.pick(["n", "{ a: n }", 'n % 9 ? n : "s" + n'])),
    () => queue("array", random.pick(["n", "n / 4"])),
    () => visit("dictionary", `note(one.${name(scope)}); one.${name(scope)} = n; ${midway()}`),
    () => visit("object", `note(one.measure(n)); note(one.z); one.x = n; ${midway()}`),
  ])();
}

function matching(scope: Scope): string {
  const { random } = scope.program;
  const pattern = (): string => expression(scope, "pattern", 0);
  const subject = random.chance(70) ? text(random) : `(${text(random)} + (${index(scope)})).slice(1)`;
  return random.weighted([
    [4, () => `noteMatch(${pattern()}.exec(${subject}));`],
    [2, () => `noteMatch(${subject}.${random.pick(["match", "split"])}(${pattern()}));`],
    [3, () => `noteMatch(${subject}.replace(${pattern()}, ${random.pick(REPLACEMENTS)}));`],
    [2, () => `for (const found of ${subject}.matchAll(new RegExp(${pattern()}, "g"))) noteMatch(found);`],
    [1, () => `${variableOf(scope, "pattern") ?? pattern()}.lastIndex = ${index(scope)};`],
  ]);
}

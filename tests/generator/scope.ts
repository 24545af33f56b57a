// What a piece of a generated program can see.

import type { Random } from "./random.ts";

const TYPED_KINDS = ["number", "string", "boolean", "array", "typed", "object", "closure"] as const;
const DYNAMIC_KINDS = ["any", "key", "dictionary", "list", "map", "pattern"] as const;

/** What a value is meant to be. A lie can put anything there. */
export type Kind = (typeof TYPED_KINDS | typeof DYNAMIC_KINDS)[number];

/** `dynamic` adds the dynamic kinds, and `patched` also changes built-ins. */
export const STYLES = ["typed", "dynamic", "patched"] as const;
export type Style = (typeof STYLES)[number];

export const ANNOTATIONS: Record<Kind, string> = {
  number: "number",
  string: "string",
  boolean: "boolean",
  array: "number[]",
  typed: "ArrayLike<number>",
  object: "Item",
  closure: "(x: number) => number",
  any: "unknown",
  key: "PropertyKey",
  dictionary: "Record<PropertyKey, unknown>",
  list: "unknown[]",
  map: "Map<unknown, unknown>",
  pattern: "RegExp",
};

export interface Variable {
  name: string;
  kind: Kind;
  mutable: boolean;
}

export interface Callee {
  name: string;
  params: Kind[];
  result: Kind;
}

/** Statements. `before` runs at the top level, while the built-ins are as they came. */
export interface Patch {
  before: string;
  apply: string;
  undo: string;
}

/** The choices that hold for a whole program. Each feature is left out of some, so that others can be proved fast. */
export interface Program {
  random: Random;
  /** Ends each name, so that programs can share a file. */
  suffix: string;
  names: number;
  /** Percentages. */
  lies: number;
  edgeCases: number;
  throws: boolean;
  reshapes: boolean;
  collects: boolean;
  divides: boolean;
  isDynamic: boolean;
  patches: Patch[];
  callees: Callee[];
  generators: string[];
}

export interface Scope {
  program: Program;
  variables: Variable[];
  /** The labels of the loops around it, in this function. */
  loops: string[];
  /** How many more levels of statements may nest. */
  depth: number;
  result: Kind;
  /** The keyword that suspends this function, if any. */
  suspends?: "yield" | "await";
  /** Closures call no closure and no function, which keeps every program finite. */
  mayCall: boolean;
}

export function freshName(program: Program, prefix: string): string {
  return `${prefix}${program.names++}${program.suffix}`;
}

export function declare(scope: Scope, kind: Kind, mutable: boolean): string {
  const name = freshName(scope.program, kind[0]);
  scope.variables.push({ name, kind, mutable });
  return name;
}

export function nested(scope: Scope, changes: Partial<Scope> = {}): Scope {
  return { ...scope, variables: [...scope.variables], depth: scope.depth - 1, ...changes };
}

/** Prefers what was declared last. */
export function variableOf(scope: Scope, kind: Kind, mutable = false): string | undefined {
  const { random } = scope.program;
  const found = scope.variables.filter((it) => it.kind === kind && (it.mutable || !mutable));
  return found.length === 0 ? undefined : random.pick(random.chance(60) ? found.slice(-3) : found).name;
}

export function anyKind({ program: { random, isDynamic } }: Scope): Kind {
  if (isDynamic && random.chance(40)) return random.pick(DYNAMIC_KINDS);
  return random.chance(50) ? "number" : random.pick(TYPED_KINDS);
}

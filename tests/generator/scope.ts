// What a piece of a generated program can see.

import type { Random } from "./random.ts";

/** What a value is meant to be. A lie can put anything there. */
export type Kind = "number" | "string" | "boolean" | "array" | "typed" | "object" | "closure";

export const ANNOTATIONS: Record<Kind, string> = {
  number: "number",
  string: "string",
  boolean: "boolean",
  array: "number[]",
  typed: "ArrayLike<number>",
  object: "Item",
  closure: "(x: number) => number",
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
  divides: boolean;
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

export function anyKind(random: Random): Kind {
  return random.chance(50) ? "number" : random.pick(Object.keys(ANNOTATIONS) as Kind[]);
}

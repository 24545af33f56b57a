import type { Labelled, Point, Shape, Tree } from "./types.ts";

export const VERSION = "1.2";
export const LIMITS = { sizes: [1, 2.5], name: "é" };

/** Adds two numbers. */
export function add(a: number, b: number): number {
  return a + b;
}

export const not = (flag: boolean): boolean => !flag;
export const shout = (text: string): string => `${text}!`;
export const sameText = (text: string): string => text;
export const square = (x: bigint): bigint => x * x * x;
export const sum = (numbers: number[]): number => numbers.reduce((total, x) => total + x, 0);
export const words = (text: string): string[] => text.split(" ");
export const scaled = (samples: Float32Array, by: number): Float32Array => samples.map((x) => x * by);
export const middle = (bytes: Uint8Array): Uint8Array => bytes.subarray(1, -1);
export const negated = (items: BigInt64Array): BigInt64Array => items.map((x) => -x);
export const joined = (a: Int16Array, name: string, b: Uint8Array): string => `${a}${name}${b}`;
export const moved = ({ x, y }: Point, by = 1): Point => ({ x: x + by, y: y + by });
export const listed = (item: Labelled): string => JSON.stringify(item);
export const totals = (table: Record<string, number[]>) => Object.entries(table).map(([key, row]) => [key, sum(row)]);
export const either = (value: string | number[] | string[] | null | undefined) => ({ value });
export const pick = (level: "low" | "high" | 3): string => `${typeof level} ${level}`;
export const gather = (first: string, ...others: number[]): unknown[] => [first, others.length, ...others];
export const identity = <T extends object>(value: T): T => value;
export const bound = identity.bind(undefined);

export function area(shape: Shape): number {
  if (shape.kind === "circle") return 3 * shape.radius ** 2;
  const [from, to] = shape.corners;
  return (to.x - from.x) * (to.y - from.y);
}

export function flatten(tree: Tree<string>): string[] {
  return [tree.value, ...tree.children.flatMap(flatten)];
}

export function count(): number {
  return arguments.length;
}

/** The annotation is false, which must not change the result. */
export function mistyped(kind: number): number {
  return ["text", { deep: [null] }, undefined, true, NaN][kind] as number;
}

class Account {
  #secret = 1;
  owner = "Ada";
  reveal(): number {
    return this.#secret;
  }
}

export function make(kind: string): unknown {
  const loop: unknown[] = [];
  loop.push({ loop });
  if (kind === "instance") return new Account();
  if (kind === "error") return { error: new SyntaxError("inside") };
  if (kind === "map") return [new Map()];
  if (kind === "date") return new Date();
  if (kind === "function") return { make };
  if (kind === "symbol") return Symbol();
  if (kind === "cycle") return loop;
  return {
    get lazy() {
      return 1;
    },
  };
}

class ParseError extends Error {
  override name = "ParseError";
  line = 7;
}

export function fail(kind: string): never {
  if (kind === "range") throw new RangeError("too far", { cause: "distance" });
  if (kind === "own") throw new ParseError("bad token");
  if (kind === "uncopyable") throw Object.assign(new Error("partly"), { retry: () => 1, code: "E_PART" });
  throw kind;
}

export function depth(n: number): number {
  return n === 0 ? 0 : 1 + depth(n - 1);
}

export async function later(text: string, delay: number): Promise<string[]> {
  await new Promise((resolve) => setTimeout(resolve, delay));
  if (text === "") throw new TypeError("empty");
  return [text];
}

export async function doubled(input: Promise<number>): Promise<number> {
  try {
    return 2 * (await input);
  } catch (error) {
    throw new Error(`caught ${error}`);
  }
}

const notes = new Map<string, Point>();

export function remember(key: string, point: Point): number {
  queueMicrotask(() => notes.set("last", point));
  return notes.set(key, point).size;
}

export const recall = (key: string): Point | undefined => notes.get(key);

const started = (): string => "started";
export { started as start, started as memory, started as "not a name" };
export default started;

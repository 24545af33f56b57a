import type { Point } from "./types.ts";

declare function measure(x: number, isExact: boolean): number;
declare function report(level: number, text: string, ...details: unknown[]): void;
declare function locate(name: string): Point | null;
declare function download(name: string): Promise<Uint8Array>;
declare function visit(level: number): number;

const state = { visits: 0, trail: ["start"] };

report(0, "loading", state);

export const twice = (x: number): number => measure(x, true) + measure(x, false);
export const misuse = (): number => measure("one" as unknown as number, true);

export function describe(name: string): string {
  try {
    const point = locate(name);
    return point === null ? "nowhere" : `${point.x},${point.y}`;
  } catch (error) {
    const { code } = error as { code?: string };
    return `${error} ${code} ${error instanceof RangeError}`;
  }
}

export const size = async (name: string): Promise<number> => (await download(name)).length;

/** What it holds across the call must survive the collections, and see the changes, of the calls within. */
export function descend(level: number): number {
  const held = Array.from({ length: 500 }, (_, index) => ({ text: `${level}:${index}` }));
  const before = state.visits++;
  const below = visit(level);
  if (!held.every(({ text }, index) => text === `${level}:${index}`)) throw new Error("an object was lost");
  if (state.visits !== before + below + 1) throw new Error("a change was missed");
  return below + 1;
}

export const bounce = (level: number): number => visit(level) + 1;

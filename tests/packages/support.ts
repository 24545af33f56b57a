// What the programs share: seeded input, and a short stand-in for long output.

export function checksum(text: string): string {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 16777619);
  return `${text.length}:${(hash >>> 0).toString(16)}`;
}

let state = 2027;
export function below(limit: number): number {
  state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
  return (state >>> 8) % limit;
}

export function pick<T>(choices: readonly T[]): T {
  return choices[below(choices.length)];
}

export const WORDS = "apple pear quince medlar plum cherry walnut fig olive lemon graft prune mulch frost bloom café 梨".split(" ");

export function phrase(words: number): string {
  return Array.from({ length: words }, () => pick(WORDS)).join(" ");
}

/** Prints what a call throws, and fails if it does not. */
export function refused(call: () => unknown): void {
  try {
    call();
  } catch (error) {
    return console.log(`${(error as Error).name}: ${(error as Error).message}`);
  }
  throw new Error("the call was accepted");
}

// The lines that differ between two texts, by Myers's shortest edit script.

import { endsWith } from "../text.ts";

/** So many lines in common are shown after a difference. */
const CONTEXT = 5;
/** More than this many further ones are left out, all but the last. */
const LONGEST_KEPT = 2;

export interface Difference {
  readonly text: string;
  readonly hasGaps: boolean;
}

/** With `ignoresCommas`, a line is the same with a comma at its end. */
export function diffLines(actual: string[], expected: string[], ignoresCommas: boolean): Difference {
  "use shared";
  const lines = editScript(actual, expected, ignoresCommas);
  let text = "";
  let hasGaps = false;
  let run = 0;
  for (let i = lines.length - 1; i >= 0; i--) {
    if (pure.string_matches_at(lines[i], " ", 0)) {
      if (run++ < CONTEXT) text = `${text}\n${lines[i]}`;
      continue;
    }
    let hidden = run - CONTEXT;
    if (hidden > LONGEST_KEPT) {
      text = `${text}\n...`;
      hasGaps = true;
      hidden = 1;
    }
    for (; hidden > 0; hidden--) text = `${text}\n${lines[i + hidden]}`;
    text = `${text}\n${lines[i]}`;
    run = 0;
  }
  return { text, hasGaps };
}

/** Each line after its mark of `+`, `-` or a space, from the last to the first. */
function editScript(actual: string[], expected: string[], ignoresCommas: boolean): string[] {
  const rounds = search(actual, expected, ignoresCommas);
  const lines: string[] = [];
  let x = actual.length;
  let y = expected.length;
  for (let edits = rounds.length - 1; edits >= 0; edits--) {
    const slot = (x - y + edits) >> 1;
    const start = edits === 0 ? 0 : startOf(rounds[edits - 1], slot);
    for (; x > start; x--, y--) {
      intrinsic.push(lines, `  ${endsWith(actual[x - 1], ",") ? actual[x - 1] : expected[y - 1]}`);
    }
    if (edits > 0)
      intrinsic.push(lines, takesExpected(rounds[edits - 1], slot) ? `- ${expected[--y]}` : `+ ${actual[--x]}`);
  }
  return lines;
}

/** For each number of edits, how far into `actual` each of its diagonals gets. Slot `s` is diagonal `2s - edits`. */
function search(actual: string[], expected: string[], ignoresCommas: boolean): number[][] {
  const rounds: number[][] = [];
  for (let edits = 0; ; edits++) {
    const reach: number[] = [];
    intrinsic.push(rounds, reach);
    for (let slot = 0; slot <= edits; slot++) {
      let x = edits === 0 ? 0 : startOf(rounds[edits - 1], slot);
      let y = x - (2 * slot - edits);
      for (; x < actual.length && y < expected.length && isSame(actual[x], expected[y], ignoresCommas); x++) y++;
      intrinsic.push(reach, x);
      if (x >= actual.length && y >= expected.length) return rounds;
    }
  }
}

function takesExpected(previous: number[], slot: number): boolean {
  return slot === 0 || (slot < previous.length && previous[slot - 1] < previous[slot]);
}

function startOf(previous: number[], slot: number): number {
  return takesExpected(previous, slot) ? previous[slot] : previous[slot - 1] + 1;
}

function isSame(a: string, b: string, ignoresCommas: boolean): boolean {
  return a === b || (ignoresCommas && (`${a},` === b || a === `${b},`));
}

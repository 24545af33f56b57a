// Decides whether a run passes. A negative test passes only with the right kind of error, in the right phase.

import type { Outcome } from "./execute.ts";
import type { Test } from "./suite.ts";

/** `undefined` for a pass. */
export function faultOf(test: Test, outcome: Outcome): string | undefined {
  const { negative } = test;
  const said = summaryOf(outcome.stderr) || `exit code ${outcome.code}`;
  if (outcome.code === undefined) return `no exit code: ${said}`;
  if (negative === undefined) {
    if (outcome.code !== 0) return said;
    if (!test.flags.includes("async") || outcome.stdout.includes("Test262:AsyncTestComplete")) return undefined;
    return summaryOf(outcome.stdout) || "$DONE was never called";
  }
  const failsRightly =
    negative.phase === "runtime"
      ? outcome.compiled && new RegExp(`^Uncaught ${negative.type}\\b`).test(outcome.stderr)
      : !outcome.compiled && isSyntaxError(outcome.stderr, negative.phase);
  return failsRightly ? undefined : `expected ${negative.type} at ${negative.phase}, got ${said}`;
}

/** A diagnostic stands for a SyntaxError, unless it is about what medlar lacks, or about another phase. */
function isSyntaxError(stderr: string, phase: string): boolean {
  const [message] = stderr.split("\n");
  const isOtherFault = /not supported|unsupported/i.test(message) || (phase === "parse" && /Cannot find/.test(message));
  return message.startsWith("error: ") && stderr.includes("┌─") && !isOtherFault;
}

function summaryOf(text: string): string {
  return text.trim().split("\n").slice(0, 2).join(" ").replaceAll(/\s+/g, " ").slice(0, 200);
}

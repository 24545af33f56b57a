import { PENDING, PROMISE_RESULT, PROMISE_STATE, REJECTED } from "../../builtins/promise-state.ts";
import { ownData } from "../../core/observed.ts";
import { type Identity, title } from "./names.ts";
import { type Inspection, type Outline, remark } from "./state.ts";
import { writeMember } from "./value.ts";

/** False if the object is no promise. */
export function outlinePromise(object: object, identity: Identity, outline: Outline): boolean {
  if (ownData(object, PROMISE_STATE) === undefined) return false;
  outline.kind = "Promise";
  outline.open = `${title(identity, outline.kind, "")} {`;
  outline.contents = writeOutcome;
  return true;
}

function writeOutcome(state: Inspection, promise: object, level: number, entries: string[]): void {
  const outcome = ownData(promise, PROMISE_STATE);
  if (outcome === PENDING) return intrinsic.push(entries, remark(state, "<pending>"));
  const result = writeMember(state, ownData(promise, PROMISE_RESULT), level);
  intrinsic.push(entries, outcome === REJECTED ? `${remark(state, "<rejected>")} ${result}` : result);
}

import { CLASS } from "../../core/types.ts";
import { type Identity, nameOf, tagSuffix } from "./names.ts";
import { type Inspection, type Outline, remark } from "./state.ts";

export function outlineFunction(state: Inspection, callable: object, identity: Identity, outline: Outline): void {
  outline.kind = "Function";
  const label = intrinsic.hasFlags(callable, CLASS)
    ? classLabel(callable, identity)
    : functionLabel(callable, identity);
  outline.label = remark(state, label);
}

function functionLabel(callable: object, identity: Identity): string {
  const { maker, tag } = identity;
  const isResumable = tag === "GeneratorFunction" || tag === "AsyncFunction" || tag === "AsyncGeneratorFunction";
  const kind = isResumable ? tag : "Function";
  const name = nameOf(callable);
  const head = `[${kind}${maker === null ? " (null prototype)" : ""}${name === "" ? " (anonymous)" : `: ${name}`}]`;
  if (isResumable) return head;
  return `${head}${maker === null || maker === kind ? "" : ` ${maker}`}${tagSuffix(identity, maker)}`;
}

function classLabel(callable: object, identity: Identity): string {
  const maker = identity.maker;
  const name = (reads.own_flags(callable, "name") >= 0 && nameOf(callable)) || "(anonymous)";
  const oddMaker = maker === null || maker === "Function" ? "" : ` [${maker}]`;
  const prototype = reads.prototype_of(callable);
  const parent = prototype === null ? "[null prototype]" : nameOf(prototype);
  return `[class ${name}${oddMaker}${tagSuffix(identity, maker)}${parent === "" ? "" : ` extends ${parent}`}]`;
}

// Hands values to the host. It reads them in place, so nothing that could collect may follow before it has.

import { ERROR_DATA } from "../builtins/error.ts";
import { ObjectPrototype } from "../builtins/object.ts";
import { typeError } from "../core/errors.ts";
import { SymbolToStringTag } from "../core/symbols.ts";

/** No annotation is trusted here: the host gets what the value is. */
export function setOutcome(value: unknown): void {
  if (typeof value === "symbol") throw cannotCross("symbol");
  if (!intrinsic.isObject(value)) return acts.outcome_of_primitive(value);
  const refused = describeObject(value, false);
  if (refused !== undefined) throw cannotCross(refused);
}

/** For what was thrown, which must arrive even if parts of it cannot. */
export function setFailure(thrown: unknown): void {
  "use shared";
  if (!intrinsic.isObject(thrown)) return acts.outcome_of_primitive(thrown);
  if (describeObject(thrown, false) === undefined) return;
  const refused = describeObject(thrown, true);
  if (refused !== undefined) acts.outcome_of_primitive(`a ${refused} was thrown`);
}

function describeObject(object: object, isShallow: boolean): string | undefined {
  const observed = intrinsic.observe(
    object,
    [ERROR_DATA, SymbolToStringTag, "constructor", "name", "message", "cause"],
    [],
    false,
  );
  return acts.outcome_of_object(
    intrinsic.trustObject(observed),
    isShallow,
    ObjectPrototype,
    ERROR_DATA,
    SymbolToStringTag,
    "constructor",
    "name",
    "message",
    "cause",
  );
}

function cannotCross(kind: string): object {
  "use shared";
  return typeError(`a ${kind} cannot be passed to the host`);
}

// Resources that wait to be disposed of: the standard's DisposeCapability.

import { typeError } from "../core/errors.ts";
import { getMethod } from "../core/properties.ts";
import { SymbolAsyncDispose, SymbolDispose } from "../core/symbols.ts";
import { suppressedError } from "./error.ts";

/** The one that was added last, which leads to the others. */
export interface Resource {
  /** `undefined` for a `null` or `undefined` that is awaited, which takes a turn and nothing else. */
  $dispose: (() => unknown) | undefined;
  $earlier: Resource | undefined;
}

export function withResource(earlier: Resource | undefined, value: unknown, isAsync: boolean): Resource | undefined {
  if (value === undefined || value === null) return isAsync ? { $dispose: undefined, $earlier: earlier } : earlier;
  if (!intrinsic.isObject(value)) throw typeError("An object is expected with `using` declarations");
  const asyncMethod = isAsync ? getMethod(value, SymbolAsyncDispose) : undefined;
  if (asyncMethod !== undefined) return { $dispose: () => intrinsic.call(asyncMethod, value), $earlier: earlier };
  const method = getMethod(value, SymbolDispose);
  if (method === undefined) throw typeError(`Symbol(Symbol.${isAsync ? "asyncDispose" : "dispose"}) is not a function`);
  const dispose = (): void => void intrinsic.call(method, value);
  return { $dispose: isAsync ? async () => dispose() : dispose, $earlier: earlier };
}

/** `earlier` is the error so far, or the hole. */
function combine(error: unknown, earlier: unknown): unknown {
  return intrinsic.isHole(earlier) ? error : suppressedError(error, earlier);
}

export function disposeAll(last: Resource | undefined): void {
  let failure: unknown = intrinsic.hole;
  for (let resource = last; resource !== undefined; resource = resource.$earlier) {
    try {
      resource.$dispose?.();
    } catch (error) {
      failure = combine(error, failure);
    }
  }
  if (!intrinsic.isHole(failure)) throw failure;
}

export async function disposeAllAsync(last: Resource | undefined): Promise<void> {
  let failure: unknown = intrinsic.hole;
  let hasAwaited = false;
  for (let resource = last; resource !== undefined; resource = resource.$earlier) {
    if (resource.$dispose === undefined) continue;
    try {
      const outcome = resource.$dispose();
      hasAwaited = true;
      await outcome;
    } catch (error) {
      failure = combine(error, failure);
    }
  }
  if (last !== undefined && !hasAwaited) await undefined;
  if (!intrinsic.isHole(failure)) throw failure;
}

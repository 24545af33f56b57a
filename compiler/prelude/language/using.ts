// What `using` declarations need.

import { type Resource, withResource } from "../builtins/disposal.ts";

export function acquire(value: unknown, isAsync: boolean): Resource | undefined {
  return withResource(undefined, value, isAsync);
}

/** Gives what `await using` is to await. */
export function release(resource: Resource | undefined): unknown {
  return resource?.$dispose?.();
}

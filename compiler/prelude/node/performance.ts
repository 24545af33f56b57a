// The clocks of `performance` and `process`. They count from the program's start.

import { introduce } from "../core/bigints.ts";
import { toNumber } from "../core/conversions.ts";
import { SymbolToStringTag } from "../core/symbols.ts";

const NANOSECONDS_PER_SECOND = 1e9;

let timeOrigin: number | undefined = undefined;

export const performanceObject = {
  now: (): number => acts.process_clock(),
  get timeOrigin(): number {
    timeOrigin ??= acts.process_wall_clock() - acts.process_clock();
    return timeOrigin;
  },
  [SymbolToStringTag]: intrinsic.readOnly("Performance"),
};

export function uptime(): number {
  return acts.process_clock() / 1000;
}

function nanoseconds(): number {
  return intrinsic.floor(acts.process_clock() * 1e6);
}

export const processHrtime = intrinsic.functionWith(hrtime, {
  bigint: (): bigint => introduce(pure.bigint_from_number(nanoseconds())),
});

/** Seconds and nanoseconds, since an earlier result if one is given. */
function hrtime(earlier: unknown[] | undefined): number[] {
  const since = earlier === undefined ? 0 : toNumber(earlier[0]) * NANOSECONDS_PER_SECOND + toNumber(earlier[1]);
  const elapsed = nanoseconds() - since;
  const seconds = intrinsic.floor(elapsed / NANOSECONDS_PER_SECOND);
  return [seconds, elapsed - seconds * NANOSECONDS_PER_SECOND];
}

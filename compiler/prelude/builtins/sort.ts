// Timsort. It compares the same pairs in the same order as V8 does, so even a comparator that is inconsistent, or
// that prints, has the effect that it has in Node.

export type Precedes = (a: unknown, b: unknown) => boolean;

/** How many elements in a row one run must win before a merge starts to search ahead. */
const GALLOP_THRESHOLD = 7;
/** A shorter list is sorted by insertion alone. */
const LEAST_FOR_RUNS = 8;

interface Sorter {
  $values: unknown[];
  $precedes: Precedes;
  /** Holds the shorter run during a merge. */
  $spare: unknown[];
  /** Where each run that waits to be merged starts, and then where the last one ends. */
  $bounds: number[];
  $threshold: number;
}

/** Sorts, stably and in place, a list that has no holes and that no program can reach. */
export function sortValues(values: unknown[], precedes: Precedes): void {
  const length = values.length;
  if (length < 2) return;
  const sorter: Sorter = {
    $values: values,
    $precedes: precedes,
    $spare: [],
    $bounds: [0],
    $threshold: GALLOP_THRESHOLD,
  };
  const shortest = shortestRun(length);
  for (let start = 0; start < length;) {
    const sorted = length < LEAST_FOR_RUNS ? 1 : findRun(values, precedes, start);
    const end = intrinsic.max(sorted, intrinsic.min(start + shortest, length));
    insertionSort(values, precedes, start, sorted, end);
    intrinsic.push(sorter.$bounds, end);
    mergeRuns(sorter, end === length);
    start = end;
  }
}

function read(list: unknown[], index: number): unknown {
  return intrinsic.getPresent(list, index);
}

/** Copies from the first element to the last. */
function copyUp(source: unknown[], from: number, target: unknown[], to: number, count: number): void {
  for (let i = 0; i < count; i++) intrinsic.replace(target, to + i, read(source, from + i));
}

/** Copies from the last element to the first. */
function copyDown(source: unknown[], from: number, target: unknown[], to: number, count: number): void {
  for (let i = count - 1; i >= 0; i--) intrinsic.replace(target, to + i, read(source, from + i));
}

/** At most 64, and such that the number of runs is a power of two or just below one. */
function shortestRun(length: number): number {
  let remainder = 0;
  let run = length;
  for (; run >= 64; run >>>= 1) remainder |= run & 1;
  return run + remainder;
}

/** The end of the run that begins at `start`. A strictly descending run is reversed. */
function findRun(values: unknown[], precedes: Precedes, start: number): number {
  let end = start + 1;
  if (end === values.length) return end;
  const descends = precedes(read(values, end), read(values, start));
  do end++;
  while (end < values.length && precedes(read(values, end), read(values, end - 1)) === descends);
  for (let low = start, high = end - 1; descends && low < high; low++, high--) {
    const lower = read(values, low);
    intrinsic.replace(values, low, read(values, high));
    intrinsic.replace(values, high, lower);
  }
  return end;
}

function insertionSort(values: unknown[], precedes: Precedes, start: number, sorted: number, end: number): void {
  for (let next = sorted; next < end; next++) {
    const pivot = read(values, next);
    let low = start;
    for (let high = next; low < high;) {
      const middle = low + ((high - low) >> 1);
      if (precedes(pivot, read(values, middle))) high = middle;
      else low = middle + 1;
    }
    copyDown(values, low, values, low + 1, next - low);
    intrinsic.replace(values, low, pivot);
  }
}

function boundOf(sorter: Sorter, run: number): number {
  return intrinsic.getPresent(sorter.$bounds, run) as number;
}

function runLength(sorter: Sorter, run: number): number {
  return boundOf(sorter, run + 1) - boundOf(sorter, run);
}

/** Whether the run two before this one is longer than the two after it together. */
function isBalanced(sorter: Sorter, run: number): boolean {
  return run < 2 || runLength(sorter, run - 2) > runLength(sorter, run - 1) + runLength(sorter, run);
}

/** Merges until the waiting runs shrink at least as fast as Fibonacci numbers, or at the end until there is one. */
function mergeRuns(sorter: Sorter, isEnd: boolean): void {
  let isSettled = false;
  while (sorter.$bounds.length > 2) {
    let run = sorter.$bounds.length - 3;
    if (isSettled || !isBalanced(sorter, run + 1) || !isBalanced(sorter, run)) {
      if (run > 0 && runLength(sorter, run - 1) < runLength(sorter, run + 1)) run--;
    } else if (runLength(sorter, run) > runLength(sorter, run + 1)) {
      if (!isEnd) return;
      isSettled = true;
      continue;
    }
    mergeWithNext(sorter, run);
  }
}

function mergeWithNext(sorter: Sorter, run: number): void {
  const values = sorter.$values;
  const bounds = sorter.$bounds;
  let start = boundOf(sorter, run);
  const middle = boundOf(sorter, run + 1);
  let end = boundOf(sorter, run + 2);
  copyUp(bounds, run + 2, bounds, run + 1, bounds.length - run - 2);
  intrinsic.truncate(bounds, bounds.length - 1);

  // What is already in place at either end takes no part.
  start += gallop(sorter.$precedes, read(values, middle), true, values, start, middle - start, 0);
  if (start === middle) return;
  end =
    middle + gallop(sorter.$precedes, read(values, middle - 1), false, values, middle, end - middle, end - middle - 1);
  if (end === middle) return;
  if (middle - start <= end - middle) mergeUpwards(sorter, start, middle, end);
  else mergeDownwards(sorter, start, middle, end);
}

/**
 * How many of the `count` elements from `start` on belong before `key`, searching outwards from the offset `hint`.
 * With `afterEquals`, those equal to it do.
 */
function gallop(
  precedes: Precedes,
  key: unknown,
  afterEquals: boolean,
  list: unknown[],
  start: number,
  count: number,
  hint: number,
): number {
  const isBefore = (offset: number): boolean => {
    const element = read(list, start + offset);
    return precedes(afterEquals ? key : element, afterEquals ? element : key) !== afterEquals;
  };
  const goesUp = isBefore(hint);
  const limit = goesUp ? count - hint : hint + 1;
  let near = 0;
  let far = 1;
  while (far < limit && isBefore(goesUp ? hint + far : hint - far) === goesUp) {
    near = far;
    far = far * 2 + 1;
  }
  far = intrinsic.min(far, limit);
  let low = (goesUp ? hint + near : hint - far) + 1;
  for (let high = goesUp ? hint + far : hint - near; low < high;) {
    const middle = low + ((high - low) >> 1);
    if (isBefore(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}

function setAside(sorter: Sorter, start: number, end: number): unknown[] {
  const spare = sorter.$spare;
  intrinsic.truncate(spare, 0);
  for (let i = start; i < end; i++) intrinsic.push(spare, read(sorter.$values, i));
  return spare;
}

/** The second run's first element is known to come first, and the first run's last element last. */
function mergeUpwards(sorter: Sorter, start: number, middle: number, end: number): void {
  const values = sorter.$values;
  const precedes = sorter.$precedes;
  const left = setAside(sorter, start, middle);
  const last = left.length - 1;
  let a = 0;
  let b = middle;
  let to = start;
  intrinsic.replace(values, to++, read(values, b++));
  merging: while (a < last && b < end) {
    for (let leftWins = 0, rightWins = 0; leftWins + rightWins < sorter.$threshold;) {
      if (precedes(read(values, b), read(left, a))) {
        intrinsic.replace(values, to++, read(values, b++));
        if (b === end) break merging;
        rightWins++;
        leftWins = 0;
      } else {
        intrinsic.replace(values, to++, read(left, a++));
        if (a === last) break merging;
        leftWins++;
        rightWins = 0;
      }
    }
    sorter.$threshold++;
    for (let longest = GALLOP_THRESHOLD; longest >= GALLOP_THRESHOLD;) {
      sorter.$threshold = intrinsic.max(sorter.$threshold - 1, 1);
      const fromLeft = gallop(precedes, read(values, b), true, left, a, last + 1 - a, 0);
      copyUp(left, a, values, to, fromLeft);
      to += fromLeft;
      a += fromLeft;
      if (a >= last) break merging;
      intrinsic.replace(values, to++, read(values, b++));
      if (b === end) break merging;

      const fromRight = gallop(precedes, read(left, a), false, values, b, end - b, 0);
      copyUp(values, b, values, to, fromRight);
      to += fromRight;
      b += fromRight;
      if (b === end) break merging;
      intrinsic.replace(values, to++, read(left, a++));
      if (a === last) break merging;
      longest = intrinsic.max(fromLeft, fromRight);
    }
    sorter.$threshold++;
  }
  copyUp(values, b, values, to, end - b);
  copyUp(left, a, values, to + end - b, last + 1 - a);
}

/** The mirror image of `mergeUpwards`. `a`, `b` and `to` lie just past the next element. */
function mergeDownwards(sorter: Sorter, start: number, middle: number, end: number): void {
  const values = sorter.$values;
  const precedes = sorter.$precedes;
  const right = setAside(sorter, middle, end);
  let a = middle;
  let b = right.length;
  let to = end;
  intrinsic.replace(values, --to, read(values, --a));
  merging: while (a > start && b > 1) {
    for (let leftWins = 0, rightWins = 0; leftWins + rightWins < sorter.$threshold;) {
      if (precedes(read(right, b - 1), read(values, a - 1))) {
        intrinsic.replace(values, --to, read(values, --a));
        if (a === start) break merging;
        leftWins++;
        rightWins = 0;
      } else {
        intrinsic.replace(values, --to, read(right, --b));
        if (b === 1) break merging;
        rightWins++;
        leftWins = 0;
      }
    }
    sorter.$threshold++;
    for (let longest = GALLOP_THRESHOLD; longest >= GALLOP_THRESHOLD;) {
      sorter.$threshold = intrinsic.max(sorter.$threshold - 1, 1);
      const fromLeft = a - start - gallop(precedes, read(right, b - 1), true, values, start, a - start, a - start - 1);
      to -= fromLeft;
      a -= fromLeft;
      copyDown(values, a, values, to, fromLeft);
      if (a === start) break merging;
      intrinsic.replace(values, --to, read(right, --b));
      if (b === 1) break merging;

      const fromRight = b - gallop(precedes, read(values, a - 1), false, right, 0, b, b - 1);
      to -= fromRight;
      b -= fromRight;
      copyUp(right, b, values, to, fromRight);
      if (b <= 1) break merging;
      intrinsic.replace(values, --to, read(values, --a));
      if (a === start) break merging;
      longest = intrinsic.max(fromLeft, fromRight);
    }
    sorter.$threshold++;
  }
  copyDown(values, start, values, start + b, a - start);
  copyUp(right, 0, values, start, b);
}

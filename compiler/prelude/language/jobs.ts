// The queues of microtasks and of `process.nextTick`. In a program that never adds to them, all of this folds away.

export interface Job {
  readonly $run: () => void;
  $next: Job | undefined;
}

interface Queue {
  $first: Job | undefined;
  $last: Job | undefined;
}

// The ends of the busiest queue are variables, which need no write barrier.
let firstMicrotask: Job | undefined = undefined;
let lastMicrotask: Job | undefined = undefined;
const ticks: Queue = { $first: undefined, $last: undefined };
/** These wait until the other two queues are empty. */
const checks: Queue = { $first: undefined, $last: undefined };

/** Adds jobs that are already linked to one another. */
export function enqueueJobs(first: Job, last: Job): void {
  const previous = lastMicrotask;
  if (previous === undefined) firstMicrotask = first;
  else previous.$next = first;
  lastMicrotask = last;
}

export function enqueueJob(run: () => void): void {
  const job: Job = { $run: run, $next: undefined };
  enqueueJobs(job, job);
}

export function enqueueTick(run: () => void): void {
  const job: Job = { $run: run, $next: undefined };
  append(ticks, job);
}

export function enqueueCheck(run: () => void): void {
  const job: Job = { $run: run, $next: undefined };
  append(checks, job);
}

function append(queue: Queue, job: Job): void {
  const previous = queue.$last;
  if (previous === undefined) queue.$first = job;
  else previous.$next = job;
  queue.$last = job;
}

function take(queue: Queue): Job | undefined {
  const job = queue.$first;
  if (job === undefined) return undefined;
  queue.$first = job.$next;
  if (job.$next === undefined) queue.$last = undefined;
  // A job that has grown old would otherwise keep all the later ones alive.
  job.$next = undefined;
  return job;
}

export function hasJobs(): boolean {
  return ticks.$first !== undefined || firstMicrotask !== undefined || checks.$first !== undefined;
}

/** Throws what a job throws, and the reason of a rejection that nothing has handled. */
export function runAllJobs(): void {
  do {
    drain(ticks);
    runMicrotasks();
    const check = ticks.$first === undefined ? take(checks) : undefined;
    if (check !== undefined) intrinsic.call(check.$run, undefined);
  } while (ticks.$first !== undefined || firstMicrotask !== undefined || checks.$first !== undefined);
}

export function runMicrotasks(): void {
  for (let job = firstMicrotask; job !== undefined; job = firstMicrotask) {
    firstMicrotask = job.$next;
    if (job.$next === undefined) lastMicrotask = undefined;
    job.$next = undefined;
    intrinsic.call(job.$run, undefined);
  }
}

function drain(queue: Queue): void {
  for (let job = take(queue); job !== undefined; job = take(queue)) intrinsic.call(job.$run, undefined);
}

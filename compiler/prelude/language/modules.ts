// Evaluates ES modules whose order is not known at compile time, by the algorithm of the standard.

import { throwAgain } from "../builtins/error-frames.ts";
import { newPromise, rejectPromise, resolvePromise, whenSettled } from "../builtins/promise-state.ts";
import { sortValues } from "../builtins/sort.ts";
import { toString } from "../core/conversions.ts";
import { codedError } from "../node/errors.ts";
import { setDefaultExitCode } from "../node/output.ts";
import { plainError } from "./failures.ts";
import { enqueueCheck } from "./jobs.ts";

const LINKED = 0;
const EVALUATING = 1;
/** It has been started, or waits for a dependency that has. */
const WAITING = 2;
const EVALUATED = 3;
const FAILED = 4;

/** Node's exit code when the entry never finishes awaiting. */
const UNSETTLED_AWAIT = 13;

interface ModuleRecord {
  /** Returns a promise if the module awaits. */
  readonly $run: () => unknown;
  readonly $awaits: boolean;
  readonly $dependencies: ModuleRecord[];
  /** The modules that wait for this one. */
  readonly $dependents: ModuleRecord[];
  $status: number;
  $error: unknown;
  /** For finding cycles: its place on the stack, and the lowest place that it reaches. */
  $depth: number;
  $lowest: number;
  /** The first module of its cycle to be entered, which is the last to finish. */
  $root: ModuleRecord | undefined;
  /** Above 0 from when it is known to be asynchronous until it has finished. Lower numbers run first. */
  $turn: number;
  $unfinished: number;
  $promise: object | undefined;
}

let turns = 0;

export function moduleRecord(run: () => unknown, awaits: boolean): ModuleRecord {
  return {
    $run: run,
    $awaits: awaits,
    $dependencies: [],
    $dependents: [],
    $status: LINKED,
    $error: undefined,
    $depth: 0,
    $lowest: 0,
    $root: undefined,
    $turn: 0,
    $unfinished: 0,
    $promise: undefined,
  };
}

export function addDependency(module: ModuleRecord, dependency: ModuleRecord): void {
  intrinsic.push(module.$dependencies, dependency);
}

function forEach(modules: ModuleRecord[], visit: (module: ModuleRecord) => void): void {
  for (let index = 0; index < modules.length; index++) visit(intrinsic.getInRange(modules, index) as ModuleRecord);
}

/** Runs what can run now, and throws what that throws. Gives a promise if there is more to come. */
function evaluate(module: ModuleRecord): object | undefined {
  const stack: ModuleRecord[] = [];
  try {
    enter(module, stack);
  } catch (error) {
    forEach(stack, (open) => fail(open, error));
    intrinsic.rethrow(error);
  }
  const root = module.$root ?? module;
  if (root.$status === FAILED) throw root.$error;
  return root.$status === WAITING ? (root.$promise ??= newPromise()) : undefined;
}

function enter(module: ModuleRecord, stack: ModuleRecord[]): void {
  if (module.$status === FAILED) throw module.$error;
  if (module.$status !== LINKED) return;
  module.$status = EVALUATING;
  module.$lowest = module.$depth = stack.length;
  intrinsic.push(stack, module);
  forEach(module.$dependencies, (dependency) => {
    enter(dependency, stack);
    const awaited = dependency.$root ?? dependency;
    if (awaited.$status === FAILED) throw awaited.$error;
    if (dependency.$status === EVALUATING) module.$lowest = intrinsic.min(module.$lowest, dependency.$lowest);
    if (awaited.$turn === 0) return;
    module.$unfinished++;
    intrinsic.push(awaited.$dependents, module);
  });
  if (module.$awaits || module.$unfinished > 0) module.$turn = ++turns;
  if (module.$unfinished === 0) run(module);
  if (module.$lowest < module.$depth) return;
  while (stack.length > module.$depth) {
    const member = intrinsic.getInRange(stack, stack.length - 1) as ModuleRecord;
    intrinsic.truncate(stack, stack.length - 1);
    member.$status = member.$turn > 0 ? WAITING : EVALUATED;
    member.$root = module;
  }
}

function run(module: ModuleRecord): void {
  const promise = intrinsic.call(module.$run, undefined);
  if (!module.$awaits || !intrinsic.isObject(promise)) return;
  whenSettled(promise, (isFulfilled, error) => (isFulfilled ? runDependents(module) : fail(module, error)));
}

function finish(module: ModuleRecord): void {
  module.$status = EVALUATED;
  module.$turn = 0;
  if (module.$promise !== undefined) resolvePromise(module.$promise, undefined);
}

function fail(module: ModuleRecord, error: unknown): void {
  if (module.$status === FAILED) return;
  module.$status = FAILED;
  module.$error = error;
  module.$turn = 0;
  if (module.$promise !== undefined) rejectPromise(module.$promise, error);
  forEach(module.$dependents, (dependent) => fail(dependent, error));
}

function runDependents(module: ModuleRecord): void {
  if (module.$status === FAILED) return;
  finish(module);
  const ready: ModuleRecord[] = [];
  gatherReady(module, ready);
  sortValues(ready, (a, b) => (a as ModuleRecord).$turn < (b as ModuleRecord).$turn);
  forEach(ready, (dependent) => {
    if (dependent.$status === FAILED) return;
    try {
      run(dependent);
    } catch (error) {
      return fail(dependent, error);
    }
    if (!dependent.$awaits) finish(dependent);
  });
}

function gatherReady(module: ModuleRecord, ready: ModuleRecord[]): void {
  forEach(module.$dependents, (dependent) => {
    if ((dependent.$root ?? dependent).$status === FAILED || --dependent.$unfinished > 0) return;
    intrinsic.push(ready, dependent);
    if (!dependent.$awaits) gatherReady(dependent, ready);
  });
}

export function evaluateEntry(module: ModuleRecord): object | undefined {
  const promise = evaluate(module);
  if (promise === undefined) return undefined;
  setDefaultExitCode(UNSETTLED_AWAIT);
  whenSettled(promise, (isFulfilled, error) => {
    setDefaultExitCode(0);
    if (!isFulfilled) throwAgain(error);
  });
  return promise;
}

export function evaluateRequired(module: ModuleRecord): void {
  if (module.$status === EVALUATING) {
    throw codedError(plainError("Cannot require() ES Module in a cycle."), "ERR_REQUIRE_CYCLE_MODULE");
  }
  if (!module.$awaits && evaluate(module) === undefined) return;
  const message = "require() cannot be used on an ESM graph with top-level await. Use import() instead.";
  throw codedError(plainError(message), "ERR_REQUIRE_ASYNC_MODULE");
}

/** Node reads the file before it goes on, so whatever is already queued runs first. */
function afterLoading(settle: (promise: object) => void): object {
  const promise = newPromise();
  enqueueCheck(() => {
    try {
      settle(promise);
    } catch (error) {
      rejectPromise(promise, error);
    }
  });
  return promise;
}

/** `import()`. A module without a record has run by the time that this goes on. */
export function importModule(module: ModuleRecord | undefined, namespace: object): object {
  return afterLoading((promise) => {
    const pending = module === undefined ? undefined : evaluate(module);
    if (pending === undefined) return resolvePromise(promise, namespace);
    whenSettled(pending, (isFulfilled, error) =>
      isFulfilled ? resolvePromise(promise, namespace) : rejectPromise(promise, error),
    );
  });
}

export function importMissing(specifier: string): object {
  return afterLoading(() => {
    throw codedError(plainError(`Cannot find module '${specifier}'`), "ERR_MODULE_NOT_FOUND");
  });
}

export function importComputed(specifier: unknown): object {
  return afterLoading(() => {
    throw plainError(`Cannot import '${toString(specifier)}': medlar supports import() only of a string literal`);
  });
}

export function importMeta(filename: string, dirname: string, main: boolean): object {
  return { __proto__: null, dirname, filename, main, url: `file://${filename}` };
}

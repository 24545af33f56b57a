// An async generator serves a queue of requests. Its body only says why it has stopped; the awaiting that `yield`
// implies, and all of `yield*`, happen here.

import { FunctionConstructor, FunctionPrototype, noCodeGeneration } from "../builtins/function.ts";
import { newPromise, rejectPromise, rejectedPromise, resolvePromise } from "../builtins/promise-state.ts";
import { incompatibleReceiver, notAFunction } from "../core/errors.ts";
import { getMethod, prototypeFrom } from "../core/properties.ts";
import { SymbolToStringTag } from "../core/symbols.ts";
import type { Properties } from "../core/types.ts";
import { type Continuation, awaitThen } from "./async.ts";
import { AsyncIteratorPrototype, getAsyncIterator } from "./async-iteration.ts";
import {
  AWAITS,
  type Body,
  type CoroutineState,
  DELEGATES,
  FINISHED,
  NEXT,
  RETURN,
  SUSPENDED,
  THROW,
  UNSTARTED,
  YIELDS,
} from "./coroutine.ts";
import { missingThrowMethod } from "./generator.ts";
import { callReturn, requireResult } from "./iteration.ts";

export const MACHINE = intrinsic.privateSymbol("AsyncGeneratorMachine");

interface Request {
  readonly $mode: number;
  readonly $value: unknown;
  readonly $promise: object;
  $next: Request | undefined;
}

interface Delegate {
  readonly $iterator: object;
  readonly $next: unknown;
}

interface Machine {
  readonly $body: Body;
  readonly $state: CoroutineState;
  $first: Request | undefined;
  $last: Request | undefined;
  /** The first request is being served. */
  $isBusy: boolean;
  $delegate: Delegate | undefined;
}

export function announceYield(state: CoroutineState): void {
  state.$signal = YIELDS;
}

export function announceDelegation(state: CoroutineState): void {
  state.$signal = DELEGATES;
}

export function startAsyncGenerator(body: Body, state: CoroutineState, maker: object): object {
  const machine: Machine = {
    $body: body,
    $state: state,
    $first: undefined,
    $last: undefined,
    $isBusy: false,
    $delegate: undefined,
  };
  const generator = intrinsic.createThis(prototypeFrom(maker, AsyncGeneratorPrototype)) as Properties;
  generator[MACHINE] = machine;
  return generator;
}

function request(receiver: unknown, method: string, mode: number, value: unknown): object {
  if (!intrinsic.isObject(receiver) || !intrinsic.has(receiver, MACHINE)) {
    return rejectedPromise(incompatibleReceiver(method, receiver));
  }
  const machine = intrinsic.getPresent(receiver, MACHINE) as Machine;
  const added: Request = { $mode: mode, $value: value, $promise: newPromise(), $next: undefined };
  if (machine.$last === undefined) machine.$first = added;
  else machine.$last.$next = added;
  machine.$last = added;
  if (!machine.$isBusy) serve(machine);
  return added.$promise;
}

/** Answers requests until one has to wait, or none is left. */
function serve(machine: Machine): void {
  const state = machine.$state;
  machine.$isBusy = true;
  for (let first = machine.$first; first !== undefined; first = machine.$first) {
    const { $mode: mode, $value: value } = first;
    if (state.$status === UNSTARTED) state.$status = mode === NEXT ? SUSPENDED : FINISHED;
    if (state.$status !== FINISHED) {
      if (mode === RETURN) awaitReturn(value, (how, awaited) => proceed(machine, how, awaited));
      else proceed(machine, mode, value);
      return;
    }
    if (mode === RETURN) return awaitThen(value, (how, awaited) => finish(machine, how, awaited));
    answer(machine, mode, mode === THROW ? value : undefined, true);
  }
  machine.$isBusy = false;
}

function awaitReturn(value: unknown, then: Continuation): void {
  awaitThen(value, (mode, awaited) => then(mode === THROW ? THROW : RETURN, awaited));
}

function answer(machine: Machine, mode: number, value: unknown, done: boolean): void {
  const first = machine.$first;
  if (first === undefined) return;
  machine.$first = first.$next;
  if (first.$next === undefined) machine.$last = undefined;
  if (mode === THROW) rejectPromise(first.$promise, value);
  else resolvePromise(first.$promise, { value, done });
}

function yieldValue(machine: Machine, value: unknown): void {
  answer(machine, NEXT, value, false);
  serve(machine);
}

function finish(machine: Machine, mode: number, value: unknown): void {
  machine.$state.$status = FINISHED;
  answer(machine, mode, value, true);
  serve(machine);
}

function proceed(machine: Machine, mode: number, sent: unknown): void {
  if (machine.$delegate === undefined) run(machine, mode, sent);
  else stepDelegate(machine, machine.$delegate, mode, sent);
}

function run(machine: Machine, mode: number, sent: unknown): void {
  const { $body: body, $state: state } = machine;
  machine.$delegate = undefined;
  state.$mode = mode;
  state.$signal = AWAITS;
  let operand: unknown;
  try {
    operand = body(sent);
  } catch (error) {
    return finish(machine, THROW, error);
  }
  if (intrinsic.isHole(operand)) return finish(machine, NEXT, state.$result);
  const signal: number = state.$signal;
  if (signal === DELEGATES) return startDelegate(machine, operand);
  awaitThen(operand, (how, awaited) => {
    if (signal === YIELDS && how === NEXT) yieldValue(machine, awaited);
    else run(machine, how, awaited);
  });
}

function startDelegate(machine: Machine, iterable: unknown): void {
  try {
    const iterator = getAsyncIterator(iterable);
    machine.$delegate = { $iterator: iterator, $next: (iterator as Properties).next };
  } catch (error) {
    return run(machine, THROW, error);
  }
  proceed(machine, NEXT, undefined);
}

function stepDelegate(machine: Machine, delegate: Delegate, mode: number, sent: unknown): void {
  const { $iterator: iterator, $next: next } = delegate;
  let pending: unknown = intrinsic.hole;
  try {
    const method = mode === NEXT ? next : getMethod(iterator, mode === THROW ? "throw" : "return");
    if (typeof method === "function") pending = intrinsic.call(method, iterator, sent);
    else if (mode === NEXT) throw notAFunction(method);
  } catch (error) {
    return run(machine, THROW, error);
  }
  if (!intrinsic.isHole(pending)) awaitResult(machine, pending, (result) => takeResult(machine, mode, result));
  else if (mode === RETURN) awaitReturn(sent, (how, awaited) => run(machine, how, awaited));
  else abandonDelegate(machine, iterator);
}

/** Awaits an iterator's result. A failure goes to the body. */
function awaitResult(machine: Machine, pending: unknown, use: (result: Properties) => void): void {
  awaitThen(pending, (mode, outcome) => {
    if (mode === THROW) return run(machine, THROW, outcome);
    let result: Properties;
    try {
      result = requireResult(outcome);
    } catch (error) {
      return run(machine, THROW, error);
    }
    use(result);
  });
}

function takeResult(machine: Machine, mode: number, result: Properties): void {
  let done: boolean;
  let value: unknown;
  try {
    done = !!result.done;
    value = result.value;
  } catch (error) {
    return run(machine, THROW, error);
  }
  if (done) run(machine, mode === RETURN ? RETURN : NEXT, value);
  else yieldValue(machine, value);
}

/** Closes an iterator to which an exception cannot be passed. */
function abandonDelegate(machine: Machine, iterator: object): void {
  let pending: unknown;
  try {
    pending = callReturn(iterator);
  } catch (error) {
    return run(machine, THROW, error);
  }
  const complain = (): void => run(machine, THROW, missingThrowMethod());
  if (intrinsic.isHole(pending)) complain();
  else awaitResult(machine, pending, complain);
}

export const AsyncGeneratorPrototype: object = {
  __proto__: AsyncIteratorPrototype,
  // @ts-expect-error: static objects exist from the start, so two can hold each other.
  constructor: intrinsic.readOnly(AsyncGeneratorFunctionPrototype),
  next(this: unknown, value: unknown): object {
    return request(this, "[AsyncGenerator].prototype.next", NEXT, value);
  },
  return(this: unknown, value: unknown): object {
    return request(this, "[AsyncGenerator].prototype.return", RETURN, value);
  },
  throw(this: unknown, error: unknown): object {
    return request(this, "[AsyncGenerator].prototype.throw", THROW, error);
  },
  [SymbolToStringTag]: intrinsic.readOnly("AsyncGenerator"),
};

export const AsyncGeneratorFunctionPrototype: object = {
  __proto__: FunctionPrototype,
  prototype: intrinsic.readOnly(AsyncGeneratorPrototype),
  constructor: intrinsic.readOnly(AsyncGeneratorFunction),
  [SymbolToStringTag]: intrinsic.readOnly("AsyncGeneratorFunction"),
};

function AsyncGeneratorFunction(_source: unknown): never {
  throw noCodeGeneration();
}

export const AsyncGeneratorFunctionConstructor = intrinsic.constructorOf(
  AsyncGeneratorFunction,
  AsyncGeneratorFunctionPrototype,
  { __proto__: FunctionConstructor },
);

import { FunctionConstructor, FunctionPrototype, noCodeGeneration } from "../builtins/function.ts";
import { IteratorPrototype } from "../builtins/iterator.ts";
import { incompatibleReceiver, notAFunction, typeError } from "../core/errors.ts";
import { getMethod, prototypeFrom } from "../core/properties.ts";
import { SymbolToStringTag } from "../core/symbols.ts";
import { ACCESSOR, type Properties } from "../core/types.ts";
import {
  type Body,
  type CoroutineState,
  FINISHED,
  NEXT,
  RETURN,
  RUNNING,
  SUSPENDED,
  THROW,
  UNSTARTED,
} from "./coroutine.ts";
import { closeIterator, getIterator, requireResult, resultValue } from "./iteration.ts";

export const GENERATOR_STATE = intrinsic.privateSymbol("GeneratorState");
const BODY = intrinsic.privateSymbol("GeneratorBody");

export function startGenerator(body: Body, state: CoroutineState, maker: object): object {
  const generator = intrinsic.createThis(prototypeFrom(maker, GeneratorPrototype)) as Properties;
  generator[GENERATOR_STATE] = state;
  generator[BODY] = body;
  return generator;
}

function stateOf(generator: object): CoroutineState {
  return intrinsic.getPresent(generator, GENERATOR_STATE) as CoroutineState;
}

/** The next value, or the hole at the end. */
export function stepGenerator(generator: object): unknown {
  const value = resumeGenerator(generator, NEXT, undefined);
  const unread = stateOf(generator).$unread;
  return unread === undefined ? value : resultValue(unread);
}

/** Gives the value that is yielded, or the hole, with the result in the state. */
function resumeGenerator(generator: object, mode: number, sent: unknown): unknown {
  const state = stateOf(generator);
  if (state.$status === RUNNING) throw typeError("Generator is already running");
  if (state.$status === FINISHED || (mode !== NEXT && state.$status === UNSTARTED)) {
    state.$status = FINISHED;
    if (mode === THROW) throw sent;
    state.$result = mode === RETURN ? sent : undefined;
    return intrinsic.hole;
  }
  state.$mode = mode;
  state.$status = RUNNING;
  let status = FINISHED;
  try {
    const value = (intrinsic.getPresent(generator, BODY) as Body)(sent);
    if (!intrinsic.isHole(value)) status = SUSPENDED;
    return value;
  } finally {
    state.$status = status;
  }
}

function answer(receiver: unknown, method: string, mode: number, sent: unknown): object {
  if (!intrinsic.isObject(receiver) || !intrinsic.has(receiver, GENERATOR_STATE)) {
    throw incompatibleReceiver(method, receiver);
  }
  const value = resumeGenerator(receiver, mode, sent);
  const state = stateOf(receiver);
  if (intrinsic.isHole(value)) return { value: state.$result, done: true };
  return state.$forwarded ?? { value, done: false };
}

/** Begins `yield* iterable`. */
export function startDelegation(state: CoroutineState, iterable: unknown): object {
  state.$mode = NEXT;
  return getIterator(iterable);
}

/**
 * Passes a resumption on to the iterator, and gives the value to yield. At the end it gives the hole, and the state
 * has the result, and says whether the generator is to return it.
 */
export function stepDelegation(state: CoroutineState, iterator: object, next: unknown, sent: unknown): unknown {
  state.$forwarded = undefined;
  state.$unread = undefined;
  if (state.$mode === NEXT && next === generatorNext && intrinsic.has(iterator, GENERATOR_STATE)) {
    const value = resumeGenerator(iterator, NEXT, sent);
    if (intrinsic.isHole(value)) state.$result = stateOf(iterator).$result;
    state.$forwarded = stateOf(iterator).$forwarded;
    state.$unread = stateOf(iterator).$unread;
    return value;
  }
  const method = state.$mode === NEXT ? next : getMethod(iterator, state.$mode === THROW ? "throw" : "return");
  if (typeof method !== "function") {
    if (state.$mode === NEXT) throw notAFunction(method);
    if (state.$mode === RETURN) {
      state.$result = sent;
      return intrinsic.hole;
    }
    closeIterator(iterator);
    throw missingThrowMethod();
  }
  const result = requireResult(intrinsic.call(method, iterator, sent));
  if (result.done) {
    state.$result = result.value;
    return intrinsic.hole;
  }
  state.$forwarded = result;
  const flags = intrinsic.ownFlags(result, "value");
  if (flags >= 0 && flags < ACCESSOR) return intrinsic.ownValue(result, "value");
  state.$unread = result;
  return undefined;
}

export function missingThrowMethod(): object {
  return typeError("The iterator does not provide a 'throw' method");
}

function next(this: unknown, value: unknown): object {
  return answer(this, "[Generator].prototype.next", NEXT, value);
}

export const generatorNext = next;

export const GeneratorPrototype: object = {
  __proto__: IteratorPrototype,
  // @ts-expect-error: static objects exist from the start, so two can hold each other.
  constructor: intrinsic.readOnly(GeneratorFunctionPrototype),
  next,
  return(this: unknown, value: unknown): object {
    return answer(this, "[Generator].prototype.return", RETURN, value);
  },
  throw(this: unknown, error: unknown): object {
    return answer(this, "[Generator].prototype.throw", THROW, error);
  },
  [SymbolToStringTag]: intrinsic.readOnly("Generator"),
};

export const GeneratorFunctionPrototype: object = {
  __proto__: FunctionPrototype,
  prototype: intrinsic.readOnly(GeneratorPrototype),
  constructor: intrinsic.readOnly(GeneratorFunction),
  [SymbolToStringTag]: intrinsic.readOnly("GeneratorFunction"),
};

function GeneratorFunction(_source: unknown): never {
  throw noCodeGeneration();
}

export const GeneratorFunctionConstructor = intrinsic.constructorOf(GeneratorFunction, GeneratorFunctionPrototype, {
  __proto__: FunctionConstructor,
});

// DisposableStack and AsyncDisposableStack.

import { incompatibleReceiver, referenceError, requiresNew } from "../core/errors.ts";
import { prototypeFrom, requireCallable } from "../core/properties.ts";
import { SymbolAsyncDispose, SymbolDispose, SymbolToStringTag } from "../core/symbols.ts";
import { type Resource, disposeAll, disposeAllAsync, withResource } from "./disposal.ts";
import { rejectedPromise } from "./promise-state.ts";

export const STACK = intrinsic.privateSymbol("DisposeCapability");

interface Stack {
  $isAsync: boolean;
  $isDisposed: boolean;
  $last: Resource | undefined;
}

function createStack(prototype: object, isAsync: boolean, last: Resource | undefined): object {
  const stack: Stack = { $isAsync: isAsync, $isDisposed: false, $last: last };
  return { __proto__: prototype, [STACK]: stack };
}

function methodName(isAsync: boolean, method: string): string {
  return `${isAsync ? "Async" : ""}DisposableStack.prototype.${method}`;
}

function stackOf(receiver: unknown, isAsync: boolean, method: string): Stack {
  if (intrinsic.isObject(receiver) && intrinsic.has(receiver, STACK)) {
    const stack = intrinsic.getPresent(receiver, STACK) as Stack;
    if (stack.$isAsync === isAsync) return stack;
  }
  throw incompatibleReceiver(methodName(isAsync, method), receiver);
}

function openStackOf(receiver: unknown, isAsync: boolean, method: string): Stack {
  const stack = stackOf(receiver, isAsync, method);
  if (!stack.$isDisposed) return stack;
  throw referenceError(`Cannot call ${methodName(isAsync, method)} on an already-disposed DisposableStack`);
}

function addValue(stack: Stack, value: unknown): unknown {
  // Looking for the method runs code, which may add other resources first.
  const resource = withResource(undefined, value, stack.$isAsync);
  if (resource !== undefined) stack.$last = { $dispose: resource.$dispose, $earlier: stack.$last };
  return value;
}

function addCallback(stack: Stack, callback: unknown, args: unknown[]): void {
  const action = requireCallable(callback);
  stack.$last = { $dispose: () => intrinsic.apply(action, undefined, args), $earlier: stack.$last };
}

function takeAll(stack: Stack): Resource | undefined {
  const last = stack.$last;
  stack.$last = undefined;
  stack.$isDisposed = true;
  return last;
}

function dispose(this: unknown): void {
  disposeAll(takeAll(stackOf(this, false, "dispose")));
}

export const DisposableStackPrototype: object = {
  use(this: unknown, value: unknown): unknown {
    return addValue(openStackOf(this, false, "use"), value);
  },
  dispose,
  adopt(this: unknown, value: unknown, callback: unknown): unknown {
    addCallback(openStackOf(this, false, "adopt"), callback, [value]);
    return value;
  },
  defer(this: unknown, callback: unknown): void {
    addCallback(openStackOf(this, false, "defer"), callback, []);
  },
  move(this: unknown): object {
    return createStack(DisposableStackPrototype, false, takeAll(openStackOf(this, false, "move")));
  },
  get disposed(): boolean {
    return stackOf(this, false, "disposed").$isDisposed;
  },
  [SymbolDispose]: dispose,
  [SymbolToStringTag]: intrinsic.readOnly("DisposableStack"),
};

function disposeAsync(this: unknown): object {
  try {
    return disposeAllAsync(takeAll(stackOf(this, true, "disposeAsync")));
  } catch (error) {
    return rejectedPromise(error);
  }
}

export const AsyncDisposableStackPrototype: object = {
  disposeAsync,
  use(this: unknown, value: unknown): unknown {
    return addValue(openStackOf(this, true, "use"), value);
  },
  adopt(this: unknown, value: unknown, callback: unknown): unknown {
    addCallback(openStackOf(this, true, "adopt"), callback, [value]);
    return value;
  },
  defer(this: unknown, callback: unknown): void {
    addCallback(openStackOf(this, true, "defer"), callback, []);
  },
  move(this: unknown): object {
    return createStack(AsyncDisposableStackPrototype, true, takeAll(openStackOf(this, true, "move")));
  },
  get disposed(): boolean {
    return stackOf(this, true, "disposed").$isDisposed;
  },
  [SymbolAsyncDispose]: disposeAsync,
  [SymbolToStringTag]: intrinsic.readOnly("AsyncDisposableStack"),
};

function DisposableStack(): object {
  if (new.target === undefined) throw requiresNew("DisposableStack");
  return createStack(prototypeFrom(new.target, DisposableStackPrototype), false, undefined);
}

function AsyncDisposableStack(): object {
  if (new.target === undefined) throw requiresNew("AsyncDisposableStack");
  return createStack(prototypeFrom(new.target, AsyncDisposableStackPrototype), true, undefined);
}

export const DisposableStackConstructor = intrinsic.constructorOf(DisposableStack, DisposableStackPrototype, {});
export const AsyncDisposableStackConstructor = intrinsic.constructorOf(
  AsyncDisposableStack,
  AsyncDisposableStackPrototype,
  {},
);

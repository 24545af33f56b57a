// `Event` and `CustomEvent`.

import { toString } from "../core/conversions.ts";
import { requiresNew } from "../core/errors.ts";
import { prototypeFrom } from "../core/properties.ts";
import { SymbolInspect, SymbolToStringTag } from "../core/symbols.ts";
import type { Properties } from "../core/types.ts";
import { invalidThisError, missingArgumentsError, requireOptions } from "./errors.ts";
import { revealInspectSymbol, writeInstance } from "./inspect/custom.ts";

const NONE = 0;
const AT_TARGET = 2;

export interface EventState {
  readonly $type: string;
  readonly $bubbles: boolean;
  readonly $cancelable: boolean;
  readonly $composed: boolean;
  readonly $detail: unknown;
  readonly $timeStamp: number;
  $isTrusted: boolean;
  $target: unknown;
  $isDispatching: boolean;
  $isPassive: boolean;
  $isPrevented: boolean;
  $isStopped: boolean;
  /** No more listeners are to be called. */
  $isOver: boolean;
}

export function eventState(value: unknown): EventState | undefined {
  return intrinsic.isObject(value) ? ((value as Properties).$eventState as EventState | undefined) : undefined;
}

function stateOf(receiver: unknown): EventState {
  const state = eventState(receiver);
  if (state === undefined) throw invalidThisError("Event");
  return state;
}

function createEvent(prototype: object, type: unknown, given: unknown): object {
  const options = requireOptions(given ?? undefined);
  const state: EventState = {
    $bubbles: !!options?.bubbles,
    $cancelable: !!options?.cancelable,
    $composed: !!options?.composed,
    $type: toString(type),
    $detail: options?.detail ?? null,
    $timeStamp: acts.process_clock(),
    $isTrusted: false,
    $target: null,
    $isDispatching: false,
    $isPassive: false,
    $isPrevented: false,
    $isStopped: false,
    $isOver: false,
  };
  revealInspectSymbol();
  const event = intrinsic.createThis(prototype) as Properties;
  event.$eventState = state;
  return event;
}

export function trustedEvent(type: string): object {
  const event = createEvent(EventPrototype, type, undefined);
  stateOf(event).$isTrusted = true;
  return event;
}

function prevent(state: EventState): void {
  if (state.$cancelable && !state.$isPassive) state.$isPrevented = true;
}

const EventPrototype: object = {
  stopImmediatePropagation(this: unknown): void {
    stateOf(this).$isStopped = stateOf(this).$isOver = true;
  },
  stopPropagation(this: unknown): void {
    stateOf(this).$isStopped = true;
  },
  preventDefault(this: unknown): void {
    prevent(stateOf(this));
  },
  composedPath(this: unknown): unknown[] {
    return stateOf(this).$isDispatching ? [stateOf(this).$target] : [];
  },
  get target(): unknown {
    return stateOf(this).$target;
  },
  get srcElement(): unknown {
    return stateOf(this).$target;
  },
  get currentTarget(): unknown {
    return stateOf(this).$isDispatching ? stateOf(this).$target : null;
  },
  get type(): string {
    return stateOf(this).$type;
  },
  get cancelable(): boolean {
    return stateOf(this).$cancelable;
  },
  get defaultPrevented(): boolean {
    return stateOf(this).$isPrevented;
  },
  get timeStamp(): number {
    return stateOf(this).$timeStamp;
  },
  get returnValue(): boolean {
    return !stateOf(this).$isPrevented;
  },
  set returnValue(value: unknown) {
    if (!value) prevent(stateOf(this));
  },
  get bubbles(): boolean {
    return stateOf(this).$bubbles;
  },
  get composed(): boolean {
    return stateOf(this).$composed;
  },
  get eventPhase(): number {
    return stateOf(this).$isDispatching ? AT_TARGET : NONE;
  },
  get cancelBubble(): boolean {
    return stateOf(this).$isStopped;
  },
  set cancelBubble(value: unknown) {
    if (value) stateOf(this).$isStopped = true;
  },
  get isTrusted(): boolean {
    return stateOf(this).$isTrusted;
  },
  [SymbolInspect](this: object, depth: unknown, options: unknown): string {
    const {
      $type: type,
      $isPrevented: defaultPrevented,
      $cancelable: cancelable,
      $timeStamp: timeStamp,
    } = stateOf(this);
    return writeInstance(this.constructor.name, { type, defaultPrevented, cancelable, timeStamp }, depth, options);
  },
  [SymbolToStringTag]: intrinsic.readOnly("Event"),
};

const CustomEventPrototype: object = {
  __proto__: EventPrototype,
  get detail(): unknown {
    return stateOf(this).$detail;
  },
  [SymbolToStringTag]: intrinsic.readOnly("CustomEvent"),
};

function Event(type: unknown, options?: unknown): object {
  if (new.target === undefined) throw requiresNew("Event");
  if (intrinsic.argumentCount() === 0) throw missingArgumentsError('"type" argument');
  return createEvent(prototypeFrom(new.target, EventPrototype), type, options);
}

function CustomEvent(type: unknown, options?: unknown): object {
  if (new.target === undefined) throw requiresNew("CustomEvent");
  if (intrinsic.argumentCount() === 0) throw missingArgumentsError('"type" argument');
  return createEvent(prototypeFrom(new.target, CustomEventPrototype), type, options);
}

export const EventConstructor = intrinsic.constructorOf(Event, EventPrototype, {
  NONE: intrinsic.enumerable(intrinsic.frozen(NONE)),
  CAPTURING_PHASE: intrinsic.enumerable(intrinsic.frozen(1)),
  AT_TARGET: intrinsic.enumerable(intrinsic.frozen(AT_TARGET)),
  BUBBLING_PHASE: intrinsic.enumerable(intrinsic.frozen(3)),
});

export const CustomEventConstructor = intrinsic.constructorOf(CustomEvent, CustomEventPrototype, {
  __proto__: EventConstructor,
});

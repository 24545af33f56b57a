// `WeakRef`, `FinalizationRegistry` and `gc`.

import { sameValue } from "../core/equality.ts";
import { describe, incompatibleReceiver, typeError } from "../core/errors.ts";
import { SymbolToStringTag } from "../core/symbols.ts";
import { enqueueCheck } from "../language/jobs.ts";
import { UNSCHEDULED, schedule } from "../node/event-loop.ts";
import { collectionPrototype } from "./collection.ts";
import { weakTableOf } from "./weak-collections.ts";
import {
  type WeakTable,
  addWeakKey,
  asWeakKey,
  createWeakTable,
  getWeakly,
  isFirstAlive,
  keepForThisTurn,
  setWeakly,
} from "./weak-table.ts";

/** A `WeakTable` that maps the target to itself. */
export const WEAK_REF_DATA = intrinsic.privateSymbol("WeakRefData");
export const REGISTRY_DATA = intrinsic.privateSymbol("FinalizationRegistryData");

interface Registry {
  readonly $cleanUp: Callable;
  /** From an unregister token to its `Group`. */
  readonly $groups: WeakTable;
}

/** The registrations that share a token. */
interface Group {
  $waiting: number;
}

interface Registration {
  readonly $registry: Registry;
  readonly $target: WeakTable;
  readonly $held: unknown;
  /** It has been unregistered if nothing in this is waiting. */
  readonly $group: Group;
  $next: Registration | undefined;
}

/** Registrations are looked over after `gc()`, and whenever their number has doubled, if there are this many. */
const FEWEST_TO_REVIEW = 1024;

let isKeeping = false;
let registrations: Registration | undefined = undefined;
let registrationCount = 0;
let countAtReview = FEWEST_TO_REVIEW;

/** A target that the program has just seen lives until the microtasks have run out. */
function keep(table: WeakTable): void {
  keepForThisTurn(table);
  if (isKeeping) return;
  isKeeping = true;
  enqueueCheck(() => {
    isKeeping = false;
    acts.weak_end_turn();
  });
}

function WeakRef(target: unknown): object {
  const prototype = collectionPrototype(new.target, "WeakRef", WeakRefPrototype);
  const key = asWeakKey(target);
  if (key === undefined) throw typeError(`Invalid WeakRef: target: ${describe(target)}`);
  const table = createWeakTable();
  setWeakly(table, key, key);
  keep(table);
  return { __proto__: prototype, [WEAK_REF_DATA]: table };
}

export const WeakRefPrototype: object = {
  deref(this: unknown): unknown {
    const table = weakTableOf(this, WEAK_REF_DATA, "WeakRef.prototype.deref");
    keep(table);
    return isFirstAlive(table) ? intrinsic.getPresent(table.$entries, 0) : undefined;
  },
  [SymbolToStringTag]: intrinsic.readOnly("WeakRef"),
};

export const WeakRefConstructor = intrinsic.constructorOf(WeakRef, WeakRefPrototype, {});

function enlist(registration: Registration): void {
  registration.$next = registrations;
  registrations = registration;
  registrationCount++;
}

/** Calls back for the targets that have died, and forgets their registrations. */
function review(): void {
  let registration = registrations;
  registrations = undefined;
  registrationCount = 0;
  while (registration !== undefined) {
    const { $next: next, $group: group } = registration;
    if (group.$waiting > 0 && isFirstAlive(registration.$target)) {
      enlist(registration);
    } else if (group.$waiting > 0) {
      group.$waiting--;
      intrinsic.call(registration.$registry.$cleanUp, undefined, registration.$held);
    }
    registration = next;
  }
  countAtReview = intrinsic.max(2 * registrationCount, FEWEST_TO_REVIEW);
}

function scheduleReview(): void {
  schedule({ $run: review, $isImmediate: true, $due: 0, $order: 0, $index: UNSCHEDULED, $keepsAlive: false }, 0);
}

function registryOf(receiver: unknown, method: string): Registry {
  if (intrinsic.isObject(receiver) && intrinsic.has(receiver, REGISTRY_DATA)) {
    return intrinsic.getPresent(receiver, REGISTRY_DATA) as Registry;
  }
  throw incompatibleReceiver(method, receiver);
}

function requireToken(token: unknown): object | symbol {
  const key = asWeakKey(token);
  if (key === undefined) throw typeError(`Invalid unregisterToken ('${describe(token)}')`);
  return key;
}

function groupFor(registry: Registry, token: unknown): Group {
  if (token === undefined) return { $waiting: 0 };
  const key = requireToken(token);
  const known = getWeakly(registry.$groups, key) as Group | undefined;
  const group = known !== undefined && known.$waiting > 0 ? known : { $waiting: 0 };
  setWeakly(registry.$groups, key, group);
  return group;
}

function FinalizationRegistry(cleanUp: unknown): object {
  const prototype = collectionPrototype(new.target, "FinalizationRegistry", FinalizationRegistryPrototype);
  if (typeof cleanUp !== "function") throw typeError("FinalizationRegistry: cleanup must be callable");
  return { __proto__: prototype, [REGISTRY_DATA]: { $cleanUp: cleanUp, $groups: createWeakTable() } };
}

export const FinalizationRegistryPrototype: object = {
  register(this: unknown, target: unknown, held: unknown, token?: unknown): void {
    const registry = registryOf(this, "FinalizationRegistry.prototype.register");
    const key = asWeakKey(target);
    if (key === undefined) throw typeError("FinalizationRegistry.prototype.register: invalid target");
    if (sameValue(target, held)) {
      throw typeError("FinalizationRegistry.prototype.register: target and holdings must not be same");
    }
    const group = groupFor(registry, token);
    const table = createWeakTable();
    addWeakKey(table, key);
    group.$waiting++;
    enlist({ $registry: registry, $target: table, $held: held, $group: group, $next: undefined });
    if (registrationCount === countAtReview) scheduleReview();
  },
  unregister(this: unknown, token: unknown): boolean {
    const registry = registryOf(this, "FinalizationRegistry.prototype.unregister");
    const group = getWeakly(registry.$groups, requireToken(token)) as Group | undefined;
    if (group === undefined || group.$waiting === 0) return false;
    group.$waiting = 0;
    return true;
  },
  [SymbolToStringTag]: intrinsic.readOnly("FinalizationRegistry"),
};

export const FinalizationRegistryConstructor = intrinsic.constructorOf(
  FinalizationRegistry,
  FinalizationRegistryPrototype,
  {},
);

export function gc(): void {
  while (acts.heap_collects_all());
  if (registrations !== undefined) scheduleReview();
}

// The table behind the weak collections and weak references.

import { isRegistered } from "./symbol.ts";

export interface WeakTable {
  readonly $positions: Cell;
  readonly $entries: unknown[];
}

export function createWeakTable(): WeakTable {
  const entries: unknown[] = [];
  return { $positions: acts.weak_new(entries), $entries: entries };
}

/** CanBeHeldWeakly: the value if it can, and `undefined` if not. */
export function asWeakKey(value: unknown): object | symbol | undefined {
  if (intrinsic.isObject(value)) return value;
  return typeof value === "symbol" && !isRegistered(value) ? value : undefined;
}

function positions(table: WeakTable): Cell {
  return intrinsic.trustCell(table.$positions);
}

function positionOf(table: WeakTable, key: unknown): number {
  return intrinsic.isObject(key) || typeof key === "symbol" ? acts.weak_find(positions(table), key) : -1;
}

export function hasWeakKey(table: WeakTable, key: unknown): boolean {
  return positionOf(table, key) >= 0;
}

export function getWeakly(table: WeakTable, key: unknown): unknown {
  const position = positionOf(table, key);
  return position < 0 ? undefined : intrinsic.getPresent(table.$entries, position);
}

export function addWeakKey(table: WeakTable, key: object | symbol): number {
  return acts.weak_add(positions(table), key);
}

export function setWeakly(table: WeakTable, key: object | symbol, value: unknown): void {
  const position = addWeakKey(table, key);
  if (position < table.$entries.length) table.$entries[position] = value;
  else intrinsic.push(table.$entries, value);
}

export function deleteWeakKey(table: WeakTable, key: unknown): boolean {
  return (intrinsic.isObject(key) || typeof key === "symbol") && acts.weak_delete(positions(table), key);
}

/** For a table that has only ever had one key. */
export function isFirstAlive(table: WeakTable): boolean {
  return acts.weak_is_taken(positions(table), 0);
}

export function keepForThisTurn(table: WeakTable): void {
  acts.weak_keep(positions(table));
}

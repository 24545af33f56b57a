// The ordered table behind `Map` and `Set`. Keys and values lie in ordinary arrays, in order of insertion, so each
// table's types stay as precise as an array's. A deleted entry keeps its place until the table is rebuilt.

import { bigIntsExist } from "../core/bigints.ts";
import { sameValueZero } from "../core/equality.ts";

export interface Table {
  $keys: unknown[];
  /** A set has none. */
  $values: unknown[] | undefined;
  $size: number;
  /** A power of two: the number of buckets, and of entries that there is room for. */
  $capacity: number;
  $index: Index;
  /** Every entry before this one is deleted, so taking the oldest again and again is not quadratic. */
  $oldest: number;
  $era: Era | undefined;
}

/**
 * 32-bit integers: a link for each bucket, and then a hash and a link for each entry. A link is the number of the
 * next entry of the bucket plus one, or zero.
 */
type Index = Record<number, number>;

/** The time between two rebuilds. Once it is over, it holds what a cursor needs to find its place again. */
interface Era {
  $next: Era | undefined;
  /** `undefined` if the table was cleared. */
  $index: Index | undefined;
  $capacity: number;
}

/** A position in a table that survives any change to it. */
export interface Cursor {
  $era: Era;
  /** -1 once it has passed the end, where it then stays. */
  $position: number;
}

const I32_STORAGE = 4;
const LEAST_CAPACITY = 4;
const HASH_MASK = (1 << 30) - 1;
/** In place of an entry's hash. */
const DELETED = -1;
export const NOT_FOUND = -1;

const IndexPrototype = { __proto__: null };

/** Shared, so that all indexes are one kind of object to the analysis. */
function createIndex(capacity: number): Index {
  "use shared";
  const length = (capacity * 3) | 0;
  return intrinsic.newTypedArray(
    I32_STORAGE,
    IndexPrototype,
    acts.bytes_allocate(length << 2),
    undefined,
    0,
    length,
  ) as Index;
}

function createEra(): Era {
  "use shared";
  return { $next: undefined, $index: undefined, $capacity: 0 };
}

export function createTable(hasValues: boolean): Table {
  const values = hasValues ? [] : undefined;
  const index = createIndex(LEAST_CAPACITY);
  return {
    $keys: [],
    $values: values,
    $size: 0,
    $capacity: LEAST_CAPACITY,
    $index: index,
    $oldest: 0,
    $era: undefined,
  };
}

function hashOf(key: unknown): number {
  if (typeof key === "string") return pure.string_hash(key);
  if (typeof key === "number") {
    if ((key | 0) !== key) return pure.number_hash(key);
    const product = intrinsic.imul(key, 0x2c1b3c6d);
    return (product ^ (product >>> 15)) & HASH_MASK;
  }
  if (intrinsic.isObject(key) || typeof key === "symbol") return pure.identity_hash(key);
  if (bigIntsExist && typeof key === "bigint") return pure.bigint_hash(key);
  return key ? 1 : 0;
}

/** Tells the analysis that a table's count is a small integer, even if it has lost track of the table. */
function count(value: unknown): number {
  return intrinsic.trustNumber(value) | 0;
}

function load(index: Index, slot: number): number {
  return count(intrinsic.getInRange(index, slot));
}

/** Where an entry's hash is. Its link follows. */
function slotOf(capacity: number, entry: number): number {
  return (capacity + (entry << 1)) | 0;
}

export function keyAt(table: Table, entry: number): unknown {
  return intrinsic.getPresent(table.$keys, entry);
}

export function valueAt(table: Table, entry: number): unknown {
  return intrinsic.getPresent(table.$values ?? table.$keys, entry);
}

export function sizeOf(table: Table): number {
  return count(table.$size);
}

function findHashed(table: Table, key: unknown, hash: number): number {
  const index = table.$index;
  const capacity = count(table.$capacity);
  let entry = (load(index, hash & (capacity - 1)) - 1) | 0;
  while (entry >= 0) {
    const slot = slotOf(capacity, entry);
    if (load(index, slot) === hash && sameValueZero(keyAt(table, entry), key)) return entry;
    entry = (load(index, (slot + 1) | 0) - 1) | 0;
  }
  return NOT_FOUND;
}

export function findEntry(table: Table, key: unknown): number {
  return findHashed(table, key, hashOf(key));
}

export function hasKey(table: Table, key: unknown): boolean {
  return findEntry(table, key) !== NOT_FOUND;
}

export function lookUp(table: Table, key: unknown): unknown {
  const entry = findEntry(table, key);
  return entry === NOT_FOUND ? undefined : valueAt(table, entry);
}

export function putValue(table: Table, key: unknown, value: unknown): void {
  const hash = hashOf(key);
  const entry = findHashed(table, key, hash);
  const values = table.$values as unknown[];
  if (entry === NOT_FOUND) {
    append(table, key, hash);
    intrinsic.push(values, value);
  } else {
    intrinsic.replace(values, entry, value);
  }
}

export function addKey(table: Table, key: unknown): void {
  const hash = hashOf(key);
  if (findHashed(table, key, hash) === NOT_FOUND) append(table, key, hash);
}

/** -0 is stored as 0. */
export function canonicalKey(key: unknown): unknown {
  return typeof key === "number" ? key + 0 : key;
}

function append(table: Table, key: unknown, hash: number): void {
  const capacity = count(table.$capacity);
  if (table.$keys.length === capacity) rebuild(table, sizeOf(table) * 2 > capacity ? capacity << 1 : capacity);
  link(table.$index, count(table.$capacity), count(table.$keys.length), hash);
  intrinsic.push(table.$keys, canonicalKey(key));
  table.$size = (sizeOf(table) + 1) | 0;
}

function link(index: Index, capacity: number, entry: number, hash: number): void {
  const bucket = hash & (capacity - 1);
  const slot = slotOf(capacity, entry);
  intrinsic.replace(index, slot, hash);
  intrinsic.replace(index, (slot + 1) | 0, load(index, bucket));
  intrinsic.replace(index, bucket, entry + 1);
}

export function removeKey(table: Table, key: unknown): boolean {
  const hash = hashOf(key);
  const entry = findHashed(table, key, hash);
  if (entry === NOT_FOUND) return false;
  const index = table.$index;
  const capacity = count(table.$capacity);
  let referrer = hash & (capacity - 1);
  while (load(index, referrer) !== entry + 1) referrer = (slotOf(capacity, load(index, referrer) - 1) + 1) | 0;
  const slot = slotOf(capacity, entry);
  intrinsic.replace(index, referrer, load(index, (slot + 1) | 0));
  intrinsic.replace(index, slot, DELETED);
  table.$size = (sizeOf(table) - 1) | 0;
  if (sizeOf(table) < capacity >> 3) rebuild(table, capacity >> 1);
  return true;
}

export function clearTable(table: Table): void {
  intrinsic.truncate(table.$keys, 0);
  if (table.$values !== undefined) intrinsic.truncate(table.$values, 0);
  table.$size = 0;
  endEra(table, undefined);
  table.$capacity = LEAST_CAPACITY;
  table.$index = createIndex(LEAST_CAPACITY);
}

/** Closes the gaps that deleted entries have left, and makes a new index. */
function rebuild(table: Table, capacity: number): void {
  const index = table.$index;
  const oldCapacity = count(table.$capacity);
  const entries = count(table.$keys.length);
  if (entries !== sizeOf(table)) {
    compact(table.$keys, index, oldCapacity);
    if (table.$values !== undefined) compact(table.$values, index, oldCapacity);
    endEra(table, index);
  }
  table.$index = reindex(index, oldCapacity, entries, capacity);
  table.$capacity = capacity;
}

function reindex(old: Index, oldCapacity: number, entries: number, capacity: number): Index {
  "use shared";
  const index = createIndex(capacity);
  for (let entry = 0, kept = 0; entry < entries; entry++) {
    const hash = load(old, slotOf(oldCapacity, entry));
    if (hash !== DELETED) link(index, capacity, kept++, hash);
  }
  return index;
}

function isLive(index: Index, capacity: number, entry: number): boolean {
  return load(index, slotOf(capacity, entry)) !== DELETED;
}

function compact(list: unknown[], index: Index, capacity: number): void {
  let kept = 0;
  for (let entry = 0, entries = count(list.length); entry < entries; entry++) {
    if (isLive(index, capacity, entry)) intrinsic.replace(list, kept++, intrinsic.getPresent(list, entry));
  }
  intrinsic.truncate(list, kept);
}

function endEra(table: Table, index: Index | undefined): void {
  table.$oldest = 0;
  const era = table.$era;
  if (era === undefined) return;
  era.$index = index;
  era.$capacity = table.$capacity;
  table.$era = era.$next = createEra();
}

export function openCursor(table: Table): Cursor {
  const position = skipDeleted(table, count(table.$oldest));
  table.$oldest = position;
  return { $era: table.$era ?? (table.$era = createEra()), $position: position };
}

/** The next entry, or `NOT_FOUND` at the end. */
export function advance(table: Table, cursor: Cursor): number {
  let position = count(cursor.$position);
  if (position < 0) return NOT_FOUND;
  for (let next = cursor.$era.$next; next !== undefined; next = next.$next) {
    position = survivorsBefore(cursor.$era, position);
    cursor.$era = next;
  }
  position = skipDeleted(table, position);
  const isEnd = position >= count(table.$keys.length);
  cursor.$position = isEnd ? -1 : (position + 1) | 0;
  return isEnd ? NOT_FOUND : position;
}

function skipDeleted(table: Table, from: number): number {
  const entries = count(table.$keys.length);
  let entry = from;
  while (entry < entries && !isLive(table.$index, count(table.$capacity), entry)) entry = (entry + 1) | 0;
  return entry;
}

function survivorsBefore(era: Era, position: number): number {
  "use shared";
  const index = era.$index;
  let survivors = 0;
  for (let entry = 0; index !== undefined && entry < position; entry++) {
    if (isLive(index, count(era.$capacity), entry)) survivors++;
  }
  return survivors | 0;
}

/** Visits the entries that are added meanwhile too. */
export function forEachInTable(table: Table, visit: (entry: number) => void): void {
  const cursor = openCursor(table);
  for (let entry = advance(table, cursor); entry !== NOT_FOUND; entry = advance(table, cursor)) visit(entry);
}

/** For a table that has been observed, and so may be read by the runtime's functions alone. */
export function forEachInObservedTable(
  table: unknown,
  from: number,
  visit: (key: unknown, value: unknown) => void,
): void {
  const keys = reads.property_get(table, "$keys");
  const values = reads.property_get(table, "$values");
  const index = reads.property_get(table, "$index");
  const capacity = count(reads.property_get(table, "$capacity"));
  for (let entry = from, entries = count(reads.property_get(keys, "length")); entry < entries; entry++) {
    if (reads.property_get(index, slotOf(capacity, entry)) === DELETED) continue;
    const key = reads.own_value(intrinsic.trustObject(keys), entry);
    visit(key, intrinsic.isObject(values) ? reads.own_value(values, entry) : key);
  }
}

/** The entry at which an observed cursor would go on. */
export function observedPosition(cursor: unknown): number {
  let position = count(reads.property_get(cursor, "$position"));
  if (position < 0) return Infinity;
  let era = reads.property_get(cursor, "$era");
  for (let next = reads.property_get(era, "$next"); next !== undefined; next = reads.property_get(next, "$next")) {
    const index = reads.property_get(era, "$index");
    const capacity = count(reads.property_get(era, "$capacity"));
    for (let entry = position - 1; entry >= 0; entry--) {
      if (index === undefined || reads.property_get(index, slotOf(capacity, entry)) === DELETED) position--;
    }
    era = next;
  }
  return position;
}

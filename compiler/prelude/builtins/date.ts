// `Date`. Local time is the host's.

import { ordinaryToPrimitive, readProperty, toNumber, toObject, toPrimitive } from "../core/conversions.ts";
import { describe, incompatibleReceiver, rangeError, typeError } from "../core/errors.ts";
import { prototypeFrom, requireCallable } from "../core/properties.ts";
import { SymbolToPrimitive } from "../core/symbols.ts";
import type { Properties } from "../core/types.ts";
import {
  DAY,
  HOUR,
  MILLISECOND,
  MINUTE,
  MONTH,
  SECOND,
  WEEKDAY,
  YEAR,
  fieldsOf,
  fullYear,
  localTime,
  timeClip,
  timeOf,
} from "./date-fields.ts";
import { dateString, dateTimeString, isoString, timeString, utcString } from "./date-format.ts";
import { SHOWS_DATE, SHOWS_TIME, localeTime } from "./date-locale.ts";
import { isFinite } from "./number-globals.ts";

export const DATE_DATA = intrinsic.privateSymbol("DateValue");

/** In a program that makes no date this is a constant, and the inspector has no code for them. */
export let datesExist = false;

export function createDate(time: number, prototype: object = DatePrototype): object {
  datesExist = true;
  const date = intrinsic.createThis(prototype) as Properties;
  date[DATE_DATA] = time;
  return date;
}

/** V8 names the method in some messages only. */
function thisTime(receiver: unknown, method?: string): number {
  if (intrinsic.isObject(receiver) && intrinsic.has(receiver, DATE_DATA)) {
    return intrinsic.trustNumber(intrinsic.getPresent(receiver, DATE_DATA));
  }
  if (method === undefined) throw typeError("this is not a Date object.");
  throw incompatibleReceiver(`Date.prototype.${method}`, receiver);
}

function storeTime(date: unknown, time: number): number {
  (intrinsic.trustObject(date) as Properties)[DATE_DATA] = time;
  return time;
}

function getField(receiver: unknown, field: number): number {
  const time = thisTime(receiver);
  return time !== time ? NaN : pure.date_field(localTime(time), field);
}

function getUtcField(receiver: unknown, field: number): number {
  const time = thisTime(receiver);
  return time !== time ? NaN : pure.date_field(time, field);
}

/** Overwrites fields from `first` on with the arguments that were given. The first counts even if it was not. */
function assignFields(fields: number[], first: number, values: unknown[], given: number): void {
  const count = intrinsic.min(intrinsic.max(given, 1), values.length);
  for (let index = 0; index < count; index++) fields[first + index] = toNumber(intrinsic.getPresent(values, index));
}

function fromLocal(local: number): number {
  return timeClip(pure.date_from_local(local));
}

function setFields(receiver: unknown, method: string, first: number, values: unknown[], given: number): number {
  const time = thisTime(receiver, method);
  const fields = fieldsOf(time !== time ? 0 : localTime(time));
  assignFields(fields, first, values, given);
  // Only a year can make an invalid date valid.
  return time !== time && first !== YEAR ? NaN : storeTime(receiver, fromLocal(timeOf(fields)));
}

function setUtcFields(receiver: unknown, method: string, first: number, values: unknown[], given: number): number {
  const time = thisTime(receiver, method);
  const fields = fieldsOf(time !== time ? 0 : time);
  assignFields(fields, first, values, given);
  return time !== time && first !== YEAR ? NaN : storeTime(receiver, timeClip(timeOf(fields)));
}

function timeFromArguments(values: unknown[], given: number): number {
  const fields = fieldsOf(0);
  assignFields(fields, YEAR, values, given);
  fields[YEAR] = fullYear(intrinsic.trustNumber(intrinsic.getPresent(fields, YEAR)));
  return timeOf(fields);
}

function timeFromValue(value: unknown): number {
  if (intrinsic.isObject(value) && intrinsic.has(value, DATE_DATA)) return thisTime(value);
  const primitive = toPrimitive(value, "default");
  return timeClip(typeof primitive === "string" ? pure.date_parse(primitive) : toNumber(primitive));
}

function format(receiver: unknown, method: string, write: (time: number) => string): string {
  const time = thisTime(receiver, method);
  return time !== time ? "Invalid Date" : write(time);
}

function formatForLocale(receiver: unknown, method: string, shows: number, locales: unknown, options: unknown): string {
  return format(receiver, method, (time) => localeTime(time, method, shows, locales, options));
}

function now(): number {
  return intrinsic.floor(acts.process_wall_clock());
}

function toUTCString(this: unknown): string {
  return format(this, "toUTCString", utcString);
}

const dateToPrimitive = intrinsic.functionWith(toPrimitiveByHint, { name: intrinsic.readOnly("[Symbol.toPrimitive]") });

export const DatePrototype: object = {
  toString(this: unknown): string {
    return format(this, "toString", dateTimeString);
  },
  toDateString(this: unknown): string {
    return format(this, "toDateString", dateString);
  },
  toTimeString(this: unknown): string {
    return format(this, "toTimeString", timeString);
  },
  toISOString(this: unknown): string {
    const time = thisTime(this, "toISOString");
    if (time !== time) throw rangeError("Invalid time value");
    return isoString(time);
  },
  toUTCString,
  toGMTString: toUTCString,
  getDate(this: unknown): number {
    return getField(this, DAY);
  },
  setDate(this: unknown, day: unknown): number {
    return setFields(this, "setDate", DAY, [day], intrinsic.argumentCount());
  },
  getDay(this: unknown): number {
    return getField(this, WEEKDAY);
  },
  getFullYear(this: unknown): number {
    return getField(this, YEAR);
  },
  setFullYear(this: unknown, year: unknown, month: unknown, day: unknown): number {
    return setFields(this, "setFullYear", YEAR, [year, month, day], intrinsic.argumentCount());
  },
  getHours(this: unknown): number {
    return getField(this, HOUR);
  },
  setHours(this: unknown, hour: unknown, minute: unknown, second: unknown, millisecond: unknown): number {
    return setFields(this, "setHours", HOUR, [hour, minute, second, millisecond], intrinsic.argumentCount());
  },
  getMilliseconds(this: unknown): number {
    return getField(this, MILLISECOND);
  },
  setMilliseconds(this: unknown, millisecond: unknown): number {
    return setFields(this, "setMilliseconds", MILLISECOND, [millisecond], intrinsic.argumentCount());
  },
  getMinutes(this: unknown): number {
    return getField(this, MINUTE);
  },
  setMinutes(this: unknown, minute: unknown, second: unknown, millisecond: unknown): number {
    return setFields(this, "setMinutes", MINUTE, [minute, second, millisecond], intrinsic.argumentCount());
  },
  getMonth(this: unknown): number {
    return getField(this, MONTH);
  },
  setMonth(this: unknown, month: unknown, day: unknown): number {
    return setFields(this, "setMonth", MONTH, [month, day], intrinsic.argumentCount());
  },
  getSeconds(this: unknown): number {
    return getField(this, SECOND);
  },
  setSeconds(this: unknown, second: unknown, millisecond: unknown): number {
    return setFields(this, "setSeconds", SECOND, [second, millisecond], intrinsic.argumentCount());
  },
  getTime(this: unknown): number {
    return thisTime(this);
  },
  setTime(this: unknown, time: unknown): number {
    thisTime(this, "setTime");
    return storeTime(this, timeClip(toNumber(time)));
  },
  getTimezoneOffset(this: unknown): number {
    const time = thisTime(this);
    // V8 drops the seconds of the offsets that predate standard time.
    return time !== time ? NaN : (-pure.date_zone_offset(time) / 60_000) | 0;
  },
  getUTCDate(this: unknown): number {
    return getUtcField(this, DAY);
  },
  setUTCDate(this: unknown, day: unknown): number {
    return setUtcFields(this, "setUTCDate", DAY, [day], intrinsic.argumentCount());
  },
  getUTCDay(this: unknown): number {
    return getUtcField(this, WEEKDAY);
  },
  getUTCFullYear(this: unknown): number {
    return getUtcField(this, YEAR);
  },
  setUTCFullYear(this: unknown, year: unknown, month: unknown, day: unknown): number {
    return setUtcFields(this, "setUTCFullYear", YEAR, [year, month, day], intrinsic.argumentCount());
  },
  getUTCHours(this: unknown): number {
    return getUtcField(this, HOUR);
  },
  setUTCHours(this: unknown, hour: unknown, minute: unknown, second: unknown, millisecond: unknown): number {
    return setUtcFields(this, "setUTCHours", HOUR, [hour, minute, second, millisecond], intrinsic.argumentCount());
  },
  getUTCMilliseconds(this: unknown): number {
    return getUtcField(this, MILLISECOND);
  },
  setUTCMilliseconds(this: unknown, millisecond: unknown): number {
    return setUtcFields(this, "setUTCMilliseconds", MILLISECOND, [millisecond], intrinsic.argumentCount());
  },
  getUTCMinutes(this: unknown): number {
    return getUtcField(this, MINUTE);
  },
  setUTCMinutes(this: unknown, minute: unknown, second: unknown, millisecond: unknown): number {
    return setUtcFields(this, "setUTCMinutes", MINUTE, [minute, second, millisecond], intrinsic.argumentCount());
  },
  getUTCMonth(this: unknown): number {
    return getUtcField(this, MONTH);
  },
  setUTCMonth(this: unknown, month: unknown, day: unknown): number {
    return setUtcFields(this, "setUTCMonth", MONTH, [month, day], intrinsic.argumentCount());
  },
  getUTCSeconds(this: unknown): number {
    return getUtcField(this, SECOND);
  },
  setUTCSeconds(this: unknown, second: unknown, millisecond: unknown): number {
    return setUtcFields(this, "setUTCSeconds", SECOND, [second, millisecond], intrinsic.argumentCount());
  },
  valueOf(this: unknown): number {
    return thisTime(this);
  },
  getYear(this: unknown): number {
    return getField(this, YEAR) - 1900;
  },
  setYear(this: unknown, year: unknown): number {
    const time = thisTime(this, "setYear");
    const fields = fieldsOf(time !== time ? 0 : localTime(time));
    fields[YEAR] = fullYear(toNumber(year));
    return storeTime(this, fromLocal(timeOf(fields)));
  },
  toJSON(this: unknown, _key: unknown): unknown {
    const object = toObject(this);
    const time = toPrimitive(object, "number");
    if (typeof time === "number" && !isFinite(time)) return null;
    return intrinsic.call(requireCallable(object.toISOString), object);
  },
  toLocaleString(this: unknown, locales?: unknown, options?: unknown): string {
    return formatForLocale(this, "toLocaleString", SHOWS_DATE | SHOWS_TIME, locales, options);
  },
  toLocaleDateString(this: unknown, locales?: unknown, options?: unknown): string {
    return formatForLocale(this, "toLocaleDateString", SHOWS_DATE, locales, options);
  },
  toLocaleTimeString(this: unknown, locales?: unknown, options?: unknown): string {
    return formatForLocale(this, "toLocaleTimeString", SHOWS_TIME, locales, options);
  },
  [SymbolToPrimitive]: intrinsic.readOnly(dateToPrimitive),
};

function toPrimitiveByHint(this: unknown, hint: unknown): unknown {
  if (!intrinsic.isObject(this)) throw incompatibleReceiver("Date.prototype [ @@toPrimitive ]", this);
  if (hint === "number") return ordinaryToPrimitive(this, "number", readProperty);
  if (hint === "string" || hint === "default") return ordinaryToPrimitive(this, "string", readProperty);
  throw typeError(`Invalid hint: ${describe(hint)}`);
}

function Date(
  year: unknown,
  month: unknown,
  day: unknown,
  hour: unknown,
  minute: unknown,
  second: unknown,
  millisecond: unknown,
): string | object {
  if (new.target === undefined) return dateTimeString(now());
  const given = intrinsic.argumentCount();
  let time: number;
  if (given === 0) time = now();
  else if (given === 1) time = timeFromValue(year);
  else time = fromLocal(timeFromArguments([year, month, day, hour, minute, second, millisecond], given));
  return createDate(time, prototypeFrom(new.target, DatePrototype));
}

export const DateConstructor = intrinsic.constructorOf(Date, DatePrototype, {
  now,
  parse(text: unknown): number {
    return timeClip(pure.date_parse(`${text}`));
  },
  UTC(
    year: unknown,
    month: unknown,
    day: unknown,
    hour: unknown,
    minute: unknown,
    second: unknown,
    millisecond: unknown,
  ): number {
    const given = intrinsic.argumentCount();
    return timeClip(timeFromArguments([year, month, day, hour, minute, second, millisecond], given));
  },
});

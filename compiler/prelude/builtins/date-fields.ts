// A time, and its fields in the calendar.

import { toInteger } from "../core/conversions.ts";

export const YEAR = 0;
/** From 0. */
export const MONTH = 1;
export const DAY = 2;
export const HOUR = 3;
export const MINUTE = 4;
export const SECOND = 5;
export const MILLISECOND = 6;
/** From 0 for Sunday. It follows from the others. */
export const WEEKDAY = 7;

const MAX_TIME = 8.64e15;

export function timeClip(time: number): number {
  return intrinsic.abs(time) <= MAX_TIME ? toInteger(time) : NaN;
}

/** Of a valid time. */
export function localTime(time: number): number {
  return time + pure.date_zone_offset(time);
}

/** MakeFullYear. */
export function fullYear(year: number): number {
  return year > -1 && year < 100 ? 1900 + toInteger(year) : year;
}

/** Of a valid time. */
export function fieldsOf(time: number): number[] {
  const fields: number[] = [];
  for (let field = YEAR; field < WEEKDAY; field++) intrinsic.push(fields, pure.date_field(time, field));
  return fields;
}

/** The fields may be any numbers, and the result is not clipped. */
export function timeOf(fields: number[]): number {
  const read = (field: number): number => intrinsic.trunc(intrinsic.trustNumber(intrinsic.getPresent(fields, field)));
  // The standard fixes the order of these operations, and so how they round.
  const withinDay = read(HOUR) * 3_600_000 + read(MINUTE) * 60_000 + read(SECOND) * 1000 + read(MILLISECOND);
  return pure.date_days(read(YEAR), read(MONTH), read(DAY)) * 86_400_000 + withinDay;
}

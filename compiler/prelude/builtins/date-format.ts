// Valid times as text, in V8's formats.

import { DAY, HOUR, MILLISECOND, MINUTE, MONTH, SECOND, WEEKDAY, YEAR, localTime } from "./date-fields.ts";
import { checkLength } from "./string-support.ts";

const WEEKDAYS = "SunMonTueWedThuFriSat";
const MONTHS = "JanFebMarAprMayJunJulAugSepOctNovDec";

export function padded(value: number, width: number): string {
  "use shared";
  const digits = pure.integer_to_string(value);
  return digits.length < width ? checkLength(pure.string_pad(digits, width, "0", true)) : digits;
}

function twoDigits(time: number, field: number): string {
  return padded(pure.date_field(time, field), 2);
}

function nameOf(time: number, field: number, names: string): string {
  const start = 3 * pure.date_field(time, field);
  return pure.string_slice(names, start, start + 3);
}

function yearOf(time: number): string {
  const year = pure.date_field(time, YEAR);
  return year < 0 ? `-${padded(-year, 4)}` : padded(year, 4);
}

function clock(time: number): string {
  return `${twoDigits(time, HOUR)}:${twoDigits(time, MINUTE)}:${twoDigits(time, SECOND)}`;
}

export function isoString(time: number): string {
  "use shared";
  const year = pure.date_field(time, YEAR);
  const yearText = year < 0 || year > 9999 ? (year < 0 ? "-" : "+") + padded(intrinsic.abs(year), 6) : padded(year, 4);
  const date = `${yearText}-${padded(pure.date_field(time, MONTH) + 1, 2)}-${twoDigits(time, DAY)}`;
  return `${date}T${clock(time)}.${padded(pure.date_field(time, MILLISECOND), 3)}Z`;
}

export function utcString(time: number): string {
  "use shared";
  const date = `${twoDigits(time, DAY)} ${nameOf(time, MONTH, MONTHS)} ${yearOf(time)}`;
  return `${nameOf(time, WEEKDAY, WEEKDAYS)}, ${date} ${clock(time)} GMT`;
}

export function dateString(time: number): string {
  "use shared";
  const local = localTime(time);
  const date = `${nameOf(local, MONTH, MONTHS)} ${twoDigits(local, DAY)} ${yearOf(local)}`;
  return `${nameOf(local, WEEKDAY, WEEKDAYS)} ${date}`;
}

export function timeString(time: number): string {
  "use shared";
  const offset = pure.date_zone_offset(time);
  const size = intrinsic.abs(offset);
  const hours = `GMT${offset < 0 ? "-" : "+"}${twoDigits(size, HOUR)}`;
  const minutes = twoDigits(size, MINUTE);
  // Other zones get the name that Node gives to one for which it has no English name.
  const name = pure.date_zone_is_utc() ? "Coordinated Universal Time" : `${hours}:${minutes}`;
  return `${clock(time + offset)} ${hours}${minutes} (${name})`;
}

export function dateTimeString(time: number): string {
  return `${dateString(time)} ${timeString(time)}`;
}

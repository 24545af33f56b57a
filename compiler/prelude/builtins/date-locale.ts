// Valid times as the locale en-US shows them.

import { toString } from "../core/conversions.ts";
import { typeError } from "../core/errors.ts";
import type { Properties } from "../core/types.ts";
import { split } from "../node/text.ts";
import { DAY, HOUR, MINUTE, MONTH, SECOND, WEEKDAY, YEAR, localTime } from "./date-fields.ts";
import { padded } from "./date-format.ts";
import { choice, isListed, optionsObject, requireDefaultLocale, requireUsual } from "./locale-options.ts";
import { notSupported } from "./string-support.ts";

/** What a method shows unless it is told otherwise. */
export const SHOWS_DATE = 1;
export const SHOWS_TIME = 2;

const WEEKDAYS = "Sunday Monday Tuesday Wednesday Thursday Friday Saturday";
const MONTHS = "January February March April May June July August September October November December";

const NUMERIC = "numeric";
const TWO_DIGITS = "2-digit";
const NUMBERS = " numeric 2-digit ";
const NAMES = " narrow short long ";
const STYLES = " full long medium short ";

/** How each field is shown, if it is. */
interface Fields {
  $weekday: string | undefined;
  $year: string | undefined;
  $month: string | undefined;
  $day: string | undefined;
  $hour: string | undefined;
  $minute: string | undefined;
  $second: string | undefined;
  $zone: string | undefined;
}

export function localeTime(time: number, method: string, shows: number, locales: unknown, given: unknown): string {
  requireDefaultLocale(locales);
  if (given === undefined) return usualText(localTime(time), shows);
  const name = `Date.prototype.${method}`;
  const options = optionsObject(given, name);
  requireUsual(options.calendar, "gregory", "calendar");
  requireUsual(options.numberingSystem, "latn", "numberingSystem");
  const hour12 = options.hour12;
  const cycle = hour12 === undefined ? options.hourCycle : undefined;
  if (cycle !== "h23") requireUsual(cycle, "h12", "hourCycle");
  const zone = options.timeZone;
  if (zone !== undefined && !isListed(toString(zone), " UTC utc Etc/UTC "))
    throw notSupported("A timeZone other than UTC");
  const fields = fieldsOf(options, name, shows);
  if (fields.$zone !== undefined && zone === undefined && !pure.date_zone_is_utc()) {
    throw notSupported("The name of a time zone other than UTC");
  }
  return textOf(zone === undefined ? localTime(time) : time, fields, hour12 === undefined ? cycle !== "h23" : !!hour12);
}

function usualText(time: number, shows: number): string {
  "use shared";
  const date = `${pure.date_field(time, MONTH) + 1}/${pure.date_field(time, DAY)}/${yearOfEra(time)}`;
  const hour = pure.date_field(time, HOUR);
  const minutes = `${padded(pure.date_field(time, MINUTE), 2)}:${padded(pure.date_field(time, SECOND), 2)}`;
  const clock = `${hourOfHalf(hour)}:${minutes} ${halfOfDay(hour)}`;
  return shows === SHOWS_DATE ? date : shows === SHOWS_TIME ? clock : `${date}, ${clock}`;
}

function yearOfEra(time: number): number {
  const year = pure.date_field(time, YEAR);
  return (year > 0 ? year : 1 - year) | 0;
}

function hourOfHalf(hour: number): number {
  return (((hour + 11) % 12) + 1) | 0;
}

function halfOfDay(hour: number): string {
  return hour < 12 ? "AM" : "PM";
}

function fieldsOf(options: Properties, method: string, shows: number): Fields {
  requireUsual(options.era, undefined, "era");
  requireUsual(options.dayPeriod, undefined, "dayPeriod");
  requireUsual(options.fractionalSecondDigits, undefined, "fractionalSecondDigits");
  const zone = options.timeZoneName;
  if (zone !== "long") requireUsual(zone, "short", "timeZoneName");
  const fields: Fields = {
    $weekday: choice(options.weekday, NAMES, "weekday", method),
    $year: choice(options.year, NUMBERS, "year", method),
    $month: choice(options.month, NUMBERS + NAMES, "month", method),
    $day: choice(options.day, NUMBERS, "day", method),
    $hour: choice(options.hour, NUMBERS, "hour", method),
    $minute: choice(options.minute, NUMBERS, "minute", method),
    $second: choice(options.second, NUMBERS, "second", method),
    $zone: zone === undefined ? undefined : toString(zone),
  };
  const dateStyle = choice(options.dateStyle, STYLES, "dateStyle", method);
  return completed(fields, shows, dateStyle, choice(options.timeStyle, STYLES, "timeStyle", method));
}

/** Adds the fields that the styles stand for, or else those that the method shows by default. */
function completed(fields: Fields, shows: number, dateStyle?: string, timeStyle?: string): Fields {
  "use shared";
  const hasDate = (fields.$weekday ?? fields.$year ?? fields.$month ?? fields.$day) !== undefined;
  const hasTime = (fields.$hour ?? fields.$minute ?? fields.$second) !== undefined;
  const isStyled = dateStyle !== undefined || timeStyle !== undefined;
  if (isStyled && (hasDate || hasTime || fields.$zone !== undefined)) throw typeError("Invalid option : option");
  if (timeStyle !== undefined && shows === SHOWS_DATE) throw typeError("Invalid option : timeStyle");
  if (dateStyle !== undefined && shows === SHOWS_TIME) throw typeError("Invalid option : dateStyle");
  const isUsual = !isStyled && (((hasDate ? SHOWS_DATE : 0) | (hasTime ? SHOWS_TIME : 0)) & shows) === 0;
  if (dateStyle !== undefined || (isUsual && shows & SHOWS_DATE)) {
    fields.$weekday = dateStyle === "full" ? "long" : undefined;
    fields.$year = dateStyle === "short" ? TWO_DIGITS : NUMERIC;
    fields.$month = isUsual || dateStyle === "short" ? NUMERIC : dateStyle === "medium" ? "short" : "long";
    fields.$day = NUMERIC;
  }
  if (timeStyle !== undefined || (isUsual && shows & SHOWS_TIME)) {
    fields.$hour = fields.$minute = NUMERIC;
    fields.$second = timeStyle === "short" ? undefined : NUMERIC;
    fields.$zone ??= timeStyle === "full" ? "long" : timeStyle === "long" ? "short" : undefined;
  }
  return fields;
}

function textOf(time: number, fields: Fields, hasHalves: boolean): string {
  "use shared";
  const date = dateText(time, fields);
  const zone = fields.$zone === undefined ? "" : fields.$zone === "long" ? "Coordinated Universal Time" : "UTC";
  const clock = joined(clockText(time, fields, hasHalves), " ", zone);
  const isWeekdayAlone = (fields.$year ?? fields.$month ?? fields.$day) === undefined;
  const isUsualClock = fields.$hour !== undefined && zone === "" && (hasHalves || fields.$minute !== undefined);
  if (isWeekdayAlone && date !== "" && clock !== "" && !isUsualClock) throw unusualFields();
  return joined(date, isWeekdayAlone ? " " : fields.$month === "long" ? " at " : ", ", clock);
}

function dateText(time: number, fields: Fields): string {
  const weekday = nameText(WEEKDAYS, pure.date_field(time, WEEKDAY), fields.$weekday);
  const year = numberText(fields.$year === TWO_DIGITS ? yearOfEra(time) % 100 : yearOfEra(time), fields.$year);
  const day = numberText(pure.date_field(time, DAY), fields.$day);
  const month = pure.date_field(time, MONTH);
  if (fields.$month === undefined) {
    if (year !== "" && weekday + day !== "") throw unusualFields();
    return joined(day, " ", weekday) + year;
  }
  if (weekday !== "" && day === "") throw unusualFields();
  const date = isListed(fields.$month, NAMES)
    ? joined(joined(nameText(MONTHS, month, fields.$month), " ", day), day === "" ? " " : ", ", year)
    : joined(joined(numberText(month + 1, fields.$month), "/", day), "/", year);
  return joined(weekday, ", ", date);
}

function clockText(time: number, fields: Fields, hasHalves: boolean): string {
  const minute = numberText(pure.date_field(time, MINUTE), fields.$minute && TWO_DIGITS);
  const second = numberText(pure.date_field(time, SECOND), fields.$second && TWO_DIGITS);
  const hasHour = fields.$hour !== undefined;
  if (minute === "" ? second !== "" : second === "" && !hasHour) throw unusualFields();
  const hour = pure.date_field(time, HOUR);
  const hourText = numberText(
    hasHalves ? hourOfHalf(hour) : hour,
    hasHalves ? fields.$hour : fields.$hour && TWO_DIGITS,
  );
  return joined(joined(joined(hourText, ":", minute), ":", second), " ", hasHour && hasHalves ? halfOfDay(hour) : "");
}

function nameText(names: string, index: number, form: string | undefined): string {
  "use shared";
  if (form === undefined) return "";
  const name = intrinsic.trustString(intrinsic.getInRange(split(names, " "), index));
  return form === "long" ? name : pure.string_slice(name, 0, form === "short" ? 3 : 1);
}

function numberText(value: number, form: string | undefined): string {
  "use shared";
  return form === undefined ? "" : padded(value | 0, form === TWO_DIGITS ? 2 : 1);
}

function joined(first: string, separator: string, second: string): string {
  "use shared";
  return first === "" || second === "" ? first + second : first + separator + second;
}

function unusualFields(): object {
  return notSupported("This choice of a date's fields");
}

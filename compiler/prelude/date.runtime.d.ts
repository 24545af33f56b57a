// The proleptic Gregorian calendar. A time is a number of milliseconds since 1970.

declare namespace pure {
  /** Of a valid time. The fields are those of builtins/date-fields.ts. */
  function date_field(time: number, field: nat): i32;
  /** MakeDay, for integers. */
  function date_days(year: number, month: number, day: number): number;
  /** A time that may be out of range, or NaN. */
  function date_parse(text: string): number;
  /** How many milliseconds local time is ahead of UTC at a time. */
  function date_zone_offset(time: number): number;
  function date_zone_is_utc(): boolean;
  /** The time, which may be out of range, at which local clocks show this. */
  function date_from_local(local: number): number;
}

// Fields, formats and parsing. Nothing here depends on the local time zone.

for (const time of [0, -1, 951782400000, 253402300800000, -62198755200000, -8.64e15]) {
  const date = new Date(time);
  console.log(date.toISOString(), date.toUTCString(), date.getUTCDay(), Date.parse(date.toISOString()) === time);
}

const date = new Date(NaN);
console.log(date.setUTCMonth(1), date.setUTCFullYear(2024, 1, 30), date.setUTCHours(25, -1), date.toJSON());
console.log(date.setUTCSeconds(1.9, undefined), date.toJSON(), String(date), Object.prototype.toString.call(date));
console.log(Date.UTC(99), Date.UTC(-0.5, 12), Date.UTC(2000, 0, 1, Infinity), Date.UTC(275760, 8, 13, 0, 0, 0, 1));

const TEXTS = [
  "2021",
  "+012021-03",
  "-000000-01-01T00:00Z",
  "2021-02-30",
  "2021-03-04T24:00:00.001Z",
  "2021-03-04t05:06:07.123456789123+0530",
  "2021-03-04 05:06:07Z",
  "Thu Mar 04 2021 05:06:07 GMT-0800 (Pacific (Standard) Time)",
  "4 September 49 12:30 am EST",
  "3/4/95 1:02:03.5 pm UTC+1:30",
  "March 4 2021 sometime",
  "13/1/2021 UTC",
];
for (const text of TEXTS) console.log(text, Date.parse(text));

const FAILURES = [() => new Date(NaN).toISOString(), () => Date.prototype.getTime(), () => Date.prototype.setTime(1)];
for (const fail of FAILURES) {
  try {
    fail();
  } catch (error) {
    console.log((error as Error).name);
  }
}

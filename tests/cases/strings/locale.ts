// Sorting, numbers and dates in the locale en-US.

const words = "zebra Äpfel apple éclair Eclair eclair côte coté cote Øre ore straße strasse æon afar O’Neil O'Neil _x 10 9 ж Я α".split(" ");
console.log(words.toSorted((a, b) => a.localeCompare(b)).join(" "));
console.log(words.toSorted((a, b) => a.localeCompare(b, "de", { caseFirst: "upper", numeric: true })).join(" "));
console.log(["v1.10", "v1.9", "v1.09a", "V1", "v"].sort((a, b) => a.localeCompare(b, undefined, { numeric: true })));
for (const sensitivity of ["base", "accent", "case", "variant"] as const) {
  const pairs = [["a", "A"], ["a", "á"], ["Á", "a"], ["é", "e\u0301"], ["日a", "日b"]];
  console.log(sensitivity, pairs.map(([a, b]) => a.localeCompare(b, "en", { sensitivity })));
}

const numberOptions: Intl.NumberFormatOptions[] = [
  {},
  { minimumFractionDigits: 2 },
  { maximumFractionDigits: 0, signDisplay: "exceptZero" },
  { minimumIntegerDigits: 5, useGrouping: false },
  { minimumSignificantDigits: 2, maximumSignificantDigits: 3 },
  { style: "percent", maximumFractionDigits: 1, signDisplay: "always" },
  { style: "currency", currency: "USD" },
  { style: "currency", currency: "jpy" },
  { style: "currency", currency: "CHF", maximumFractionDigits: 1 },
  { notation: "compact" },
  { notation: "compact", style: "currency", currency: "EUR", maximumFractionDigits: 1 },
];
const numbers = [0, -0, 1.005, -0.0004, 0.0456, 99.96, 1234.5, 999_999, -12_345_678.9, 2e16, NaN, -Infinity];
for (const options of numberOptions) console.log(numbers.map((x) => x.toLocaleString("en-US", options)).join(" | "));

const dateOptions: Intl.DateTimeFormatOptions[] = [
  {},
  { weekday: "long", year: "numeric", month: "long", day: "numeric" },
  { month: "short", day: "2-digit" },
  { year: "2-digit", month: "2-digit", day: "2-digit" },
  { month: "long", year: "numeric" },
  { weekday: "short" },
  { hour: "2-digit", minute: "2-digit" },
  { hour12: false, timeZoneName: "short" },
];
for (const date of [new Date(Date.UTC(2024, 0, 5, 0, 4, 9)), new Date(Date.UTC(1999, 10, 28, 13, 30))]) {
  for (const given of dateOptions) {
    const options = { ...given, timeZone: "UTC" };
    console.log(date.toLocaleString("en-US", options), "|", date.toLocaleDateString("default", options));
  }
  for (const style of ["full", "long", "medium", "short"] as const) {
    console.log(date.toLocaleString("en", { dateStyle: style, timeStyle: style, timeZone: "UTC" }));
  }
}

for (const action of [
  () => (1).toLocaleString("en", { minimumFractionDigits: 2, maximumFractionDigits: 1 }),
  () => (1).toLocaleString("en", { style: "currency" }),
  () => new Date(0).toLocaleDateString("en", { month: "x" as "long" }),
  () => new Date(0).toLocaleDateString("en", { timeStyle: "short" }),
]) {
  try {
    action();
  } catch (error) {
    console.log(`${error}`);
  }
}
console.log(escape("a b+é€/%"), unescape("a%20b%E9%u20AC%u20%%4"));

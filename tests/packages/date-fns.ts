// Plans a few years of deliveries: calendar arithmetic, formatting in four locales, and parsing back.
import * as dates from "date-fns";
import { de } from "date-fns/locale/de";
import { enUS } from "date-fns/locale/en-US";
import { ja } from "date-fns/locale/ja";
import { ru } from "date-fns/locale/ru";
import { below, checksum, refused } from "./support.ts";

const start = dates.parseISO("2023-12-25T09:30:00Z");
const days = dates.eachDayOfInterval({ start, end: dates.addYears(start, 3) });
for (const locale of [enUS, de, ja, ru]) {
  const pattern = "EEEE do MMMM yyyy HH:mm";
  const lines = days.map((day) => {
    const due = dates.addMinutes(day, below(1440));
    const text = dates.format(due, pattern, { locale });
    const isSame = dates.isEqual(dates.parse(text, pattern, start, { locale }), due);
    return `${text} ${isSame} ${dates.format(due, "PPPPp QQQ 'w'II", { locale })} ${dates.formatDistance(due, start, { locale, addSuffix: true })}`;
  });
  console.log(lines[70], checksum(lines.join("\n")));
}

const byQuarter = Object.groupBy(days.filter((day) => !dates.isWeekend(day)), (day) => `${dates.getISOWeekYear(day)}Q${dates.getQuarter(day)}`);
console.log(Object.entries(byQuarter).map(([name, list]) => `${name}=${list!.length}`).join(" "));
const end = dates.addBusinessDays(dates.endOfMonth(dates.addMonths(start, 14)), 45);
const span = dates.intervalToDuration({ start, end });
console.log(end, span, dates.formatDuration(span), dates.formatISODuration(span), dates.differenceInBusinessDays(end, start));
console.log(dates.formatRFC7231(end), dates.formatRFC3339(end, { fractionDigits: 3 }), dates.formatRelative(dates.subDays(end, 3), end));
console.log(dates.closestTo(end, days), dates.roundToNearestMinutes(end, { nearestTo: 15 }), dates.nextFriday(end), dates.parseISO("2024-W09-4"));
console.log(dates.isValid(dates.parse("30.02.2024", "dd.MM.yyyy", start)), dates.parseISO("nonsense"));
refused(() => dates.format(new Date(NaN), "yyyy"));
refused(() => dates.format(start, "yyyy nn"));

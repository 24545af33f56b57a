//! The proleptic Gregorian calendar, and reading dates.

mod parse;
mod tokens;
mod zone;

const MILLISECONDS_PER_DAY: i64 = 86_400_000;
/// The calendar repeats after 400 years. Counting years from March puts each leap day last.
const DAYS_PER_ERA: i64 = 146_097;
/// From 0000-03-01 to 1970-01-01, which was a Thursday.
const DAYS_BEFORE_EPOCH: i64 = 719_468;
const EPOCH_WEEKDAY: i64 = 4;
/// V8 takes no day from fields beyond these.
const MAX_YEAR: f64 = 1e6;
const MAX_MONTH: f64 = 1e7;

/// Days from the start of an era to the start of one of its years.
fn days_before_year(year: i64) -> i64 {
    year * 365 + year / 4 - year / 100
}

/// Days from the first of March. The lengths of the months from there follow a line.
fn days_before_month(month: i64) -> i64 {
    (153 * month + 2) / 5
}

/// The year, the month from 0, and the day from 1.
fn civil_from_days(days: i64) -> (i64, i64, i64) {
    let days = days + DAYS_BEFORE_EPOCH;
    let (era, day) = (days.div_euclid(DAYS_PER_ERA), days.rem_euclid(DAYS_PER_ERA));
    let year = (day - day / 1460 + day / 36_524 - day / (DAYS_PER_ERA - 1)) / 365;
    let day = day - days_before_year(year);
    let month = (5 * day + 2) / 153;
    (400 * era + year + (month + 2) / 12, (month + 2) % 12, day - days_before_month(month) + 1)
}

/// MakeDay, for integers.
#[unsafe(no_mangle)]
extern "C" fn date_days(year: f64, month: f64, day: f64) -> f64 {
    if !(year.abs() <= MAX_YEAR && month.abs() <= MAX_MONTH) {
        return f64::NAN;
    }
    let months = year as i64 * 12 + month as i64 - 2;
    let (year, month) = (months.div_euclid(12), months.rem_euclid(12));
    let days = year.div_euclid(400) * DAYS_PER_ERA + days_before_year(year.rem_euclid(400)) + days_before_month(month);
    (days - DAYS_BEFORE_EPOCH - 1) as f64 + day
}

/// The fields are the year, month, day, hour, minute, second, millisecond and weekday.
#[unsafe(no_mangle)]
extern "C" fn date_field(time: f64, field: u32) -> i32 {
    let (days, rest) = ((time as i64).div_euclid(MILLISECONDS_PER_DAY), (time as i64).rem_euclid(MILLISECONDS_PER_DAY));
    let (year, month, day) = civil_from_days(days);
    (match field {
        0 => year,
        1 => month,
        2 => day,
        3 => rest / 3_600_000,
        4 => rest / 60_000 % 60,
        5 => rest / 1000 % 60,
        6 => rest % 1000,
        _ => (days + EPOCH_WEEKDAY).rem_euclid(7),
    }) as i32
}

//! The local time zone: the one that `TZ` names, or else the system's.

use std::sync::LazyLock;

use jiff::Timestamp;
use jiff::tz::TimeZone;

/// The calendar repeats after 400 years, and so do a zone's last rules.
const SECONDS_PER_ERA: i64 = 146_097 * 86_400;

static LOCAL: LazyLock<TimeZone> = LazyLock::new(TimeZone::system);

/// How many milliseconds local time is ahead of UTC, at a time in milliseconds since 1970.
pub fn offset(time: f64) -> i32 {
    LOCAL.to_offset(equivalent_instant(time)).seconds() * 1000
}

pub fn is_utc() -> bool {
    LOCAL.to_offset_info(Timestamp::UNIX_EPOCH).abbreviation() == "UTC"
}

/// An instant with the same offset, among the four-digit years that jiff covers.
fn equivalent_instant(time: f64) -> Timestamp {
    let second = (time as i64).div_euclid(1000);
    let folded = if second > SECONDS_PER_ERA { SECONDS_PER_ERA + second % SECONDS_PER_ERA } else { second };
    Timestamp::from_second(folded).unwrap_or(Timestamp::MIN)
}

//! Between UTC and the host's local time.

use medlar_imports::guest;

use super::MILLISECONDS_PER_DAY;

#[unsafe(no_mangle)]
extern "C" fn date_zone_offset(time: f64) -> f64 {
    guest::zone_offset(time).into()
}

#[unsafe(no_mangle)]
extern "C" fn date_zone_is_utc() -> bool {
    guest::zone_is_utc() != 0
}

/// The standard's UTC(t). A local time that a change of offset skips or repeats is read with the offset before it.
#[unsafe(no_mangle)]
pub(super) extern "C" fn date_from_local(local: f64) -> f64 {
    // No offset is as much as a day, so these lie on either side of any change that matters.
    let before = date_zone_offset(local - MILLISECONDS_PER_DAY as f64);
    let after = date_zone_offset(local + MILLISECONDS_PER_DAY as f64);
    let fits = |offset| date_zone_offset(local - offset) == offset;
    local - if before != after && !fits(before) && fits(after) { after } else { before }
}

//! How many columns text takes in a terminal.

use super::width_table::WIDTHS;
use crate::string::Str;

const ESCAPE: u32 = 0x1B;
/// A run's width is in its low bits.
const WIDTH_BITS: u32 = 2;

#[unsafe(no_mangle)]
extern "C" fn string_width(text: Str) -> u32 {
    let (mut width, mut is_in_color) = (0, false);
    for code_point in text.units().code_points() {
        if is_in_color || code_point == ESCAPE {
            is_in_color = code_point != u32::from(b'm');
        } else {
            width += width_of(code_point);
        }
    }
    width
}

/// ASCII is in the first runs, so the search is short for most text.
fn width_of(code_point: u32) -> u32 {
    let mut end = 0;
    for run in WIDTHS.chars().map(u32::from) {
        end += run >> WIDTH_BITS;
        if code_point < end {
            return run % (1 << WIDTH_BITS);
        }
    }
    1
}

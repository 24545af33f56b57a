//! Numbers as decimal strings.

use ryu_js::Buffer;

use super::big::decompose;
use super::decimal::{Decimal, EXACT_DIGITS, SHORTEST_DIGITS, ZEROS, count_digits, eight_digits, write_digits};
use super::text::Text;
use crate::memory;
use crate::string::{Builder, Flat, Str};

/// A number with more zeros after the point is written with an exponent.
const MAX_LEADING_ZEROS: i32 = 5;

/// `Number::toString`, without allocating.
#[inline(never)]
pub fn format(x: f64, buffer: &mut Buffer) -> &[u8] {
    buffer.format(x).as_bytes()
}

#[unsafe(export_name = "number_to_string")]
pub extern "C" fn to_string(x: f64) -> Str {
    if f64::from(x as i32) == x { integer_to_string(x as i32) } else { Str::from_latin1(format(x, &mut Buffer::new())) }
}

#[unsafe(no_mangle)]
#[inline(never)]
pub extern "C" fn integer_to_string(x: i32) -> Str {
    const LOW_LIMIT: u32 = 100_000_000;
    let (high, low) = (x.unsigned_abs() / LOW_LIMIT, eight_digits((x.unsigned_abs() % LOW_LIMIT).into()));
    // What comes before the last eight digits, and how many of those are left out.
    let (head, head_length) = match high {
        0 => (0, 0),
        1..10 => (high | 0x30, 1),
        _ => ((high / 10) | (high % 10) << 8 | 0x3030, 2),
    };
    let (head, head_length) = if x < 0 { (head << 8 | u32::from(b'-'), head_length + 1) } else { (head, head_length) };
    let zeros = if high == 0 { (low | 1 << 56).trailing_zeros() / 8 } else { 0 };
    let flat = Flat::allocate(head_length + 8, false);
    memory::write(flat.address_of(0), 0, head);
    memory::write(flat.address_of(head_length), 0, (low | ZEROS) >> (8 * zeros));
    flat.truncate(head_length + 8 - zeros);
    flat.into()
}

/// `x × 10^digits`, rounded half up, where that can be had exactly from 128 bits.
#[inline(always)]
fn scaled_exactly(x: f64, digits: u32) -> Option<u64> {
    let (significand, exponent) = decompose(x);
    let shift = u32::try_from(-exponent).ok().filter(|shift| (1..u128::BITS).contains(shift))?;
    let product = u128::from(significand) * u128::from(10u64.checked_pow(digits)?);
    u64::try_from((product + (1 << (shift - 1))) >> shift).ok()
}

#[unsafe(no_mangle)]
extern "C" fn number_to_fixed(x: f64, fraction_digits: i32) -> Str {
    if x.abs() >= 1e21 {
        return to_string(x);
    }
    if let Some(scaled) = scaled_exactly(x, fraction_digits as u32) {
        let (sign, fraction) = (usize::from(x < 0.0), fraction_digits as usize);
        let point = sign + count_digits(scaled).saturating_sub(fraction).max(1);
        return Str::new_latin1(point + usize::from(fraction > 0) + fraction, |bytes| {
            bytes[0] = b'-';
            let (whole, rest) = bytes.split_at_mut(point);
            let unwritten = rest.split_first_mut().map_or(scaled, |(point, digits)| {
                *point = b'.';
                write_digits(digits, scaled)
            });
            write_digits(&mut whole[sign..], unwritten);
        });
    }
    let (mut text, mut buffer) = (Text::signed(x), [0; EXACT_DIGITS]);
    let decimal = Decimal::exact(x, &mut buffer);
    let count = decimal.point + fraction_digits;
    decimal.round(count).write_fixed(&mut text, fraction_digits);
    text.to_str()
}

#[unsafe(no_mangle)]
extern "C" fn number_to_precision(x: f64, precision: i32) -> Str {
    let (mut text, mut buffer) = (Text::signed(x), [0; EXACT_DIGITS]);
    let decimal = Decimal::exact(x, &mut buffer).round(precision);
    if (-MAX_LEADING_ZEROS..=precision).contains(&decimal.point) {
        decimal.write_fixed(&mut text, precision - decimal.point);
    } else {
        decimal.write_exponential(&mut text, precision - 1);
    }
    text.to_str()
}

#[unsafe(no_mangle)]
extern "C" fn number_to_exponential(x: f64, fraction_digits: i32) -> Str {
    let mut text = Text::signed(x);
    if fraction_digits < 0 {
        let mut buffer = [0; SHORTEST_DIGITS];
        let decimal = Decimal::shortest(x, &mut buffer);
        let count = decimal.digit_count();
        decimal.write_exponential(&mut text, count - 1);
    } else {
        let mut buffer = [0; EXACT_DIGITS];
        Decimal::exact(x, &mut buffer).round(fraction_digits + 1).write_exponential(&mut text, fraction_digits);
    }
    text.to_str()
}

#[unsafe(no_mangle)]
extern "C" fn number_to_grouped(
    x: f64,
    shift: i32,
    least_whole: i32,
    is_significant: bool,
    least: i32,
    most: i32,
    groups_from: i32,
) -> Str {
    let mut buffer = [0; SHORTEST_DIGITS];
    let mut decimal = Decimal::shortest(x, &mut buffer);
    decimal.point += if x == 0.0 { 0 } else { shift };
    let count = if is_significant { most } else { decimal.point + most };
    let decimal = decimal.round(count).trim();

    let whole = decimal.point.max(least_whole);
    let needed = if decimal.digit_count() == 0 { decimal.point } else { decimal.digit_count().max(decimal.point) };
    let first = decimal.point - whole;
    let mut builder = Builder::new();
    for index in first..needed.max(if is_significant { least } else { decimal.point + least }) {
        match decimal.point - index {
            0 => builder.push(b'.'.into()),
            places @ 1.. if places % 3 == 0 && index > first && whole >= groups_from => builder.push(b','.into()),
            _ => {}
        }
        builder.push(decimal.digit(index).into());
    }
    builder.finish().unwrap_or(Str::empty())
}

//! Numbers as decimal strings.

use ryu_js::Buffer;

use super::decimal::{Decimal, EXACT_DIGITS, SHORTEST_DIGITS, count_digits, write_digits};
use super::text::Text;
use crate::string::{Builder, Str};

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
    let magnitude = x.unsigned_abs().into();
    let sign = usize::from(x < 0);
    Str::new_latin1(sign + count_digits(magnitude), |bytes| {
        bytes[0] = b'-';
        write_digits(&mut bytes[sign..], magnitude);
    })
}

#[unsafe(no_mangle)]
extern "C" fn number_to_fixed(x: f64, fraction_digits: i32) -> Str {
    if x.abs() >= 1e21 {
        return to_string(x);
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
extern "C" fn number_to_grouped(x: f64) -> Str {
    const MAX_FRACTION_DIGITS: i32 = 3;
    let mut buffer = [0; SHORTEST_DIGITS];
    let decimal = Decimal::shortest(x, &mut buffer);
    let count = decimal.point + MAX_FRACTION_DIGITS;
    let decimal = decimal.round(count).trim();

    let mut builder = Builder::new();
    if x.is_sign_negative() {
        builder.push(b'-'.into());
    }
    let (first, end) = ((decimal.point - 1).min(0), decimal.point.max(decimal.digit_count()));
    for index in first..if decimal.digit_count() == 0 { first + 1 } else { end } {
        match decimal.point - index {
            0 => builder.push(b'.'.into()),
            places @ 1.. if places % 3 == 0 && index > 0 => builder.push(b','.into()),
            _ => {}
        }
        builder.push(decimal.digit(index).into());
    }
    builder.finish().unwrap_or(Str::empty())
}

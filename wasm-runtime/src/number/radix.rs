//! Numbers in radixes other than ten. The standard leaves the digits open; these are V8's.

use super::big::decompose;
use super::print::to_string;
use crate::key::index_of;
use crate::string::Str;

/// Room for the binary digits on either side of the point, with a sign or the point itself.
const HALF: usize = 1100;

#[unsafe(no_mangle)]
extern "C" fn number_to_radix(x: f64, radix: u32) -> Str {
    if radix == 10 || !x.is_finite() {
        return to_string(x);
    }
    if let Some(integer) = index_of(x) {
        return natural_to_radix(integer, radix);
    }
    let mut buffer = [0; 2 * HALF];
    let (whole, fractional) = buffer.split_at_mut(HALF);
    let magnitude = x.abs();
    let integer = if is_coarse(magnitude) { magnitude } else { magnitude as u64 as f64 };

    let (count, carries) = write_fraction(&mut fractional[1..], magnitude, magnitude - integer, radix);
    fractional[0] = b'.';
    let mut start = write_integer(whole, integer + f64::from(u8::from(carries)), radix);
    if x < 0.0 {
        start -= 1;
        whole[start] = b'-';
    }
    Str::from_latin1(&buffer[start..HALF + count + usize::from(count > 0)])
}

fn natural_to_radix(mut integer: u32, radix: u32) -> Str {
    let count =
        if radix.is_power_of_two() { (integer | 1).ilog2() / radix.ilog2() } else { integer.max(1).ilog(radix) };
    Str::new_latin1(count as usize + 1, |digits| {
        for digit in digits.iter_mut().rev() {
            let rest = if radix.is_power_of_two() { integer >> radix.ilog2() } else { integer / radix };
            (*digit, integer) = (symbol((integer - rest * radix) as u8), rest);
        }
    })
}

/// Whether neighbouring floats are more than one apart.
fn is_coarse(x: f64) -> bool {
    decompose(x).1 > 0
}

fn symbol(digit: u8) -> u8 {
    if digit < 10 { b'0' + digit } else { b'a' + digit - 10 }
}

/// Writes digits until they identify `magnitude`. Returns their count, and whether rounding carried out of them.
fn write_fraction(digits: &mut [u8], magnitude: f64, mut fraction: f64, radix: u32) -> (usize, bool) {
    let mut tolerance = (0.5 * (magnitude.next_up() - magnitude)).max(0f64.next_up());
    let (mut count, mut carries) = (0, false);
    while fraction >= tolerance && !carries {
        fraction *= f64::from(radix);
        tolerance *= f64::from(radix);
        let digit = fraction as u8;
        digits[count] = digit;
        count += 1;
        fraction -= f64::from(digit);
        carries = (fraction > 0.5 || fraction == 0.5 && digit & 1 == 1) && fraction + tolerance > 1.0;
    }
    while carries && count > 0 {
        digits[count - 1] += 1;
        carries = u32::from(digits[count - 1]) == radix;
        count -= usize::from(carries);
    }
    digits[..count].iter_mut().for_each(|digit| *digit = symbol(*digit));
    (count, carries)
}

/// Writes at the end of `digits`, and returns where the number starts.
fn write_integer(digits: &mut [u8], mut integer: f64, radix: u32) -> usize {
    let radix = f64::from(radix);
    let mut start = digits.len();
    loop {
        // Digits beyond the precision of a float are shown as zeros.
        let digit = if is_coarse(integer / radix) { 0.0 } else { super::remainder(integer, radix) };
        start -= 1;
        digits[start] = symbol(digit as u8);
        integer = (integer - digit) / radix;
        if integer <= 0.0 {
            return start;
        }
    }
}

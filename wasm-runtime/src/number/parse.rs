//! Numbers from text, correctly rounded.

use super::big::Big;
use crate::string::{Str, Units, is_space};

/// Integers up to here are exact floats, and so are these powers of ten.
const MAX_EXACT: u64 = 1 << 53;
pub static POWERS_OF_TEN: [f64; 23] = [
    1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20,
    1e21, 1e22,
];
/// No point midway between two floats has more significant digits, so later ones only break ties.
const MAX_DIGITS: i32 = 780;
/// Any larger exponent means the same, whatever the digits of a string before it.
const MAX_EXPONENT: u64 = 1 << 30;

#[derive(Clone, Copy)]
struct Scanner<'a> {
    units: Units<'a>,
    position: usize,
}

impl<'a> Scanner<'a> {
    fn new(units: Units<'a>) -> Self {
        Self { units, position: 0 }
    }

    #[inline(always)]
    fn past_space(text: Str) -> Self {
        let mut scanner = Self::new(text.units());
        scanner.skip_space();
        scanner
    }

    /// Zero at the end.
    #[inline(always)]
    fn peek(&self, ahead: usize) -> u32 {
        self.units.get(self.position + ahead).map_or(0, u32::from)
    }

    fn take(&mut self, symbol: u8) -> bool {
        let found = self.peek(0) == symbol.into();
        self.position += usize::from(found);
        found
    }

    #[inline(never)]
    fn skip_space(&mut self) {
        while is_space(self.peek(0) as u16) {
            self.position += 1;
        }
    }

    fn is_at_end(&self) -> bool {
        self.position == self.units.len()
    }

    /// Returns -1 or 1.
    #[inline(never)]
    fn take_sign(&mut self) -> f64 {
        if !self.take(b'+') && self.take(b'-') { -1.0 } else { 1.0 }
    }

    #[inline(always)]
    fn take_digit(&mut self, radix: u32) -> Option<u32> {
        let unit = self.peek(0);
        let digit = if unit <= b'9'.into() {
            unit.wrapping_sub(b'0'.into())
        } else {
            (unit | 0x20).checked_sub(b'a'.into())? + 10
        };
        self.position += usize::from(digit < radix);
        (digit < radix).then_some(digit)
    }

    /// The radix that a prefix such as `0x` names.
    fn radix_prefix(&self) -> Option<u32> {
        match (self.peek(0) == b'0'.into()).then(|| u8::try_from(self.peek(1) | 0x20))? {
            Ok(b'x') => Some(16),
            Ok(b'o') => Some(8),
            Ok(b'b') => Some(2),
            _ => None,
        }
    }

    /// Appends decimal digits to `value`, which stays at `u64::MAX` once it is too large. Returns their count.
    #[inline(never)]
    fn take_digits(&mut self, value: &mut u64) -> usize {
        // Copies stay in registers.
        let (mut scanner, mut number) = (*self, *value);
        while let digit @ ..10 = scanner.peek(0).wrapping_sub(b'0'.into()) {
            number = if number < u64::MAX / 10 { number * 10 + u64::from(digit) } else { u64::MAX };
            scanner.position += 1;
        }
        *value = number;
        scanner.position - core::mem::replace(&mut self.position, scanner.position)
    }

    /// Zero, with nothing taken, unless a whole exponent follows.
    fn take_exponent(&mut self) -> i32 {
        let start = self.position;
        if self.peek(0) | 0x20 == b'e'.into() {
            self.position += 1;
            let (sign, mut magnitude) = (self.take_sign(), 0);
            if self.take_digits(&mut magnitude) > 0 {
                return sign as i32 * magnitude.min(MAX_EXPONENT) as i32;
            }
        }
        self.position = start;
        0
    }

    /// An unsigned decimal literal, or NaN.
    #[inline(never)]
    fn take_decimal(&mut self) -> f64 {
        let (start, mut significand) = (self.position, 0);
        let whole_digits = self.take_digits(&mut significand);
        let fraction_digits = if self.take(b'.') { self.take_digits(&mut significand) } else { 0 };
        if whole_digits + fraction_digits == 0 {
            return f64::NAN;
        }
        let digits = self.units.slice(start, self.position);
        let exponent = self.take_exponent() - fraction_digits as i32;
        match POWERS_OF_TEN.get(exponent.unsigned_abs() as usize) {
            Some(power) if significand <= MAX_EXACT && exponent < 0 => significand as f64 / power,
            Some(power) if significand <= MAX_EXACT => significand as f64 * power,
            _ => round_decimal(significand, digits, exponent),
        }
    }

    /// A signed decimal literal or infinity, or NaN.
    #[inline(never)]
    fn take_float(&mut self) -> f64 {
        let sign = self.take_sign();
        if self.take(b'I') {
            return if b"nfinity".iter().all(|&letter| self.take(letter)) { sign * f64::INFINITY } else { f64::NAN };
        }
        sign * self.take_decimal()
    }

    /// An unsigned integer, or NaN.
    #[inline(never)]
    fn take_integer(&mut self, radix: u32) -> f64 {
        let (mut scanner, mut value) = (*self, 0);
        while let Some(digit) = scanner.take_digit(radix) {
            value = value * u64::from(radix) + u64::from(digit);
            if value > MAX_EXACT {
                return self.take_large_integer(radix);
            }
        }
        let start = core::mem::replace(&mut self.position, scanner.position);
        if self.position == start { f64::NAN } else { value as i64 as f64 }
    }

    #[inline(never)]
    fn take_large_integer(&mut self, radix: u32) -> f64 {
        if radix == 10 || radix.is_power_of_two() {
            let mut big = Big::new(0);
            while let Some(digit) = self.take_digit(radix) {
                if big.bit_length() <= f64::MAX_EXP {
                    big.multiply_add(radix, digit);
                }
            }
            return big.to_float(0);
        }
        // The standard allows an approximation here. V8 rounds once for each group of digits, so the groups are its.
        while self.take(b'0') {}
        let (mut value, mut group, mut scale) = (0.0, 0, 1);
        while let Some(digit) = self.take_digit(radix) {
            if scale * radix > u32::MAX / 36 {
                (value, group, scale) = (value * f64::from(scale) + f64::from(group), 0, 1);
            }
            group = group * radix + digit;
            scale *= radix;
        }
        value * f64::from(scale) + f64::from(group)
    }
}

/// The float nearest to the integer that `digits` spell without their point, times 10^`exponent`. That integer is
/// `significand`, unless it is too large.
#[inline(never)]
fn round_decimal(significand: u64, digits: Units, mut exponent: i32) -> f64 {
    let overflowed = significand == u64::MAX;
    let mut big = Big::new(if overflowed { 0 } else { significand });
    if overflowed {
        let mut count = 0;
        for digit in digits.iter().filter_map(|unit| unit.checked_sub(b'0'.into())) {
            if count < MAX_DIGITS {
                big.multiply_add(10, digit.into());
                count += i32::from(!big.is_zero());
            } else {
                big.inexact |= digit != 0;
                exponent += 1;
            }
        }
    }
    // Within two of the number of digits before the point.
    let magnitude = exponent + big.bit_length() * 301 / 1000;
    if big.is_zero() || magnitude < -330 {
        return 0.0;
    }
    if magnitude > 310 {
        return f64::INFINITY;
    }
    // Each division by five costs less than 7/3 bits, and the quotient must keep more than a float has.
    let shift = (57 - exponent * 7 / 3 - big.bit_length()).max(0);
    big.scale(shift as u32, exponent);
    big.to_float(exponent - shift)
}

/// Reads the longest decimal literal, with an optional sign, at the start of `units`. Returns its value and its
/// length, or NaN if there is none.
pub fn parse_decimal(units: Units) -> (f64, usize) {
    let mut scanner = Scanner::new(units);
    (scanner.take_sign() * scanner.take_decimal(), scanner.position)
}

/// The number that prints as exactly these characters, if there is one.
#[inline(never)]
pub fn parse_canonical(units: Units) -> Option<f64> {
    const MAX_INDEX_DIGITS: usize = 15;
    let mut scanner = Scanner::new(units);
    let mut index = 0;
    let digits = scanner.take_digits(&mut index);
    if digits == units.len() && (1..=MAX_INDEX_DIGITS).contains(&digits) {
        return (digits == 1 || units.at(0) != b'0'.into()).then_some(index as f64);
    }
    // Most other keys that start with a digit, such as "3,4" and dates, are told by the character after.
    if digits > 0 && units.get(digits).is_some_and(|unit| unit != u16::from(b'.') && unit != u16::from(b'e')) {
        return None;
    }
    let number = Scanner::new(units).take_float();
    units.equals(Units::Latin1(super::format(number, &mut ryu_js::Buffer::new()))).then_some(number)
}

#[unsafe(no_mangle)]
extern "C" fn string_to_number(text: Str) -> f64 {
    let mut scanner = Scanner::past_space(text);
    if scanner.is_at_end() {
        return 0.0;
    }
    let number = match scanner.radix_prefix() {
        Some(radix) => {
            scanner.position += 2;
            scanner.take_integer(radix)
        }
        None => scanner.take_float(),
    };
    scanner.skip_space();
    if scanner.is_at_end() { number } else { f64::NAN }
}

#[unsafe(no_mangle)]
extern "C" fn parse_float(text: Str) -> f64 {
    Scanner::past_space(text).take_float()
}

#[unsafe(no_mangle)]
extern "C" fn parse_int(text: Str, radix: u32) -> f64 {
    let mut scanner = Scanner::past_space(text);
    let sign = scanner.take_sign();
    let radix = match radix {
        0 | 16 if scanner.radix_prefix() == Some(16) => {
            scanner.position += 2;
            16
        }
        0 => 10,
        2..=36 => radix,
        _ => return f64::NAN,
    };
    sign * scanner.take_integer(radix)
}

//! A number as decimal digits: finding them, rounding them, and laying them out.

use super::big::{Big, decompose};
use super::text::Text;

/// Room for the digits of `Decimal::shortest`, and of `Decimal::exact`.
pub const SHORTEST_DIGITS: usize = 24;
pub const EXACT_DIGITS: usize = 792;
/// Turns what `eight_digits` gives into ASCII.
pub const ZEROS: u64 = u64::from_le_bytes([b'0'; 8]);

/// The magnitude 0.`digits` × 10^`point`. The digits are ASCII, and the first is not zero unless the number is.
pub struct Decimal<'a> {
    digits: &'a mut [u8],
    pub point: i32,
}

/// Fills `digits` with the last digits of `value`, and returns the number that the others make.
pub fn write_digits(digits: &mut [u8], mut value: u64) -> u64 {
    for digit in digits.iter_mut().rev() {
        *digit = b'0' + (value % 10) as u8;
        value /= 10;
    }
    value
}

/// The digits of a number below 10⁸, one in each byte with the first lowest. Each step halves all groups at once.
#[inline(always)]
pub fn eight_digits(value: u64) -> u64 {
    let high = (value * 109_951_163) >> 40;
    let fours = high | (value - high * 10_000) << 32;
    let high = (fours * 10_486) >> 20 & 0x7F_0000_007F;
    let twos = high | (fours - high * 100) << 16;
    let high = (twos * 103) >> 10 & 0x000F_000F_000F_000F;
    high | (twos - high * 10) << 8
}

pub fn count_digits(value: u64) -> usize {
    let (mut count, mut rest) = (1, value);
    while rest >= 10 {
        rest /= 10;
        count += 1;
    }
    count
}

impl<'a> Decimal<'a> {
    /// As few digits as identify a finite number.
    pub fn shortest(x: f64, buffer: &'a mut [u8; SHORTEST_DIGITS]) -> Self {
        let mut printer = ryu_js::Buffer::new();
        let mut halves = printer.format_finite(x.abs()).as_bytes().split(|&byte| byte == b'e');
        let (mantissa, exponent) = (halves.next().unwrap_or_default(), halves.next().unwrap_or(b"+0"));
        let power = exponent[1..].iter().fold(0, |power, digit| power * 10 + i32::from(digit - b'0'));
        let mut point = if exponent[0] == b'-' { -power } else { power };
        point += mantissa.iter().take_while(|&&byte| byte != b'.').count() as i32;
        let mut len = 0;
        for &digit in mantissa.iter().filter(|&&byte| byte != b'.') {
            if digit == b'0' && len == 0 && x != 0.0 {
                point -= 1;
            } else {
                buffer[len] = digit;
                len += 1;
            }
        }
        Self { digits: &mut buffer[..len], point }.trim()
    }

    /// Every digit of a finite number.
    pub fn exact(x: f64, buffer: &'a mut [u8; EXACT_DIGITS]) -> Self {
        const CHUNK_DIGITS: usize = 9;
        let (significand, exponent) = if x == 0.0 { (0, 0) } else { decompose(x) };
        let fraction_digits = (-exponent).max(0);
        let mut big = Big::new(significand);
        big.scale(exponent.max(0) as u32, fraction_digits);

        let mut start = EXACT_DIGITS;
        loop {
            let chunk = big.divide(10u32.pow(CHUNK_DIGITS as u32)).into();
            let width = if big.is_zero() { count_digits(chunk) } else { CHUNK_DIGITS };
            write_digits(&mut buffer[start - width..start], chunk);
            start -= width;
            if big.is_zero() {
                return Self { digits: &mut buffer[start..], point: (EXACT_DIGITS - start) as i32 - fraction_digits };
            }
        }
    }

    pub fn digit_count(&self) -> i32 {
        self.digits.len() as i32
    }

    /// Drops zeros at the end, but not the only digit.
    pub fn trim(mut self) -> Self {
        while let [_, .., b'0'] = self.digits {
            let len = self.digits.len() - 1;
            self.digits = &mut self.digits[..len];
        }
        self
    }

    /// Keeps `count` digits, rounding a half away from zero.
    pub fn round(self, count: i32) -> Self {
        let rounds_up = self.digit(count) >= b'5';
        let Self { digits, mut point } = self;
        let mut len = digits.len().min(count.max(0) as usize);
        if rounds_up {
            if let Some(last) = digits[..len].iter().rposition(|&digit| digit != b'9') {
                digits[last] += 1;
                len = last + 1;
            } else {
                digits[0] = b'1';
                len = 1;
                point += 1;
            }
        }
        Self { digits: &mut digits[..len], point }
    }

    /// Writes `123.45`.
    pub fn write_fixed(&self, text: &mut Text, fraction_digits: i32) {
        for index in (self.point - 1).min(0)..self.point + fraction_digits.max(0) {
            if index == self.point {
                text.push(b'.');
            }
            text.push(self.digit(index));
        }
    }

    /// Writes `1.2345e+2`.
    pub fn write_exponential(mut self, text: &mut Text, fraction_digits: i32) {
        let exponent = core::mem::replace(&mut self.point, 1) - 1;
        self.write_fixed(text, fraction_digits);
        text.push(b'e');
        text.push(if exponent < 0 { b'-' } else { b'+' });
        text.push_integer(exponent.unsigned_abs().into());
    }

    /// Zeros lie on both sides of the digits.
    pub fn digit(&self, index: i32) -> u8 {
        self.digits.get(index as usize).copied().unwrap_or(b'0')
    }
}

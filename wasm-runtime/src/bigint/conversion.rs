//! BigInts to and from numbers and text.

use medlar_abi::cell::string::MAX_LENGTH;
use num_bigint::{BigInt, Sign};

use super::{Big, MAX_BITS};
use crate::buffer::Buffer;
use crate::cell::Ref;
use crate::memory;
use crate::store::Store;
use crate::string::Str;

/// The number is an integer.
#[unsafe(no_mangle)]
extern "C" fn bigint_from_number(number: f64) -> Ref {
    if number.abs() < i64::MAX as f64 || !number.is_finite() {
        return Big::from_small((number as i64).into()).0;
    }
    let (mantissa, exponent) = libm::frexp(number);
    let digits = f64::MANTISSA_DIGITS as i32;
    let significand = (mantissa * (1u64 << digits) as f64) as i64;
    Big::from_large(Big::from_small(significand.into()).large() << (exponent - digits) as u32)
}

/// The nearest number, with ties to even.
#[unsafe(no_mangle)]
extern "C" fn bigint_to_number(x: Big) -> f64 {
    if x.digits().len() < 2 {
        return x.wrapped() as i64 as f64;
    }
    // Three digits hold all that rounding looks at, once any bit below them shows in their last.
    let (low, high) = x.digits().split_at(x.digits().len().saturating_sub(3));
    let top = high.iter().rev().fold(0, |top, &digit| top << 32 | u128::from(digit));
    let rounded = (top | u128::from(low.iter().any(|&digit| digit != 0))) as f64;
    let magnitude = if low.is_empty() { rounded } else { libm::scalbn(rounded, low.len() as i32 * 32) };
    if x.is_negative() { -magnitude } else { magnitude }
}

#[unsafe(no_mangle)]
extern "C" fn bigint_read(store: Store, position: u32, is_little_endian: bool, is_signed: bool) -> Big {
    let bits = in_order(memory::read(store.data(), position), is_little_endian);
    Big::from_small(if is_signed { (bits as i64).into() } else { bits.into() })
}

#[unsafe(no_mangle)]
extern "C" fn bigint_write(store: Store, position: u32, is_little_endian: bool, x: Big) {
    memory::write(store.data(), position, in_order(x.wrapped() as u64, is_little_endian));
}

fn in_order(bits: u64, is_little_endian: bool) -> u64 {
    if is_little_endian { bits } else { bits.swap_bytes() }
}

/// The hole if the text would be too long.
#[unsafe(no_mangle)]
extern "C" fn bigint_to_string(x: Big, radix: u32) -> Ref {
    let text = x.large().to_str_radix(radix.clamp(2, 36));
    if text.len() > MAX_LENGTH as usize { Ref::HOLE } else { Str::from_latin1(text.as_bytes()).0 }
}

/// StringToBigInt, of text without surrounding white space. The hole if it is no integer, or too large.
#[unsafe(no_mangle)]
extern "C" fn bigint_parse(text: Str) -> Ref {
    let units = text.units();
    let (sign, radix, start) = match (units.get(0).map(ascii), units.get(1).map(ascii)) {
        (Some('0'), Some('x' | 'X')) => (Sign::Plus, 16, 2),
        (Some('0'), Some('o' | 'O')) => (Sign::Plus, 8, 2),
        (Some('0'), Some('b' | 'B')) => (Sign::Plus, 2, 2),
        (Some('+'), _) => (Sign::Plus, 10, 1),
        (Some('-'), _) => (Sign::Minus, 10, 1),
        _ => (Sign::Plus, 10, 0),
    };
    let count = units.len() - start;
    if (count == 0 && start != 0) || count as u64 > MAX_BITS {
        return Ref::HOLE;
    }
    let mut values = Buffer::with_capacity(count as u32);
    (start..units.len())
        .map(|index| ascii(units.at(index)).to_digit(radix))
        .try_for_each(|digit| digit.map(|digit| values.push(digit as u8)))
        .and_then(|()| BigInt::from_radix_be(sign, &values, radix))
        .map_or(Ref::HOLE, Big::from_large)
}

/// The character, or one that is no digit.
fn ascii(unit: u16) -> char {
    u8::try_from(unit).map_or('\0', char::from)
}

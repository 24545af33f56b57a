//! Reduces an angle to a number of right angles, and a remainder of at most π/4 either way.

use core::f64::consts::{FRAC_2_PI, FRAC_PI_2, FRAC_PI_4};

use super::bits::{exponent, high_word, power_of_two};
use super::wide::Wide;

pub const QUARTER_PI_HIGH: u32 = high_word(FRAC_PI_4);
/// Up to here the number of right angles is small enough for exact products with the pieces below.
const MODERATE_HIGH: u32 = high_word(FRAC_PI_2 * power_of_two(20));

/// π/2 in pieces of 33 bits, each with all that remains after it.
const PIECES: [Wide; 3] = [
    Wide { high: 1.5707963267341256, low: 6.077100506506192e-11 },
    Wide { high: 6.077100506303966e-11, low: 2.0222662487959506e-21 },
    Wide { high: 2.0222662487111665e-21, low: 8.4784276603689e-32 },
];
/// π/2 in digits of 24 bits.
const RIGHT_ANGLE: [f64; 5] =
    [1.570796251296997, 7.549789415861596e-8, 5.390302529957765e-15, 3.282003415807913e-22, 1.270655753080676e-29];

/// The binary digits of 2/π, after a word for its integer part.
static TWO_OVER_PI: [u64; 20] = [
    0,
    0xA2F9_836E_4E44_1529,
    0xFC27_57D1_F534_DDC0,
    0xDB62_9599_3C43_9041,
    0xFE51_63AB_DEBB_C561,
    0xB724_6E3A_424D_D2E0,
    0x0649_2EEA_09D1_921C,
    0xFE1D_EB1C_B129_A73E,
    0xE882_35F5_2EBB_4484,
    0xE99C_7026_B45F_7E41,
    0x3991_D639_8353_39F4,
    0x9C84_5F8B_BDF9_283B,
    0x1FF8_97FF_DE05_980F,
    0xEF2F_118B_5A0A_6D1F,
    0x6D36_7ECF_27CB_09B7,
    0x4F46_3F66_9E5F_EA2D,
    0x7527_BAC7_EBE5_F17B,
    0x3D07_39F7_8A52_92EA,
    0x6BFB_5FB1_1F8D_5D08,
    0x5603_3046_FC7B_6BAB,
];

/// For a finite angle beyond π/4. Only the last two bits of the count are meaningful.
pub fn reduce(x: f64) -> (i32, Wide) {
    let size = x.abs();
    let (count, remainder) = if high_word(size) <= MODERATE_HIGH { reduce_moderate(size) } else { reduce_huge(size) };
    if x < 0.0 { (-count, remainder.negate()) } else { (count, remainder) }
}

/// Cody and Waite's method. It takes further pieces of π/2 only when the remainder has lost many bits.
fn reduce_moderate(x: f64) -> (i32, Wide) {
    let count = libm::trunc(x * FRAC_2_PI + 0.5);
    let mut head = x - count * PIECES[0].high;
    let mut tail = count * PIECES[0].low;
    if count >= 32.0 || high_word(x) == high_word(count * FRAC_PI_2) {
        for (piece, tolerated_loss) in [(PIECES[1], 16), (PIECES[2], 49)] {
            if exponent(x) - exponent(head - tail) <= tolerated_loss {
                break;
            }
            let (before, step) = (head, count * piece.high);
            head = before - step;
            tail = count * piece.low - ((before - head) - step);
        }
    }
    (count as i32, Wide::ordered_sum(head, -tail))
}

/// Payne and Hanek's method: multiplies by just those digits of 2/π that do not make whole turns.
#[cold]
fn reduce_huge(x: f64) -> (i32, Wide) {
    let significand = u128::from(x.to_bits() & (u64::MAX >> 12) | 1 << 52);
    // The digit that, times the significand's last bit, is worth two right angles.
    let first = (exponent(x) - 52 + 62) as usize;
    let word = |index: usize| u128::from(TWO_OVER_PI.get(first / 64 + index).copied().unwrap_or(0));
    let partial =
        |index| significand * u128::from(((word(index) << 64 | word(index + 1)) << (first % 64) >> 64) as u64);
    let right_angles = (partial(0) << 64).wrapping_add(partial(1)).wrapping_add(partial(2) >> 64);

    // Two bits lie before the point. Read as signed, the rest is the distance to the nearest count.
    let count = (right_angles.wrapping_add(1 << 125) >> 126) as i32;
    let fraction = (right_angles << 2) as i128;
    let remainder = to_radians(fraction.unsigned_abs(), (exponent(x) + 1) % 24);
    (count, if fraction < 0 { remainder.negate() } else { remainder })
}

/// Long multiplication of `fraction` / 2¹²⁸ by π/2. As in fdlibm, the exponent of the angle decides the `phase` of
/// the digits, and so how the sum rounds.
fn to_radians(fraction: u128, phase: i32) -> Wide {
    let mut columns = [0.0; RIGHT_ANGLE.len()];
    for place in (0..columns.len()).rev() {
        let shift = 128 + phase - 24 * (place as i32 + 1);
        let digit = f64::from((fraction >> shift) as i32 & 0xFF_FFFF) * power_of_two(shift - 128);
        for (column, factor) in columns[place..].iter_mut().zip(RIGHT_ANGLE) {
            *column += factor * digit;
        }
    }
    let high = columns.iter().rev().sum();
    Wide { high, low: columns.iter().fold(-high, |sum, column| sum + column) }
}

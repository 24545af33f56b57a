//! Exact scaling by powers of two and five, on which parsing and exact printing rest.
//!
//! The cost grows with the exponent, and everyday numbers need three or four limbs. In return there are no tables,
//! which would be larger than all of this code.

/// Enough for the longest decimal that can matter, and for a subnormal times 5¹⁰⁷⁴.
const LIMBS: usize = 96;
/// The most factors of five that fit in a limb.
const FIVES_PER_LIMB: u32 = 13;
/// The exponent of the least subnormal.
const MIN_EXPONENT: i32 = -1074;
const FRACTION_BITS: u32 = 52;

/// The magnitude of a finite number, as a significand times a power of two.
pub fn decompose(x: f64) -> (u64, i32) {
    let fraction = x.to_bits() & ((1 << FRACTION_BITS) - 1);
    match (x.abs().to_bits() >> FRACTION_BITS) as i32 {
        0 => (fraction, MIN_EXPONENT),
        biased => (fraction | 1 << FRACTION_BITS, biased - 1 + MIN_EXPONENT),
    }
}

/// The integer part of a number that is not negative.
pub struct Big {
    /// Least significant first, and zero from `len` on.
    limbs: [u32; LIMBS],
    len: usize,
    /// Whether a fraction has been dropped.
    pub inexact: bool,
}

impl Big {
    #[inline(always)]
    pub fn new(value: u64) -> Self {
        let mut big = Self { limbs: [0; LIMBS], len: 0, inexact: false };
        big.limbs[0] = value as u32;
        big.limbs[1] = (value >> 32) as u32;
        big.len = (u64::BITS - value.leading_zeros()).div_ceil(32) as usize;
        big
    }

    pub fn is_zero(&self) -> bool {
        self.len == 0
    }

    pub fn bit_length(&self) -> i32 {
        (self.len as u32 * 32).saturating_sub(self.limb(self.len.wrapping_sub(1)).leading_zeros()) as i32
    }

    #[inline(never)]
    pub fn multiply_add(&mut self, factor: u32, addend: u32) {
        let mut carry = u64::from(addend);
        for limb in self.limbs.iter_mut().take(self.len) {
            carry += u64::from(*limb) * u64::from(factor);
            *limb = carry as u32;
            carry >>= 32;
        }
        if carry != 0 {
            self.limbs[self.len] = carry as u32;
            self.len += 1;
        }
    }

    /// Returns the remainder.
    #[inline(never)]
    pub fn divide(&mut self, divisor: u32) -> u32 {
        let mut remainder = 0;
        for limb in self.limbs[..self.len].iter_mut().rev() {
            let dividend = remainder << 32 | u64::from(*limb);
            *limb = (dividend / u64::from(divisor)) as u32;
            remainder = dividend % u64::from(divisor);
        }
        if self.len > 0 && self.limb(self.len - 1) == 0 {
            self.len -= 1;
        }
        self.inexact |= remainder != 0;
        remainder as u32
    }

    /// Multiplies by 2^`twos` and by 5^`fives`.
    #[inline(never)]
    pub fn scale(&mut self, mut twos: u32, fives: i32) {
        while twos > 0 {
            let step = twos.min(31);
            self.multiply_add(1 << step, 0);
            twos -= step;
        }
        let mut remaining = fives.unsigned_abs();
        while remaining > 0 {
            let step = remaining.min(FIVES_PER_LIMB);
            if fives > 0 {
                self.multiply_add(5u32.pow(step), 0);
            } else {
                self.divide(5u32.pow(step));
            }
            remaining -= step;
        }
    }

    /// The quotient by 2^`shift`, which must fit. It is made odd unless it is exact, so it compares with even
    /// numbers as the true quotient does.
    fn shift_to_odd(&self, shift: u32) -> u64 {
        let (index, bit) = (shift as usize / 32, shift % 32);
        let lowest = self.limb(index);
        let upper = u64::from(self.limb(index + 1)) | u64::from(self.limb(index + 2)) << 32;
        let dropped = lowest & ((1 << bit) - 1) != 0 || self.limbs.iter().take(index).any(|&limb| limb != 0);
        upper << (32 - bit) | u64::from(lowest >> bit) | u64::from(dropped || self.inexact)
    }

    /// The float nearest to this number times 2^`exponent`. If it is inexact, it must have 55 bits or more.
    pub fn to_float(&self, exponent: i32) -> f64 {
        let last_place = (self.bit_length() + exponent - FRACTION_BITS as i32 - 1).max(MIN_EXPONENT);
        let shift = last_place - exponent - 2;
        let quarters = self.shift_to_odd(shift.max(0) as u32) << (-shift).max(0);
        let significand = (quarters + 1 + (quarters >> 2 & 1)) >> 2;
        // The significand's leading bit, and a carry out of it, add themselves to the exponent.
        let bits = (((last_place - MIN_EXPONENT) as u64) << FRACTION_BITS) + significand;
        f64::from_bits(bits.min(f64::INFINITY.to_bits()))
    }

    fn limb(&self, index: usize) -> u32 {
        self.limbs.get(index).copied().unwrap_or(0)
    }
}

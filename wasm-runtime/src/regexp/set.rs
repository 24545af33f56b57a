//! Sets of code points.

use alloc::vec::Vec;
use core::arch::wasm32::{
    u8x16, u8x16_bitmask, u8x16_eq, u8x16_shr, u8x16_splat, u8x16_sub, u8x16_swizzle, v128, v128_and, v128_or,
};

use crate::string::vector;

/// One past the last code point.
pub const END: u32 = 0x11_0000;

/// The code points at which membership flips, in order: ranges start at the even places and end at the odd ones.
#[derive(Clone, Default)]
pub struct Set(Vec<u32>);

impl Set {
    pub fn from_edges(edges: &[u32]) -> Self {
        Self(edges.to_vec())
    }

    pub fn single(code_point: u32) -> Self {
        Self::from_edges(&[code_point, code_point + 1])
    }

    pub fn as_single(&self) -> Option<u32> {
        match *self.0 {
            [start, end] if start + 1 == end => Some(start),
            _ => None,
        }
    }

    /// The start of each range, and one past its end.
    pub fn ranges(&self) -> &[[u32; 2]] {
        self.0.as_chunks().0
    }

    #[inline(never)]
    pub fn contains(&self, code_point: u32) -> bool {
        self.0.partition_point(|&edge| edge <= code_point) % 2 == 1
    }

    /// Whether it has all the code points from this one on, or none of them.
    pub fn is_uniform_from(&self, code_point: u32) -> bool {
        self.0.iter().all(|&edge| edge <= code_point || edge == END)
    }

    /// With `first <= last`.
    #[inline(never)]
    pub fn add(&mut self, first: u32, last: u32) {
        if self.0.last().is_none_or(|&end| end < first) {
            return self.0.extend_from_slice(&[first, last + 1]);
        }
        let from = self.0.partition_point(|&edge| edge < first);
        let to = self.0.partition_point(|&edge| edge <= last + 1);
        self.0.drain(from..to);
        if to % 2 == 0 {
            self.0.insert(from, last + 1);
        }
        if from % 2 == 0 {
            self.0.insert(from, first);
        }
    }

    #[inline(never)]
    pub fn add_all(&mut self, other: &Self) {
        other.ranges().iter().for_each(|&[start, end]| self.add(start, end - 1));
    }

    #[inline(never)]
    pub fn complement(mut self) -> Self {
        if self.0.first() == Some(&0) {
            self.0.remove(0);
        } else {
            self.0.insert(0, 0);
        }
        if self.0.pop_if(|last| *last == END).is_none() {
            self.0.push(END);
        }
        self
    }

    pub fn without(self, other: &Self) -> Self {
        let mut excluded = self.complement();
        excluded.add_all(other);
        excluded.complement()
    }
}

/// The part of a set that most text is tested against. A code point's low five bits choose the byte and the others
/// the bit, so that sixteen can be looked up at once.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Latin1Set([u8; 32]);

impl Latin1Set {
    pub const FULL: Self = Self([u8::MAX; 32]);

    #[inline(never)]
    pub fn of(set: &Set) -> Self {
        let mut bits = Self::default();
        for &[start, end] in set.ranges().iter().take_while(|range| range[0] < 256) {
            (start..end.min(256)).for_each(|code_point| bits.insert(code_point as u8));
        }
        bits
    }

    #[inline(always)]
    pub fn contains(&self, byte: u8) -> bool {
        u32::from(self.0[usize::from(byte % 32)]) >> (byte / 32) & 1 != 0
    }

    /// A bit for each of the bytes that it does not contain.
    #[inline(always)]
    pub fn outsiders(&self, bytes: v128) -> u16 {
        const BITS: v128 = u8x16(1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0);
        let table = self.0.as_ptr().expose_provenance() as u32;
        // A swizzle gives zero for an index outside its half.
        let index = v128_and(bytes, u8x16_splat(31));
        let low = u8x16_swizzle(vector::load(table), index);
        let high = u8x16_swizzle(vector::load(table + vector::WIDTH), u8x16_sub(index, u8x16_splat(16)));
        let found = v128_and(v128_or(low, high), u8x16_swizzle(BITS, u8x16_shr(bytes, 5)));
        u8x16_bitmask(u8x16_eq(found, u8x16_splat(0)))
    }

    pub fn insert(&mut self, byte: u8) {
        self.0[usize::from(byte % 32)] |= 1 << (byte / 32);
    }

    pub fn or(self, other: Self) -> Self {
        Self(core::array::from_fn(|index| self.0[index] | other.0[index]))
    }

    pub fn and(self, other: Self) -> Self {
        Self(core::array::from_fn(|index| self.0[index] & other.0[index]))
    }

    pub fn complement(self) -> Self {
        Self(self.0.map(|byte| !byte))
    }
}

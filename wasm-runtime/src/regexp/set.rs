//! Sets of code points.

use alloc::vec::Vec;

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

/// The part of a set that most text is tested against, one bit for each code point.
#[derive(Clone, Copy, Default)]
pub struct Latin1Set([u32; 8]);

impl Latin1Set {
    pub const FULL: Self = Self([u32::MAX; 8]);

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
        self.0[usize::from(byte / 32)] >> (byte % 32) & 1 != 0
    }

    pub fn insert(&mut self, byte: u8) {
        self.0[usize::from(byte / 32)] |= 1 << (byte % 32);
    }

    pub fn add_all(&mut self, other: &Self) {
        self.0.iter_mut().zip(other.0).for_each(|(word, other)| *word |= other);
    }
}

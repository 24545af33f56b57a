//! A view of code units, in either width.

use core::arch::wasm32::{u16x8_extend_low_u8x16, v128};

use super::vector;
use crate::memory;

#[derive(Clone, Copy)]
pub enum Units<'a> {
    Latin1(&'a [u8]),
    Utf16(&'a [u16]),
}

/// How many units `Units::lanes` gives.
pub const LANES: usize = 8;

impl<'a> Units<'a> {
    #[inline(always)]
    pub(super) fn from_raw(address: u32, len: u32, is_wide: bool) -> Self {
        if is_wide { Self::Utf16(memory::slice(address, len)) } else { Self::Latin1(memory::slice(address, len)) }
    }

    #[inline(always)]
    pub(super) fn address(self) -> u32 {
        (match self {
            Self::Latin1(bytes) => bytes.as_ptr().expose_provenance(),
            Self::Utf16(units) => units.as_ptr().expose_provenance(),
        }) as u32
    }

    #[inline(always)]
    pub fn is_wide(self) -> bool {
        matches!(self, Self::Utf16(_))
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        match self {
            Self::Latin1(bytes) => bytes.len(),
            Self::Utf16(units) => units.len(),
        }
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    #[inline(always)]
    pub fn get(self, index: usize) -> Option<u16> {
        (index < self.len()).then(|| self.at(index))
    }

    /// With the index in range.
    #[inline(always)]
    pub fn at(self, index: usize) -> u16 {
        let address = self.address_of(index);
        if self.is_wide() { memory::read(address, 0) } else { memory::read::<u8>(address, 0).into() }
    }

    /// With `start <= end <= len`.
    #[inline(always)]
    pub fn slice(self, start: usize, end: usize) -> Self {
        Self::from_raw(self.address_of(start), (end - start) as u32, self.is_wide())
    }

    #[inline(always)]
    pub fn iter(self) -> impl DoubleEndedIterator<Item = u16> + ExactSizeIterator + Clone + 'a {
        (0..self.len()).map(move |index| self.at(index))
    }

    #[inline(always)]
    pub(super) fn address_of(self, index: usize) -> u32 {
        self.address() + ((index as u32) << u32::from(self.is_wide()))
    }

    /// The units from `index` on, in 16-bit lanes. Those past the end are arbitrary.
    #[inline(always)]
    pub fn lanes(self, index: usize) -> v128 {
        let bytes = vector::load(self.address_of(index));
        if self.is_wide() { bytes } else { u16x8_extend_low_u8x16(bytes) }
    }
}

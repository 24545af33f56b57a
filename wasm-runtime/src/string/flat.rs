//! Strings that hold their own characters.

use medlar_abi::cell::string::{DATA, HASH, LENGTH};
use medlar_abi::shape::Builtin;

use super::{Str, Units, vector};
use crate::cell::Ref;
use crate::heap;
use crate::memory::{self, Global};
use crate::shape::Shape;

/// The cells of the Latin-1 strings of one character, and of the empty string. Each is filled in when first used.
static TINY_CELLS: Global<[[u64; 2]; 257]> = Global::new([[0; 2]; 257]);

#[derive(Clone, Copy)]
pub struct Flat(pub Ref);

impl Flat {
    /// A string with arbitrary contents.
    #[inline(always)]
    pub fn allocate(len: u32, is_wide: bool) -> Self {
        Self::format(heap::allocate(Self::cell_size(len, is_wide)), len, is_wide)
    }

    /// Makes a string of newly allocated memory.
    #[inline(always)]
    pub fn format(cell: Ref, len: u32, is_wide: bool) -> Self {
        cell.set_shape(Shape::builtin(if is_wide { Builtin::Utf16 } else { Builtin::Latin1 }));
        cell.set(LENGTH, len);
        cell.set(HASH, 0u32);
        Self(cell)
    }

    #[inline(always)]
    pub fn cell_size(len: u32, is_wide: bool) -> u32 {
        heap::align(DATA + (len << u32::from(is_wide)))
    }

    /// Like `allocate`, with free memory after the cell for `vector::copy_overshooting` to spoil. `None` for a
    /// string that is not short, and near the end of the nursery.
    #[inline(always)]
    pub fn allocate_short(len: u32, is_wide: bool) -> Option<Self> {
        heap::allocate_short(Self::cell_size(len, is_wide)).map(|cell| Self::format(cell, len, is_wide))
    }

    #[inline(never)]
    pub fn copy_of(address: u32, len: u32, is_wide: bool) -> Self {
        let units = Units::from_raw(address, len, is_wide);
        match len {
            0 => Self::empty(),
            1 => Self::single(units.at(0)),
            _ => {
                let Some(flat) = Self::allocate_short(len, is_wide) else {
                    return Self::exact_copy_of(address, len, is_wide);
                };
                vector::copy_overshooting(address, flat.0.0 + DATA, len << u32::from(is_wide));
                flat
            }
        }
    }

    #[inline(never)]
    fn exact_copy_of(address: u32, len: u32, is_wide: bool) -> Self {
        let flat = Self::allocate(len, is_wide);
        memory::copy(address, flat.0.0 + DATA, len << u32::from(is_wide));
        flat
    }

    #[inline(always)]
    pub fn empty() -> Self {
        Self::tiny(256, 0)
    }

    #[inline(always)]
    pub fn single(unit: u16) -> Self {
        if unit <= 0xFF { Self::tiny(unit.into(), 1) } else { Self::single_wide(unit) }
    }

    #[inline(never)]
    fn single_wide(unit: u16) -> Self {
        let flat = Self::allocate(1, true);
        flat.0.set(DATA, unit);
        flat
    }

    #[inline(always)]
    fn tiny(index: u32, len: u32) -> Self {
        let cell = Ref(TINY_CELLS.address() + index * Self::cell_size(1, false));
        if !cell.is_builtin(Builtin::Latin1) {
            Self::format(cell, len, false).0.set(DATA, index as u8);
        }
        Self(cell)
    }

    #[inline(always)]
    pub fn len(self) -> u32 {
        self.0.get(LENGTH)
    }

    #[inline(always)]
    pub fn is_wide(self) -> bool {
        self.0.is_builtin(Builtin::Utf16)
    }

    #[inline(always)]
    pub fn address_of(self, index: u32) -> u32 {
        self.0.0 + DATA + (index << u32::from(self.is_wide()))
    }

    #[inline(always)]
    pub fn units<'call>(self, start: u32, len: u32) -> Units<'call> {
        Units::from_raw(self.address_of(start), len, self.is_wide())
    }

    /// The unit must fit the width.
    #[inline(always)]
    pub fn set(self, index: u32, unit: u16) {
        let address = self.address_of(index);
        if self.is_wide() { memory::write(address, 0, unit) } else { memory::write(address, 0, unit as u8) }
    }

    /// Overwrites from `index` on, with units that are no wider than this string's.
    #[inline(always)]
    pub fn write(self, index: u32, units: Units) {
        let (from, to, len) = (units.address(), self.address_of(index), units.len() as u32);
        if self.is_wide() == units.is_wide() {
            vector::copy(from, to, len << u32::from(self.is_wide()));
        } else {
            widen(from, to, len);
        }
    }

    /// Lowers the length of a string that is still being made.
    pub fn truncate(self, len: u32) {
        heap::shrink(self.0, Self::cell_size(self.len(), self.is_wide()), Self::cell_size(len, self.is_wide()));
        self.0.set(LENGTH, len);
    }
}

#[inline(never)]
fn widen(from: u32, to: u32, len: u32) {
    let source = Units::from_raw(from, len, false);
    for index in (0..len).step_by(super::units::LANES) {
        vector::store_first(to + 2 * index, source.lanes(index as usize), 2 * (len - index));
    }
}

impl From<Flat> for Str {
    #[inline(always)]
    fn from(flat: Flat) -> Self {
        Self(flat.0)
    }
}

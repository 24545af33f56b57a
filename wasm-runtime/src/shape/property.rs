//! One entry of a shape's property list.

use core::arch::wasm32::{i16x8_bitmask, i16x8_narrow_i32x4, i32x4_eq, i32x4_shuffle, u32x4_splat};

use medlar_abi::shape::property::{FLAGS, OFFSET, SIZE, STORAGE};
use medlar_abi::{PropertyFlags, Storage};

use super::storage_from;
use crate::cell::Ref;
use crate::memory::Plain;
use crate::string::vector;

const STORAGE_SHIFT: u32 = (STORAGE - OFFSET) * u8::BITS;
const FLAGS_SHIFT: u32 = (FLAGS - OFFSET) * u8::BITS;
/// The runtime's own flag: the offset and the storage together are the number of a slot.
const OUT_OF_LINE: u32 = 1 << 31;

/// Where a property's value is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    Field {
        offset: u32,
        storage: Storage,
    },
    /// Boxed, among the object's extras.
    Slot(u32),
}

#[derive(Clone, Copy)]
#[repr(C)]
pub struct Property {
    key: Ref,
    details: u32,
}

impl Plain for Property {}

impl Property {
    /// No key is stored as the hole, so no search finds this.
    pub const DELETED: Self = Self { key: Ref::HOLE, details: 0 };

    #[inline(always)]
    pub fn new(key: Ref, place: Place, flags: PropertyFlags) -> Self {
        const { assert!(size_of::<Self>() == SIZE as usize) };
        let place = match place {
            Place::Field { offset, storage } => offset | (storage as u32) << STORAGE_SHIFT,
            Place::Slot(slot) => slot | OUT_OF_LINE,
        };
        Self { key, details: place | u32::from(flags.bits()) << FLAGS_SHIFT }
    }

    /// In the form of `Key::to_stored`.
    #[inline(always)]
    pub fn key(self) -> Ref {
        self.key
    }

    #[inline(always)]
    pub fn is_deleted(self) -> bool {
        self.key == Self::DELETED.key
    }

    #[inline(always)]
    pub fn flags(self) -> PropertyFlags {
        PropertyFlags::from_bits_truncate((self.details >> FLAGS_SHIFT) as u8)
    }

    #[inline(always)]
    pub fn place(self) -> Place {
        if self.details & OUT_OF_LINE != 0 {
            return Place::Slot(self.details & ((1 << FLAGS_SHIFT) - 1));
        }
        Place::Field { offset: self.details & 0xFFFF, storage: storage_from((self.details >> STORAGE_SHIFT) as u8) }
    }
}

/// Where a name is among the first eight entries, or 8. It looks past the end of fewer, and may find it there.
#[inline(always)]
pub fn position_among_eight(properties: &[Property], name: Ref) -> usize {
    let pair = |index: u32| vector::load(properties.as_ptr().expose_provenance() as u32 + index * SIZE);
    let four = |index| i32x4_eq(i32x4_shuffle::<0, 2, 4, 6>(pair(index), pair(index + 2)), u32x4_splat(name.0));
    i16x8_bitmask(i16x8_narrow_i32x4(four(0), four(4))).trailing_zeros() as usize
}

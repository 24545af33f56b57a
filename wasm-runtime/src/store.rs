//! Stores: cells that hold a run of boxed values, references or raw bytes.

use medlar_abi::cell::store::{BYTE_LENGTH, DATA};
use medlar_abi::shape::Builtin;

use crate::cell::Ref;
use crate::heap;
use crate::memory::{self, Plain};
use crate::shape::Shape;
use crate::string::vector;

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(transparent)]
pub struct Store(pub Ref);

impl Plain for Store {}

impl Store {
    pub fn zeroed(kind: Builtin, byte_length: u32) -> Self {
        allocate_store(Shape::builtin(kind), byte_length)
    }

    /// `zeroed`, for code that makes many short ones.
    #[inline(always)]
    pub fn zeroed_inline(kind: Builtin, byte_length: u32) -> Self {
        let Some(cell) = heap::allocate_short(Self::cell_size(byte_length)) else {
            return Self::zeroed(kind, byte_length);
        };
        vector::clear_overshooting(cell.0 + DATA, byte_length);
        Self::format(cell, Shape::builtin(kind), byte_length)
    }

    /// Gives up the first bytes, a multiple of the alignment, and returns the store that is left.
    #[inline(always)]
    pub fn without_first(self, size: u32) -> Self {
        let rest = Self::format(Ref(self.0.0 + size), self.0.shape(), self.byte_length() - size);
        heap::fill_gap(self.0.0, size);
        rest
    }

    /// A raw store with arbitrary contents.
    pub fn uninitialized(byte_length: u32) -> Self {
        Self::format(heap::allocate(Self::cell_size(byte_length)), Shape::builtin(Builtin::RawStore), byte_length)
    }

    /// Makes a store of newly allocated memory.
    #[inline(always)]
    pub fn format(cell: Ref, shape: Shape, byte_length: u32) -> Self {
        cell.set_shape(shape);
        cell.set(BYTE_LENGTH, byte_length);
        Self(cell)
    }

    /// Too large a length gives a size that cannot be allocated.
    #[inline(always)]
    pub fn cell_size(byte_length: u32) -> u32 {
        heap::align(byte_length.min(heap::TOO_LARGE) + DATA)
    }

    #[inline(always)]
    pub fn byte_length(self) -> u32 {
        self.0.get(BYTE_LENGTH)
    }

    /// The address of the first byte.
    #[inline(always)]
    pub fn data(self) -> u32 {
        self.0.0 + DATA
    }

    pub fn bytes<'call>(self) -> &'call [u8] {
        memory::slice(self.data(), self.byte_length())
    }

    /// A longer store with the same contents, followed by zeros. It replaces this one, and may be it.
    #[inline(never)]
    pub fn grown(self, byte_length: u32) -> Self {
        let size = Self::cell_size(self.byte_length());
        let padding = size - DATA - self.byte_length();
        if padding != 0 {
            self.0.set(size - 8, self.0.get::<u64>(size - 8) & u64::MAX >> (padding * u8::BITS));
        }
        if let Some(cell) = heap::allocate_short(Self::cell_size(byte_length)) {
            vector::copy_overshooting(self.0.0, cell.0, size);
            vector::clear_overshooting(cell.0 + size, Self::cell_size(byte_length) - size);
            cell.set(BYTE_LENGTH, byte_length);
            return Self(cell);
        }
        if heap::extend(self.0, size, Self::cell_size(byte_length)) {
            self.0.set(BYTE_LENGTH, byte_length);
            return self;
        }
        let grown = allocate_store(self.0.shape(), byte_length);
        memory::copy(self.data(), grown.data(), size - DATA);
        grown
    }
}

#[unsafe(no_mangle)]
#[inline(never)]
pub extern "C" fn allocate_store(shape: Shape, byte_length: u32) -> Store {
    Store::format(heap::allocate_zeroed(Store::cell_size(byte_length)), shape, byte_length)
}

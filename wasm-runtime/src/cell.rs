//! References to cells, and access to their fields.

use medlar_abi::memory::{NURSERY_SIZE, NURSERY_START};
use medlar_abi::shape::Builtin;
use medlar_abi::{Kinds, cell, value};

use crate::heap::remembered::{remember_boxed, remember_ref};
use crate::memory::{self, Plain};
use crate::shape::Shape;
use crate::value::Value;

/// The address of a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(transparent)]
pub struct Ref(pub u32);

impl Plain for Ref {}

impl Ref {
    /// No cell: what an unused field holds.
    pub const NONE: Self = Self(0);
    pub const UNDEFINED: Self = Self(value::UNDEFINED);
    pub const NULL: Self = Self(value::NULL);
    pub const FALSE: Self = Self(value::FALSE);
    pub const TRUE: Self = Self(value::TRUE);
    pub const HOLE: Self = Self(value::HOLE);

    #[inline(always)]
    pub fn get<T: Plain>(self, offset: u32) -> T {
        memory::read(self.0, offset)
    }

    /// Writes without a barrier: for what is not a pointer, and for cells made since the last safepoint.
    #[inline(always)]
    pub fn set<T: Plain>(self, offset: u32, value: T) {
        memory::write(self.0, offset, value);
    }

    /// Writes a reference, with the barrier.
    #[inline(always)]
    pub fn store_ref(self, offset: u32, target: Ref) {
        self.set(offset, target);
        if target.is_young() && !self.is_young() {
            remember_ref(self.0 + offset);
        }
    }

    /// Writes a boxed value, with the barrier.
    #[inline(always)]
    pub fn store_value(self, offset: u32, value: Value) {
        self.set(offset, value);
        if !self.is_young() && value.as_reference().is_some_and(Ref::is_young) {
            remember_boxed(self.0 + offset);
        }
    }

    #[inline(always)]
    pub fn is_young(self) -> bool {
        self.0.wrapping_sub(NURSERY_START) < NURSERY_SIZE
    }

    /// How far a reference to an array's store is past the cell. See `cell::array::STORE`.
    #[inline(always)]
    pub fn skew(self) -> u32 {
        self.0 % cell::ALIGN
    }

    #[inline(always)]
    pub fn unskewed(self) -> Self {
        Self(self.0 & !(cell::ALIGN - 1))
    }

    /// `None` for `Ref::NONE`.
    #[inline(always)]
    pub fn present(self) -> Option<Self> {
        (self != Self::NONE).then_some(self)
    }

    #[inline(always)]
    pub fn shape(self) -> Shape {
        self.get(cell::SHAPE)
    }

    /// Shapes are never young, so this needs no barrier.
    #[inline(always)]
    pub fn set_shape(self, shape: Shape) {
        self.set(cell::SHAPE, shape);
    }

    #[inline(always)]
    pub fn is(self, kinds: Kinds) -> bool {
        self.shape().kinds().intersects(kinds)
    }

    #[inline(always)]
    pub fn is_builtin(self, builtin: Builtin) -> bool {
        self.shape() == Shape::builtin(builtin)
    }
}

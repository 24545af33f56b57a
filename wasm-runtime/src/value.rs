//! Boxed values.

use medlar_abi::shape::Builtin;
use medlar_abi::{Kinds, value};

use crate::cell::Ref;
use crate::memory::Plain;
use crate::shape::Shape;
use crate::store::Store;
use crate::string::Str;

/// A number or a reference, in 64 bits. `==` compares the bits.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(transparent)]
pub struct Value(pub u64);

impl Plain for Value {}

impl Value {
    pub const UNDEFINED: Self = Self::reference(Ref::UNDEFINED);
    pub const NULL: Self = Self::reference(Ref::NULL);
    pub const FALSE: Self = Self::reference(Ref::FALSE);
    pub const TRUE: Self = Self::reference(Ref::TRUE);
    pub const HOLE: Self = Self::reference(Ref::HOLE);

    #[inline(always)]
    pub const fn reference(cell: Ref) -> Self {
        Self(value::box_reference(cell.0))
    }

    /// For the result of arithmetic.
    #[inline(always)]
    pub const fn number(number: f64) -> Self {
        Self(number.to_bits())
    }

    /// For a float from a typed array or the host, which may be any NaN.
    #[inline(always)]
    pub fn foreign_number(number: f64) -> Self {
        if number.is_nan() { Self(value::CANONICAL_NAN) } else { Self::number(number) }
    }

    #[inline(always)]
    pub fn as_reference(self) -> Option<Ref> {
        value::is_reference(self.0).then_some(self.to_reference())
    }

    #[inline(always)]
    pub fn as_number(self) -> Option<f64> {
        (!value::is_reference(self.0)).then_some(self.to_number())
    }

    /// For a value that is known to be a reference.
    #[inline(always)]
    pub fn to_reference(self) -> Ref {
        Ref(self.0 as u32)
    }

    /// For a value that is known to be a number.
    #[inline(always)]
    pub fn to_number(self) -> f64 {
        f64::from_bits(self.0)
    }

    #[inline(always)]
    pub fn shape(self) -> Shape {
        self.as_reference().map_or(Shape::builtin(Builtin::Number), Ref::shape)
    }

    /// The reference, if it is of one of these kinds.
    #[inline(always)]
    pub fn as_kind(self, kinds: Kinds) -> Option<Ref> {
        self.as_reference().filter(|cell| cell.is(kinds))
    }
}

impl From<Ref> for Value {
    #[inline(always)]
    fn from(cell: Ref) -> Self {
        Self::reference(cell)
    }
}

/// `a === b`.
#[unsafe(no_mangle)]
pub extern "C" fn strict_equal(a: Value, b: Value) -> bool {
    let (Some(left), Some(right)) = (a.as_reference(), b.as_reference()) else {
        // A reference is a NaN, which equals no number.
        return a.to_number() == b.to_number();
    };
    let common = left.shape().kinds() & right.shape().kinds();
    if left == right {
        true
    } else if common.intersects(Kinds::STRING) {
        Str(left).equals(Str(right))
    } else {
        common == Kinds::BIGINT && Store(left).bytes().iter().eq(Store(right).bytes())
    }
}

#[unsafe(no_mangle)]
extern "C" fn equals_string(cell: Ref, text: Str) -> bool {
    cell.is(Kinds::STRING) && Str(cell).equals(text)
}

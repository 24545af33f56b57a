//! What is proved about a value, and the representation that follows from it.

use serde::{Deserialize, Serialize};

use crate::{Const, Kinds, Storage};

/// Up to this magnitude, integer arithmetic and double arithmetic agree.
pub const MAX_SAFE: i64 = 1 << 53;

/// The integers from `lo` to `hi`, within `MAX_SAFE`. It never includes -0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Range {
    pub lo: i64,
    pub hi: i64,
}

/// Where numbers seem to come from. It is a guess, which only ever chooses what to guard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Hint {
    /// From integers, by operations that give an integer unless they overflow or make -0 or NaN.
    Integer,
    Unknown,
    /// From a fraction, a division or the like.
    Fraction,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Numbers {
    None,
    Int(Range),
    /// The bits of one number that is not an `Int`.
    Exactly(u64),
    Any(Hint),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Ty {
    /// Has `Kinds::NUMBER` just when `numbers` is not `None`.
    kinds: Kinds,
    numbers: Numbers,
}

/// How a value is held in a Wasm local, parameter or result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Repr {
    /// An `i32`, 0 or 1.
    Bool,
    I32,
    I64,
    F64,
    /// An `i32` address.
    Ref,
    /// An `i64`.
    Boxed,
}

impl Range {
    pub const I32: Self = Self { lo: i32::MIN as i64, hi: i32::MAX as i64 };
    pub const U32: Self = Self { lo: 0, hi: u32::MAX as i64 };
    pub const NATURAL: Self = Self { lo: 0, hi: i32::MAX as i64 };
    pub const SAFE: Self = Self { lo: 1 - MAX_SAFE, hi: MAX_SAFE - 1 };

    #[inline]
    pub const fn new(lo: i64, hi: i64) -> Self {
        Self { lo, hi }
    }

    #[inline]
    pub fn contains(self, integer: i64) -> bool {
        self.lo <= integer && integer <= self.hi
    }

    #[inline]
    pub fn is_within(self, outer: Self) -> bool {
        outer.lo <= self.lo && self.hi <= outer.hi
    }

    #[inline]
    pub fn join(self, other: Self) -> Self {
        Self::new(self.lo.min(other.lo), self.hi.max(other.hi))
    }

    #[inline]
    pub fn meet(self, other: Self) -> Option<Self> {
        let met = Self::new(self.lo.max(other.lo), self.hi.min(other.hi));
        (met.lo <= met.hi).then_some(met)
    }
}

impl Numbers {
    #[inline]
    pub fn of(number: f64) -> Self {
        let integer = number as i64;
        if (integer as f64).to_bits() == number.to_bits() && Range::SAFE.contains(integer) {
            Self::Int(Range::new(integer, integer))
        } else {
            Self::Exactly(if number.is_nan() { medlar_abi::value::CANONICAL_NAN } else { number.to_bits() })
        }
    }

    #[inline]
    pub fn as_const(self) -> Option<f64> {
        match self {
            Self::Int(Range { lo, hi }) if lo == hi => Some(lo as f64),
            Self::Exactly(bits) => Some(f64::from_bits(bits)),
            _ => None,
        }
    }

    #[inline]
    pub fn range(self) -> Option<Range> {
        if let Self::Int(range) = self { Some(range) } else { None }
    }

    #[inline]
    pub fn hint(self) -> Hint {
        match self {
            Self::None | Self::Int(_) => Hint::Integer,
            // NaN is what a missing operand gives, and says nothing about the others.
            Self::Exactly(bits) if f64::from_bits(bits).is_nan() || f64::from_bits(bits) == 0.0 => Hint::Integer,
            Self::Exactly(_) => Hint::Fraction,
            Self::Any(hint) => hint,
        }
    }

    #[inline]
    pub fn join(self, other: Self) -> Self {
        match (self, other) {
            (Self::None, only) | (only, Self::None) => only,
            (Self::Int(a), Self::Int(b)) => Self::Int(a.join(b)),
            _ if self == other => self,
            _ => Self::Any(self.hint().max(other.hint())),
        }
    }

    /// Includes every number that is in both.
    #[inline]
    pub fn meet(self, other: Self) -> Self {
        match (self, other) {
            (Self::Any(a), Self::Any(b)) => Self::Any(if a == Hint::Unknown { b } else { a }),
            (Self::Any(_), only) | (only, Self::Any(_)) => only,
            (Self::Int(a), Self::Int(b)) => a.meet(b).map_or(Self::None, Self::Int),
            _ if self == other => self,
            _ => Self::None,
        }
    }

    /// A join that moves a bound that grew out to the next of a few steps, so that a fixed point comes soon.
    pub fn widen(self, other: Self) -> Self {
        const LOWS: [i64; 4] = [0, -1, i32::MIN as i64 + 1, i32::MIN as i64];
        const HIGHS: [i64; 4] = [255, (1 << 30) - 1, i32::MAX as i64, u32::MAX as i64];
        let (Self::Int(old), Self::Int(new)) = (self, other) else { return self.join(other) };
        let lo = if new.lo < old.lo { LOWS.into_iter().find(|&step| step <= new.lo) } else { Some(old.lo) };
        let hi = if new.hi > old.hi { HIGHS.into_iter().find(|&step| step >= new.hi) } else { Some(old.hi) };
        lo.zip(hi).map_or(Self::Any(Hint::Integer), |(lo, hi)| Self::Int(Range::new(lo, hi)))
    }
}

impl Default for Ty {
    fn default() -> Self {
        Self::NEVER
    }
}

impl Ty {
    pub const NEVER: Self = Self::of(Kinds::empty());
    pub const ANY: Self = Self::of(Kinds::ANY);
    pub const UNDEFINED: Self = Self::of(Kinds::UNDEFINED);
    pub const BOOLEAN: Self = Self::of(Kinds::BOOLEAN);
    pub const NUMBER: Self = Self::of(Kinds::NUMBER);
    pub const STRING: Self = Self::of(Kinds::STRING);

    #[inline]
    pub const fn of(kinds: Kinds) -> Self {
        Self { kinds, numbers: if kinds.contains(Kinds::NUMBER) { Numbers::Any(Hint::Unknown) } else { Numbers::None } }
    }

    /// These kinds other than numbers, and these numbers.
    #[inline]
    pub fn new(mut kinds: Kinds, numbers: Numbers) -> Self {
        kinds.set(Kinds::NUMBER, numbers != Numbers::None);
        Self { kinds, numbers }
    }

    #[inline]
    pub fn number(numbers: Numbers) -> Self {
        Self::new(Kinds::empty(), numbers)
    }

    #[inline]
    pub fn int(range: Range) -> Self {
        Self::number(Numbers::Int(range))
    }

    /// A boolean that is known to be this one, if any is given.
    pub fn boolean(known: Option<bool>) -> Self {
        Self::of(known.map_or(Kinds::BOOLEAN, |known| if known { Kinds::TRUE } else { Kinds::FALSE }))
    }

    pub fn of_const(constant: Const) -> Self {
        match constant {
            Const::Undefined => Self::UNDEFINED,
            Const::Null => Self::of(Kinds::NULL),
            Const::Hole => Self::of(Kinds::HOLE),
            Const::Bool(value) => Self::boolean(Some(value)),
            Const::Number(bits) => Self::number(Numbers::of(f64::from_bits(bits))),
            Const::String(_) => Self::of(Kinds::ATOM),
            Const::Symbol(_) => Self::of(Kinds::SYMBOL),
            Const::Object(_, kinds) => Self::of(kinds),
        }
    }

    /// What a typed array with these elements yields.
    pub fn of_typed_element(storage: Storage) -> Self {
        match storage {
            Storage::I8 => Self::int(Range::new(-128, 127)),
            Storage::U8 | Storage::U8Clamped => Self::int(Range::new(0, 255)),
            Storage::I16 => Self::int(Range::new(-32768, 32767)),
            Storage::U16 => Self::int(Range::new(0, 65535)),
            Storage::I32 => Self::int(Range::I32),
            Storage::U32 => Self::int(Range::U32),
            _ => Self::number(Numbers::Any(Hint::Fraction)),
        }
    }

    #[inline]
    pub fn kinds(self) -> Kinds {
        self.kinds
    }

    #[inline]
    pub fn numbers(self) -> Numbers {
        self.numbers
    }

    #[inline]
    pub fn is_never(self) -> bool {
        self.kinds.is_empty()
    }

    /// Whether it can be nothing but these kinds.
    #[inline]
    pub fn is(self, kinds: Kinds) -> bool {
        kinds.contains(self.kinds)
    }

    #[inline]
    pub fn may_be(self, kinds: Kinds) -> bool {
        self.kinds.intersects(kinds)
    }

    /// The range, if it can be nothing but an integer.
    #[inline]
    pub fn range(self) -> Option<Range> {
        self.numbers.range().filter(|_| self.kinds == Kinds::NUMBER)
    }

    #[inline]
    pub fn as_const(self) -> Option<Const> {
        match self.kinds {
            Kinds::UNDEFINED => Some(Const::Undefined),
            Kinds::NULL => Some(Const::Null),
            Kinds::HOLE => Some(Const::Hole),
            Kinds::TRUE => Some(Const::Bool(true)),
            Kinds::FALSE => Some(Const::Bool(false)),
            Kinds::NUMBER => self.numbers.as_const().map(Const::number),
            _ => None,
        }
    }

    #[inline]
    pub fn join(self, other: Self) -> Self {
        Self::new(self.kinds | other.kinds, self.numbers.join(other.numbers))
    }

    pub fn widen(self, other: Self) -> Self {
        Self::new(self.kinds | other.kinds, self.numbers.widen(other.numbers))
    }

    /// Includes every value that is in both.
    #[inline]
    pub fn meet(self, other: Self) -> Self {
        Self::new(self.with_atoms() & other.with_atoms() & (self.kinds | other.kinds), self.numbers.meet(other.numbers))
    }

    /// Whether every value of this type is in the other, whatever their hints.
    #[inline]
    pub fn is_within(self, outer: Self) -> bool {
        outer.with_atoms().contains(self.kinds)
            && (matches!(outer.numbers, Numbers::Any(_)) || outer.numbers.join(self.numbers) == outer.numbers)
    }

    #[inline]
    fn with_atoms(self) -> Kinds {
        if self.may_be(Kinds::TEXT) { self.kinds | Kinds::ATOM } else { self.kinds }
    }

    #[inline]
    pub fn only(self, kinds: Kinds) -> Self {
        Self::new(self.kinds & kinds, if kinds.contains(Kinds::NUMBER) { self.numbers } else { Numbers::None })
    }

    #[inline]
    pub fn without(self, kinds: Kinds) -> Self {
        self.only(!kinds)
    }

    /// The answer of `Op::Is`, if the type decides it.
    #[inline]
    pub fn test(self, kinds: Kinds) -> Option<bool> {
        if self.may_be(kinds) { self.is(kinds).then_some(true) } else { Some(false) }
    }

    /// The part of the type of which `Op::Truthy` can give this answer.
    pub fn when_truthy(self, truthy: bool) -> Self {
        let numbers = match (self.numbers, truthy) {
            (numbers, _) if numbers.as_const().is_some_and(|n| (n != 0.0 && !n.is_nan()) != truthy) => Numbers::None,
            (Numbers::Int(range), true) => {
                Numbers::Int(Range::new(range.lo + i64::from(range.lo == 0), range.hi - i64::from(range.hi == 0)))
            }
            (numbers @ Numbers::Int(_), false) => numbers.meet(Numbers::of(0.0)),
            (numbers, _) => numbers,
        };
        let falsy = Kinds::NULLISH | Kinds::FALSE;
        let kinds = if truthy { !falsy } else { falsy | Kinds::STRING | Kinds::BIGINT };
        Self::new(self.kinds & kinds, numbers)
    }

    /// The answer of `Op::Truthy`, if the type decides it.
    pub fn truthiness(self) -> Option<bool> {
        [false, true].into_iter().find(|&answer| self.when_truthy(!answer).is_never())
    }

    /// The answer of `Op::StrictEq`, if the types decide it.
    pub fn strict_equality(self, other: Self) -> Option<bool> {
        if let (Some(a), Some(b)) = (self.as_const(), other.as_const()) {
            return Some(a.as_number().zip(b.as_number()).map_or(a == b, |(a, b)| a == b));
        }
        let numbers_may_meet = self.may_be(Kinds::NUMBER)
            && other.may_be(Kinds::NUMBER)
            && crate::Comparison::Eq.decide(self.numbers, other.numbers) != Some(false);
        (!numbers_may_meet && self.meet(other).is(Kinds::NUMBER)).then_some(false)
    }

    /// The result of `Op::ToNumber` on the numbers and oddballs in this type.
    pub fn to_number(self) -> Numbers {
        [(Kinds::UNDEFINED, f64::NAN), (Kinds::NULL | Kinds::FALSE, 0.0), (Kinds::TRUE, 1.0)]
            .into_iter()
            .filter(|&(kinds, _)| self.may_be(kinds))
            .fold(self.numbers, |numbers, (_, number)| numbers.join(Numbers::of(number)))
    }

    #[inline]
    pub fn repr(self) -> Repr {
        match self.numbers {
            Numbers::None if !self.is_never() && self.is(Kinds::BOOLEAN) => Repr::Bool,
            Numbers::None => Repr::Ref,
            _ if self.kinds != Kinds::NUMBER => Repr::Boxed,
            Numbers::Int(range) if range.is_within(Range::I32) => Repr::I32,
            Numbers::Int(_) => Repr::I64,
            _ => Repr::F64,
        }
    }

    /// The smallest storage for a field of this type.
    pub fn field_storage(self) -> Storage {
        match self.repr() {
            Repr::Bool | Repr::Ref => Storage::Ref,
            Repr::I32 => Storage::I32,
            _ if self.may_be(Kinds::MOVABLE) => Storage::Boxed,
            _ => Storage::Scalar,
        }
    }

    /// The smallest storage for array elements of this type, or holes.
    pub fn element_storage(self) -> Storage {
        match self.field_storage() {
            Storage::Ref if self.is(Kinds::ODDBALL) => Storage::Oddball,
            Storage::I32 if self.range().is_some_and(|range| range.contains(medlar_abi::value::I32_HOLE.into())) => {
                Storage::Scalar
            }
            storage => storage,
        }
    }
}

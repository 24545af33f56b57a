//! Operations on numbers: their values, and the ranges of their results.

use serde::{Deserialize, Serialize};

use crate::{Hint, Numbers, Range};

/// Each has JavaScript's meaning on any numbers. Where the result's type is an integer range, the code generator
/// may use integer instructions; so whoever narrows that type has proved that it is exact, or has guarded it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum NumOp {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    Min,
    Max,
    Neg,
    Abs,
    Sqrt,
    Floor,
    Ceil,
    Trunc,
    Fround,
    // These apply ToInt32 to their operands.
    BitAnd,
    BitOr,
    BitXor,
    Shl,
    Shr,
    UShr,
    Imul,
    Clz,
    // The optimiser's forms, on integers only. They never give -0, and compute in 64 bits.
    /// The sum, difference or product, whose type may reach past `MAX_SAFE` until a guard has checked it.
    IntAdd,
    IntSub,
    IntMul,
    /// The truncated quotient and the remainder, by a divisor that is not zero.
    IntDiv,
    IntRem,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Comparison {
    Lt,
    Le,
    Eq,
}

pub fn to_int32(number: f64) -> i32 {
    (number % 4_294_967_296.0) as i64 as i32
}

impl Comparison {
    /// The answer, if the operands' types decide it.
    pub fn decide(self, a: Numbers, b: Numbers) -> Option<bool> {
        let bounds = |numbers: Numbers| match numbers {
            Numbers::Int(range) => Some((range.lo as f64, range.hi as f64)),
            _ => numbers.as_const().map(|number| (number, number)),
        };
        let ((a_lo, a_hi), (b_lo, b_hi)) = (bounds(a)?, bounds(b)?);
        let (always, possibly) = match self {
            Self::Lt => (a_hi < b_lo, a_lo < b_hi),
            Self::Le => (a_hi <= b_lo, a_lo <= b_hi),
            Self::Eq => (a_lo == b_hi && a_hi == b_lo, a_lo <= b_hi && b_lo <= a_hi),
        };
        (always == possibly).then_some(always)
    }
}

impl NumOp {
    pub fn is_unary(self) -> bool {
        use NumOp::*;
        matches!(self, Neg | Abs | Sqrt | Floor | Ceil | Trunc | Fround | Clz)
    }

    pub fn truncates_operands(self) -> bool {
        use NumOp::*;
        matches!(self, BitAnd | BitOr | BitXor | Shl | Shr | UShr | Imul | Clz)
    }

    /// A unary operation ignores `b`.
    pub fn evaluate(self, a: f64, b: f64) -> f64 {
        let (x, y) = (to_int32(a), to_int32(b));
        match self {
            Self::Add => a + b,
            Self::Sub => a - b,
            Self::Mul => a * b,
            Self::Div => a / b,
            Self::Rem => a % b,
            Self::Min | Self::Max if a.is_nan() || b.is_nan() => f64::NAN,
            Self::Min => std::cmp::min_by(a, b, f64::total_cmp),
            Self::Max => std::cmp::max_by(a, b, f64::total_cmp),
            Self::Neg => -a,
            Self::Abs => a.abs(),
            Self::Sqrt => a.sqrt(),
            Self::Floor => a.floor(),
            Self::Ceil => a.ceil(),
            Self::Trunc => a.trunc(),
            Self::Fround => f64::from(a as f32),
            Self::BitAnd => f64::from(x & y),
            Self::BitOr => f64::from(x | y),
            Self::BitXor => f64::from(x ^ y),
            Self::Shl => f64::from(x.wrapping_shl(y as u32)),
            Self::Shr => f64::from(x.wrapping_shr(y as u32)),
            Self::UShr => f64::from((x as u32).wrapping_shr(y as u32)),
            Self::Imul => f64::from(x.wrapping_mul(y)),
            Self::Clz => f64::from(x.leading_zeros()),
            Self::IntAdd => a + b,
            Self::IntSub => a - b,
            Self::IntMul => a * b + 0.0,
            Self::IntDiv => (a as i64).checked_div(b as i64).unwrap_or(0) as f64,
            Self::IntRem => a % b + 0.0,
        }
    }

    /// Includes every result for operands of these types. For a unary operation, pass the operand twice.
    pub fn result(self, a: Numbers, b: Numbers) -> Numbers {
        if a == Numbers::None || b == Numbers::None {
            return Numbers::None;
        }
        if let (Some(a), Some(b)) = (a.as_const(), b.as_const()) {
            return Numbers::of(self.evaluate(a, b));
        }
        if self.truncates_operands() {
            return Numbers::Int(self.bitwise_range(truncated(a), truncated(b)));
        }
        let exact = a.range().zip(b.range()).filter(|&(a, b)| !self.may_give_negative_zero(a, b));
        match exact.and_then(|(a, b)| self.integer_range(a, b)) {
            Some(range) if range.is_within(Range::SAFE) => Numbers::Int(range),
            _ => Numbers::Any(match self {
                Self::Div | Self::Sqrt | Self::Fround => Hint::Fraction,
                Self::Floor | Self::Ceil | Self::Trunc => Hint::Integer,
                _ => a.hint().max(b.hint()),
            }),
        }
    }

    pub fn may_give_negative_zero(self, a: Range, b: Range) -> bool {
        match self {
            Self::Mul => a.contains(0) && b.lo < 0 || b.contains(0) && a.lo < 0,
            Self::Rem => a.lo < 0,
            Self::Neg => a.contains(0),
            _ => false,
        }
    }

    /// The range of the mathematical result, if it is always an integer that fits in 64 bits.
    pub fn integer_range(self, a: Range, b: Range) -> Option<Range> {
        let magnitude = |range: Range| range.hi.max(-range.lo);
        Some(match self {
            Self::Add | Self::IntAdd => Range::new(a.lo.checked_add(b.lo)?, a.hi.checked_add(b.hi)?),
            Self::Sub | Self::IntSub => Range::new(a.lo.checked_sub(b.hi)?, a.hi.checked_sub(b.lo)?),
            Self::Mul | Self::IntMul => {
                let corner = |x: i64, y| x.checked_mul(y).map(|product| Range::new(product, product));
                corner(a.lo, b.lo)?.join(corner(a.lo, b.hi)?).join(corner(a.hi, b.lo)?).join(corner(a.hi, b.hi)?)
            }
            Self::Rem if b.contains(0) => return None,
            Self::Rem | Self::IntRem => {
                let most = (magnitude(b) - 1).max(0);
                Range::new(a.lo.clamp(-most, 0), a.hi.clamp(0, most))
            }
            Self::IntDiv if b.lo > 0 => Range::new((a.lo / b.lo).min(a.lo / b.hi), (a.hi / b.lo).max(a.hi / b.hi)),
            Self::IntDiv => Range::new(-magnitude(a), magnitude(a)),
            Self::Min => Range::new(a.lo.min(b.lo), a.hi.min(b.hi)),
            Self::Max => Range::new(a.lo.max(b.lo), a.hi.max(b.hi)),
            Self::Neg => Range::new(-a.hi, -a.lo),
            Self::Abs => Range::new(a.lo.max(-a.hi).max(0), magnitude(a)),
            Self::Floor | Self::Ceil | Self::Trunc => a,
            _ => return None,
        })
    }

    fn bitwise_range(self, a: Range, b: Range) -> Range {
        let shifts = if b.is_within(Range::new(0, 31)) { b } else { Range::new(0, 31) };
        match self {
            Self::BitAnd if a.lo >= 0 && b.lo >= 0 => Range::new(0, a.hi.min(b.hi)),
            Self::BitAnd if a.lo >= 0 || b.lo >= 0 => Range::new(0, if a.lo >= 0 { a.hi } else { b.hi }),
            Self::BitOr | Self::BitXor if b == Range::new(0, 0) => a,
            Self::BitOr | Self::BitXor if a.lo >= 0 && b.lo >= 0 => {
                Range::new(0, ((a.hi.max(b.hi) + 1) as u64).next_power_of_two() as i64 - 1)
            }
            Self::Shl if a.lo >= 0 && Range::I32.contains(a.hi << shifts.hi) => {
                Range::new(a.lo << shifts.lo, a.hi << shifts.hi)
            }
            Self::Shr => {
                Range::new((a.lo >> shifts.lo).min(a.lo >> shifts.hi), (a.hi >> shifts.lo).max(a.hi >> shifts.hi))
            }
            Self::UShr => Range::new(0, if a.lo >= 0 { a.hi } else { Range::U32.hi } >> shifts.lo),
            Self::Clz => Range::new(0, 32),
            _ => Range::I32,
        }
    }
}

/// The range after ToInt32.
fn truncated(numbers: Numbers) -> Range {
    match numbers.as_const() {
        Some(number) => Range::new(to_int32(number).into(), to_int32(number).into()),
        None => numbers.range().filter(|range| range.is_within(Range::I32)).unwrap_or(Range::I32),
    }
}

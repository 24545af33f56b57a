//! The table of operators: what each is on numbers, and which function of the prelude does the rest.

use medlar_ir::{BinaryOp, Comparison, JsOp, Kinds, NumOp, UnaryOp};

/// The kinds that become numbers without running code.
pub const NUMERIC: Kinds = Kinds::NUMBER.union(Kinds::NULLISH).union(Kinds::BOOLEAN);

#[derive(Clone, Copy)]
pub struct Operator {
    pub helper: &'static str,
    pub native: Native,
    /// The kinds of operand for which `native` is right.
    pub native_kinds: Kinds,
}

#[derive(Clone, Copy)]
pub enum Native {
    None,
    /// The operand is the result.
    Identity,
    ToNumber,
    /// With a constant second operand, if one is given.
    Num(NumOp, Option<f64>),
    Compare(Comparison),
    CompareSwapped(Comparison),
}

impl Operator {
    pub fn of(op: JsOp) -> Option<Self> {
        let on = |native_kinds, native, helper| Self { helper, native, native_kinds };
        let numeric = |native, helper| on(NUMERIC, native, helper);
        let num = |op, helper| numeric(Native::Num(op, None), helper);
        let generic = |helper| on(Kinds::empty(), Native::None, helper);
        Some(match op {
            JsOp::Binary(op) => match op {
                BinaryOp::Add => num(NumOp::Add, "add"),
                BinaryOp::Sub => num(NumOp::Sub, "subtract"),
                BinaryOp::Mul => num(NumOp::Mul, "multiply"),
                BinaryOp::Div => num(NumOp::Div, "divide"),
                BinaryOp::Rem => num(NumOp::Rem, "remainder"),
                BinaryOp::Pow => generic("power"),
                BinaryOp::BitAnd => num(NumOp::BitAnd, "bitAnd"),
                BinaryOp::BitOr => num(NumOp::BitOr, "bitOr"),
                BinaryOp::BitXor => num(NumOp::BitXor, "bitXor"),
                BinaryOp::Shl => num(NumOp::Shl, "shiftLeft"),
                BinaryOp::Shr => num(NumOp::Shr, "shiftRight"),
                BinaryOp::UShr => num(NumOp::UShr, "shiftRightUnsigned"),
                BinaryOp::Lt => numeric(Native::Compare(Comparison::Lt), "lessThan"),
                BinaryOp::Le => numeric(Native::Compare(Comparison::Le), "lessOrEqual"),
                BinaryOp::Gt => numeric(Native::CompareSwapped(Comparison::Lt), "greaterThan"),
                BinaryOp::Ge => numeric(Native::CompareSwapped(Comparison::Le), "greaterOrEqual"),
                BinaryOp::LooseEq => on(Kinds::NUMBER | Kinds::BOOLEAN, Native::Compare(Comparison::Eq), "looseEquals"),
                BinaryOp::InstanceOf => generic("instanceOf"),
            },
            JsOp::Unary(op) => match op {
                UnaryOp::Neg => num(NumOp::Neg, "negate"),
                UnaryOp::BitNot => numeric(Native::Num(NumOp::BitXor, Some(-1.0)), "bitNot"),
                UnaryOp::ToNumber => numeric(Native::ToNumber, "toNumber"),
                UnaryOp::ToNumeric => numeric(Native::ToNumber, "toNumeric"),
                UnaryOp::Increment => numeric(Native::Num(NumOp::Add, Some(1.0)), "increment"),
                UnaryOp::Decrement => numeric(Native::Num(NumOp::Sub, Some(1.0)), "decrement"),
                UnaryOp::ToString => on(Kinds::STRING, Native::Identity, "toString"),
                UnaryOp::ToKey => on(KEY, Native::Identity, "toKey"),
                UnaryOp::TypeOf => generic("typeOf"),
            },
            _ => return None,
        })
    }
}

pub const KEY: Kinds = Kinds::STRING.union(Kinds::SYMBOL).union(Kinds::NUMBER);

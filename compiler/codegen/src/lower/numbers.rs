//! Arithmetic, in the narrowest instructions that the ranges allow.

use medlar_ir::{Comparison, Kinds, NumOp, Range, Ty, Value, to_int32};
use walrus::ir::BinaryOp;

use super::Lowering;
use crate::asm::vocabulary::*;
use crate::form::{Form, SHIFTABLE};
use crate::routine::Routine;

const ALL_INTEGERS: Range = Range::new(i64::MIN, i64::MAX);

/// The form for a result in this range that 32-bit instructions can yield, or else `I64`.
fn integer_form(range: Range) -> Form {
    match range {
        _ if range.is_within(Range::I32) => Form::I32,
        _ if range.is_within(Range::U32) => Form::U32,
        _ => Form::I64,
    }
}

/// Whether dividing by it is the same as multiplying by its reciprocal.
fn is_power_of_two(number: f64) -> bool {
    number.is_normal() && number.recip().is_normal() && number.to_bits().trailing_zeros() >= f64::MANTISSA_DIGITS - 1
}

impl Lowering<'_, '_> {
    /// The range of an operand that is known to be a number.
    pub(super) fn range(&self, value: Value) -> Option<Range> {
        self.ty(value).numbers().range()
    }

    pub(super) fn arithmetic(&mut self, op: NumOp, args: &[Value], result: Ty) -> Form {
        use NumOp::*;
        let (a, b) = (args[0], args[args.len() - 1]);
        let operands = self.range(a).zip(self.range(b));
        match (op, result.range().filter(|_| operands.is_some())) {
            _ if op.truncates_operands() => self.bitwise(op, a, b),
            (IntAdd | IntSub | IntMul, _) => self.wrapping(op, a, b, result.range().unwrap_or(ALL_INTEGERS)),
            (Add | Sub | Mul | Neg, Some(range)) => self.wrapping(op, a, b, range),
            (IntDiv | IntRem, _) | (Rem, Some(_)) => self.divide(op == IntDiv, a, b),
            (Min | Max | Abs, _) if operands.is_some() => self.choose(op, a, b),
            (Floor | Ceil | Trunc, _) if operands.is_some() => self.push_as_is(a),
            (Rem, None) => self.remainder(a, b),
            (Min | Max, _) if self.asm.hot => self.choose_without_branching(op, a, b),
            _ => self.floating(op, a, b),
        }
    }

    fn bitwise(&mut self, op: NumOp, a: Value, b: Value) -> Form {
        self.push_int32(a);
        if op == NumOp::Clz {
            ops!(self.asm; I32Clz);
            return Form::I32;
        }
        self.push_int32(b);
        ops!(self.asm; match op {
            NumOp::BitAnd => I32And,
            NumOp::BitOr => I32Or,
            NumOp::BitXor => I32Xor,
            NumOp::Shl => I32Shl,
            NumOp::Shr => I32ShrS,
            NumOp::UShr => I32ShrU,
            _ => I32Mul,
        });
        if op == NumOp::UShr { Form::U32 } else { Form::I32 }
    }

    /// ToInt32.
    pub(super) fn push_int32(&mut self, value: Value) {
        if let Some(number) = self.constant(value).and_then(|constant| constant.as_number()) {
            ops!(self.asm; to_int32(number));
        } else if self.range(value).is_some_and(|range| range.is_within(Range::I32)) {
            self.push(value, Form::I32);
        } else if self.range(value).is_some() {
            self.push(value, Form::I64);
            ops!(self.asm; I32WrapI64);
        } else {
            let number = self.operand(value, Form::F64);
            self.asm.routine(Routine::ToInt32, &[number]);
        }
    }

    /// Pushes an integer for instructions of the form's width, wrapped if need be.
    fn push_integer(&mut self, value: Value, form: Form) {
        if form == Form::I64 { self.push(value, form) } else { self.push_int32(value) }
    }

    /// The low bits of a sum, a difference or a product depend on the low bits of the operands alone.
    fn wrapping(&mut self, op: NumOp, a: Value, b: Value, result: Range) -> Form {
        let form = integer_form(result);
        if op == NumOp::Neg {
            ops!(self.asm; form.ty().zero());
        } else {
            self.push_integer(a, form);
        }
        self.push_integer(b, form);
        let (narrow, wide) = match op {
            NumOp::Add | NumOp::IntAdd => (I32Add, I64Add),
            NumOp::Mul | NumOp::IntMul => (I32Mul, I64Mul),
            _ => (I32Sub, I64Sub),
        };
        ops!(self.asm; if form == Form::I64 { wide } else { narrow });
        form
    }

    /// Engines turn a constant divisor into a multiplication themselves.
    fn divide(&mut self, quotient: bool, a: Value, b: Value) -> Form {
        let [dividend, divisor] = [a, b].map(|value| self.range(value).unwrap_or(ALL_INTEGERS));
        let both = dividend.join(divisor);
        let may_overflow = quotient && dividend.contains(i32::MIN.into()) && divisor.contains(-1);
        let (form, div, rem) = match both {
            _ if both.is_within(Range::U32) => (Form::U32, I32DivU, I32RemU),
            _ if both.is_within(Range::I32) && !may_overflow => (Form::I32, I32DivS, I32RemS),
            _ if both.lo >= 0 => (Form::I64, I64DivU, I64RemU),
            _ => (Form::I64, I64DivS, I64RemS),
        };
        self.push_integer(a, form);
        self.push_integer(b, form);
        ops!(self.asm; if quotient { div } else { rem });
        form
    }

    /// The minimum, the maximum or the magnitude of integers.
    fn choose(&mut self, op: NumOp, a: Value, b: Value) -> Form {
        let limit = Range::new(-i64::from(i32::MAX), i32::MAX.into());
        let fits = |value| {
            self.range(value).is_some_and(|range| range.is_within(if op == NumOp::Abs { limit } else { Range::I32 }))
        };
        let (form, sub, less) =
            if fits(a) && fits(b) { (Form::I32, I32Sub, I32LtS) } else { (Form::I64, I64Sub, I64LtS) };
        let first = self.operand(a, form);
        let second = match op {
            NumOp::Abs => self.asm.define(form.ty(), |asm| ops!(asm; form.ty().zero(), first, sub)).into(),
            _ => self.operand(b, form),
        };
        let (if_less, otherwise) = if op == NumOp::Min { (first, second) } else { (second, first) };
        ops!(self.asm; if_less, otherwise, first, second, less, Select);
        form
    }

    /// Engines branch on whether two doubles are equal, which is hard to predict. Taking the pseudo-minimum in both
    /// orders settles the sign of a zero, and leaves only NaN to test for.
    fn choose_without_branching(&mut self, op: NumOp, a: Value, b: Value) -> Form {
        let (exact, pseudo, merge) =
            if op == NumOp::Min { (F64Min, F64x2PMin, V128Or) } else { (F64Max, F64x2PMax, V128And) };
        let (a, b) = (self.operand(a, Form::F64), self.operand(b, Form::F64));
        let sum = self.asm.define(Type::F64, |asm| ops!(asm; a, b, F64Add));
        ops!(self.asm; sum, sum, F64Eq);
        self.asm.when(Some(Type::F64), Likely);
        ops!(self.asm; a, F64x2Splat, b, F64x2Splat, pseudo, b, F64x2Splat, a, F64x2Splat, pseudo, merge);
        ops!(self.asm; F64x2ExtractLane { idx: 0 }, Else, a, b, exact, End);
        Form::F64
    }

    fn remainder(&mut self, a: Value, b: Value) -> Form {
        let divisor = self.range(b).filter(|range| !range.contains(0));
        if self.range(a).is_some() && divisor.is_some() {
            // The sign of the dividend makes a zero negative.
            let form = self.divide(false, a, b);
            self.asm.convert(form, Form::F64);
            self.push(a, Form::F64);
            ops!(self.asm; F64Copysign);
        } else {
            let (routine, form) = match divisor {
                Some(range) if range.lo > 0 => (Routine::RemainderByInteger, Form::I64),
                _ => (Routine::Remainder, Form::F64),
            };
            let operands = [self.operand(a, Form::F64), self.operand(b, form)];
            self.asm.routine(routine, &operands);
        }
        Form::F64
    }

    fn floating(&mut self, op: NumOp, a: Value, b: Value) -> Form {
        self.push(a, Form::F64);
        let divisor = self.constant(b).and_then(|constant| constant.as_number()).filter(|_| op == NumOp::Div);
        if let Some(divisor) = divisor.filter(|&divisor| self.asm.hot && is_power_of_two(divisor)) {
            ops!(self.asm; divisor.recip(), F64Mul);
            return Form::F64;
        }
        if !op.is_unary() {
            self.push(b, Form::F64);
        }
        match op {
            NumOp::Add => ops!(self.asm; F64Add),
            NumOp::Sub => ops!(self.asm; F64Sub),
            NumOp::Mul => ops!(self.asm; F64Mul),
            NumOp::Div => ops!(self.asm; F64Div),
            NumOp::Min => ops!(self.asm; F64Min),
            NumOp::Max => ops!(self.asm; F64Max),
            NumOp::Neg => ops!(self.asm; F64Neg),
            NumOp::Abs => ops!(self.asm; F64Abs),
            NumOp::Sqrt => ops!(self.asm; F64Sqrt),
            NumOp::Floor => ops!(self.asm; F64Floor),
            NumOp::Ceil => ops!(self.asm; F64Ceil),
            NumOp::Trunc => ops!(self.asm; F64Trunc),
            NumOp::Fround => ops!(self.asm; F32DemoteF64, F64PromoteF32),
            _ => unreachable!("{op:?} is on integers"),
        }
        Form::F64
    }

    pub(super) fn compare(&mut self, comparison: Comparison, a: Value, b: Value) {
        let (form, instructions): (_, [BinaryOp; 3]) = match self.range(a).zip(self.range(b)) {
            Some((a, b)) if a.join(b).is_within(Range::I32) => (Form::I32, [I32LtS, I32LeS, I32Eq]),
            Some(_) => (Form::I64, [I64LtS, I64LeS, I64Eq]),
            None => (Form::F64, [F64Lt, F64Le, F64Eq]),
        };
        self.push(a, form);
        self.push(b, form);
        ops!(self.asm; instructions[comparison as usize]);
    }

    /// Pushes a value that is known to be of a narrower type.
    pub(super) fn push_assumed(&mut self, value: Value, ty: Ty) -> Form {
        let is_shiftable = Form::of(ty) == Form::I64 && ty.range().is_some_and(|range| range.is_within(SHIFTABLE));
        if !(is_shiftable && self.asm.hot && matches!(self.form(value), Form::F64 | Form::Boxed)) {
            return self.push_as_is(value);
        }
        self.push(value, Form::F64);
        self.asm.shift_to_i64();
        Form::I64
    }

    pub(super) fn is_integer(&mut self, value: Value, wanted: Range) {
        let (known, narrow) = (self.ty(value).range(), wanted.is_within(Range::I32));
        if let Some(known) = known {
            let form = if known.is_within(Range::I32) { Form::I32 } else { Form::I64 };
            let integer = self.operand(value, form);
            return self.is_within(integer, form, known, wanted);
        }
        if !self.ty(value).may_be(Kinds::NUMBER) {
            return ops!(self.asm; 0);
        }
        // Nothing but an integer in reach of the conversion comes back from it with the same bits.
        let (form, reach) = if narrow { (Form::I32, Range::I32) } else { (Form::I64, ALL_INTEGERS) };
        let bits = self.operand(value, Form::Boxed);
        let integer = self.temporary(form.ty(), |this| {
            ops!(this.asm; bits);
            if !narrow && wanted.is_within(SHIFTABLE) {
                this.asm.convert(Form::Boxed, Form::F64);
                this.asm.shift_to_i64();
            } else {
                this.asm.convert(Form::Boxed, form);
            }
        });
        ops!(self.asm; integer);
        self.asm.convert(form, Form::Boxed);
        ops!(self.asm; bits, I64Eq);
        if !reach.is_within(wanted) {
            self.is_within(integer, form, reach, wanted);
            ops!(self.asm; I32And);
        }
    }

    fn is_within(&mut self, integer: Ins, form: Form, known: Range, wanted: Range) {
        let Some(Range { lo, hi }) = known.meet(wanted) else { return ops!(self.asm; 0) };
        let (sub, at_least, at_most, unsigned_at_most) =
            if form == Form::I32 { (I32Sub, I32GeS, I32LeS, I32LeU) } else { (I64Sub, I64GeS, I64LeS, I64LeU) };
        let constant = |bound: i64| if form == Form::I32 { Ins::I32(bound as i32) } else { Ins::I64(bound) };
        match (lo == known.lo, hi == known.hi) {
            (true, true) => ops!(self.asm; 1),
            (true, false) => ops!(self.asm; integer, constant(hi), at_most),
            (false, true) => ops!(self.asm; integer, constant(lo), at_least),
            _ if wanted == Range::I32 => ops!(self.asm; integer, integer, I64Extend32S, I64Eq),
            _ if lo == 0 => ops!(self.asm; integer, constant(hi), unsigned_at_most),
            _ => ops!(self.asm; integer, constant(lo), sub, constant(hi.wrapping_sub(lo)), unsigned_at_most),
        }
    }

    /// ToNumber of a number or an oddball.
    pub(super) fn coerce_to_number(&mut self, value: Value) -> Form {
        let oddballs = self.ty(value).kinds() & Kinds::ODDBALL;
        match self.form(value) {
            Form::Bool => {
                self.push(value, Form::Bool);
                return Form::I32;
            }
            Form::Ref => {
                let oddball = self.operand(value, Form::Ref);
                self.asm.oddball_to_number(oddball, oddballs);
            }
            _ if oddballs.is_empty() => return self.push_as_is(value),
            _ => {
                let boxed = self.operand(value, Form::Boxed);
                self.asm.routine(Routine::ToNumber(oddballs), &[boxed]);
            }
        }
        Form::F64
    }
}

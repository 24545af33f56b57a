//! Tests of kind, truth and equality. The operands' types choose the least code.

use medlar_abi::cell::string;
use medlar_abi::value::I32_HOLE;
use medlar_ir::{Comparison, Const, Kinds, Value};

use super::Lowering;
use crate::asm::vocabulary::*;
use crate::form::Form;
use crate::routine::{Likeness, Routine};

impl Lowering<'_, '_> {
    pub(super) fn is(&mut self, value: Value, kinds: Kinds) {
        if let Some(answer) = self.ty(value).test(kinds) {
            return ops!(self.asm; i32::from(answer));
        }
        let possible = self.ty(value).kinds();
        let (yes, no) = (possible & kinds, possible - kinds);
        let form = self.form(value);
        let operand = self.operand(value, form);
        match form {
            Form::Bool if yes == Kinds::TRUE => ops!(self.asm; operand),
            Form::Bool => ops!(self.asm; operand, I32Eqz),
            Form::HoleyI32 => {
                ops!(self.asm; operand, I32_HOLE, if yes.contains(Kinds::NUMBER) { I32Ne } else { I32Eq })
            }
            Form::Boxed => self.asm.test_boxed(operand, yes, no),
            _ => {
                ops!(self.asm; operand);
                self.asm.reference_is(yes, no);
            }
        }
    }

    pub(super) fn truthy(&mut self, value: Value) {
        if let Some(answer) = self.ty(value).truthiness() {
            return ops!(self.asm; i32::from(answer));
        }
        let (form, kinds) = (self.form(value), self.ty(value).kinds());
        let operand = self.operand(value, form);
        match form {
            Form::Bool => ops!(self.asm; operand),
            Form::I32 | Form::U32 | Form::HoleyI32 => ops!(self.asm; operand, 0, I32Ne),
            Form::I64 => ops!(self.asm; operand, 0u64, I64Ne),
            Form::F64 => ops!(self.asm; operand, F64Abs, 0.0, F64Gt),
            Form::Ref if !kinds.intersects(Kinds::STRING | Kinds::BIGINT) => self.asm.truthy(operand, form, kinds),
            _ => self.asm.routine(Routine::Truthy(form, if self.asm.hot { kinds } else { Kinds::ANY }), &[operand]),
        }
    }

    pub(super) fn strict_equal(&mut self, a: Value, b: Value) {
        let (left, right) = (self.ty(a), self.ty(b));
        if let Some(answer) = left.strict_equality(right) {
            return ops!(self.asm; i32::from(answer));
        }
        let both_may_be = |kinds| left.may_be(kinds) && right.may_be(kinds);
        let has_contents =
            both_may_be(Kinds::BIGINT) || both_may_be(Kinds::STRING) && left.join(right).may_be(Kinds::TEXT);
        if has_contents && (self.equals_atom(a, b) || self.equals_atom(b, a)) {
            return;
        }
        let likeness = match (both_may_be(Kinds::NUMBER), has_contents) {
            _ if left.is(Kinds::NUMBER) && right.is(Kinds::NUMBER) => return self.compare(Comparison::Eq, a, b),
            _ if left.is(Kinds::NUMBER) || right.is(Kinds::NUMBER) => {
                // As a double, a reference is NaN.
                for operand in [a, b] {
                    self.push(operand, if self.form(operand).is_number() { Form::F64 } else { Form::Boxed });
                    self.asm.code.extend((!self.form(operand).is_number()).then_some(Ins::Unary(F64ReinterpretI64)));
                }
                return ops!(self.asm; F64Eq);
            }
            (false, false) => return self.identical(a, b),
            (true, false) => Likeness::Numbers,
            _ if left.join(right).is(Kinds::STRING) => Likeness::Strings,
            _ if left.join(right).may_be(Kinds::NUMBER) => Likeness::Anything,
            _ => Likeness::Contents,
        };
        let operands = [a, b].map(|operand| self.operand(operand, likeness.form()));
        self.asm.routine(Routine::Equal(likeness), &operands);
    }

    /// Compares them, if the second is a string constant for which there is a shorter way.
    fn equals_atom(&mut self, value: Value, constant: Value) -> bool {
        let (Some(Const::String(atom)), form @ (Form::Ref | Form::Boxed)) = (self.constant(constant), self.form(value))
        else {
            return false;
        };
        let units = self.plan.image.tables.atoms.units(atom);
        if units.is_empty() && self.ty(value).is(Kinds::STRING) {
            self.push(value, Form::Ref);
            ops!(self.asm; Load(Width::I32, string::LENGTH), I32Eqz);
        } else if (1..=size_of::<u64>()).contains(&units.len()) && units.iter().all(|&unit| unit <= 0xFF) {
            let operands = [self.operand(value, form), self.operand(constant, Form::Ref)];
            self.asm.routine(Routine::EqualsShort(form), &operands);
        } else {
            return false;
        }
        true
    }

    /// Whether two values, which are not both numbers, have the same bits.
    pub(super) fn identical(&mut self, a: Value, b: Value) {
        let form = match Form::of(self.ty(a).join(self.ty(b))) {
            form @ (Form::Bool | Form::Ref) => form,
            _ => Form::Boxed,
        };
        self.push(a, form);
        self.push(b, form);
        ops!(self.asm; if form == Form::Boxed { I64Eq } else { I32Eq });
    }
}

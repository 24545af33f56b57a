//! The operations on doubles that Wasm has no instruction for.

use medlar_abi::value::{CANONICAL_NAN, FALSE, NULL, TRUE};
use medlar_ir::{Kinds, MAX_SAFE};

use crate::asm::vocabulary::*;

const TWO_TO_32: f64 = (1u64 << 32) as f64;
const TWO_TO_63: f64 = (1u64 << 63) as f64;

impl Asm {
    /// ToInt32. It calls nothing, so the loop around it keeps its registers.
    pub(super) fn wrap_double(&mut self, number: Ins) {
        ops!(self; number, F64Abs, TWO_TO_63, F64Lt);
        self.when(Some(Type::F64), Likely);
        // Every step is exact, and an infinity becomes NaN, which truncates to zero.
        ops!(self; number, Else, number, number, TWO_TO_32.recip(), F64Mul, F64Trunc, TWO_TO_32, F64Mul, F64Sub, End);
        ops!(self; I64TruncSSatF64, I32WrapI64);
    }

    pub(super) fn remainder(&mut self, a: Ins, b: Ins) {
        let divisor = self.local(Type::I64);
        ops!(self; b, I64TruncSSatF64, Tee(divisor), F64ConvertSI64, b, F64Eq, divisor, 0u64, I64GtS, I32And);
        self.when(Some(Type::F64), Likely);
        self.remainder_by_integer(a, divisor.into());
        ops!(self; Else, a, b, runtime("number_rem"), End);
    }

    pub(super) fn remainder_by_integer(&mut self, a: Ins, divisor: Ins) {
        let dividend = self.local(Type::I64);
        ops!(self; a, I64TruncSSatF64, Tee(dividend), F64ConvertSI64, a, F64Eq);
        ops!(self; dividend, 1u64, I64Sub, MAX_SAFE.cast_unsigned() << 9, I64LtU, I32And);
        self.when(Some(Type::F64), Likely);
        ops!(self; dividend, divisor, I64RemU, F64ConvertSI64, Else, a, 0.0, F64Eq);
        self.when(Some(Type::F64), Even);
        ops!(self; a, Else, a, divisor, F64ConvertSI64, runtime("number_rem"), End, End);
    }

    pub(super) fn boxed_to_number(&mut self, value: Ins, oddballs: Kinds) {
        ops!(self; value);
        self.is_reference();
        self.when(Some(Type::F64), Unlikely);
        let reference = self.define(Type::I32, |asm| ops!(asm; value, I32WrapI64));
        self.oddball_to_number(reference.into(), oddballs);
        ops!(self; Else, value, F64ReinterpretI64, End);
    }

    pub fn oddball_to_number(&mut self, oddball: Ins, kinds: Kinds) {
        let numeric = Kinds::NULL | Kinds::BOOLEAN;
        if !kinds.intersects(numeric) {
            return ops!(self; f64::from_bits(CANONICAL_NAN));
        }
        ops!(self; oddball, TRUE, I32Eq, F64ConvertSI32);
        if !numeric.contains(kinds) {
            const { assert!(NULL < FALSE && FALSE < TRUE) };
            ops!(self; f64::from_bits(CANONICAL_NAN), oddball, NULL, I32Sub, TRUE - NULL, I32LeU, Select);
        }
    }
}

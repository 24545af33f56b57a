//! Tests of kind, truth and equality, each with no more code than the kinds at hand need, and reading strings.

use medlar_abi::cell::{SHAPE, indirect_string, store, string};
use medlar_abi::shape::{self, Builtin};
use medlar_abi::value::{FALSE, box_reference};
use medlar_ir::Kinds;

use crate::asm::vocabulary::*;
use crate::data::ODDBALLS;
use crate::form::Form;
use crate::routine::Routine;

/// What two operands of `===` may have in common, besides identity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Likeness {
    /// Both are strings.
    Strings,
    /// Both are references, perhaps strings or big integers.
    Contents,
    /// Both are boxed, perhaps numbers.
    Numbers,
    /// Both are boxed.
    Anything,
}

impl Likeness {
    pub fn form(self) -> Form {
        if matches!(self, Self::Strings | Self::Contents) { Form::Ref } else { Form::Boxed }
    }
}

fn address_of(kind: Kinds) -> Option<u32> {
    ODDBALLS.iter().find(|(_, builtin)| builtin.kinds() == kind).map(|&(address, _)| address)
}

/// The highest address of these kinds, if they are all oddballs that lie below the other kinds.
fn bound_between(lower: Kinds, higher: Kinds) -> Option<u32> {
    let &(bound, _) = ODDBALLS.iter().rfind(|(_, builtin)| lower.contains(builtin.kinds()))?;
    let is_below = |&(address, builtin): &(u32, Builtin)| address < bound && higher.contains(builtin.kinds());
    (Kinds::ODDBALL.contains(lower) && !ODDBALLS.iter().any(is_below)).then_some(bound)
}

impl Asm {
    /// Whether the reference on the stack, which is of the first kinds or the second, is of the first.
    pub fn reference_is(&mut self, yes: Kinds, no: Kinds) {
        if yes.is_empty() || no.is_empty() {
            ops!(self; Drop, i32::from(no.is_empty()));
        } else if let Some(address) = address_of(yes) {
            ops!(self; address, I32Eq);
        } else if let Some(address) = address_of(no) {
            ops!(self; address, I32Ne);
        } else if let Some(bound) = bound_between(yes, no) {
            ops!(self; bound, I32LeU);
        } else if let Some(bound) = bound_between(no, yes) {
            ops!(self; bound, I32GtU);
        } else {
            ops!(self; Load(Width::I32, SHAPE), Load(Width::I32, shape::KINDS), yes.bits(), I32And, 0, I32Ne);
        }
    }

    /// The same for a boxed value.
    pub fn test_boxed(&mut self, value: Ins, yes: Kinds, no: Kinds) {
        if let Some(address) = address_of(yes) {
            ops!(self; value, box_reference(address), I64Eq);
        } else if let Some(address) = address_of(no) {
            ops!(self; value, box_reference(address), I64Ne);
        } else if yes == Kinds::NUMBER || no == Kinds::NUMBER {
            ops!(self; value);
            self.is_reference();
            if yes == Kinds::NUMBER {
                ops!(self; I32Eqz);
            }
        } else {
            // Shared code need not know what else the value can be, and so is shared more widely.
            self.routine(Routine::Is(yes, if self.hot { no } else { !yes }), &[value]);
        }
    }

    pub(super) fn boxed_is(&mut self, value: Ins, yes: Kinds, no: Kinds) {
        ops!(self; value);
        self.is_reference();
        self.when(Some(Type::I32), Even);
        ops!(self; value, I32WrapI64);
        self.reference_is(yes - Kinds::NUMBER, no - Kinds::NUMBER);
        ops!(self; Else, i32::from(yes.contains(Kinds::NUMBER)), End);
    }

    pub fn truthy(&mut self, value: Ins, form: Form, kinds: Kinds) {
        if form == Form::Boxed {
            ops!(self; value);
            self.is_reference();
            self.when(Some(Type::I32), Even);
            let reference = self.define(Type::I32, |asm| ops!(asm; value, I32WrapI64));
            self.truthy(reference.into(), Form::Ref, kinds - Kinds::NUMBER);
            return ops!(self; Else, value, F64ReinterpretI64, F64Abs, 0.0, F64Gt, End);
        }
        // The second word is zero in the empty string, in the big integer zero, and in oddballs.
        const { assert!(string::LENGTH == store::BYTE_LENGTH) };
        let sized = Kinds::STRING | Kinds::BIGINT;
        let falsy = Kinds::NULLISH | Kinds::FALSE;
        if !kinds.intersects(sized) {
            return ops!(self; value, FALSE, I32GtU);
        }
        ops!(self; value, Load(Width::I32, string::LENGTH), 0, I32Ne);
        if !(sized | falsy).contains(kinds) {
            ops!(self; value);
            self.reference_is(kinds - sized - falsy, kinds & (sized | falsy));
            ops!(self; I32Or);
        }
    }

    pub(super) fn equal(&mut self, a: Ins, b: Ins, likeness: Likeness) {
        match likeness {
            Likeness::Strings | Likeness::Contents => {
                ops!(self; a, b, I32Eq);
                self.when(Some(Type::I32), Even);
                // Equal contents have equal lengths.
                ops!(self; 1, Else, a, Load(Width::I32, string::LENGTH), b, Load(Width::I32, string::LENGTH), I32Eq);
                self.when(Some(Type::I32), Even);
                if likeness == Likeness::Strings {
                    ops!(self; a, b, runtime("string_equal"));
                } else {
                    ops!(self; a, Routine::BoxReference, b, Routine::BoxReference, runtime("strict_equal"));
                }
                ops!(self; Else, 0, End, End);
            }
            Likeness::Numbers | Likeness::Anything => {
                ops!(self; a);
                self.is_reference();
                self.when(Some(Type::I32), Even);
                ops!(self; a, b, I64Eq);
                if likeness == Likeness::Anything {
                    self.when(Some(Type::I32), Even);
                    ops!(self; 1, Else);
                    self.equal_contents(a, b);
                    ops!(self; End);
                }
                // As a double, a reference is NaN.
                ops!(self; Else, a, F64ReinterpretI64, b, F64ReinterpretI64, F64Eq, End);
            }
        }
    }

    /// For boxed values that differ, of which the first is a reference.
    fn equal_contents(&mut self, a: Ins, b: Ins) {
        ops!(self; a, I32WrapI64, Load(Width::I32, SHAPE), Load(Width::I32, shape::KINDS));
        ops!(self; (Kinds::STRING | Kinds::BIGINT).bits(), I32And);
        self.when(Some(Type::I32), Even);
        ops!(self; a, b, runtime("strict_equal"), Else, 0, End);
    }

    /// A flat Latin-1 string is compared with a short atom as one word.
    pub(super) fn equals_short(&mut self, value: Ins, form: Form, atom: Ins) {
        let done = self.block(Some(Type::I32));
        let differs = self.block(None);
        let mut cell = value;
        if form == Form::Boxed {
            ops!(self; value);
            self.is_reference();
            ops!(self; I32Eqz, BrIf(differs, Even));
            cell = self.define(Type::I32, |asm| ops!(asm; value, I32WrapI64)).into();
        }
        let length = self.local(Type::I32);
        ops!(self; cell, Load(Width::I32, string::LENGTH), atom, Load(Width::I32, string::LENGTH), Tee(length));
        ops!(self; I32Ne, BrIf(differs, Even), cell, Load(Width::I32, SHAPE), Builtin::Latin1.address(), I32Eq);
        self.when(Some(Type::I32), Likely);
        // A shift counts modulo 64, so this one drops the bytes past the end.
        ops!(self; cell, Load(Width::I64, string::DATA), atom, Load(Width::I64, string::DATA), I64Xor);
        ops!(self; length, -8, I32Mul, I64ExtendUI32, I64Shl, I64Eqz, Else);
        ops!(self; cell, atom, runtime("equals_string"), End, Br(done), End, 0, End);
    }

    /// Reads Latin-1 strings, and slices of them, without a call.
    pub(super) fn char_code(&mut self, text: Ins, index: Ins) {
        let base = self.local(Type::I32);
        let done = self.block(Some(Type::I32));
        let slow = self.block(None);
        ops!(self; text, Load(Width::I32, SHAPE), Builtin::Latin1.address(), I32Eq);
        self.when(Some(Type::I32), Even);
        ops!(self; text, Else);
        ops!(self; text, Load(Width::I32, SHAPE), Builtin::IndirectString.address(), I32Ne, BrIf(slow, Unlikely));
        ops!(self; text, Load(Width::I32, indirect_string::RIGHT), BrIf(slow, Unlikely));
        ops!(self; text, Load(Width::I32, indirect_string::LEFT), Tee(base));
        ops!(self; Load(Width::I32, SHAPE), Builtin::Latin1.address(), I32Ne, BrIf(slow, Unlikely));
        ops!(self; base, text, Load(Width::I32, indirect_string::START), I32Add, End);
        ops!(self; index, I32Add, Load(Width::U8, string::DATA), Br(done), End);
        ops!(self; text, index, runtime("string_char_code"), End);
    }
}

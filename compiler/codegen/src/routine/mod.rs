//! Sequences too long to repeat everywhere. Each is written once, and is either expanded in hot code or becomes a
//! small function that the rest of the module shares.

mod caches;
mod elements;
mod heap;
mod numbers;
mod throws;
mod values;

use medlar_abi::value::{HOLE, UNDEFINED, box_reference};
use medlar_ir::{Kinds, Storage};

use crate::asm::Signature;
use crate::asm::vocabulary::*;
use crate::form::Form;

pub use elements::Access;
pub use values::Likeness;

/// Operands are given in brackets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Routine {
    /// `[reference]`.
    BoxReference,
    /// `[stack pointer, count, index]`: a stacked argument, or `undefined`.
    Argument,
    /// `[shape, second word, size]`: a new cell, of which only the first two words are written.
    Allocate,
    /// `[array, store, count]`: writes the rest of a new array.
    FillArray,
    /// `[cell, offset, value]`, with the forms of the value and of the slot: follows a store.
    Barrier(Form, Form),
    /// `[double]`.
    ToInt32,
    /// `[double, double]`.
    Remainder,
    /// `[double, positive i64]`.
    RemainderByInteger,
    /// `[boxed]`: ToNumber of a number or one of these oddballs.
    ToNumber(Kinds),
    /// `[boxed]`, of the first kinds or the second: whether it is of the first.
    Is(Kinds, Kinds),
    /// `[value]`, of this form and these kinds.
    Truthy(Form, Kinds),
    /// `[a, b]`: `===`.
    Equal(Likeness),
    /// `[value, atom]`, with the form of the value: `===`, for an atom of one to eight Latin-1 characters.
    EqualsShort(Form),
    /// `[string, index]`.
    CharCode,
    /// `[array, index]`, with the forms of the index and the result.
    GetElement(Access, Form, Form),
    /// `[array, index, value]`, with the form of the index, and whether the value may be young.
    SetElement(Access, Form, bool),
    /// `[array, index]`.
    HasElement(Access, Form),
    /// `[array, value]`, and whether the value may be young.
    Push(Access, bool),
    Pop(Access),
    /// `[boxed]`: starts a new throw.
    Throw,
    /// Starts the throw of a stack overflow.
    Overflow,
    /// `[site number]`: records that a throw passed there.
    Trace,
}

impl Routine {
    /// Whether the result depends on nothing that changes, and nothing else happens.
    pub fn is_pure(self) -> bool {
        use Routine::*;
        matches!(self, BoxReference | ToInt32 | Remainder | RemainderByInteger | ToNumber(_))
    }

    pub fn signature(self) -> Signature {
        use Type::{F64, I32, I64};
        match self {
            Self::BoxReference => Signature::new(&[I32], &[I64]),
            Self::Argument => Signature::new(&[I32, I32, I32], &[I64]),
            Self::Allocate => Signature::new(&[I32, I32, I32], &[I32]),
            Self::FillArray => Signature::new(&[I32, I32, I32], &[]),
            Self::Barrier(form, _) => Signature::new(&[I32, I32, form.ty()], &[]),
            Self::ToInt32 => Signature::new(&[F64], &[I32]),
            Self::Remainder => Signature::new(&[F64, F64], &[F64]),
            Self::RemainderByInteger => Signature::new(&[F64, I64], &[F64]),
            Self::ToNumber(_) => Signature::new(&[I64], &[F64]),
            Self::Is(..) => Signature::new(&[I64], &[I32]),
            Self::Truthy(form, _) => Signature::new(&[form.ty()], &[I32]),
            Self::Equal(likeness) => Signature::new(&[likeness.form().ty(); 2], &[I32]),
            Self::EqualsShort(form) => Signature::new(&[form.ty(), I32], &[I32]),
            Self::CharCode => Signature::new(&[I32, I32], &[I32]),
            Self::GetElement(_, index, result) => Signature::new(&[I32, index.ty()], &[result.ty()]),
            Self::SetElement(access, index, _) => Signature::new(&[I32, index.ty(), access.form().ty()], &[]),
            Self::HasElement(_, index) => Signature::new(&[I32, index.ty()], &[I32]),
            Self::Push(access, _) => Signature::new(&[I32, access.form().ty()], &[]),
            Self::Pop(_) => Signature::new(&[I32], &[]),
            Self::Throw => Signature::new(&[I64], &[]),
            Self::Overflow => Signature::default(),
            Self::Trace => Signature::new(&[I32], &[]),
        }
    }

    /// The shared function.
    pub fn assemble(self) -> Asm {
        let mut asm = Asm::new(self.signature());
        asm.hot = true;
        let params: Vec<_> = asm.params().map(Ins::Get).collect();
        asm.expand(self, &params);
        asm.compact();
        asm
    }
}

impl Asm {
    /// Each operand is one instruction, which may be repeated.
    pub fn routine(&mut self, routine: Routine, operands: &[Ins]) {
        if self.hot {
            self.expand(routine, operands);
        } else {
            self.code.extend(operands);
            ops!(self; routine);
        }
    }

    fn expand(&mut self, routine: Routine, operands: &[Ins]) {
        match (routine, operands) {
            (Routine::BoxReference, &[reference]) => {
                ops!(self; reference);
                self.convert(Form::Ref, Form::Boxed);
            }
            (Routine::Argument, &[sp, count, index]) => {
                ops!(self; sp, index, Storage::Boxed.size_log2(), I32Shl, I32Add, Load(Width::I64, 0));
                ops!(self; box_reference(UNDEFINED), index, count, I32LtU, Select);
            }
            (Routine::Allocate, &[shape, second, size]) => self.allocate(shape, second, size),
            (Routine::FillArray, &[array, store, count]) => self.fill_array(array, store, count),
            (Routine::Barrier(form, stored), &[cell, offset, value]) => {
                self.barrier(cell, offset, stored, (value, form))
            }
            (Routine::ToInt32, &[number]) => self.wrap_double(number),
            (Routine::Remainder, &[a, b]) => self.remainder(a, b),
            (Routine::RemainderByInteger, &[a, b]) => self.remainder_by_integer(a, b),
            (Routine::ToNumber(oddballs), &[value]) => self.boxed_to_number(value, oddballs),
            (Routine::Is(yes, no), &[value]) => self.boxed_is(value, yes, no),
            (Routine::Truthy(form, kinds), &[value]) => self.truthy(value, form, kinds),
            (Routine::Equal(likeness), &[a, b]) => self.equal(a, b, likeness),
            (Routine::EqualsShort(form), &[value, atom]) => self.equals_short(value, form, atom),
            (Routine::CharCode, &[string, index]) => self.char_code(string, index),
            (Routine::GetElement(access, form, result), &[array, index]) => {
                self.get_element(access, array, (index, form), result);
            }
            (Routine::SetElement(access, form, may_be_young), &[array, index, value]) => {
                self.set_element(access, array, (index, form), value, may_be_young);
            }
            (Routine::HasElement(access, form), &[array, index]) => self.has_element(access, array, (index, form)),
            (Routine::Push(access, may_be_young), &[array, value]) => {
                self.push_element(access, array, value, may_be_young);
            }
            (Routine::Pop(access), &[array]) => self.pop_element(access, array),
            (Routine::Throw, &[value]) => self.throw(value),
            (Routine::Overflow, []) => self.throw(box_reference(HOLE).into()),
            (Routine::Trace, &[site]) => self.trace(site),
            _ => unreachable!("{routine:?} has the wrong number of operands"),
        }
    }
}

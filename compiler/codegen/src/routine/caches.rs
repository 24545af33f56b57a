//! The common cases of inline caches. The runtime has the others, and fills the caches in.

use medlar_abi::cell::{SHAPE, array, cache, string};
use medlar_abi::shape;
use medlar_ir::Kinds;

use crate::asm::Label;
use crate::asm::vocabulary::*;
use crate::data::Address;
use crate::form::Form;

/// A value that is `Form::Ref` or `Form::Boxed`.
pub type Operand = (Ins, Form);

impl Asm {
    fn push_boxed(&mut self, (value, form): Operand) {
        ops!(self; value);
        self.convert(form, Form::Boxed);
    }

    /// The reference. Branches for a number.
    fn cell_of(&mut self, (value, form): Operand, otherwise: Label) -> Ins {
        if form == Form::Ref {
            return value;
        }
        ops!(self; value);
        self.is_reference();
        ops!(self; I32Eqz, BrIf(otherwise, Unlikely));
        self.define(Type::I32, |asm| ops!(asm; value, I32WrapI64)).into()
    }

    /// The receiver, if it has the shape that the cache is for. Otherwise branches.
    fn cached_cell(&mut self, receiver: Operand, site: Address, otherwise: Label) -> Ins {
        let cell = self.cell_of(receiver, otherwise);
        ops!(self; cell, Load(Width::I32, SHAPE), site, Load(Width::I32, cache::SHAPE), I32Ne, BrIf(otherwise, Unlikely));
        cell
    }

    /// `fast` pushes a boxed answer or branches, and `function` of the runtime then finds it.
    fn ask(&mut self, function: &'static str, receiver: Operand, site: Address, fast: impl FnOnce(&mut Self, Label)) {
        let done = self.block(Some(Type::I64));
        let slow = self.block(None);
        fast(self, slow);
        ops!(self; Br(done), End);
        self.push_boxed(receiver);
        ops!(self; site, runtime(function), End);
    }

    pub fn cached_answer(&mut self, function: &'static str, receiver: Operand, site: Address) {
        self.ask(function, receiver, site, |asm, slow| {
            let cell = asm.cached_cell(receiver, site, slow);
            ops!(asm; cell, site, Load(Width::I32, cache::MASK), I32And);
            ops!(asm; site, Load(Width::I32, cache::OFFSET), I32Add, Load(Width::I64, 0));
        });
    }

    /// Arrays and strings of all shapes have their length in one place each.
    pub fn cached_length(&mut self, receiver: Operand, site: Address) {
        self.ask("get_cached", receiver, site, |asm, slow| {
            let (cell, kinds) = (asm.cell_of(receiver, slow), asm.local(Type::I32));
            ops!(asm; cell, Load(Width::I32, SHAPE), Load(Width::I32, shape::KINDS), Tee(kinds));
            ops!(asm; (Kinds::ARRAY | Kinds::STRING).bits(), I32And, I32Eqz, BrIf(slow, Unlikely));
            ops!(asm; cell, array::LENGTH, string::LENGTH, kinds, Kinds::ARRAY.bits(), I32And, Select, I32Add);
            ops!(asm; Load(Width::I32, 0));
            asm.convert(Form::U32, Form::Boxed);
        });
    }

    /// Pushes whether it is done.
    pub fn cached_set(&mut self, receiver: Operand, value: Ins, may_be_young: bool, site: Address) {
        let done = self.block(Some(Type::I32));
        let slow = self.block(None);
        let (cell, field) = (self.cached_cell(receiver, site, slow), self.local(Type::I32));
        ops!(self; cell, site, Load(Width::I32, cache::NEXT_SHAPE), Store(Width::I32, SHAPE));
        ops!(self; cell, site, Load(Width::I32, cache::OFFSET), I32Add, Tee(field), value, Store(Width::I64, 0));
        if may_be_young {
            self.barrier(field.into(), 0.into(), Form::Boxed, (value, Form::Boxed));
        }
        ops!(self; 1, Br(done), End);
        self.push_boxed(receiver);
        ops!(self; value, site, runtime("set_cached"), End);
    }
}

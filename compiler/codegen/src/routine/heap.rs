//! Allocation and the write barrier.

use medlar_abi::cell::{SHAPE, array, record};
use medlar_abi::memory::{ALLOCATION_LIMIT, ALLOCATION_TOP, NURSERY_SIZE, NURSERY_START};
use medlar_abi::value::box_reference;

use crate::asm::vocabulary::*;
use crate::form::Form;

impl Asm {
    pub(super) fn allocate(&mut self, shape: Ins, second_word: Ins, size: Ins) {
        let (cell, end) = (self.local(Type::I32), self.local(Type::I32));
        ops!(self; 0, Load(Width::I32, ALLOCATION_TOP), Tee(cell), size, I32Add, Tee(end));
        ops!(self; 0, Load(Width::I32, ALLOCATION_LIMIT), I32GtU);
        self.when(None, Unlikely);
        ops!(self; size, runtime("allocate_slow"), Set(cell));
        ops!(self; Else, 0, end, Store(Width::I32, ALLOCATION_TOP), End);
        if let (Ins::Address(shape), Ins::I32(0)) = (shape, second_word) {
            ops!(self; cell, Ins::WideAddress(0, shape), Store(Width::I64, SHAPE));
        } else {
            ops!(self; cell, shape, Store(Width::I32, SHAPE), cell, second_word, Store(Width::I32, record::EXTRA));
        }
        ops!(self; cell);
    }

    pub(super) fn fill_array(&mut self, cell: Ins, store: Ins, count: Ins) {
        ops!(self; cell, store, Store(Width::I32, array::STORE));
        for offset in [array::LENGTH, array::DENSE, array::CAPACITY] {
            ops!(self; cell, count, Store(Width::I32, offset));
        }
    }

    pub(super) fn barrier(&mut self, (slot, stored): (Ins, Form), (value, form): (Ins, Form)) {
        let remember = if stored == Form::Boxed { "remember_boxed" } else { "remember_ref" };
        if form == Form::Boxed {
            ops!(self; value, box_reference(NURSERY_START), I64Sub, u64::from(NURSERY_SIZE), I64LtU);
        } else {
            ops!(self; value, NURSERY_START, I32Sub, NURSERY_SIZE, I32LtU);
        }
        self.when(None, Even);
        ops!(self; slot, NURSERY_START, I32Sub, NURSERY_SIZE, I32GeU);
        self.when(None, Unlikely);
        ops!(self; slot, runtime(remember), End, End);
    }
}

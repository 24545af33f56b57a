//! Allocation and the write barrier.

use medlar_abi::cell::{SHAPE, array, record};
use medlar_abi::memory::{ALLOCATION_LIMIT, ALLOCATION_TOP, NURSERY_SIZE, NURSERY_START};
use medlar_abi::value::box_reference;

use crate::asm::Local;
use crate::asm::vocabulary::*;
use crate::form::Form;

impl Asm {
    /// Takes this many bytes from the heap. They must all be cells by the next safepoint.
    pub fn reserve(&mut self, size: Ins) -> Local {
        let (start, end) = (self.local(Type::I32), self.local(Type::I32));
        ops!(self; 0, Load(Width::I32, ALLOCATION_TOP), Tee(start), size, I32Add, Tee(end));
        ops!(self; 0, Load(Width::I32, ALLOCATION_LIMIT), I32GtU);
        self.when(None, Unlikely);
        ops!(self; size, runtime("allocate_slow"), Set(start));
        ops!(self; Else, 0, end, Store(Width::I32, ALLOCATION_TOP), End);
        start
    }

    pub fn write_header(&mut self, cell: Ins, shape: Ins, second_word: Ins) {
        if let (Ins::Address(shape), Ins::I32(word)) = (shape, second_word) {
            ops!(self; cell, Ins::WideAddress(word.cast_unsigned(), shape), Store(Width::I64, SHAPE));
        } else {
            ops!(self; cell, shape, Store(Width::I32, SHAPE), cell, second_word, Store(Width::I32, record::EXTRA));
        }
    }

    pub(super) fn allocate(&mut self, shape: Ins, second_word: Ins, size: Ins) {
        let cell = self.reserve(size);
        self.write_header(cell.into(), shape, second_word);
        ops!(self; cell);
    }

    pub(super) fn fill_array(&mut self, cell: Ins, store: Ins, count: Ins) {
        if let (Ins::I32(0), Ins::I32(0)) = (store, count) {
            const { assert!(array::SIZE - array::STORE == 16) };
            return ops!(self; cell, 0u64, Store(Width::I64, array::STORE), cell, 0u64, Store(Width::I64, array::STORE + 8));
        }
        ops!(self; cell, store, Store(Width::I32, array::STORE));
        for offset in [array::LENGTH, array::DENSE, array::CAPACITY] {
            ops!(self; cell, count, Store(Width::I32, offset));
        }
    }

    /// `cell` is any address within the cell that is no higher than the slot.
    pub(super) fn barrier(&mut self, cell: Ins, offset: Ins, stored: Form, (value, form): (Ins, Form)) {
        // No cell that can be written lies below the nursery.
        ops!(self; cell, NURSERY_START + NURSERY_SIZE, I32GeU);
        self.when(None, Even);
        if form == Form::Boxed {
            ops!(self; value, box_reference(NURSERY_START), I64Sub, u64::from(NURSERY_SIZE), I64LtU);
        } else {
            ops!(self; value, NURSERY_START, I32Sub, NURSERY_SIZE, I32LtU);
        }
        self.when(None, Unlikely);
        let remember = if stored == Form::Boxed { "remember_boxed" } else { "remember_ref" };
        ops!(self; cell, offset, I32Add, runtime(remember), End, End);
    }
}

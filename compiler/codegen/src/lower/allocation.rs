//! New records and arrays.

use medlar_abi::cell::{ALIGN, array, record, store};
use medlar_abi::shape::Builtin;
use medlar_ir::{Const, Inst, Kinds, Op, ShapeId, Storage, Value};

use super::Lowering;
use crate::asm::Local;
use crate::asm::vocabulary::*;
use crate::data::Address;
use crate::form::Form;
use crate::routine::{Access, Routine};

const WORD: u32 = 4;

/// From this many constant elements on, an array literal is copied from static data.
const COPIED_ELEMENTS: usize = 8;

/// Far below the size of what the heap treats as one large cell.
const LARGEST_BATCH: u32 = 512;

/// Room that was taken at once for several cells.
#[derive(Clone, Copy)]
pub struct Batch {
    start: Local,
    used: u32,
    size: u32,
}

impl Lowering<'_, '_> {
    /// Before the first of these instructions, takes room for as many of their cells as are sure to be made.
    pub(super) fn start_batch(&mut self, insts: &[Value]) {
        let mut insts = insts.iter().map(|&inst| &self.function.values[inst]).peekable();
        if self.batch.is_some() || !self.asm.hot || insts.peek().is_none_or(|first| self.bytes_for(first) == 0) {
            return;
        }
        let mut size = 0;
        for bytes in insts.take_while(|inst| !inst.op.may_throw()).map(|inst| self.bytes_for(inst)) {
            if size + bytes > LARGEST_BATCH {
                break;
            }
            size += bytes;
        }
        self.batch = (size > 0).then(|| Batch { start: self.asm.reserve(size.into()), used: 0, size });
    }

    fn bytes_for(&self, inst: &Inst) -> u32 {
        let bytes = match inst.op {
            Op::Allocate(shape) => self.plan.image.shapes[shape].geometry.size,
            Op::AllocateArray(_, elements) => match inst.args.len() as u32 - 1 {
                0 => array::SIZE,
                count => array::SIZE + store::DATA + count * elements.storage.size(),
            },
            _ => 0,
        };
        bytes.next_multiple_of(ALIGN)
    }

    /// A new object, with nothing but its header written.
    fn allocate_object(&mut self, id: ShapeId, prototype: Value, size: u32) -> Ins {
        let mut shape = Ins::Address(self.data.shape(id));
        if self.plan.image.shapes[id].prototype.is_none() && self.plan.image.shapes[id].kinds != Kinds::CELL {
            shape = self.temporary(Type::I32, |this| {
                ops!(this.asm; shape);
                this.push(prototype, Form::Ref);
                ops!(this.asm; runtime("shape_with_prototype"));
            });
        }
        self.allocate_cell(shape, 0, size)
    }

    fn allocate_cell(&mut self, shape: Ins, second_word: u32, size: u32) -> Ins {
        let size = size.next_multiple_of(ALIGN);
        let Some(Batch { start, used, size: reserved }) = self.batch else {
            self.asm.routine(Routine::Allocate, &[shape, second_word.into(), size.into()]);
            return self.asm.pop(Type::I32).into();
        };
        self.batch = (used + size < reserved).then_some(Batch { start, used: used + size, size: reserved });
        let cell = if used == 0 { start } else { self.asm.define(Type::I32, |asm| ops!(asm; start, used, I32Add)) };
        self.asm.write_header(cell.into(), shape, second_word.into());
        cell.into()
    }

    pub(super) fn allocate_record(&mut self, id: ShapeId, prototype: Value, values: &[Value]) -> Form {
        let shape = &self.plan.image.shapes[id];
        let cell = self.allocate_object(id, prototype, shape.geometry.size);
        let mut is_written = vec![false; shape.geometry.size.div_ceil(WORD) as usize + 1];
        for (field, &value) in shape.fields.iter().zip(values) {
            ops!(self.asm; cell);
            self.store(value, Form::in_memory(field.storage), field.storage, field.offset);
            is_written[(field.offset / WORD) as usize..][..field.storage.size().div_ceil(WORD) as usize].fill(true);
        }
        for offset in (record::FIELDS..shape.geometry.size).step_by(ALIGN as usize) {
            match is_written[(offset / WORD) as usize..] {
                [false, false, ..] => ops!(self.asm; cell, 0u64, Store(Width::I64, offset)),
                [false, ..] => ops!(self.asm; cell, 0, Store(Width::I32, offset)),
                [_, false, ..] => ops!(self.asm; cell, 0, Store(Width::I32, offset + WORD)),
                _ => {}
            }
        }
        ops!(self.asm; cell);
        Form::Ref
    }

    pub(super) fn allocate_array(&mut self, id: ShapeId, access: Access, prototype: Value, values: &[Value]) -> Form {
        let store = if values.is_empty() { Ins::I32(0) } else { self.allocate_store(access, values) };
        let cell = self.allocate_object(id, prototype, array::SIZE);
        self.asm.routine(Routine::FillArray, &[cell, store, (values.len() as u32).into()]);
        ops!(self.asm; cell);
        Form::Ref
    }

    /// A store of zeros, of a constant size.
    pub(super) fn allocate_activation(&mut self, size: Value) -> Form {
        let bytes = self.constant(size).and_then(Const::as_number).expect("the size is a constant") as u32;
        let shape = Address::fixed(Builtin::BoxedStore.address()).into();
        self.asm.routine(Routine::Allocate, &[shape, bytes.into(), (store::DATA + bytes).into()]);
        let cell = self.asm.pop(Type::I32);
        for offset in (store::DATA..store::DATA + bytes).step_by(ALIGN as usize) {
            ops!(self.asm; cell, 0u64, Store(Width::I64, offset));
        }
        ops!(self.asm; cell);
        Form::Ref
    }

    fn allocate_store(&mut self, access: Access, values: &[Value]) -> Ins {
        let storage = access.storage;
        let builtin = match storage {
            Storage::Boxed => Builtin::BoxedStore,
            Storage::Ref => Builtin::RefStore,
            _ => Builtin::RawStore,
        };
        let bytes = values.len() as u32 * storage.size();
        let cell = self.allocate_cell(Address::fixed(builtin.address()).into(), bytes, store::DATA + bytes);
        let constants: Vec<_> = values.iter().map(|&value| self.constant(value)).collect();
        let is_copied = constants.iter().flatten().count() >= COPIED_ELEMENTS;
        if is_copied {
            let initial: Vec<_> = constants.iter().map(|constant| constant.unwrap_or(Const::Hole)).collect();
            ops!(self.asm; cell, store::DATA, I32Add, self.data.elements(&initial, storage), bytes, Ins::MemoryCopy);
        }
        for ((index, &value), constant) in (0..).zip(values).zip(constants) {
            if !is_copied || constant.is_none() {
                ops!(self.asm; cell);
                self.store(value, access.form(), storage, store::DATA + index * storage.size());
            }
        }
        cell
    }
}

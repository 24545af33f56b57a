//! Records, arrays, strings and module variables.

use medlar_abi::cell::{ALIGN, SHAPE, array, record, store, string};
use medlar_abi::shape::{self, Builtin};
use medlar_ir::{Const, Field, GlobalId, Inst, Kinds, Op, Range, ShapeId, Storage, Value};

use super::Lowering;
use crate::asm::vocabulary::*;
use crate::data::{Address, Variable};
use crate::form::{Form, width_of};
use crate::routine::{Access, Routine};

const WORD: u32 = 4;

/// From this many constant elements on, an array literal is copied from static data.
const COPIED_ELEMENTS: usize = 8;

impl Lowering<'_, '_> {
    pub(super) fn object_operation(&mut self, inst: &Inst) -> Option<Form> {
        let args = &inst.args[..];
        match inst.op {
            Op::Store(field) => self.store_field(args[0], field, args[1]),
            Op::StoreGlobal(global) => self.store_variable(global, args[0]),
            Op::SetElement(elements) => {
                let (access, form) = (elements.into(), self.index_form(args[1]));
                let operands =
                    [self.operand(args[0], Form::Ref), self.operand(args[1], form), self.element(access, args[2])];
                self.asm
                    .routine(Routine::SetElement(access, form, self.may_be_young(args[2], access.storage)), &operands);
            }
            Op::Push(elements) => {
                let operands = [self.operand(args[0], Form::Ref), self.element(elements.into(), args[1])];
                self.asm
                    .routine(Routine::Push(elements.into(), self.may_be_young(args[1], elements.storage)), &operands);
            }
            Op::StoreElement(elements) => {
                let value = self.element(elements.into(), args[2]);
                self.element_address(elements.into(), args[0], args[1]);
                self.asm.store_element(elements.into(), value, self.may_be_young(args[2], elements.storage));
            }
            _ => return Some(self.object_value(inst)),
        }
        None
    }

    fn object_value(&mut self, inst: &Inst) -> Form {
        let args = &inst.args[..];
        match inst.op {
            Op::Allocate(shape) => self.allocate_record(shape, args[0], &args[1..]),
            Op::AllocateArray(shape, elements) => self.allocate_array(shape, elements.into(), args[0], &args[1..]),
            Op::Load(field) => self.load(args[0], field.offset, field.storage),
            Op::LoadGlobal(global) => self.load_variable(global),
            Op::StringLength => self.load(args[0], string::LENGTH, Storage::I32),
            Op::Length(elements) => self.load(args[0], Access::from(elements).length_offset(), Storage::U32),
            Op::ClassOf => self.class_of(args[0]),
            Op::PrototypeOf => {
                self.load(args[0], SHAPE, Storage::Ref);
                ops!(self.asm; Load(Width::I32, shape::PROTOTYPE));
                Form::Ref
            }
            Op::HasFlags(flags) => {
                self.load(args[0], SHAPE, Storage::Ref);
                ops!(self.asm; Load(Width::U8, shape::FLAGS), u32::from(flags.bits()), I32And, 0, I32Ne);
                Form::Bool
            }
            Op::CharCode => {
                let operands = [self.operand(args[0], Form::Ref), self.operand(args[1], Form::I32)];
                self.asm.routine(Routine::CharCode, &operands);
                Form::I32
            }
            Op::GetElement(elements) => {
                let (index, result) = (self.index_form(args[1]), Form::of(inst.ty));
                let operands = [self.operand(args[0], Form::Ref), self.operand(args[1], index)];
                self.asm.routine(Routine::GetElement(elements.into(), index, result), &operands);
                result
            }
            Op::HasElement(elements) => {
                let index = self.index_form(args[1]);
                let operands = [self.operand(args[0], Form::Ref), self.operand(args[1], index)];
                self.asm.routine(Routine::HasElement(elements.into(), index), &operands);
                Form::Bool
            }
            Op::InBounds(elements) => self.in_bounds(elements.into(), args[0], args[1]),
            Op::LoadElement(elements) => {
                self.element_address(elements.into(), args[0], args[1]);
                self.asm.load_element(elements.into());
                Access::from(elements).form()
            }
            Op::CachedGet(key) => self.through_cache("get_cached", key, args, Form::Boxed),
            Op::CachedSet(key) => self.through_cache("set_cached", key, args, Form::Bool),
            ref op => unreachable!("{op:?} is left in {} at code generation", self.id),
        }
    }

    fn through_cache(&mut self, function: &'static str, key: Const, args: &[Value], result: Form) -> Form {
        args.iter().for_each(|&arg| self.push(arg, Form::Boxed));
        ops!(self.asm; self.data.cache(key), runtime(function));
        result
    }

    fn load(&mut self, cell: Value, offset: u32, storage: Storage) -> Form {
        self.push(cell, Form::Ref);
        ops!(self.asm; Load(width_of(storage), offset));
        Form::in_memory(storage)
    }

    fn may_be_young(&self, value: Value, storage: Storage) -> bool {
        matches!(storage, Storage::Boxed | Storage::Ref)
            && self.ty(value).may_be(Kinds::MOVABLE)
            && self.constant(value).is_none()
    }

    /// Stores at an offset from the address on the stack, without a barrier.
    fn store(&mut self, value: Value, form: Form, storage: Storage, offset: u32) {
        if form == Form::Boxed && self.form(value).is_number() {
            self.push(value, Form::F64);
            ops!(self.asm; Store(Width::F64, offset));
        } else {
            self.push(value, form);
            ops!(self.asm; Store(width_of(storage), offset));
        }
    }

    fn store_field(&mut self, record: Value, Field { offset, storage, .. }: Field, value: Value) {
        let cell = self.operand(record, Form::Ref);
        ops!(self.asm; cell);
        self.store(value, Form::in_memory(storage), storage, offset);
        let is_fresh = self.homes[record].is_some_and(|home| self.fresh.contains(&home.owner));
        if self.may_be_young(value, storage) && !is_fresh {
            let slot = self.asm.define(Type::I32, |asm| ops!(asm; cell, offset, I32Add));
            let form = if self.form(value) == Form::Ref { Form::Ref } else { Form::in_memory(storage) };
            let value = self.operand(value, form);
            self.asm.routine(Routine::Barrier(form, Form::in_memory(storage)), &[slot.into(), value]);
        }
    }

    fn load_variable(&mut self, global: GlobalId) -> Form {
        let form = Form::of(self.plan.image.globals[global].ty);
        match self.data.variable(global) {
            Variable::Root(address) => ops!(self.asm; address, Load(form.ty().width(), 0)),
            Variable::Global(index) => ops!(self.asm; Ins::GlobalGet(index)),
        }
        form
    }

    fn store_variable(&mut self, global: GlobalId, value: Value) {
        let ty = self.plan.image.globals[global].ty;
        match self.data.variable(global) {
            Variable::Root(address) => {
                ops!(self.asm; address);
                self.store(value, Form::of(ty), ty.field_storage(), 0);
            }
            Variable::Global(index) => {
                self.push(value, Form::of(ty));
                ops!(self.asm; Ins::GlobalSet(index));
            }
        }
    }

    fn class_of(&mut self, value: Value) -> Form {
        if !self.ty(value).may_be(Kinds::NUMBER) {
            self.load(value, SHAPE, Storage::Ref);
        } else {
            // Any oddball has the class of a primitive.
            let boxed = self.operand(value, Form::Boxed);
            ops!(self.asm; boxed, I32WrapI64, medlar_abi::value::UNDEFINED, boxed);
            self.asm.is_reference();
            ops!(self.asm; Select, Load(Width::I32, SHAPE));
        }
        ops!(self.asm; Load(Width::I32, shape::CLASS));
        Form::I32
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
        self.asm.routine(Routine::Allocate, &[shape, second_word.into(), size.next_multiple_of(ALIGN).into()]);
        self.asm.pop(Type::I32).into()
    }

    fn allocate_record(&mut self, id: ShapeId, prototype: Value, values: &[Value]) -> Form {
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

    fn allocate_array(&mut self, id: ShapeId, access: Access, prototype: Value, values: &[Value]) -> Form {
        let store = if values.is_empty() { Ins::I32(0) } else { self.allocate_store(access, values) };
        let cell = self.allocate_object(id, prototype, array::SIZE);
        self.asm.routine(Routine::FillArray, &[cell, store, (values.len() as u32).into()]);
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

    fn index_form(&self, index: Value) -> Form {
        match self.range(index) {
            Some(range) if range.is_within(Range::I32) => Form::I32,
            Some(_) => Form::I64,
            None => Form::F64,
        }
    }

    /// The value as the array stores it.
    fn element(&mut self, access: Access, value: Value) -> Ins {
        if !access.typed || access.form() == Form::F64 {
            return self.operand(value, access.form());
        }
        self.temporary(Type::I32, |this| match this.range(value) {
            _ if access.storage != Storage::U8Clamped => this.push_int32(value),
            Some(range) if range.is_within(Range::new(0, 255)) => this.push(value, Form::I32),
            Some(range) if range.is_within(Range::I32) => {
                let (integer, natural) = (this.operand(value, Form::I32), this.asm.local(Type::I32));
                ops!(this.asm; integer, 0, integer, 0, I32GtS, Select, Tee(natural), 255, natural, 255, I32LtS, Select);
            }
            _ => {
                this.push(value, Form::F64);
                ops!(this.asm; 255.0, F64Min, F64Nearest, I32TruncUSatF64);
            }
        })
    }

    fn in_bounds(&mut self, access: Access, array: Value, index: Value) -> Form {
        let is_narrow = self.index_form(index) == Form::I32;
        self.push(index, if is_narrow { Form::I32 } else { Form::I64 });
        self.load(array, access.bound_offset(), Storage::U32);
        if is_narrow {
            ops!(self.asm; I32LtU)
        } else {
            ops!(self.asm; I64ExtendUI32, I64LtU)
        }
        Form::Bool
    }

    fn element_address(&mut self, access: Access, array: Value, index: Value) {
        let (array, index) = (self.operand(array, Form::Ref), self.operand(index, Form::I32));
        self.asm.elements_base(access, array);
        self.asm.advance(access, index);
    }
}

//! Records, arrays, strings and module variables.

use medlar_abi::cell::{SHAPE, string};
use medlar_abi::shape;
use medlar_ir::{Const, Field, GlobalId, Inst, Kinds, Op, Range, Storage, Value};

use super::Lowering;
use crate::asm::vocabulary::*;
use crate::data::Variable;
use crate::form::{Form, width_of};
use crate::routine::{Access, Routine};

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
            Op::Pop(elements) => {
                let array = self.operand(args[0], Form::Ref);
                self.asm.routine(Routine::Pop(elements.into()), &[array]);
            }
            Op::StoreElement(elements) => {
                let value = self.element(elements.into(), args[2]);
                self.element_address(elements.into(), args[0], args[1], &args[3..]);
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
            Op::InBounds(elements) => self.in_bounds(elements.into(), args[0], args[1], args.get(2).copied()),
            Op::LoadElement(elements) => {
                self.element_address(elements.into(), args[0], args[1], &args[2..]);
                self.asm.load_element(elements.into());
                Access::from(elements).form()
            }
            Op::CachedGet(key) => self.ask_cache("get_cached", key, args[0]),
            Op::CachedHas(key) => self.ask_cache("has_cached", key, args[0]),
            Op::CachedSet(key) => self.set_through_cache(key, args[0], args[1]),
            ref op => unreachable!("{op:?} is left in {} at code generation", self.id),
        }
    }

    /// The receiver, if the cache is worth asking inline.
    fn hot_receiver(&mut self, receiver: Value) -> Option<(Ins, Form)> {
        let form = self.form(receiver);
        (self.asm.hot && matches!(form, Form::Ref | Form::Boxed)).then(|| (self.operand(receiver, form), form))
    }

    fn ask_cache(&mut self, function: &'static str, key: Const, receiver: Value) -> Form {
        let site = self.data.cache(key);
        let is_length = matches!(key, Const::String(name) if self.plan.image.tables.atoms.text(name) == "length");
        match self.hot_receiver(receiver) {
            Some(receiver) if is_length && function == "get_cached" => self.asm.cached_length(receiver, site),
            Some(receiver) => self.asm.cached_answer(function, receiver, site),
            None => {
                self.push(receiver, Form::Boxed);
                ops!(self.asm; site, runtime(function));
            }
        }
        Form::Boxed
    }

    fn set_through_cache(&mut self, key: Const, receiver: Value, value: Value) -> Form {
        let site = self.data.cache(key);
        if let Some(receiver) = self.hot_receiver(receiver) {
            let boxed = self.operand(value, Form::Boxed);
            self.asm.cached_set(receiver, boxed, self.may_be_young(value, Storage::Boxed), site);
        } else {
            [receiver, value].into_iter().for_each(|operand| self.push(operand, Form::Boxed));
            ops!(self.asm; site, runtime("set_cached"));
        }
        Form::Bool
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
    pub(super) fn store(&mut self, value: Value, form: Form, storage: Storage, offset: u32) {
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
            let form = if self.form(value) == Form::Ref { Form::Ref } else { Form::in_memory(storage) };
            let value = self.operand(value, form);
            self.asm.routine(Routine::Barrier(form, Form::in_memory(storage)), &[cell, offset.into(), value]);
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

    fn in_bounds(&mut self, access: Access, array: Value, index: Value, bound: Option<Value>) -> Form {
        let is_narrow = self.index_form(index) == Form::I32;
        self.push(index, if is_narrow { Form::I32 } else { Form::I64 });
        match bound {
            Some(bound) => self.push(bound, Form::I32),
            None => _ = self.load(array, access.bound_offset(), Storage::U32),
        }
        if is_narrow {
            ops!(self.asm; I32LtU)
        } else {
            ops!(self.asm; I64ExtendUI32, I64LtU)
        }
        Form::Bool
    }

    /// `parts` are the store and the byte offset, where they have been loaded already.
    fn element_address(&mut self, access: Access, array: Value, index: Value, parts: &[Value]) {
        let (array, index) = (self.operand(array, Form::Ref), self.operand(index, Form::I32));
        match parts.first() {
            Some(&store) => self.push(store, Form::Ref),
            None => self.asm.elements_base(access, array),
        }
        if let Some(&offset) = parts.get(1) {
            self.push(offset, Form::I32);
            ops!(self.asm; I32Add);
        }
        self.asm.advance(access, index);
    }
}

//! The elements of arrays and typed arrays.

use medlar_abi::cell::{array, store, typed_array};
use medlar_abi::value::{CANONICAL_NAN, HOLE, I32_HOLE, UNDEFINED, box_reference};
use medlar_ir::{Elements, Storage};

use crate::asm::Label;
use crate::asm::vocabulary::*;
use crate::form::{Form, width_of};
use crate::routine::Routine;

/// What code needs to know of `Elements`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Access {
    pub storage: Storage,
    pub typed: bool,
    pub holey: bool,
    /// There is nothing at a number beyond the dense elements.
    is_closed: bool,
}

/// An index that is `Form::I32`, `I64` or `F64`.
type Index = (Ins, Form);

impl From<Elements> for Access {
    fn from(Elements { storage, typed, holey, inherits, .. }: Elements) -> Self {
        Self { storage, typed, holey: holey && !typed, is_closed: typed || !(holey || inherits) }
    }
}

impl Access {
    /// The form of an element, or a hole, as it is loaded and stored.
    pub fn form(self) -> Form {
        match self.storage {
            Storage::I32 if self.holey => Form::HoleyI32,
            storage => Form::in_memory(storage),
        }
    }

    pub fn length_offset(self) -> u32 {
        if self.typed { typed_array::LENGTH } else { array::LENGTH }
    }

    /// Where the count of the elements in the store is.
    pub fn bound_offset(self) -> u32 {
        if self.typed { typed_array::LENGTH } else { array::DENSE }
    }
}

impl Asm {
    /// Pushes the address of the first element, less `store::DATA`.
    pub fn elements_base(&mut self, access: Access, array: Ins) {
        if access.typed {
            ops!(self; array, Load(Width::I32, typed_array::STORE));
            ops!(self; array, Load(Width::I32, typed_array::BYTE_OFFSET), I32Add);
        } else {
            ops!(self; array, Load(Width::I32, array::STORE));
        }
    }

    /// Moves the address on the stack on by this many elements.
    pub fn advance(&mut self, access: Access, index: Ins) {
        ops!(self; index, access.storage.size_log2(), I32Shl, I32Add);
    }

    fn element_address(&mut self, access: Access, array: Ins, index: Ins) {
        self.elements_base(access, array);
        self.advance(access, index);
    }

    /// From the address on the stack, in `access.form()`.
    pub fn load_element(&mut self, access: Access) {
        ops!(self; Load(width_of(access.storage), store::DATA));
        if access.storage == Storage::F32 {
            ops!(self; F64PromoteF32);
        }
        if access.form() == Form::F64 {
            let number = self.pop(Type::F64);
            ops!(self; number, number, F64Ne);
            self.when(None, Unlikely);
            ops!(self; f64::from_bits(CANONICAL_NAN), Set(number), End, number);
        }
    }

    /// To the address on the stack, from `access.form()`.
    pub fn store_element(&mut self, access: Access, value: Ins, may_be_young: bool) {
        let address = may_be_young.then(|| self.local(Type::I32));
        self.code.extend(address.map(Tee));
        ops!(self; value);
        if access.storage == Storage::F32 {
            ops!(self; F32DemoteF64);
        }
        ops!(self; Store(width_of(access.storage), store::DATA));
        if let Some(address) = address {
            self.routine(Routine::Barrier(access.form(), access.form()), &[address.into(), store::DATA.into(), value]);
        }
    }

    /// Branches unless the index is an integer below the count at this offset, and returns it as an `i32`.
    fn index_below(&mut self, array: Ins, offset: u32, (index, form): Index, otherwise: Label) -> Ins {
        let leave = BrIf(otherwise, Unlikely);
        if form == Form::I64 {
            ops!(self; index, array, Load(Width::I32, offset), I64ExtendUI32, I64GeU, leave);
            return self.define(Type::I32, |asm| ops!(asm; index, I32WrapI64)).into();
        }
        let mut integer = index;
        if form == Form::F64 {
            ops!(self; index);
            self.integer_to_i32();
            integer = self.pop(Type::I32).into();
            ops!(self; integer, F64ConvertSI32, index, F64Ne, leave);
        }
        ops!(self; integer, array, Load(Width::I32, offset), I32GeU, leave);
        integer
    }

    /// Pushes the element if the store has it, and otherwise branches.
    fn present_element(&mut self, access: Access, array: Ins, index: Index, otherwise: Label) {
        let index = self.index_below(array, access.bound_offset(), index, otherwise);
        self.element_address(access, array, index);
        self.load_element(access);
        if access.holey {
            let element = self.pop(access.form().ty());
            match access.form() {
                Form::Boxed => ops!(self; element, box_reference(HOLE), I64Eq),
                Form::Ref => ops!(self; element, HOLE, I32Eq),
                _ => ops!(self; element, I32_HOLE, I32Eq),
            }
            ops!(self; BrIf(otherwise, Unlikely), element);
        }
    }

    fn array_and_key(&mut self, array: Ins, (index, form): Index) {
        ops!(self; array, index);
        self.convert(form, Form::F64);
    }

    pub(super) fn get_element(&mut self, access: Access, array: Ins, index: Index, result: Form) {
        let done = self.block(Some(result.ty()));
        let slow = self.block(None);
        self.present_element(access, array, index, slow);
        self.convert(Form::in_memory(access.storage), result);
        ops!(self; Br(done), End);
        if access.is_closed {
            ops!(self; box_reference(UNDEFINED));
        } else {
            self.array_and_key(array, index);
            ops!(self; runtime("element_get"));
        }
        self.convert(Form::Boxed, result);
        ops!(self; End);
    }

    pub(super) fn has_element(&mut self, access: Access, array: Ins, index: Index) {
        let done = self.block(Some(Type::I32));
        let slow = self.block(None);
        if access.holey {
            self.present_element(access, array, index, slow);
            ops!(self; Drop);
        } else {
            self.index_below(array, access.bound_offset(), index, slow);
        }
        ops!(self; 1, Br(done), End);
        if access.is_closed {
            ops!(self; 0);
        } else {
            self.array_and_key(array, index);
            ops!(self; runtime("element_has"));
        }
        ops!(self; End);
    }

    pub(super) fn set_element(&mut self, access: Access, array: Ins, index: Index, value: Ins, may_be_young: bool) {
        let done = self.block(None);
        let slow = self.block(None);
        let integer = if access.typed {
            self.index_below(array, typed_array::LENGTH, index, slow)
        } else {
            self.index_for_store(array, index, slow)
        };
        self.element_address(access, array, integer);
        self.store_element(access, value, may_be_young);
        ops!(self; Br(done), End);
        if !access.typed {
            self.array_and_key(array, index);
            ops!(self; value);
            self.convert(access.form(), Form::Boxed);
            ops!(self; runtime("element_set"));
        }
        ops!(self; End);
    }

    /// Makes the index part of the dense elements if it is just past them and there is room; otherwise branches.
    fn index_for_store(&mut self, array: Ins, (index, form): Index, otherwise: Label) -> Ins {
        let leave = BrIf(otherwise, Unlikely);
        let mut integer = index;
        if form != Form::I32 {
            ops!(self; index);
            self.convert(form, Form::I32);
            integer = self.pop(Type::I32).into();
            ops!(self; integer);
            self.convert(Form::I32, form);
            ops!(self; index, if form == Form::F64 { F64Ne } else { I64Ne }, leave);
        }
        ops!(self; integer, array, Load(Width::I32, array::DENSE), I32GeU);
        self.when(None, Even);
        ops!(self; integer, array, Load(Width::I32, array::DENSE), I32Ne, leave);
        ops!(self; integer, array, Load(Width::I32, array::CAPACITY), I32GeU, leave);
        ops!(self; array, integer, 1, I32Add, Store(Width::I32, array::DENSE));
        ops!(self; array, integer, array, Load(Width::I32, array::LENGTH), I32Eq);
        ops!(self; array, Load(Width::I32, array::LENGTH), I32Add, Store(Width::I32, array::LENGTH), End);
        integer
    }

    pub(super) fn pop_element(&mut self, access: Access, array: Ins) {
        let last = self.local(Type::I32);
        let done = self.block(None);
        ops!(self; array, Load(Width::I32, array::LENGTH), 1, I32Sub, Set(last));
        if access.holey {
            ops!(self; last, array, Load(Width::I32, array::DENSE), I32GeU);
            self.when(None, Unlikely);
            ops!(self; array, last, F64ConvertUI32, runtime("array_set_length"), Br(done), End);
        }
        ops!(self; array, last, Store(Width::I32, array::DENSE), array, last, Store(Width::I32, array::LENGTH));
        // The collector scans the whole store.
        if matches!(access.storage, Storage::Ref | Storage::Boxed) {
            self.element_address(access, array, last.into());
            self.store_element(access, if access.storage == Storage::Ref { Ins::I32(0) } else { Ins::I64(0) }, false);
        }
        ops!(self; End);
    }

    pub(super) fn push_element(&mut self, access: Access, array: Ins, value: Ins, may_be_young: bool) {
        let (dense, longer) = (self.local(Type::I32), self.local(Type::I32));
        let done = self.block(None);
        let slow = self.block(None);
        let leave = BrIf(slow, Unlikely);
        ops!(self; array, Load(Width::I32, array::DENSE), Tee(dense));
        ops!(self; array, Load(Width::I32, array::CAPACITY), I32GeU, leave);
        if access.holey {
            ops!(self; dense, array, Load(Width::I32, array::LENGTH), I32Ne, leave);
        }
        ops!(self; array, dense, 1, I32Add, Tee(longer), Store(Width::I32, array::DENSE));
        ops!(self; array, longer, Store(Width::I32, array::LENGTH));
        self.element_address(access, array, dense.into());
        self.store_element(access, value, may_be_young);
        ops!(self; Br(done), End, array, value);
        self.convert(access.form(), Form::Boxed);
        ops!(self; runtime(if access.holey { "array_push" } else { "array_append" }), End);
    }
}

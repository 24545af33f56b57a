//! The forms in which code holds values, and the conversions between them.

use medlar_abi::value::{FALSE, HOLE, I32_HOLE, TRUE, box_reference};
use medlar_ir::{Repr, Storage, Ty};

use crate::asm::vocabulary::*;
use crate::routine::Routine;

/// Adding this to a double that is a small enough integer leaves that integer in the low bits of the sum.
const INTEGER_SHIFTER: f64 = (3u64 << 51) as f64;
pub const SHIFTABLE: medlar_ir::Range = medlar_ir::Range::new(-(1 << 51), 1 << 51);

/// A `Repr`, or one of two more that memory and instructions yield.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Form {
    Bool,
    I32,
    /// An `i32` read as unsigned.
    U32,
    /// An `i32` in which `I32_HOLE` is the hole.
    HoleyI32,
    I64,
    F64,
    Ref,
    Boxed,
}

impl Form {
    pub fn of(ty: Ty) -> Self {
        match ty.repr() {
            Repr::Bool => Self::Bool,
            Repr::I32 => Self::I32,
            Repr::I64 => Self::I64,
            Repr::F64 => Self::F64,
            Repr::Ref => Self::Ref,
            Repr::Boxed => Self::Boxed,
        }
    }

    /// The form that a load yields, and a store takes.
    pub fn in_memory(storage: Storage) -> Self {
        match storage {
            Storage::Boxed | Storage::Scalar => Self::Boxed,
            Storage::Ref | Storage::Oddball => Self::Ref,
            Storage::U32 => Self::U32,
            Storage::F32 | Storage::F64 => Self::F64,
            Storage::F16 | Storage::I64 | Storage::U64 => unreachable!("only the runtime touches {storage:?} elements"),
            Storage::I32 | Storage::I8 | Storage::U8 | Storage::U8Clamped | Storage::I16 | Storage::U16 => Self::I32,
        }
    }

    pub fn ty(self) -> Type {
        match self {
            Self::Bool | Self::I32 | Self::U32 | Self::HoleyI32 | Self::Ref => Type::I32,
            Self::I64 | Self::Boxed => Type::I64,
            Self::F64 => Type::F64,
        }
    }

    pub fn is_number(self) -> bool {
        matches!(self, Self::I32 | Self::U32 | Self::I64 | Self::F64)
    }
}

pub fn width_of(storage: Storage) -> Width {
    match storage {
        Storage::Boxed | Storage::Scalar => Width::I64,
        Storage::Ref | Storage::I32 | Storage::U32 => Width::I32,
        Storage::Oddball | Storage::U8 | Storage::U8Clamped => Width::U8,
        Storage::I8 => Width::I8,
        Storage::I16 => Width::I16,
        Storage::U16 => Width::U16,
        Storage::F32 => Width::F32,
        Storage::F64 => Width::F64,
        Storage::F16 | Storage::I64 | Storage::U64 => unreachable!("only the runtime touches {storage:?} elements"),
    }
}

impl Asm {
    /// Converts the top of the stack, trusting that it fits. Where nothing can, the code is dead.
    pub fn convert(&mut self, from: Form, to: Form) {
        use Form::*;
        match (from, to) {
            _ if from == to => {}
            (U32 | HoleyI32, I32) | (I32, HoleyI32 | U32) => {}
            (I32 | HoleyI32, I64) => ops!(self; I64ExtendSI32),
            (U32, I64) => ops!(self; I64ExtendUI32),
            (I32 | HoleyI32, F64) => ops!(self; F64ConvertSI32),
            (U32, F64) => ops!(self; F64ConvertUI32),
            (I64, F64) => ops!(self; F64ConvertSI64),
            (I64, I32 | U32 | HoleyI32) | (Boxed, Ref) => ops!(self; I32WrapI64),
            (F64, I32 | HoleyI32) => self.integer_to_i32(),
            (F64, I64) => ops!(self; I64TruncSSatF64),
            (F64 | Boxed, U32) => self.convert_through(from, I64, to),
            (F64, Boxed) => ops!(self; I64ReinterpretF64),
            (Boxed, F64) => ops!(self; F64ReinterpretI64),
            (I32 | U32 | I64, Boxed) | (Boxed, I32 | I64) => self.convert_through(from, F64, to),
            (Bool, Ref) => ops!(self; TRUE - FALSE, I32Mul, FALSE, I32Add),
            (Ref, Bool) => ops!(self; TRUE, I32Eq),
            (Bool, Boxed) | (Boxed, Bool) => self.convert_through(from, Ref, to),
            (Ref, Boxed) if self.hot => ops!(self; I64ExtendUI32, box_reference(0), I64Or),
            (Ref, Boxed) => ops!(self; Routine::BoxReference),
            (HoleyI32, Ref) => ops!(self; Drop, HOLE),
            (Ref, HoleyI32) => ops!(self; Drop, I32_HOLE),
            (HoleyI32, Boxed) => {
                let integer = self.pop(Type::I32);
                ops!(self; box_reference(HOLE), integer);
                self.convert(I32, Boxed);
                ops!(self; integer, I32_HOLE, I32Eq, Select);
            }
            (Boxed, HoleyI32) => {
                let boxed = self.pop(Type::I64);
                ops!(self; I32_HOLE, boxed);
                self.convert(Boxed, I32);
                ops!(self; boxed, box_reference(HOLE), I64Eq, Select);
            }
            _ => ops!(self; Drop, to.ty().zero()),
        }
    }

    fn convert_through(&mut self, from: Form, through: Form, to: Form) {
        self.convert(from, through);
        self.convert(through, to);
    }

    /// Exact for a double that is an `i32`, and some `i32` for any other.
    pub fn integer_to_i32(&mut self) {
        if self.hot {
            // Engines follow a truncation with a check and a branch, which this does without.
            ops!(self; INTEGER_SHIFTER, F64Add, I64ReinterpretF64, I32WrapI64);
        } else {
            ops!(self; I32TruncSSatF64);
        }
    }

    /// Exact for a double that is an integer within `SHIFTABLE`, and some `i64` for any other.
    pub fn shift_to_i64(&mut self) {
        ops!(self; INTEGER_SHIFTER, F64Add, I64ReinterpretF64, INTEGER_SHIFTER.to_bits(), I64Sub);
    }

    /// Whether the boxed value on the stack is a reference. No number has bits as high as the tag.
    pub fn is_reference(&mut self) {
        ops!(self; box_reference(0), I64GeU);
    }
}

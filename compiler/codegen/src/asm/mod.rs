//! A function's Wasm as a flat list, with any number of locals and with addresses still symbolic. Flat code needs no
//! recursion to build or to improve, however deeply it nests.

mod frame;
mod peephole;
mod share;
mod stackify;

use cranelift_entity::{EntityRef, PrimaryMap, entity_impl};
use medlar_ir::{ExternId, FuncId};
use walrus::ir::{BinaryOp, UnaryOp};

use crate::data::Address;
use crate::routine::Routine;

/// Appends instructions. A local stands for its value, and an integer for an `i32` constant.
macro_rules! ops {
    ($asm:expr; $($ins:expr),+ $(,)?) => {{ $(let ins = $crate::asm::Ins::from($ins); $asm.code.push(ins);)+ }};
}
pub(crate) use ops;

/// The names that code is written in.
pub mod vocabulary {
    pub use walrus::ir::BinaryOp::*;
    pub use walrus::ir::UnaryOp::*;

    pub use super::Ins::{Br, BrIf, Drop, Else, End, Load, Select, Set, Store, Tee};
    pub use super::Odds::{Even, Likely, Unlikely};
    pub(crate) use super::ops;
    pub use super::{Asm, Ins, Type, Width, runtime};
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Local(u32);
entity_impl!(Local, "local");

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Label(u32);
entity_impl!(Label, "label");

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    I32,
    I64,
    F64,
}

/// What a load or a store moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Width {
    I8,
    U8,
    I16,
    U16,
    I32,
    I64,
    F32,
    F64,
}

/// How often a condition holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Odds {
    Even,
    Likely,
    Unlikely,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Callee {
    Function(FuncId),
    Routine(Routine),
    Extern(ExternId),
    /// An export of the runtime that has no declaration in the prelude.
    Runtime(&'static str),
    /// What runs the top-level code of a library.
    LibraryStart,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Signature {
    pub params: Vec<Type>,
    pub results: Vec<Type>,
}

#[derive(Clone, Copy, Debug)]
pub enum Ins {
    I32(i32),
    I64(i64),
    F64(f64),
    Address(Address),
    /// An `i64` with this high word above an address.
    WideAddress(u32, Address),
    Get(Local),
    Set(Local),
    Tee(Local),
    GlobalGet(u32),
    GlobalSet(u32),
    Unary(UnaryOp),
    Binary(BinaryOp),
    Select,
    Drop,
    Load(Width, u32),
    Store(Width, u32),
    MemoryCopy,
    Call(Callee),
    /// With the signature of stacked code.
    CallIndirect,
    Block(Label, Option<Type>),
    Loop(Label),
    If(Option<Type>, Odds),
    Else,
    End,
    Br(Label),
    BrIf(Label, Odds),
    /// An index into `Asm::tables`.
    BrTable(usize),
    Return,
    Unreachable,

    /// Opens the code that `Define` closes, which pushes one value and pops none. Together they can be moved.
    Begin(Local),
    Define(Local),

    // These wait for the layout of the frame on the shadow stack.
    /// `[stack pointer, value]`: stores to the local's slot.
    Save(Local),
    /// Pushes the value in the local's slot.
    Reload(Local),
    /// Tells the collector which slots are live: an index into `Asm::maps`.
    StoreMap(usize),
    /// Pushes the stack pointer for callees.
    FrameEnd,
    /// `[stack pointer, value]`: stores the stacked argument with this index.
    StoreArgument(Width, u32),
    /// Starts the frame's mark, without a site. A function that has no other use for a frame goes without.
    OpenMark,
    /// Stores the number of a site in the mark.
    StoreSite(i32),
    LoadSite,
}

pub struct Asm {
    pub signature: Signature,
    pub code: Vec<Ins>,
    /// The parameters come first.
    pub locals: PrimaryMap<Local, Type>,
    /// The last label of each is the default.
    pub tables: Vec<Vec<Label>>,
    maps: Vec<Vec<Local>>,
    labels: usize,
    /// Whether the code now being written is worth its speed rather than its size.
    pub hot: bool,
    /// The frames of a host function will lie between this one and that of any export that it calls.
    pub calls_host: bool,
}

pub fn runtime(name: &'static str) -> Ins {
    Ins::Call(Callee::Runtime(name))
}

impl Asm {
    pub fn new(signature: Signature) -> Self {
        let locals = signature.params.iter().copied().collect();
        Self {
            signature,
            code: Vec::new(),
            locals,
            tables: Vec::new(),
            maps: Vec::new(),
            labels: 0,
            hot: false,
            calls_host: false,
        }
    }

    /// The first parameter, in a function that has a frame.
    pub fn stack_pointer() -> Local {
        Local::new(0)
    }

    pub fn params(&self) -> impl Iterator<Item = Local> + use<> {
        (0..self.signature.params.len()).map(Local::new)
    }

    pub fn callees(&self) -> impl Iterator<Item = Callee> {
        self.code.iter().filter_map(|&ins| if let Ins::Call(callee) = ins { Some(callee) } else { None })
    }

    pub fn local(&mut self, ty: Type) -> Local {
        self.locals.push(ty)
    }

    pub fn label(&mut self) -> Label {
        self.labels += 1;
        Label::new(self.labels - 1)
    }

    /// Opens a block.
    pub fn block(&mut self, result: Option<Type>) -> Label {
        let label = self.label();
        ops!(self; Ins::Block(label, result));
        label
    }

    /// Opens an `if`.
    pub fn when(&mut self, result: Option<Type>, odds: Odds) {
        ops!(self; Ins::If(result, self.hint(odds)));
    }

    /// Hints take room, so only hot code has them.
    pub fn hint(&self, odds: Odds) -> Odds {
        if self.hot { odds } else { Odds::Even }
    }

    /// Pops the top of the stack into a new local.
    pub fn pop(&mut self, ty: Type) -> Local {
        let local = self.local(ty);
        ops!(self; Ins::Set(local));
        local
    }

    /// Keeps the value that `write` pushes in a new local, which goes away again if it is read just once.
    pub fn define(&mut self, ty: Type, write: impl FnOnce(&mut Self)) -> Local {
        let local = self.local(ty);
        ops!(self; Ins::Begin(local));
        write(self);
        ops!(self; Ins::Define(local));
        local
    }

    pub fn store_map(&mut self, live: Vec<Local>) {
        self.maps.push(live);
        ops!(self; Ins::StoreMap(self.maps.len() - 1));
    }

    /// Branches on an `i32`. The cases are sorted and distinct.
    pub fn switch(&mut self, operand: Ins, cases: &[(i32, Label)], default: Label) {
        const FEW: usize = 4;
        let span = cases.first().zip(cases.last()).map_or(0, |(first, last)| u64::from(last.0.abs_diff(first.0)) + 1);
        if cases.len() <= FEW {
            for &(case, label) in cases {
                ops!(self; operand, case, BinaryOp::I32Eq, Ins::BrIf(label, Odds::Even));
            }
            ops!(self; Ins::Br(default));
        } else if span <= 8 * cases.len() as u64 {
            let lowest = cases[0].0;
            let mut table = vec![default; span as usize + 1];
            cases.iter().for_each(|&(case, label)| table[case.abs_diff(lowest) as usize] = label);
            self.tables.push(table);
            ops!(self; operand, lowest, BinaryOp::I32Sub, Ins::BrTable(self.tables.len() - 1));
        } else {
            let (below, rest) = cases.split_at(cases.len() / 2);
            ops!(self; operand, rest[0].0, BinaryOp::I32LtS, Ins::If(None, Odds::Even));
            self.switch(operand, below, default);
            ops!(self; Ins::End);
            self.switch(operand, rest, default);
        }
    }

    /// Makes the finished code small.
    pub fn compact(&mut self) {
        self.stackify();
        self.simplify();
        self.share_locals();
        self.simplify();
    }
}

impl Type {
    pub fn zero(self) -> Ins {
        match self {
            Self::I32 => Ins::I32(0),
            Self::I64 => Ins::I64(0),
            Self::F64 => Ins::F64(0.0),
        }
    }

    pub fn width(self) -> Width {
        match self {
            Self::I32 => Width::I32,
            Self::I64 => Width::I64,
            Self::F64 => Width::F64,
        }
    }
}

impl Signature {
    pub fn new(params: &[Type], results: &[Type]) -> Self {
        Self { params: params.into(), results: results.into() }
    }

    /// From the stack pointer, the callee, `this` and the number of arguments to the result and whether it threw.
    pub fn stacked() -> Self {
        Self::new(&[Type::I32, Type::I32, Type::I64, Type::I32], &[Type::I64, Type::I32])
    }
}

macro_rules! instructions_from {
    ($($source:ty => $make:expr,)*) => {$(
        impl From<$source> for Ins {
            fn from(source: $source) -> Self {
                $make(source)
            }
        }
    )*};
}

instructions_from! {
    i32 => Ins::I32,
    u32 => |bits: u32| Ins::I32(bits.cast_signed()),
    u64 => |bits: u64| Ins::I64(bits.cast_signed()),
    f64 => Ins::F64,
    Address => Ins::Address,
    Local => Ins::Get,
    UnaryOp => Ins::Unary,
    BinaryOp => Ins::Binary,
    Routine => |routine| Ins::Call(Callee::Routine(routine)),
}

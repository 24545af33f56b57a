use serde::{Deserialize, Serialize};

use crate::{
    AliasId, Atom, BlockId, Comparison, ExternId, FuncId, GlobalId, JsOp, Kinds, NumOp, ShapeId, StaticId, Storage,
    SymbolId,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Const {
    Undefined,
    Null,
    Hole,
    Bool(bool),
    /// The bits of an `f64`. Make it with `Const::number`.
    Number(u64),
    String(Atom),
    Symbol(SymbolId),
    /// With its kind.
    Object(StaticId, Kinds),
}

impl Const {
    pub fn number(number: f64) -> Self {
        Self::Number(if number.is_nan() { medlar_abi::value::CANONICAL_NAN } else { number.to_bits() })
    }

    pub fn as_number(self) -> Option<f64> {
        if let Self::Number(bits) = self { Some(f64::from_bits(bits)) } else { None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Field {
    pub offset: u32,
    pub storage: Storage,
    pub alias: AliasId,
}

/// The elements of the arrays, or typed arrays, that one access can meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Elements {
    pub storage: Storage,
    pub typed: bool,
    /// An index below the array's length may hold a hole, or lie past its dense part.
    pub holey: bool,
    /// A prototype may have elements.
    pub inherits: bool,
    /// All that is ever stored.
    pub values: crate::Ty,
    /// Covers the elements. For arrays, `Elements::extent` covers their store, length and dense count.
    pub alias: AliasId,
    pub extent: AliasId,
}

/// Operands are given in brackets. Where an operand must be of some type, its `Ty` says so, or an earlier test.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Op {
    // In both stages.
    Param,
    Const(Const),
    /// `[value]`: whether it is of one of these kinds. The set has both string bits, or neither.
    Is(Kinds),
    /// `[value]`: ToBoolean.
    Truthy,
    /// `[boolean]`.
    Not,
    /// `[a, b]`: `===`. The hole equals itself alone.
    StrictEq,
    /// `[value]`: always throws, so its block ends in `Unreachable`, or in an `Invoke` whose first edge is dead.
    /// With `rethrow`, the stack trace so far is kept.
    Throw {
        rethrow: bool,
    },
    /// The value that was thrown; the hole for a stack overflow. It runs before anything else can throw.
    Caught,
    /// `[value]`, in a coroutine: returns it. The next call continues here, and its one argument is the result.
    Yield,
    /// `[arguments…]`: calls the runtime, which neither throws nor collects.
    Runtime(ExternId),
    LoadGlobal(GlobalId),
    /// `[value]`.
    StoreGlobal(GlobalId),
    /// `[numbers…]`. In a `Program` only the prelude has it.
    Num(NumOp),
    /// `[string, index]`, with the index in range: the code unit.
    CharCode,

    // In a `Program` only.
    Js(JsOp),

    // In an `Image` only.
    /// `[value]`: the same value, known to be of this instruction's type because of the branches that lead here.
    /// So it never moves up. An `Assume` of a record is also what keeps loads from it below a test of its class.
    Assume,
    /// `[number, number]`.
    Compare(Comparison),
    /// `[number or oddball]`: ToNumber.
    ToNumber,
    /// `[a, b]`: whether two references are the same.
    Same,
    /// `[value]`: the class in its shape; 0 for a primitive.
    ClassOf,
    /// `[reference]`: the prototype in its shape.
    PrototypeOf,
    /// `[reference]`: whether its shape has any of these flags.
    HasFlags(crate::ShapeFlags),
    /// `[prototype, fields…]`: a new record, with a value for each of the shape's fields. The prototype is ignored
    /// where the shape has one.
    Allocate(ShapeId),
    /// `[prototype, elements…]`: a new array.
    AllocateArray(ShapeId, Elements),
    /// `[record]`.
    Load(Field),
    /// `[record, value]`, with the write barrier if the value's type needs one.
    Store(Field),
    /// `[string]`.
    StringLength,
    /// `[array]`: the `length` of an array or a typed array.
    Length(Elements),
    /// `[array, number]`: `array[number]`, where that runs no code.
    GetElement(Elements),
    /// `[array, number, value]`: `array[number] = value`, where that runs no code and cannot fail. The value is a
    /// number for a typed array.
    SetElement(Elements),
    /// `[array, number]`: `number in array`.
    HasElement(Elements),
    /// `[array, value]`: appends to an array, where that runs no code and cannot fail.
    Push(Elements),
    /// `[array]`: removes the last element of a plain array that is not empty.
    Pop(Elements),
    /// `[array, integer]`: whether the index is in the dense part. A last operand, if any, is the size of that part,
    /// with its bits read as signed.
    InBounds(Elements),
    /// `[array, integer]`, in bounds. From a holey array it may be the hole. Further operands, if any, are the array's
    /// store and a typed array's byte offset.
    LoadElement(Elements),
    /// `[array, integer, value]`, in bounds, with further operands as for `LoadElement`.
    StoreElement(Elements),
    /// `[value]`: reads a property through an inline cache. The hole if that must run code or throw.
    CachedGet(Const),
    /// `[object]`: `key in object`, through an inline cache. The hole at a proxy.
    CachedHas(Const),
    /// `[object, value]`: assigns a property through an inline cache. False if that must run code or throw.
    CachedSet(Const),
    /// `[arguments…]`: one for each parameter of a function with `Convention::Direct`.
    Call(FuncId),
    /// `[callee, this, new.target, arguments…]`: calls `target`, or else the code in the shape of the callee, a
    /// function, with `Convention::Stacked`. With `spread` the one argument is an array of them all, without holes.
    CallStacked {
        target: Option<FuncId>,
        spread: bool,
    },

    // Within the optimiser only.
    /// `[boolean]`: unless true, leaves the guarded version at the last checkpoint.
    Guard,
    /// `[values…]`: from here until the next effect, the general version can take over at this block.
    Checkpoint(BlockId),

    // In an `Image`.
    /// `[value]`: whether it is a number, and an integer in this range other than -0.
    IsInteger(crate::Range),
    /// `[boolean, a, b]`: `a` if true, else `b`.
    Select,
}

impl Op {
    /// Whether it can throw, without regard to which function it calls.
    pub fn may_throw(&self) -> bool {
        match self {
            Self::Js(op) => op.may_throw(),
            Self::Throw { .. } | Self::Call(_) | Self::CallStacked { .. } => true,
            _ => false,
        }
    }
}

//! The generic operations. Those that the front end emits come first; the rest are the prelude's intrinsics.
//!
//! A *key* operand is a string, a symbol or a number, unless said otherwise.

use serde::{Deserialize, Serialize};

use crate::{Atom, GlobalId, ShapeFlags, Storage, TemplateId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum BinaryOp {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    Pow,
    BitAnd,
    BitOr,
    BitXor,
    Shl,
    Shr,
    UShr,
    Lt,
    Le,
    Gt,
    Ge,
    LooseEq,
    InstanceOf,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum UnaryOp {
    Neg,
    BitNot,
    /// Unary `+`.
    ToNumber,
    /// The old value of `x++`.
    ToNumeric,
    /// Of a number or a BigInt.
    Increment,
    Decrement,
    /// As in a template literal.
    ToString,
    /// ToPropertyKey, except that a number stays a number.
    ToKey,
    TypeOf,
}

/// What the emitter of a `Get` knows about the property.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Presence {
    Unknown,
    /// A `Has` has just said that it exists.
    Present,
    /// The key is an index below the receiver's length.
    InRange,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum JsOp {
    Binary(BinaryOp),
    Unary(UnaryOp),
    /// `[receiver, key]`, both any value.
    Get(Presence),
    /// `[receiver, key, value]`, all any value. Assigning a private name that is missing defines it.
    Set {
        strict: bool,
    },
    /// `[object, index, value]`: a strict `Set` of an element that exists, so it makes no holes.
    Replace,
    /// `[object, key]`: `in`, once the operands have been checked and converted.
    Has,
    /// `[object, key, value]`: CreateDataPropertyOrThrow, for class fields, private names and literals.
    Define,
    /// `[callee, this, arguments…]`. `text` is the callee as V8 names it in "is not a function". With `spread`
    /// the one argument is an array of them all, without holes.
    Call {
        text: Atom,
        spread: bool,
    },
    /// `[callee, new.target, arguments…]`. `is_super` marks `super(…)`.
    Construct {
        text: Atom,
        spread: bool,
        is_super: bool,
    },
    /// `[this, prototype]`: a new ordinary object, or `this` if the prototype is `undefined`. A constructor begins
    /// with it, which lets the analysis lay out the fields that the constructor goes on to assign.
    CreateThis,
    /// `[result, this, new.target]`: `this` if `new.target` is defined and the result is no object; else the result.
    ConstructResult,
    /// `[prototype, slots…, properties…]`, with two operands for an accessor: getter, then setter. A property whose
    /// operand is the hole gets its value from an `Initialize`, before any code can see the object.
    New(TemplateId),
    /// `[source]`, any value: `{ ...source }`.
    Copy,
    /// `[object, key, value]`: the key is a constant.
    Initialize,
    /// `[prototype, elements…]`, among which may be holes.
    NewArray,
    /// `[closure or box]`: reads a slot of its template. A typed array's slots are its store, its buffer, its length
    /// and its byte offset.
    LoadSlot(u32),
    /// `[box or closure, value]`, or a typed array's buffer.
    StoreSlot(u32),
    /// Whether the variable's declaration has run.
    IsInitialized(GlobalId),
    /// `[value]`: the declaration of a `let`, `const` or class. It runs at most once, in a module's own function.
    InitializeGlobal(GlobalId),
    /// How many arguments the call had.
    ArgumentCount,
    /// A new array of the arguments from this index on.
    Rest(u32),
    /// `[array, value]`: appends, without regard to prototypes, to an extensible array with a writable length.
    Push,
    /// `[array]`: takes one from the length of a plain array that is not empty.
    Pop,

    /// `[value]`: it, now known to be of these kinds. The prelude's promise is not checked.
    Trust(crate::Kinds),
    /// `[value]`: it, after the analysis has lost track of it.
    Escape,
    /// `[value, keys…]`: it, untracked, for code that only reads; see `observe` among the prelude's intrinsics. The
    /// keys are constants, and the last `hooks` of them name methods that may be called.
    Observe {
        hooks: u32,
        getters: bool,
    },
    /// `[value, object, array]`: it, a tree of JSON values that the runtime made in the likeness of the other two.
    Adopt,
    /// `[object]`: whether it has any of these flags.
    HasFlags(ShapeFlags),
    /// `[object]`.
    GetPrototype,
    /// `[object, object or null]`, unchecked.
    SetPrototype,
    /// `[object]`.
    PreventExtensions,
    /// `[object]`: a new array of own keys in the standard order, as strings and symbols, without private names.
    OwnKeys,
    /// `[object, key]`: the `PropertyFlags` of an own property, or -1.
    OwnFlags,
    /// `[object, key]`: the value of an own data property, which exists.
    OwnValue,
    /// `[object, key]`: a half of an own accessor property, which exists.
    OwnGetter,
    OwnSetter,
    /// `[object, key, value, flags]`: makes or replaces an own data property, unchecked.
    DefineValue,
    /// `[object, key, getter, setter, flags]`: makes or replaces an own accessor property, unchecked.
    DefineAccessor,
    /// `[object, key, flags]`: changes the attributes of an own property, which exists, unchecked.
    SetFlags,
    /// `[object, key]`: removes an own property, unchecked.
    DeleteOwn,
    /// `[prototype]`: a new ordinary object.
    CreateObject,
    /// `[array, length]`: sets a valid length, unchecked. A length that only `shrinks` makes no holes.
    SetLength {
        shrinks: bool,
    },
    /// `[array]`: whether it is extensible, with a writable length and only plain data for elements, and no inherited
    /// element can show. It may say false of an array that is.
    IsPlainArray,
    /// `[array]`: false if it is proved to have no holes.
    MayHaveHoles,
    /// `[array]`: false if it is proved never to get shorter.
    MayShrink,
    /// `[prototype, store, buffer, byte offset, length]`.
    NewTypedArray(Storage),
}

impl JsOp {
    pub fn may_throw(self) -> bool {
        match self {
            Self::Unary(op) => op != UnaryOp::TypeOf,
            Self::Binary(_)
            | Self::Get(_)
            | Self::Set { .. }
            | Self::Has
            | Self::Define
            | Self::Replace
            | Self::Copy
            | Self::Call { .. }
            | Self::Construct { .. } => true,
            _ => false,
        }
    }
}

//! A shape describes cells: their kind, prototype, properties and pointers. The compiler writes static shapes,
//! and the runtime derives others from them. A derived shape keeps the kind, class, code and geometry of its
//! origin, and leaves every property that was not itself deleted or redefined at its offset.

use crate::{Kinds, cell};

/// `u32`: the `Kinds` of the cell. Strings have both string bits.
pub const KINDS: u32 = 4;
/// Reference: an object or `null`. The compiler fills it in for primitives too.
pub const PROTOTYPE: u32 = 8;
/// `u32`: the number on which generated code switches to tell allocation sites apart.
pub const CLASS: u32 = 12;
/// `u32`: for functions, the table index of the code that takes stacked arguments; 0 when it is never called so.
pub const CODE: u32 = 16;
/// `u16`: size of a record in bytes.
pub const RECORD_SIZE: u32 = 20;
/// `u16`: boxed fields lie from `cell::record::FIELDS` to here.
pub const BOXED_END: u32 = 22;
/// `u16`: references lie from `BOXED_END` to here; unscanned fields follow.
pub const REFS_END: u32 = 24;
/// `u16`: the first boxed field that no property has taken yet. Spare fields are zero.
pub const SPARE: u32 = 26;
/// `u8`: the `Storage` of an array's or a typed array's elements.
pub const ELEMENTS: u32 = 28;
/// `u8`: `ShapeFlags`.
pub const FLAGS: u32 = 29;
/// `u16`: number of properties.
pub const PROPERTY_COUNT: u32 = 30;
/// Address of the first property entry. Entries are in order of creation, and static shapes may share them.
pub const PROPERTIES: u32 = 32;
/// The bytes from here to `SIZE` belong to the runtime, and start as zero.
pub const RUNTIME_STATE: u32 = 36;
pub const SIZE: u32 = 48;

/// One entry of a shape's property list.
pub mod property {
    /// Reference: an interned string that is not the canonical form of a number, or a symbol.
    pub const KEY: u32 = 0;
    /// `u16`: offset of the field in the record.
    pub const OFFSET: u32 = 4;
    /// `u8`: `Storage`.
    pub const STORAGE: u32 = 6;
    /// `u8`: `PropertyFlags`.
    pub const FLAGS: u32 = 7;
    pub const SIZE: u32 = 8;
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
    pub struct PropertyFlags: u8 {
        const WRITABLE = 1;
        const ENUMERABLE = 2;
        const CONFIGURABLE = 4;
        /// The field refers to a `Builtin::Accessors` record.
        const ACCESSOR = 8;
        const PLAIN = 7;
    }

    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
    pub struct ShapeFlags: u8 {
        const CONSTRUCTOR = 1;
        const CLASS = 2;
        const NOT_EXTENSIBLE = 4;
        /// A module namespace, whose accessors stand for data properties.
        const NAMESPACE = 8;
        /// A function that is part of the standard library.
        const NATIVE = 16;
        /// An object or a function whose every operation is a trap, so the runtime hands them all back.
        const PROXY = 32;
    }
}

/// Shapes at fixed addresses, which the compiler writes into every module.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[repr(u8)]
pub enum Builtin {
    Undefined,
    Null,
    False,
    True,
    Hole,
    /// No cell has it: it is where property lookups on numbers find their prototype.
    Number,
    Latin1,
    Utf16,
    /// A string whose characters are elsewhere: a rope or a slice.
    IndirectString,
    Symbol,
    BigInt,
    Shape,
    /// A record with a getter and a setter.
    Accessors,
    /// A store of boxed values.
    BoxedStore,
    /// A store of references.
    RefStore,
    /// A store that the collector does not look into.
    RawStore,
}

impl Builtin {
    pub const ALL: [Self; 16] = {
        use Builtin::*;
        [
            Undefined,
            Null,
            False,
            True,
            Hole,
            Number,
            Latin1,
            Utf16,
            IndirectString,
            Symbol,
            BigInt,
            Shape,
            Accessors,
            BoxedStore,
            RefStore,
            RawStore,
        ]
    };

    pub const fn address(self) -> u32 {
        crate::memory::BUILTIN_SHAPES + self as u32 * SIZE
    }

    pub const fn kinds(self) -> Kinds {
        match self {
            Self::Undefined => Kinds::UNDEFINED,
            Self::Null => Kinds::NULL,
            Self::False => Kinds::FALSE,
            Self::True => Kinds::TRUE,
            Self::Hole => Kinds::HOLE,
            Self::Number => Kinds::NUMBER,
            Self::Latin1 | Self::Utf16 | Self::IndirectString => Kinds::STRING,
            Self::Symbol => Kinds::SYMBOL,
            Self::BigInt => Kinds::BIGINT,
            Self::Shape | Self::Accessors | Self::BoxedStore | Self::RefStore | Self::RawStore => Kinds::CELL,
        }
    }

    /// The geometry of the builtin cells that are records. The collector knows the others by their shape's address.
    pub const fn geometry(self) -> Option<Geometry> {
        match self {
            Self::Accessors => Some(Geometry::with_refs(cell::accessors::SIZE, cell::accessors::SIZE)),
            Self::Symbol => Some(Geometry::with_refs(cell::symbol::IS_PRIVATE, cell::symbol::SIZE)),
            _ => None,
        }
    }
}

/// Where a record keeps its pointers: the values of `RECORD_SIZE`, `BOXED_END`, `REFS_END` and `SPARE`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Geometry {
    pub size: u32,
    pub boxed_end: u32,
    pub refs_end: u32,
    pub spare: u32,
}

impl Geometry {
    pub const ARRAY: Self = Self::with_refs(cell::array::LENGTH, cell::array::SIZE);
    pub const TYPED_ARRAY: Self = Self::with_refs(cell::typed_array::LENGTH, cell::typed_array::SIZE);

    const fn with_refs(refs_end: u32, size: u32) -> Self {
        Self { size, boxed_end: cell::record::FIELDS, refs_end, spare: cell::record::FIELDS }
    }
}

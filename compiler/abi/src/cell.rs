//! Field offsets of the cells that generated code or static data touches.

pub const SHAPE: u32 = 0;
pub const ALIGN: u32 = 8;

/// A cell of a size that its shape gives: every object, and a variable's box.
pub mod record {
    /// Belongs to the runtime (properties that have no field, the identity hash). Starts as zero.
    pub const EXTRA: u32 = 4;
    pub const FIELDS: u32 = 8;
}

pub mod array {
    /// Reference to a store, or zero while `CAPACITY` is zero. Once elements have been shifted off, it may be up to
    /// seven bytes past the store's address, so that they still start `store::DATA` from it.
    pub const STORE: u32 = 8;
    /// `u32`: the `length` property.
    pub const LENGTH: u32 = 12;
    /// `u32`: elements below this index are in the store, as a value or a hole. It is at most `LENGTH`. Elements
    /// that are far out, or not plain data, are the runtime's business.
    pub const DENSE: u32 = 16;
    /// `u32`: while `DENSE` is below this, generated code may append in place, and raise `LENGTH` to match if it
    /// was equal to `DENSE`. The runtime keeps it at `DENSE` whenever that would be wrong. Unused slots are
    /// zero or holes.
    pub const CAPACITY: u32 = 20;
    pub const SIZE: u32 = 24;
}

pub mod typed_array {
    /// Reference to a raw store.
    pub const STORE: u32 = 8;
    /// Reference to the `ArrayBuffer`, or `undefined` until one is asked for.
    pub const BUFFER: u32 = 12;
    /// `u32`: number of elements.
    pub const LENGTH: u32 = 16;
    /// `u32`: offset of the first element in the store's data.
    pub const BYTE_OFFSET: u32 = 20;
    pub const SIZE: u32 = 24;
}

pub mod store {
    /// `u32`: size of the data in bytes. The cell is padded to its alignment.
    pub const BYTE_LENGTH: u32 = 4;
    pub const DATA: u32 = 8;
}

pub mod string {
    /// `u32`: number of UTF-16 code units, in strings of every shape.
    pub const LENGTH: u32 = 4;
    /// `u32`: the runtime's hash and flags. In static strings it starts as `INTERNED`.
    pub const HASH: u32 = 8;
    pub const INTERNED: u32 = 1;
    /// The code units of a Latin-1 or UTF-16 string.
    pub const DATA: u32 = 12;
    pub const MAX_LENGTH: u32 = (1 << 29) - 24;
}

pub mod symbol {
    /// Reference: a string or `undefined`.
    pub const DESCRIPTION: u32 = 8;
    /// `u32`: 1 for a private name, which is never inherited, listed, trapped or frozen.
    pub const IS_PRIVATE: u32 = 12;
    pub const SIZE: u32 = 16;
}

/// Immutable: redefining an accessor makes a new record.
pub mod accessors {
    /// Reference: a function or `undefined`.
    pub const GETTER: u32 = 8;
    pub const SETTER: u32 = 12;
    pub const SIZE: u32 = 16;
}

/// The static state of one inline cache. The runtime writes all but the key, which starts as zero.
pub mod cache {
    /// Reference: the property key, in the form that a shape's entries have.
    pub const KEY: u32 = 0;
    /// For a receiver with this shape, the property is a boxed field.
    pub const SHAPE: u32 = 8;
    /// `u32` each. A read is from `(receiver & MASK) + OFFSET`, so one path serves own and inherited properties.
    pub const OFFSET: u32 = 12;
    pub const MASK: u32 = 16;
    /// An assignment is to `receiver + OFFSET`, and gives the receiver this shape.
    pub const NEXT_SHAPE: u32 = MASK;
    pub const SIZE: u32 = 24;
}

/// A rope, or a slice of a flat string. Flattening a rope turns it into a slice.
pub mod indirect_string {
    /// `u32`: where a slice starts in its base.
    pub const START: u32 = 12;
    /// Reference: a rope's left part, or a slice's base.
    pub const LEFT: u32 = 16;
    /// Reference: a rope's right part. Zero in a slice.
    pub const RIGHT: u32 = 20;
    pub const SIZE: u32 = 24;
}

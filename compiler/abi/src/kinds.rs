bitflags::bitflags! {
    /// A set of kinds of value. A shape holds the kind of its cells, so a type test is one `and`.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
    pub struct Kinds: u32 {
        const UNDEFINED = 1 << 0;
        const NULL = 1 << 1;
        const FALSE = 1 << 2;
        const TRUE = 1 << 3;
        /// No value: a missing element, a binding before its declaration, a runtime call that could not finish.
        const HOLE = 1 << 4;
        const NUMBER = 1 << 5;
        /// A string constant of the program, of which there is one copy. Only the compiler tells it from `TEXT`.
        const ATOM = 1 << 6;
        /// Any other string. It may be equal to an atom, or be one.
        const TEXT = 1 << 7;
        const SYMBOL = 1 << 8;
        const BIGINT = 1 << 9;
        const ORDINARY = 1 << 10;
        const ARRAY = 1 << 11;
        const FUNCTION = 1 << 12;
        const TYPED_ARRAY = 1 << 13;
        /// A heap cell that programs never see: a variable's box, a store, a table, a shape.
        const CELL = 1 << 14;

        const NULLISH = Self::UNDEFINED.bits() | Self::NULL.bits();
        const BOOLEAN = Self::FALSE.bits() | Self::TRUE.bits();
        const ODDBALL = Self::NULLISH.bits() | Self::BOOLEAN.bits() | Self::HOLE.bits();
        const STRING = Self::ATOM.bits() | Self::TEXT.bits();
        const OBJECT = Self::ORDINARY.bits() | Self::ARRAY.bits() | Self::FUNCTION.bits() | Self::TYPED_ARRAY.bits();
        const PRIMITIVE = Self::NULLISH.bits() | Self::BOOLEAN.bits() | Self::NUMBER.bits() | Self::STRING.bits()
            | Self::SYMBOL.bits() | Self::BIGINT.bits();
        /// Every value that a program can hold.
        const ANY = Self::PRIMITIVE.bits() | Self::OBJECT.bits();
        /// What the collector may move.
        const MOVABLE = Self::TEXT.bits() | Self::SYMBOL.bits() | Self::BIGINT.bits() | Self::OBJECT.bits()
            | Self::CELL.bits();
    }
}

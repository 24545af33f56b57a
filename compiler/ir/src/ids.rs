//! Typed indices.

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident $prefix:literal;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
        pub struct $name(u32);
        cranelift_entity::entity_impl!($name, $prefix);
    )*};
}

ids! {
    /// A function of a `Program`, or of an `Image`: each numbers its own.
    FuncId "f";
    BlockId "b";
    /// An instruction and its result, a block parameter or a constant.
    Value "v";
    /// A string constant.
    Atom "a";
    /// A symbol that exists before the program starts.
    SymbolId "sym";
    /// An object that exists before the program starts. A `Program` and an `Image` each number their own.
    StaticId "o";
    /// A module-level variable. A `Program` and an `Image` each number their own.
    GlobalId "g";
    TemplateId "t";
    ShapeId "shape";
    /// A function of the runtime.
    ExternId "rt";
    /// A position in the user's source.
    SiteId "site";
    /// A set of memory locations. Accesses with different ids never overlap.
    AliasId "m";
}

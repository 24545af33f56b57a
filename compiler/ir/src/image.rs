//! A whole program in specialised form. It may hold more than its entry reaches; only that much is emitted.

use cranelift_entity::{EntitySet, PrimaryMap};
use medlar_abi::shape::{Builtin, Geometry};

use crate::program::{Export, Tables};
use crate::{
    AliasId, Const, Field, FuncId, Function, GlobalId, Kinds, PropertyFlags, ShapeFlags, ShapeId, StaticId, Storage, Ty,
};

pub struct Image {
    pub tables: Tables,
    pub functions: PrimaryMap<FuncId, Code>,
    pub shapes: PrimaryMap<ShapeId, Shape>,
    pub statics: PrimaryMap<StaticId, StaticRecord>,
    pub globals: PrimaryMap<GlobalId, Global>,
    /// The locations that the runtime may write, in `Effect::Writes` calls and `Op::CachedSet`.
    pub open_aliases: EntitySet<AliasId>,
    /// The prototypes of primitives, for the builtin shapes on which generic code looks up properties.
    pub primitive_prototypes: Vec<(Builtin, Const)>,
    /// Takes no arguments, and returns the exit code.
    pub entry: FuncId,
    pub exports: Vec<Export>,
}

impl Image {
    /// The functions that the host calls.
    pub fn roots(&self) -> impl Iterator<Item = FuncId> + '_ {
        [self.entry].into_iter().chain(self.exports.iter().map(|export| export.function))
    }
}

#[derive(Clone)]
pub struct Code {
    pub name: String,
    /// The function of the `Program` of which it is a copy.
    pub origin: FuncId,
    pub convention: Convention,
    pub result: Ty,
    /// Its convention is direct, or stacked. The first parameter is the closure and the last the value sent; the
    /// closure's field holds the saved activation, as a reference that starts as `undefined`.
    pub coroutine_frame: Option<Field>,
    /// Not worth inlining.
    pub is_shared: bool,
    /// Part of the standard library.
    pub in_prelude: bool,
    pub body: Function,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Convention {
    /// Each parameter, and the result, in the representation of its type.
    Direct,
    /// The signature that all functions share, with the arguments boxed on the shadow stack. The parameters are the
    /// closure, `this`, `new.target` and the declared ones, `undefined` where missing. Where `arguments` gives the
    /// shape of an array with boxed elements, a last parameter is a new one with every argument.
    Stacked { arguments: Option<ShapeId> },
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    pub kinds: Kinds,
    pub flags: ShapeFlags,
    pub class: u32,
    /// `None` where each allocation gives its own.
    pub prototype: Option<Const>,
    /// A function with the stacked convention.
    pub code: Option<FuncId>,
    pub geometry: Geometry,
    pub elements: Storage,
    /// What `Op::Allocate` and static records give values for. The record's other bytes are zero.
    pub fields: Vec<Field>,
    pub properties: Vec<Property>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Property {
    pub key: Const,
    pub flags: PropertyFlags,
    /// Index into the shape's fields.
    pub field: usize,
}

#[derive(Clone)]
pub struct StaticRecord {
    pub shape: ShapeId,
    pub fields: Vec<Const>,
}

#[derive(Clone)]
pub struct Global {
    pub ty: Ty,
    /// `None` for one that is never read before it is stored.
    pub initial: Option<Const>,
}

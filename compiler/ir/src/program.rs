//! A whole program in generic form: the prelude, and then the user's modules.

use std::cell::OnceCell;

use cranelift_entity::{EntityRef, PrimaryMap};
use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Serialize};

use crate::{
    Atom, Const, ExternId, FuncId, Function, GlobalId, Kinds, PropertyFlags, Repr, ShapeFlags, SiteId, StaticId,
    SymbolId, TemplateId, Ty,
};

#[derive(Default, Serialize, Deserialize)]
pub struct Program {
    pub tables: Tables,
    pub functions: PrimaryMap<FuncId, FunctionDef>,
    pub templates: PrimaryMap<TemplateId, Template>,
    pub statics: PrimaryMap<StaticId, StaticObject>,
    /// How many of those, at the start, are the prelude's.
    pub prelude_statics: usize,
    /// Each variable's value before its declaration has run: the hole for one that must not be read until then.
    pub globals: PrimaryMap<GlobalId, Const>,
    /// The constants that `prelude/index.ts` exports, by name.
    pub helpers: IndexMap<String, Const, FxBuildHasher>,
    /// The functions that hold the modules' own code, in the order in which they run. Each runs at most once.
    pub modules: Vec<FuncId>,
    /// Runs the program and returns its exit code. The prelude alone has none.
    pub entry: Option<FuncId>,
    /// Only a library has any.
    pub exports: Vec<Export>,
    /// The functions of each of the prelude's files.
    pub prelude_files: IndexMap<String, Vec<FuncId>, FxBuildHasher>,
    /// The front end fills this in if it is there.
    #[serde(skip)]
    pub origins: Option<crate::origins::Origins>,
}

/// A function that the host calls, with numbers, at any time after the entry has begun.
#[derive(Clone, Serialize, Deserialize)]
pub struct Export {
    pub name: String,
    pub role: Role,
    pub function: FuncId,
    pub params: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    /// It calls the user's code, and only once every module has run.
    Public,
    Service,
    /// It is not exported, but called when a throw leaves the entry or another export.
    Failure,
}

/// What a `Program` hands on to its `Image` unchanged.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Tables {
    pub atoms: Atoms,
    pub symbols: PrimaryMap<SymbolId, Symbol>,
    pub externs: PrimaryMap<ExternId, Extern>,
    pub sites: PrimaryMap<SiteId, Site>,
}

/// String constants, as UTF-16.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Atoms(IndexSet<Box<[u16]>, FxBuildHasher>);

#[derive(Clone, Serialize, Deserialize)]
pub struct Symbol {
    pub description: Atom,
    pub is_private: bool,
}

/// A function that the runtime exports, as the prelude declares it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Extern {
    pub name: String,
    /// Each is passed in the `Repr` of its type.
    pub params: Vec<Ty>,
    pub result: Option<Ty>,
    pub effect: Effect,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Effect {
    /// The result depends on the arguments alone. It may allocate something without identity, such as a string.
    Pure,
    /// May read anything and allocate, but changes nothing that a program sees. Dropped if its result is unused.
    Reads,
    /// May also do IO or change the runtime's own state, but no field, element or length.
    Acts,
    /// May change anything.
    Writes,
    /// A function of a library's host, which may call any export before it returns.
    Reenters,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Site {
    pub function_name: Atom,
    pub file: Atom,
    pub line: u32,
    pub column: u32,
    /// The call into which this was inlined.
    pub caller: Option<SiteId>,
}

/// A function's parameters are the closure, `this`, `new.target`, and then the declared ones, without a rest.
#[derive(Serialize, Deserialize)]
pub struct FunctionDef {
    pub name: Atom,
    pub in_prelude: bool,
    /// The body of a generator or an async function: it has `Yield`s, one declared parameter, and one activation
    /// for each closure. Slot 0 of that closure starts as `undefined`, and is where the activation is saved.
    pub is_coroutine: bool,
    /// A constructor whose objects are worth telling apart by where they are made: that of a generic class.
    pub is_generic: bool,
    /// Prelude code that is analysed once for all its callers with like arguments, and is not worth inlining.
    pub is_shared: bool,
    pub body: Body,
}

/// A function that is decoded when it is first needed.
#[derive(Default)]
pub struct Body {
    encoded: Vec<u8>,
    decoded: OnceCell<Function>,
}

/// The properties and hidden slots with which an object is made.
#[derive(Clone, Serialize, Deserialize)]
pub struct Template {
    /// `ORDINARY`, `FUNCTION`, or `CELL` for a variable's box.
    pub kind: Kinds,
    pub flags: ShapeFlags,
    pub function: Option<FuncId>,
    pub slots: u32,
    /// Keys are distinct: symbols, and strings that are not the canonical form of a number.
    pub properties: Vec<(Const, PropertyFlags)>,
}

/// An object as `JsOp::New` would make it from these operands.
#[derive(Clone, Serialize, Deserialize)]
pub struct StaticObject {
    pub template: TemplateId,
    pub operands: Vec<Const>,
}

impl Program {
    pub fn encode(&self) -> Vec<u8> {
        postcard::to_allocvec(self).expect("a program has no part that cannot be encoded")
    }

    /// Takes the prelude, as `encode` of the same build made it.
    pub fn decode(bytes: &[u8]) -> Self {
        let prelude: Self = postcard::from_bytes(bytes).expect("the bytes are those of a program");
        Self { prelude_statics: prelude.statics.len(), ..prelude }
    }

    pub fn helper(&self, name: &str) -> Const {
        *self.helpers.get(name).unwrap_or_else(|| panic!("the prelude exports no `{name}`"))
    }
}

impl Tables {
    pub fn extern_named(&self, name: &str) -> ExternId {
        let found = self.externs.iter().find(|(_, declared)| declared.name == name);
        found.unwrap_or_else(|| panic!("the prelude declares no runtime function `{name}`")).0
    }
}

impl Extern {
    /// Before the name of a host's function, which could otherwise be that of one of the runtime's.
    pub const HOST_PREFIX: &str = "host.";

    pub fn param_reprs(&self) -> impl Iterator<Item = Repr> + '_ {
        self.params.iter().map(|ty| ty.repr())
    }
}

impl Atoms {
    pub fn intern_units(&mut self, units: &[u16]) -> Atom {
        Atom::new(self.0.get_index_of(units).unwrap_or_else(|| self.0.insert_full(units.into()).0))
    }

    pub fn intern(&mut self, text: &str) -> Atom {
        self.intern_units(&text.encode_utf16().collect::<Vec<_>>())
    }

    pub fn units(&self, atom: Atom) -> &[u16] {
        &self.0[atom.index()]
    }

    pub fn text(&self, atom: Atom) -> String {
        String::from_utf16_lossy(self.units(atom))
    }

    /// The number of which this is the canonical form. As a property key, the two are the same.
    pub fn as_numeric_key(&self, atom: Atom) -> Option<f64> {
        let first = char::from_u32((*self.units(atom).first()?).into())?;
        let text = matches!(first, '0'..='9' | '-' | 'I' | 'N').then(|| self.text(atom))?;
        text.parse().ok().filter(|&number| ryu_js::Buffer::new().format(number) == text)
    }
}

impl Body {
    pub fn get(&self) -> &Function {
        self.decoded.get_or_init(|| postcard::from_bytes(&self.encoded).expect("the bytes are those of a function"))
    }
}

impl From<Function> for Body {
    fn from(function: Function) -> Self {
        Self { encoded: Vec::new(), decoded: function.into() }
    }
}

impl Serialize for Body {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(&postcard::to_allocvec(self.get()).map_err(serde::ser::Error::custom)?)
    }
}

impl<'de> Deserialize<'de> for Body {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self { encoded: <&[u8]>::deserialize(deserializer)?.to_vec(), decoded: OnceCell::new() })
    }
}

//! The graph of modules: finding and parsing them, and matching imports with exports.

mod interface;
mod link;
mod loader;
mod order;
mod resolver;
mod scan;

use std::path::PathBuf;

use cranelift_entity::PrimaryMap;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use swc_common::Span;
use swc_ecma_ast::ModuleItem;

use self::interface::Interface;
pub use self::link::Linker;
pub use self::resolver::{Manner, Resolved, Resolver};
use crate::source::{Fault, Sources};

/// It is built in, whether or not its npm package is installed.
pub const OWN_MODULE: &str = "medlar";

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ModuleId(u32);
cranelift_entity::entity_impl!(ModuleId);

#[derive(Clone, Default, PartialEq, Eq)]
pub enum Format {
    #[default]
    Standard,
    CommonJs,
    Json,
    /// One of Node's, by its name without `node:`.
    Builtin(String),
    /// The ES module as which a module of the three kinds above is imported. It copies that module's exports.
    Facade(ModuleId),
}

/// What literal specifiers lead to. Those that lead nowhere are left out, and fail when the program gets to them.
pub type Specifiers = IndexMap<String, ModuleId, FxBuildHasher>;

#[derive(Default)]
pub struct Module {
    pub format: Format,
    /// The start of its file.
    pub span: Span,
    pub body: Vec<ModuleItem>,
    pub interface: Interface,
    /// The module for each of the interface's requests.
    pub dependencies: Vec<ModuleId>,
    pub required: Specifiers,
    /// Whether it seems to call `createRequire` of `node:module`.
    pub creates_require: bool,
    /// By `import()`.
    pub imported: Specifiers,
    /// It has an error, so what it exports is not known.
    pub is_broken: bool,
}

#[derive(Default)]
pub struct Graph {
    pub sources: Sources,
    pub modules: PrimaryMap<ModuleId, Module>,
    /// Every module, after its dependencies as far as cycles allow.
    pub order: Vec<ModuleId>,
    /// How many at the start of `order` are the entry and what it imports statically. The entry is the last of them.
    pub static_count: usize,
    pub has_cycle: bool,
    /// The folder of the entry.
    pub root: PathBuf,
    /// Loading goes on after a fault, so that one run finds more of them. Binding then fails.
    pub fault: Option<Fault>,
}

impl Graph {
    pub fn entry(&self) -> ModuleId {
        ModuleId(0)
    }

    /// Whether `require` or `import()` may start evaluation somewhere other than at the entry.
    pub fn has_other_roots(&self) -> bool {
        self.requires_standard_module() || self.modules.values().any(|module| !module.imported.is_empty())
    }

    pub fn requires_standard_module(&self) -> bool {
        let mut required = self.modules.values().flat_map(|module| module.required.values());
        required.any(|&id| self.modules[id].format == Format::Standard)
    }
}

impl Format {
    pub fn is_es_module(&self) -> bool {
        matches!(self, Self::Standard | Self::Facade(_))
    }
}

//! Lowers bound syntax to generic IR, one function at a time.
//!
//! A fault does not stop lowering. The first one is kept, and what is made after it is thrown away.

mod arguments;
mod assertions;
mod calls;
mod classes;
mod commonjs;
mod conditions;
mod control;
mod coroutines;
mod echo;
mod emit;
mod evaluation;
mod expressions;
mod functions;
mod globals;
mod iteration;
mod lacking;
mod library;
mod literals;
mod loops;
mod modules;
mod notes;
pub mod objects;
mod patterns;
mod places;
mod private;
mod spread;
mod statements;
mod typescript;
mod unit;
mod using;
mod variables;
mod with;

use medlar_ir::{Atom, Builder, SsaBuilder, Value, Variable};
use rustc_hash::{FxHashMap, FxHashSet};
use swc_common::Span;

pub use self::commonjs::builtin_exports;
use self::control::Control;
use self::coroutines::Coroutine;
pub use self::expressions::{fold_binary, fold_unary};
use self::functions::Returns;
pub use self::globals::NODE_GLOBALS;
pub use self::library::library;
pub use self::literals::Naming;
pub use self::modules::program;
pub use self::unit::Unit;
use crate::bind::{BindingId, FunctionId, Names, PrivateId};

pub struct Lowerer<'u, 'a> {
    pub unit: &'u mut Unit<'a>,
    pub names: &'a Names,
    builder: Builder,
    ssa: SsaBuilder,
    variables: FxHashMap<BindingId, Variable>,
    /// What is captured or only ever initialised needs no SSA variable, which saves a search at each use.
    fixed: FxHashMap<BindingId, Value>,
    function: FunctionId,
    /// The name of the function in stack traces.
    name: Atom,
    closure: Value,
    this: Value,
    new_target: Value,
    returns: Returns,
    coroutine: Option<Coroutine>,
    controls: Vec<Control>,
    /// How many copied `finally` blocks are around this point.
    finally_depth: u32,
    is_strict: bool,
    /// The class whose constructor this is.
    class: Option<&'a swc_ecma_ast::Class>,
    /// The private fields that this constructor has defined on `this` so far.
    own_privates: FxHashSet<PrivateId>,
    /// What the next instruction that throws is blamed on.
    span: Span,
    notes: notes::Notes,
}

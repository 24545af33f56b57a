//! Binds names to declarations, and decides where each variable lives.
//!
//! The binder walks the modules in the order in which they run, and stamps each use, initialisation and making of a
//! closure with a [`Time`]. Apart from loops, what has the earlier time happens first. That shows which uses can
//! precede their declaration, and which variables can change after a closure has copied them.

mod binder;
mod classes;
mod declarations;
mod early;
mod functions;
mod hoisting;
mod reruns;
mod settle;
mod walk;

use cranelift_entity::{PrimaryMap, SecondaryMap, entity_impl};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use swc_atoms::Atom;

use self::binder::Binder;
use crate::modules::{Graph, ModuleId};
use crate::source::Fault;
use crate::syntax::Node;

macro_rules! ids {
    ($($name:ident),*) => {$(
        #[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
        pub struct $name(u32);
        entity_impl!($name);
    )*};
}
ids!(BindingId, ScopeId, FunctionId, ClassId, PrivateId);

/// A step of the walk, and then the order among the function declarations that are made at that step.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Time(u32, u32);

impl Time {
    const NEVER: Self = Self(u32::MAX, 0);
}

#[derive(Default)]
pub struct Names {
    pub bindings: PrimaryMap<BindingId, Binding>,
    pub scopes: PrimaryMap<ScopeId, Scope>,
    pub functions: PrimaryMap<FunctionId, FunctionInfo>,
    pub classes: PrimaryMap<ClassId, ClassInfo>,
    pub privates: PrimaryMap<PrivateId, Private>,
    pub modules: SecondaryMap<ModuleId, ModuleInfo>,
    /// For identifiers, `this`, `new.target`, and the `this` of `super`. A global name has none.
    pub reference_at: FxHashMap<Node, Reference>,
    pub scope_at: FxHashMap<Node, ScopeId>,
    pub function_at: FxHashMap<Node, FunctionId>,
    pub class_at: FxHashMap<Node, ClassId>,
    pub private_at: FxHashMap<Node, PrivateId>,
    /// For a name under `with`: the variables that hold the objects to look in, from the innermost outwards.
    pub with_at: FxHashMap<Node, Vec<BindingId>>,
    /// For `super.x`.
    pub home_at: FxHashMap<Node, Home>,
    /// For `super(…)`.
    pub super_call_at: FxHashMap<Node, ClassId>,
    /// Variables that the source does not name: for a computed key or a private method of a class, an object literal,
    /// and `with`. A function in a sloppy block has the `var` to which it is copied.
    pub implicit_at: FxHashMap<Node, BindingId>,
}

pub fn bind(graph: &Graph, in_prelude: bool) -> Result<Names, Fault> {
    let mut binder = Binder::default();
    binder.fault.clone_from(&graph.fault);
    graph.order.iter().for_each(|&id| binder.module(id, &graph.modules[id], reruns::may_run_again(graph, id)));
    binder.settle(graph, in_prelude)
}

impl Names {
    pub fn top_level(&self, module: ModuleId, name: &Atom) -> Option<BindingId> {
        self.scopes[self.modules[module].scope].by_name.get(name).copied()
    }
}

#[derive(Clone, Copy, Default)]
pub struct ModuleInfo {
    pub function: FunctionId,
    pub scope: ScopeId,
    pub namespace: BindingId,
    pub commonjs: Option<CommonJsNames>,
}

/// What a CommonJS module is given.
#[derive(Clone, Copy)]
pub struct CommonJsNames {
    pub this: BindingId,
    pub module: BindingId,
    pub exports: BindingId,
    pub require: BindingId,
    pub file: BindingId,
    pub folder: BindingId,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BindingKind {
    Var,
    Let,
    Const,
    Parameter,
    /// The parameter of a `catch`, when it is a name, which a `var` may repeat.
    CatchName,
    Function,
    /// The name of a function expression, within it.
    OwnName,
    /// `this` in the constructor of a derived class.
    DerivedThis,
    Import,
    Namespace(ModuleId),
    PrivateName,
    /// Any other `this`, `new.target`, `arguments`, and what lowering keeps for itself.
    Implicit,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Residence {
    /// An SSA variable, which closures copy.
    Local,
    /// A box, which closures share.
    Boxed,
    Global,
    /// A constant: a function or a class that exists before the program starts, or anything in the prelude.
    Static,
    /// A property of the TypeScript namespace that this variable holds.
    Member(BindingId),
}

pub struct Binding {
    pub name: Atom,
    pub kind: BindingKind,
    pub residence: Residence,
    pub is_used: bool,
    pub is_reassigned: bool,
    /// It must exist from the start of its scope, since its declaration may not be the first thing to touch it.
    pub is_preset: bool,
    /// The function or class with which it is initialised.
    pub function: Option<FunctionId>,
    /// For a parameter that is an alias of an element of `arguments`: a variable with that object, and the index.
    pub alias: Option<(BindingId, u32)>,
    /// The name in its first declaration. A dummy if the source has none.
    declared_at: swc_common::Span,
    scope: ScopeId,
    initialized_at: Option<Time>,
    /// After this, control may have jumped over the declaration: the end of its `case`.
    certain_until: Time,
}

impl Binding {
    /// Whether it holds the hole until its declaration has run.
    pub fn starts_as_hole(&self) -> bool {
        self.is_preset && self.has_dead_zone()
    }

    fn has_dead_zone(&self) -> bool {
        matches!(self.kind, BindingKind::Let | BindingKind::Const | BindingKind::Parameter | BindingKind::DerivedThis)
    }
}

#[derive(Clone, Copy)]
pub struct Reference {
    pub binding: BindingId,
    /// The declaration may not have run.
    pub is_checked: bool,
    pub store: Store,
}

/// What storing to a reference does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Store {
    Initializes,
    Assigns,
    Throws,
    ThrowsIfStrict,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum ScopeKind {
    Module,
    Parameters,
    /// Of a function, a static block or a namespace: where `var` declares.
    Body,
    Block,
    Catch,
    CatchBody,
    /// Its one variable holds the object.
    With,
}

pub struct Scope {
    pub bindings: Vec<BindingId>,
    /// The function declarations that can be reached, in the order in which they are made.
    pub hoisted: Vec<Hoisted>,
    /// It runs once, and what it holds may be static.
    pub is_top_level: bool,
    /// In the body of a TypeScript namespace, the variable that holds its object.
    pub namespace: Option<BindingId>,
    kind: ScopeKind,
    parent: Option<ScopeId>,
    function: FunctionId,
    by_name: FxHashMap<Atom, BindingId>,
    /// The names of the `var`s that pass through it on the way to their scope.
    passing: FxHashSet<Atom>,
    entered_at: Time,
    item_times: Vec<Time>,
}

/// A function declaration is made as late as it can be, so that it can copy more of what it captures.
#[derive(Clone, Copy)]
pub struct Hoisted {
    pub binding: BindingId,
    pub function: FunctionId,
    /// The index of the item of the scope that needs it first.
    pub before_item: usize,
}

#[derive(Default)]
pub struct FunctionInfo {
    /// That of the parameters. A coroutine has none of its own.
    pub scope: ScopeId,
    pub body_scope: ScopeId,
    pub captures: IndexSet<BindingId, FxBuildHasher>,
    /// The variables, inside or outside it, that it finds in its own closure.
    pub own_names: Vec<BindingId>,
    pub this: Option<BindingId>,
    pub new_target: Option<BindingId>,
    pub arguments: Option<BindingId>,
    /// In a sloppy function whose parameters are plain names, holds `arguments` even if that name is reassigned.
    pub aliased_arguments: Option<BindingId>,
    /// Parameters, and the variables of the body that start as copies of them.
    pub copies: Vec<(BindingId, BindingId)>,
    /// What holds the body of a generator or an async function.
    pub coroutine: Option<FunctionId>,
    pub is_strict: bool,
    /// It has an `await` of its own, which only says something new of a module.
    pub awaits: bool,
    /// It captures nothing and is made once, so it can exist before the program starts.
    pub is_static: bool,
    /// `None` for a module.
    parent: Option<FunctionId>,
    made_at: Time,
    /// As a constructor, it may give something other than a new object.
    may_replace_this: bool,
}

pub struct ClassInfo {
    pub scope: ScopeId,
    /// The class, within itself.
    pub binding: BindingId,
    pub constructor: FunctionId,
    /// The private name that marks the objects that have the private methods.
    pub brand: Option<BindingId>,
    /// Where `super(…)` is not one plain statement, a function defines the fields, and this variable holds it.
    pub initializer: Option<(FunctionId, BindingId)>,
    pub is_static: bool,
    /// Its parent's constructor may return an object that already has the private names.
    pub may_get_old_object: bool,
    /// The name that a declaration at the top level gives it.
    top_level_name: Option<BindingId>,
    parent: Parent,
    methods: Vec<FunctionId>,
}

impl ClassInfo {
    /// As error messages give it.
    pub fn name<'a>(&self, names: &'a Names) -> &'a str {
        let name = &names.bindings[self.binding].name;
        if name.is_empty() { "anonymous" } else { name }
    }
}

#[derive(Clone, Copy)]
enum Parent {
    None,
    Named(Node),
    Computed,
}

pub struct Private {
    pub name: Atom,
    pub class: ClassId,
    pub is_static: bool,
    pub kind: PrivateKind,
}

#[derive(Clone, Copy)]
pub enum PrivateKind {
    /// The variable holds the private name.
    Field(BindingId),
    Method(BindingId),
    Accessor {
        getter: Option<BindingId>,
        setter: Option<BindingId>,
    },
}

/// The object on whose prototype `super.x` looks.
#[derive(Clone, Copy)]
pub enum Home {
    Object(BindingId),
    PrototypeOf(BindingId),
}

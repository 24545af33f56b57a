//! The state of the walk: scopes, the clock, and the uses that are resolved once every declaration is known.

use rustc_hash::{FxHashMap, FxHashSet};
use swc_atoms::Atom;
use swc_common::Span;
use swc_ecma_ast::Ident;

use super::{
    Binding, BindingId, BindingKind, ClassId, FunctionId, Home, Names, PrivateId, Reference, Residence, Scope, ScopeId,
    ScopeKind, Store, Time,
};
use crate::source::Fault;
use crate::syntax::Node;

#[derive(Default)]
pub(super) struct Binder {
    pub names: Names,
    pub uses: Vec<Use>,
    pub loops: Vec<Loop>,
    /// The declarations of functions in sloppy blocks, which may also assign a `var`.
    pub block_functions: Vec<(Node, BindingId, Moment)>,
    /// What the earlier blocks of each TypeScript namespace export, by its path from the module's scope.
    pub namespace_exports: FxHashMap<(ScopeId, Vec<Atom>), Vec<Atom>>,
    pub namespace_path: Vec<Atom>,
    /// The exports of namespaces that a `let` or a `const` has declared.
    pub lexical_members: FxHashSet<BindingId>,
    /// The private names of the enclosing classes.
    pub privates: Vec<FxHashMap<Atom, PrivateId>>,
    pub scope: ScopeId,
    pub context: Context,
    pub statement_depth: usize,
    pub fault: Option<Fault>,
    clock: u32,
}

/// What a function settles for the code in it.
#[derive(Clone, Copy, Default)]
pub(super) struct Context {
    pub function: FunctionId,
    pub is_strict: bool,
    pub is_async: bool,
    pub enclosing_loop: Option<usize>,
    pub this: Option<BindingId>,
    pub new_target: Option<BindingId>,
    pub home: Option<Home>,
    /// The class whose constructor this is in.
    pub class: Option<ClassId>,
}

pub(super) struct Loop {
    pub outer: Option<usize>,
    pub start: Time,
    pub end: Time,
}

#[derive(Clone, Copy)]
pub(super) struct Moment {
    pub time: Time,
    pub function: FunctionId,
    pub enclosing_loop: Option<usize>,
}

pub(super) struct Use {
    /// Where lowering looks for the reference.
    pub node: Option<Node>,
    pub subject: Subject,
    pub is_write: bool,
    pub moment: Moment,
}

pub(super) enum Subject {
    Name(Atom, ScopeId),
    Binding(BindingId),
}

impl Binder {
    pub fn fail(&mut self, fault: Fault) {
        fault.add_to(&mut self.fault);
    }

    pub fn tick(&mut self) -> Time {
        self.clock += 1;
        Time(self.clock, 0)
    }

    pub fn now(&mut self) -> Moment {
        Moment { time: self.tick(), function: self.context.function, enclosing_loop: self.context.enclosing_loop }
    }

    /// Makes a scope within the current one, without entering it.
    pub fn new_scope(&mut self, kind: ScopeKind) -> ScopeId {
        let scope = Scope {
            bindings: Vec::new(),
            hoisted: Vec::new(),
            is_top_level: kind == ScopeKind::Module,
            namespace: None,
            kind,
            parent: (kind != ScopeKind::Module).then_some(self.scope),
            function: self.context.function,
            by_name: FxHashMap::default(),
            passing: FxHashSet::default(),
            entered_at: self.tick(),
            item_times: Vec::new(),
        };
        self.names.scopes.push(scope)
    }

    pub fn within<T>(&mut self, scope: ScopeId, context: Context, walk: impl FnOnce(&mut Self) -> T) -> T {
        let outer = (std::mem::replace(&mut self.scope, scope), std::mem::replace(&mut self.context, context));
        let result = walk(self);
        (self.scope, self.context) = outer;
        result
    }

    /// Walks in a new scope, which lowering finds by the node that has `span`.
    pub fn scoped(&mut self, kind: ScopeKind, span: &Span, walk: impl FnOnce(&mut Self)) {
        let scope = self.new_scope(kind);
        self.names.scope_at.insert(Node::of(span), scope);
        self.within(scope, self.context, walk);
    }

    pub fn looping(&mut self, walk: impl FnOnce(&mut Self)) {
        let (index, start) = (self.loops.len(), self.tick());
        self.loops.push(Loop { outer: self.context.enclosing_loop, start, end: start });
        self.within(self.scope, Context { enclosing_loop: Some(index), ..self.context }, walk);
        self.loops[index].end = self.tick();
    }

    /// Makes a variable that no name leads to.
    pub fn new_binding(&mut self, scope: ScopeId, name: &str, kind: BindingKind) -> BindingId {
        let id = self.names.bindings.push(Binding {
            name: name.into(),
            kind,
            residence: Residence::Local,
            is_used: false,
            is_preset: false,
            function: None,
            alias: None,
            declared_at: Span::default(),
            scope,
            initialized_at: None,
            certain_until: Time::NEVER,
            is_reassigned: false,
        });
        self.names.scopes[scope].bindings.push(id);
        id
    }

    pub fn new_named(&mut self, scope: ScopeId, name: &Atom, kind: BindingKind) -> BindingId {
        let id = self.new_binding(scope, name, kind);
        self.names.scopes[scope].by_name.insert(name.clone(), id);
        id
    }

    /// Makes an implicit variable of the current scope, which is initialised now.
    pub fn new_implicit(&mut self, name: &str) -> BindingId {
        let id = self.new_binding(self.scope, name, BindingKind::Implicit);
        self.initialize(id);
        id
    }

    pub fn initialize(&mut self, binding: BindingId) {
        self.names.bindings[binding].initialized_at = Some(self.tick());
    }

    pub fn initialize_at(&mut self, span: &Span, binding: BindingId) {
        self.initialize(binding);
        let reference = Reference { binding, is_checked: false, store: Store::Initializes };
        self.names.reference_at.insert(Node::of(span), reference);
    }

    pub fn use_name(&mut self, ident: &Ident, is_write: bool) {
        self.check_name(ident);
        self.add_use(Some(&ident.span), Subject::Name(ident.sym.clone(), self.scope), is_write);
    }

    /// Notes that lowering reads a variable here.
    pub fn touch(&mut self, binding: BindingId) {
        self.add_use(None, Subject::Binding(binding), false);
    }

    pub fn add_use(&mut self, span: Option<&Span>, subject: Subject, is_write: bool) {
        let moment = self.now();
        self.uses.push(Use { node: span.map(Node::of), subject, is_write, moment });
    }
}

impl Names {
    /// The scope, and then those around it.
    pub(super) fn scopes_from(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(scope), |&scope| self.scopes[scope].parent)
    }

    pub fn declared_in(&self, scope: ScopeId, name: &Atom) -> Option<BindingId> {
        self.scopes[scope].by_name.get(name).copied()
    }
}

impl ScopeKind {
    pub(super) fn holds_vars(self) -> bool {
        matches!(self, Self::Module | Self::Body)
    }
}

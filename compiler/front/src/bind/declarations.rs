//! Declarations and patterns, with the errors of declaring a name twice.

use swc_atoms::Atom;
use swc_common::Span;
use swc_ecma_ast as ast;
use swc_ecma_ast::{Decl, Ident};
use swc_ecma_visit::VisitWith;

use super::binder::{Binder, Context, Moment, Subject, Use};
use super::{BindingId, BindingKind, Hoisted, Residence, ScopeId, ScopeKind};
use crate::source::Fault;
use crate::syntax::{Element, Function, Item, Namespace, Node, Target, declared_names};

/// What a pattern does with its names.
#[derive(Clone, Copy)]
pub(super) enum Mode {
    Assign,
    Lexical(BindingKind),
    /// `is_unconditional` if it runs just once each time that the scope of the `var` does.
    Var {
        is_unconditional: bool,
    },
}

impl Binder {
    pub(super) fn items(&mut self, items: &[Item]) {
        for &item in items {
            self.start_item();
            self.item(item);
        }
    }

    /// Marks a point at which the functions of the current scope can be made.
    pub(super) fn start_item(&mut self) {
        let time = self.tick();
        self.names.scopes[self.scope].item_times.push(time);
    }

    pub(super) fn item(&mut self, item: Item) {
        match item {
            Item::Statement(stmt) => stmt.visit_with(self),
            Item::Declaration { decl, .. } => self.declaration(decl),
        }
    }

    fn declaration(&mut self, decl: &Decl) {
        match decl {
            Decl::Var(variables) => self.variables(variables, self.names.scopes[self.scope].kind.holds_vars()),
            Decl::Fn(function) => self.function_declaration(function),
            Decl::Class(class) => self.class_declaration(class),
            Decl::TsEnum(enumeration) => self.enumeration(enumeration),
            Decl::TsModule(namespace) => Namespace::of(namespace).iter().for_each(|it| self.namespace(it, &it.path)),
            Decl::Using(using) => self.using(using),
            Decl::TsInterface(_) | Decl::TsTypeAlias(_) => {}
        }
    }

    pub(super) fn variables(&mut self, variables: &ast::VarDecl, is_unconditional: bool) {
        let mode = Mode::of(variables.kind, is_unconditional);
        for variable in &variables.decls {
            let target = Element::of(&variable.name).target;
            variable.init.visit_with(self);
            target.as_name().into_iter().for_each(|name| self.check_target_name(name));
            match (mode, target, &variable.init) {
                (Mode::Var { .. }, Target::Name(name), None) => _ = self.declare_var(name),
                (Mode::Lexical(kind), Target::Name(name), Some(init)) => {
                    let binding = self.declare_and_initialize(name, kind);
                    let function =
                        Function::of_expr(init).and_then(|it| self.names.function_at.get(&Node::of(it.span)));
                    self.names.bindings[binding].function = function.copied();
                }
                _ => self.target(target, mode),
            }
        }
    }

    pub(super) fn using(&mut self, using: &ast::UsingDecl) {
        self.names.functions[self.context.function].awaits |= using.is_await;
        for resource in &using.decls {
            let target = Element::of(&resource.name).target;
            target.as_name().into_iter().for_each(|name| self.check_resource_name(name));
            self.assignment(target, resource.init.as_deref(), Mode::Lexical(BindingKind::Const));
        }
    }

    pub(super) fn element(&mut self, element: Element, mode: Mode) {
        self.assignment(element.target, element.default, mode);
    }

    /// The object and the key of a property are evaluated before the value. Names and patterns come after it.
    pub(super) fn assignment(&mut self, target: Target, value: Option<&ast::Expr>, mode: Mode) {
        let is_property = matches!(target, Target::Member(_) | Target::Super(_));
        if is_property {
            self.target(target, mode);
        }
        value.iter().for_each(|value| value.visit_with(self));
        if !is_property {
            self.target(target, mode);
        }
    }

    pub(super) fn target(&mut self, target: Target, mode: Mode) {
        match target {
            Target::Name(name) => self.bind_name(name, mode),
            Target::Member(member) => member.visit_with(self),
            Target::Super(property) => property.visit_with(self),
            Target::Array(array) => array.elems.iter().flatten().for_each(|it| self.element(Element::of(it), mode)),
            Target::Object(object) => {
                for property in &object.props {
                    property.as_key_value().iter().for_each(|pair| pair.key.visit_with(self));
                    self.element(Element::of_property(property), mode);
                }
            }
            Target::Invalid(span) => self.fail(Fault::new(span, "Invalid left-hand side in assignment")),
        }
    }

    fn bind_name(&mut self, name: &Ident, mode: Mode) {
        self.check_target_name(name);
        match mode {
            Mode::Assign => self.use_name(name, true),
            Mode::Lexical(kind) => _ = self.declare_and_initialize(name, kind),
            Mode::Var { is_unconditional } => {
                let id = self.declare_var(name);
                let binding = &self.names.bindings[id];
                if is_unconditional && binding.kind == BindingKind::Var && binding.initialized_at.is_none() {
                    self.initialize_at(&name.span, id);
                } else {
                    self.use_name(name, true);
                }
            }
        }
    }

    pub(super) fn declare_and_initialize(&mut self, name: &Ident, kind: BindingKind) -> BindingId {
        let binding = self.declare_lexical(name, kind);
        self.initialize_at(&name.span, binding);
        binding
    }

    pub(super) fn declare_lexical(&mut self, name: &Ident, kind: BindingKind) -> BindingId {
        let scope = &self.names.scopes[self.scope];
        if let Some(&id) = scope.by_name.get(&name.sym) {
            let existing = &self.names.bindings[id];
            let may_repeat = !self.context.is_strict && matches!(kind, BindingKind::Function | BindingKind::Parameter);
            let is_new_member = matches!(existing.residence, Residence::Member(_)) && existing.declared_at.is_dummy();
            if (may_repeat && existing.kind == kind) || is_new_member {
                self.lexical_members.extend(is_new_member.then_some(id));
                return self.declared(id, name);
            }
            if existing.kind != BindingKind::Implicit {
                self.redeclared(name, Some(id));
            }
        } else if scope.passing.contains(&name.sym) {
            let var_scope = self.names.scopes_from(self.scope).find(|&it| self.names.scopes[it].kind.holds_vars());
            self.redeclared(name, var_scope.and_then(|it| self.names.declared_in(it, &name.sym)));
        } else if let Some(parameter) = self.parameter_of(self.scope, &name.sym).filter(|&it| self.is_written_out(it)) {
            self.redeclared(name, Some(parameter));
        }
        let id = self.new_named(self.scope, &name.sym, kind);
        self.declared(id, name)
    }

    fn declared(&mut self, id: BindingId, name: &Ident) -> BindingId {
        if self.names.bindings[id].declared_at.is_dummy() {
            self.names.bindings[id].declared_at = name.span;
        }
        id
    }

    fn declare_var(&mut self, name: &Ident) -> BindingId {
        let mut scope = self.scope;
        loop {
            let existing = self.names.declared_in(scope, &name.sym);
            let kind = self.names.scopes[scope].kind;
            let is_compatible = existing.is_none_or(|id| match self.names.bindings[id].kind {
                BindingKind::Var | BindingKind::CatchName => true,
                BindingKind::Function => self.functions_are_vars(scope),
                _ => {
                    matches!(self.names.bindings[id].residence, Residence::Member(_))
                        && !self.lexical_members.contains(&id)
                }
            });
            if !is_compatible {
                self.redeclared(name, existing);
            }
            match self.names.scopes[scope].parent {
                Some(parent) if !kind.holds_vars() => {
                    self.names.scopes[scope].passing.insert(name.sym.clone());
                    scope = parent;
                }
                _ => {
                    let id = self.var_in(scope, &name.sym);
                    return self.declared(id, name);
                }
            }
        }
    }

    /// Finds or makes the `var`. One that is named after a parameter starts as a copy of it.
    pub(super) fn var_in(&mut self, scope: ScopeId, name: &Atom) -> BindingId {
        if let Some(existing) = self.names.declared_in(scope, name) {
            return existing;
        }
        let binding = self.new_named(scope, name, BindingKind::Var);
        if let Some(parameter) = self.parameter_of(scope, name) {
            let moment = self.start_of(scope);
            self.names.bindings[binding].initialized_at = Some(moment.time);
            self.names.functions[moment.function].copies.push((parameter, binding));
            self.uses.push(Use { node: None, subject: Subject::Binding(parameter), is_write: false, moment });
        }
        binding
    }

    /// The parameter of this name, of the function or the `catch` whose body is `scope`.
    pub(super) fn parameter_of(&self, scope: ScopeId, name: &Atom) -> Option<BindingId> {
        let scope = &self.names.scopes[scope];
        let is_body = |&parent: &ScopeId| match scope.kind {
            ScopeKind::Body => self.names.scopes[parent].kind == ScopeKind::Parameters,
            kind => kind == ScopeKind::CatchBody,
        };
        self.names.declared_in(scope.parent.filter(is_body)?, name)
    }

    fn is_written_out(&self, binding: BindingId) -> bool {
        self.names.bindings[binding].kind != BindingKind::Implicit
    }

    fn start_of(&self, scope: ScopeId) -> Moment {
        let scope = &self.names.scopes[scope];
        Moment { time: scope.entered_at, function: scope.function, enclosing_loop: None }
    }

    /// At the top of a function or a script, but not of a module, a function may share its name with a `var`.
    fn functions_are_vars(&self, scope: ScopeId) -> bool {
        let scope = &self.names.scopes[scope];
        let is_script = || self.names.functions[scope.function].this.is_some();
        scope.kind == ScopeKind::Body || (scope.kind == ScopeKind::Module && is_script())
    }

    fn redeclared(&mut self, name: &Ident, earlier: Option<BindingId>) {
        let first = earlier.map_or(Span::default(), |it| self.names.bindings[it].declared_at);
        self.fail(Fault::duplicate(name.span, first, format!("Identifier '{}' has already been declared", name.sym)));
    }

    fn function_declaration(&mut self, decl: &ast::FnDecl) {
        let (scope, name) = (self.scope, &decl.ident);
        let is_taken = self.names.declared_in(scope, &name.sym).or(self.parameter_of(scope, &name.sym)).is_some();
        let binding = if is_taken && self.functions_are_vars(scope) {
            self.declare_var(name)
        } else {
            self.declare_lexical(name, BindingKind::Function)
        };
        let syntax = Function::declared(decl);
        self.check_declared_name(name, &syntax);
        let function = self.function(&syntax, None);
        let holds_vars = self.names.scopes[scope].kind.holds_vars();
        let earlier = self.names.bindings[binding].function.map(|earlier| &self.names.functions[earlier]);
        if !holds_vars && earlier.is_some_and(|earlier| earlier.coroutine.is_some() || syntax.is_coroutine()) {
            self.redeclared(name, Some(binding));
        }
        self.names.scopes[scope].hoisted.push(Hoisted { binding, function, before_item: 0 });
        self.names.bindings[binding].function = Some(function);
        if self.names.bindings[binding].kind != BindingKind::Function {
            let moment = self.start_of(scope);
            self.uses.push(Use { node: None, subject: Subject::Binding(binding), is_write: true, moment });
        }
        if !self.context.is_strict && !holds_vars && !syntax.is_coroutine() {
            let moment = self.now();
            self.block_functions.push((Node::of(&name.span), binding, moment));
        }
    }

    /// Enums and namespaces add to what an earlier declaration of their name made.
    fn declare_merged(&mut self, name: &Ident) {
        let existing = self.names.declared_in(self.scope, &name.sym).map(|id| (id, &self.names.bindings[id]));
        match existing {
            Some((id, binding)) if matches!(binding.kind, BindingKind::Import | BindingKind::Const) => {
                self.redeclared(name, Some(id));
            }
            Some((id, binding)) if binding.kind == BindingKind::Var && binding.initialized_at.is_none() => {
                self.initialize_at(&name.span, id);
            }
            Some(_) => self.use_name(name, false),
            None => _ = self.declare_and_initialize(name, BindingKind::Var),
        }
    }

    fn enumeration(&mut self, decl: &ast::TsEnumDecl) {
        self.declare_merged(&decl.id);
        self.scoped(ScopeKind::Block, &decl.span, |binder| {
            for member in &decl.members {
                member.init.visit_with(binder);
                if let ast::TsEnumMemberId::Ident(name) = &member.id {
                    binder.declare_and_initialize(name, BindingKind::Const);
                }
            }
        });
    }

    /// Each name of the path has a scope, with an implicit variable for its object. What is exported to that object
    /// as a variable lives there; functions, classes, enums and namespaces are copied to it.
    fn namespace(&mut self, namespace: &Namespace, path: &[&Ident]) {
        let Some((name, inner_path)) = path.split_first() else { return };
        self.declare_merged(name);
        self.namespace_path.push(name.sym.clone());
        let scope = self.new_scope(ScopeKind::Body);
        self.names.scope_at.insert(Node::of(&name.span), scope);
        self.within(scope, Context { this: None, ..self.context }, |binder| {
            let object = binder.new_implicit(&name.sym);
            binder.names.scopes[scope].namespace = Some(object);
            let (variables, copied) = match inner_path.first() {
                Some(inner) => (Vec::new(), vec![*inner]),
                None => exports_of(&namespace.items),
            };
            let earlier = binder.share_exports(variables.iter().chain(&copied).map(|name| name.sym.clone()));
            variables.iter().for_each(|variable| binder.declare_member(&variable.sym, object));
            earlier.iter().for_each(|name| binder.declare_member(name, object));
            if !inner_path.is_empty() {
                return binder.namespace(namespace, inner_path);
            }
            for &item in &namespace.items {
                binder.start_item();
                binder.item(item);
                if let (Item::Declaration { is_exported: true, .. }, Some(function)) = (item, item.as_function()) {
                    binder.use_name(&function.ident, false);
                }
            }
        });
        self.namespace_path.pop();
        self.reject_import_aliases(namespace.block);
    }

    /// Records what a block of the current namespace exports, and returns what its earlier blocks do.
    fn share_exports(&mut self, names: impl Iterator<Item = Atom>) -> Vec<Atom> {
        let module = self.names.scopes_from(self.scope).last().unwrap_or(self.scope);
        let exports = self.namespace_exports.entry((module, self.namespace_path.clone())).or_default();
        let earlier = exports.clone();
        exports.extend(names);
        earlier
    }

    fn declare_member(&mut self, name: &Atom, object: BindingId) {
        let member = self.new_named(self.scope, name, BindingKind::Let);
        self.names.bindings[member].residence = Residence::Member(object);
    }

    fn reject_import_aliases(&mut self, block: &ast::TsModuleBlock) {
        let alias: Option<Span> =
            block.body.iter().find_map(|it| Some(it.as_module_decl()?.as_ts_import_equals()?.span));
        alias.into_iter().for_each(|span| self.fail(Fault::unsupported(span, "`import =` is")));
    }
}

/// The exported variables of a namespace, and its other exports.
fn exports_of<'a>(items: &[Item<'a>]) -> (Vec<&'a Ident>, Vec<&'a Ident>) {
    let (mut variables, mut others) = (Vec::new(), Vec::new());
    for &item in items {
        if let Item::Declaration { decl, is_exported: true } = item {
            if decl.is_var() { &mut variables } else { &mut others }.extend(declared_names(decl));
        }
    }
    (variables, others)
}

impl Mode {
    pub(super) fn of(kind: ast::VarDeclKind, is_unconditional: bool) -> Self {
        match kind {
            ast::VarDeclKind::Var => Self::Var { is_unconditional },
            ast::VarDeclKind::Let => Self::Lexical(BindingKind::Let),
            ast::VarDeclKind::Const => Self::Lexical(BindingKind::Const),
        }
    }
}

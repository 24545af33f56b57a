use swc_atoms::Atom;
use swc_ecma_visit::VisitWith;

use super::binder::{Binder, Context};
use super::declarations::Mode;
use super::{
    BindingId, BindingKind, CommonJsNames, FunctionId, FunctionInfo, Home, ModuleInfo, Residence, ScopeId, ScopeKind,
};
use crate::modules::{Format, Module, ModuleId};
use crate::syntax::{Body, Element, Function, FunctionKind, Item, Node, has_directive};

impl Binder {
    pub(super) fn module(&mut self, id: ModuleId, module: &Module, may_run_again: bool) {
        let items = Item::module_list(&module.body);
        let is_strict = module.format != Format::CommonJs || has_directive(&items, "use strict");
        let function = self.names.functions.push(FunctionInfo { is_strict, ..FunctionInfo::default() });
        self.context = Context { function, is_strict, ..Context::default() };
        self.scope = self.new_scope(ScopeKind::Module);
        self.names.scopes[self.scope].is_top_level = !may_run_again;
        let namespace = self.new_binding(self.scope, "", BindingKind::Namespace(id));
        self.names.bindings[namespace].residence = Residence::Static;
        let commonjs = (module.format == Format::CommonJs).then(|| self.declare_commonjs_names());
        self.names.modules[id] = ModuleInfo { function, scope: self.scope, namespace, commonjs };
        if let Format::Facade(_) = module.format {
            module.interface.exports.keys().for_each(|name| _ = self.declare_given(name, BindingKind::Const));
        }
        for (local, _) in &module.interface.imports {
            self.declare_lexical(local, BindingKind::Import);
        }
        self.items(&items);
    }

    fn declare_commonjs_names(&mut self) -> CommonJsNames {
        let this = self.new_implicit("this");
        self.context.this = Some(this);
        self.names.functions[self.context.function].this = Some(this);
        let [module, exports, require, file, folder] = ["module", "exports", "require", "__filename", "__dirname"]
            .map(|name| self.declare_given(&name.into(), BindingKind::Var));
        CommonJsNames { this, module, exports, require, file, folder }
    }

    /// Declares a name that has its value before the module's code starts.
    fn declare_given(&mut self, name: &Atom, kind: BindingKind) -> BindingId {
        let binding = self.new_named(self.scope, name, kind);
        self.initialize(binding);
        binding
    }

    /// Declares a function that is made now.
    pub(super) fn new_function(&mut self, is_strict: bool) -> FunctionId {
        let (parent, made_at) = (Some(self.context.function), self.tick());
        self.names.functions.push(FunctionInfo { parent, made_at, is_strict, ..FunctionInfo::default() })
    }

    pub(super) fn function(&mut self, syntax: &Function, home: Option<Home>) -> FunctionId {
        let id = self.new_function(self.context.is_strict || syntax.has_directive("use strict"));
        self.names.function_at.insert(Node::of(syntax.span), id);
        self.in_function(id, syntax, home, |binder| {
            binder.parameters(syntax);
            binder.body(syntax);
            binder.alias_parameters(id, syntax);
        });
        id
    }

    /// Walks in the scope of a function's parameters, which has its implicit variables.
    pub(super) fn in_function(
        &mut self,
        id: FunctionId,
        syntax: &Function,
        home: Option<Home>,
        walk: impl FnOnce(&mut Self),
    ) {
        let is_strict = self.names.functions[id].is_strict;
        let context =
            Context { function: id, is_strict, is_async: syntax.is_async, enclosing_loop: None, ..self.context };
        self.within(self.scope, context, |binder| {
            if let FunctionKind::Plain(Some(name)) = syntax.kind {
                binder.check_target_name(name);
                binder.scope = binder.new_scope(ScopeKind::Block);
                let binding = binder.declare_and_initialize(name, BindingKind::OwnName);
                binder.names.functions[id].own_names.push(binding);
            }
            binder.scope = binder.new_scope(ScopeKind::Parameters);
            binder.names.functions[id].scope = binder.scope;
            if !matches!(syntax.kind, FunctionKind::Arrow) {
                binder.declare_implicit_parameters(home);
            }
            walk(binder);
        });
    }

    fn declare_implicit_parameters(&mut self, home: Option<Home>) {
        let (this, new_target) = (Some(self.new_implicit("this")), Some(self.new_implicit("new.target")));
        let arguments = self.new_named(self.scope, &"arguments".into(), BindingKind::Implicit);
        self.initialize(arguments);
        self.context = Context { this, new_target, home, class: None, ..self.context };
        let info = &mut self.names.functions[self.context.function];
        (info.this, info.new_target, info.arguments) = (this, new_target, Some(arguments));
    }

    pub(super) fn parameters(&mut self, syntax: &Function) {
        self.check_parameters(syntax);
        syntax.params.iter().for_each(|&param| self.element(param, Mode::Lexical(BindingKind::Parameter)));
    }

    /// Sloppy functions see their parameters through `arguments`, and the other way round.
    fn alias_parameters(&mut self, id: FunctionId, syntax: &Function) {
        let FunctionInfo { scope, body_scope, arguments, is_strict, .. } = self.names.functions[id];
        if is_strict || arguments.is_none() || !syntax.has_simple_parameters() {
            return;
        }
        let object = self.new_binding(scope, "", BindingKind::Implicit);
        self.names.functions[id].aliased_arguments = Some(object);
        for (index, name) in (0..).zip(syntax.params.iter().filter_map(|param| param.target.as_name())) {
            let variable = self.names.declared_in(body_scope, &name.sym).or(self.names.declared_in(scope, &name.sym));
            if let Some(variable) = variable.filter(|&it| self.names.bindings[it].function.is_none()) {
                self.names.bindings[variable].alias = Some((object, index));
            }
        }
    }

    fn body(&mut self, syntax: &Function) {
        if syntax.is_coroutine() {
            let coroutine = self.new_function(self.context.is_strict);
            self.names.functions[self.context.function].coroutine = Some(coroutine);
            self.context.function = coroutine;
        }
        let scope = self.enter_body();
        if syntax.is_coroutine() && syntax.params.iter().all(Element::is_inert) {
            // With its own copies, the coroutine can assign to them without boxes.
            for name in syntax.params.iter().filter_map(|param| param.target.as_name()) {
                self.var_in(scope, &name.sym);
            }
        }
        match &syntax.body {
            Body::Items(items) => self.items(items),
            Body::Expression(expr) => expr.visit_with(self),
        }
    }

    pub(super) fn enter_body(&mut self) -> ScopeId {
        self.scope = self.new_scope(ScopeKind::Body);
        self.names.functions[self.context.function].body_scope = self.scope;
        self.scope
    }
}

//! Classes, private names and `super`. The order here is that in which lowering makes the parts of a class.

use rustc_hash::FxHashMap;
use swc_ecma_ast as ast;
use swc_ecma_ast::MethodKind;
use swc_ecma_visit::{Visit, VisitWith};

use super::binder::{Binder, Context, Subject};
use super::{
    BindingId, BindingKind, ClassId, ClassInfo, FunctionId, Home, Parent, Private, PrivateId, PrivateKind, Residence,
    ScopeKind, Time,
};
use crate::source::Fault;
use crate::syntax::{Body, Function, FunctionKind, Item, Key, Member, Node, peel, written_constructor};

impl Binder {
    pub(super) fn class_declaration(&mut self, decl: &ast::ClassDecl) {
        let class = self.class(&decl.class, Some(&decl.ident));
        let binding = self.declare_and_initialize(&decl.ident, BindingKind::Let);
        if self.names.scopes[self.scope].is_top_level {
            self.names.classes[class].top_level_name = Some(binding);
        }
    }

    pub(super) fn class(&mut self, class: &ast::Class, name: Option<&ast::Ident>) -> ClassId {
        self.check_members(class);
        let scope = self.new_scope(ScopeKind::Block);
        let binding = match name {
            Some(name) => self.new_named(scope, &name.sym, BindingKind::Const),
            None => self.new_binding(scope, "", BindingKind::Const),
        };
        let parent = match class.super_class.as_deref().map(peel) {
            None => Parent::None,
            Some(ast::Expr::Ident(parent)) => Parent::Named(Node::of(&parent.span)),
            Some(_) => Parent::Computed,
        };
        let constructor = self.new_function(true);
        self.names.bindings[binding].function = Some(constructor);
        let id = self.names.classes.push(ClassInfo {
            scope,
            binding,
            constructor,
            brand: None,
            initializer: None,
            is_static: false,
            may_get_old_object: class.super_class.is_some(),
            top_level_name: None,
            parent,
            methods: Vec::new(),
        });
        self.names.class_at.insert(Node::of(&class.span), id);
        self.within(scope, Context { is_strict: true, ..self.context }, |binder| {
            class.super_class.visit_with(binder);
            binder.declare_privates(id, class);
            binder.computed_keys(class);
            binder.constructor(id, class);
            binder.initialize(binding);
            binder.methods(id, class);
            binder.static_elements(binding, class);
            binder.privates.pop();
        });
        id
    }

    fn declare_privates(&mut self, class: ClassId, syntax: &ast::Class) {
        let mut declared = FxHashMap::<_, PrivateId>::default();
        for member in Member::all(syntax) {
            let (name, is_static, kind) = match member {
                Member::Field { key: Key::Private(name), is_static, .. } => {
                    (name, is_static, PrivateKind::Field(self.new_private_name(&format!("#{}", name.name))))
                }
                Member::Method { key: Key::Private(name), is_static, kind, .. } => {
                    if !is_static && self.names.classes[class].brand.is_none() {
                        self.names.classes[class].brand = Some(self.new_private_name("#"));
                    }
                    let method = self.new_binding(self.scope, "", BindingKind::Implicit);
                    self.names.implicit_at.insert(Node::of(&name.span), method);
                    let kind = match kind {
                        MethodKind::Method => PrivateKind::Method(method),
                        MethodKind::Getter => PrivateKind::Accessor { getter: Some(method), setter: None },
                        MethodKind::Setter => PrivateKind::Accessor { getter: None, setter: Some(method) },
                    };
                    (name, is_static, kind)
                }
                _ => continue,
            };
            let private = Private { name: name.name.clone(), class, is_static, kind };
            if let Some(&earlier) = declared.get(&name.name) {
                if !self.names.privates[earlier].merge(&private) {
                    let first = Member::all(syntax).find_map(|member| match member.key()? {
                        Key::Private(other) if other.name == name.name => Some(other.span),
                        _ => None,
                    });
                    let message = format!("Identifier '#{}' has already been declared", name.name);
                    self.fail(Fault::duplicate(name.span, first.unwrap_or_default(), message));
                }
            } else {
                let id = self.names.privates.push(private);
                self.names.private_at.insert(Node::of(&name.span), id);
                declared.insert(name.name.clone(), id);
            }
        }
        self.privates.push(declared);
    }

    fn new_private_name(&mut self, description: &str) -> BindingId {
        let binding = self.new_binding(self.scope, description, BindingKind::PrivateName);
        self.initialize(binding);
        if self.names.functions[self.context.function].parent.is_none() && self.context.enclosing_loop.is_none() {
            self.names.bindings[binding].residence = Residence::Static;
        }
        binding
    }

    pub(super) fn use_private(&mut self, name: &ast::PrivateName) {
        let Some(&id) = self.privates.iter().rev().find_map(|declared| declared.get(&name.name)) else {
            let message = format!("Private field '#{}' must be declared in an enclosing class", name.name);
            return self.fail(Fault::new(name.span, message));
        };
        self.names.private_at.insert(Node::of(&name.span), id);
        let private = &self.names.privates[id];
        let class = &self.names.classes[private.class];
        let brand = if private.is_static { Some(class.binding) } else { class.brand };
        let needed = match private.kind {
            PrivateKind::Field(key) => [Some(key), None, None],
            PrivateKind::Method(method) => [brand, Some(method), None],
            PrivateKind::Accessor { getter, setter } => [brand, getter, setter],
        };
        needed.into_iter().flatten().for_each(|binding| self.touch(binding));
    }

    fn computed_keys(&mut self, class: &ast::Class) {
        for member in Member::all(class) {
            let Some(Key::Public(ast::PropName::Computed(key))) = member.key() else { continue };
            key.expr.visit_with(self);
            let binding = self.new_implicit("");
            self.names.implicit_at.insert(Node::of(&key.span), binding);
        }
    }

    fn constructor(&mut self, id: ClassId, class: &ast::Class) {
        let ClassInfo { binding, constructor, .. } = self.names.classes[id];
        let syntax = Function::constructor(class);
        let Body::Items(items) = &syntax.body else { return };
        let is_derived = class.super_class.is_some();
        let written = written_constructor(class).map(|(constructor, _)| constructor);
        let super_item = items.iter().position(is_super_statement).filter(|_| written.is_some_and(calls_super_once));
        let home = Some(Home::PrototypeOf(binding));
        if is_derived && written.is_some() && super_item.is_none() {
            self.initializer(id, class);
        }
        self.names.functions[constructor].made_at = self.tick();
        self.in_function(constructor, &syntax, home, |binder| {
            let this = binder.context.this.expect("a constructor has a `this`");
            if is_derived {
                binder.context.class = Some(id);
                let this = &mut binder.names.bindings[this];
                (this.kind, this.initialized_at) = (BindingKind::DerivedThis, Some(Time::NEVER));
                this.is_preset = binder.names.classes[id].initializer.is_some();
            }
            if !is_derived || written.is_none() {
                binder.initialize(this);
                binder.instance_fields(id, class);
            }
            binder.parameters(&syntax);
            binder.enter_body();
            for (index, &item) in items.iter().enumerate() {
                binder.start_item();
                binder.item(item);
                if super_item == Some(index) {
                    binder.initialize(this);
                    binder.instance_fields(id, class);
                }
            }
        });
        if let Some((function, variable)) = self.names.classes[id].initializer {
            self.names.functions[function].made_at = self.tick();
            self.initialize(variable);
        }
    }

    fn initializer(&mut self, id: ClassId, class: &ast::Class) {
        let function = self.new_function(true);
        let variable = self.new_binding(self.scope, "", BindingKind::Implicit);
        self.add_method(id, function, Some(variable));
        self.names.classes[id].initializer = Some((function, variable));
        let home = Some(Home::PrototypeOf(self.names.classes[id].binding));
        self.in_function(function, &Function::initializer(class), home, |binder| {
            binder.instance_fields(id, class);
            binder.enter_body();
        });
    }

    /// The initialisers run in the current function, but see the names of the class's scope.
    fn instance_fields(&mut self, id: ClassId, class: &ast::Class) {
        let ClassInfo { scope, brand, .. } = self.names.classes[id];
        self.within(scope, Context { new_target: None, class: None, ..self.context }, |binder| {
            brand.into_iter().for_each(|brand| binder.touch(brand));
            for member in Member::all(class) {
                if let Member::Field { key, is_static: false, value } = member {
                    binder.field(key, value);
                }
            }
        });
    }

    fn field(&mut self, key: Key, value: Option<&ast::Expr>) {
        match key {
            Key::Private(name) => self.use_private(name),
            Key::Public(ast::PropName::Computed(key)) => self.touch(self.names.implicit_at[&Node::of(&key.span)]),
            Key::Public(_) => {}
        }
        value.iter().for_each(|value| value.visit_with(self));
    }

    fn methods(&mut self, id: ClassId, class: &ast::Class) {
        let binding = self.names.classes[id].binding;
        for member in Member::all(class) {
            let Member::Method { key, is_static, function, .. } = member else { continue };
            let home = if is_static { Home::Object(binding) } else { Home::PrototypeOf(binding) };
            let function = self.function(&Function::new(function, FunctionKind::Method), Some(home));
            let variable = match key {
                Key::Private(name) => Some(self.names.implicit_at[&Node::of(&name.span)]),
                Key::Public(_) => None,
            };
            self.add_method(id, function, variable);
            variable.into_iter().for_each(|variable| self.initialize(variable));
        }
    }

    fn add_method(&mut self, class: ClassId, function: FunctionId, variable: Option<BindingId>) {
        self.names.classes[class].methods.push(function);
        variable.into_iter().for_each(|variable| self.names.bindings[variable].function = Some(function));
    }

    /// These run in the function that makes the class.
    fn static_elements(&mut self, class: BindingId, syntax: &ast::Class) {
        let home = Some(Home::Object(class));
        let context = Context { this: Some(class), new_target: None, home, class: None, ..self.context };
        self.within(self.scope, context, |binder| {
            for member in Member::all(syntax) {
                match member {
                    Member::Field { key, is_static: true, value } => binder.field(key, value),
                    Member::StaticBlock(block) => {
                        binder.scoped(ScopeKind::Body, &block.span, |binder| binder.items(&Item::list(&block.stmts)));
                    }
                    _ => {}
                }
            }
        });
    }

    pub(super) fn super_property(&mut self, keyword: &ast::Super) {
        let (Some(home), Some(this)) = (self.context.home, self.context.this) else {
            return self.unexpected_super(keyword);
        };
        self.names.home_at.insert(Node::of(&keyword.span), home);
        let (Home::Object(binding) | Home::PrototypeOf(binding)) = home;
        self.touch(binding);
        self.add_use(Some(&keyword.span), Subject::Binding(this), false);
    }

    pub(super) fn super_call(&mut self, keyword: &ast::Super) {
        let Context { class: Some(id), this: Some(this), new_target: Some(new_target), .. } = self.context else {
            return self.unexpected_super(keyword);
        };
        self.names.super_call_at.insert(Node::of(&keyword.span), id);
        if let ClassInfo { binding, initializer: Some((_, initializer)), .. } = self.names.classes[id] {
            [binding, new_target, initializer].into_iter().for_each(|needed| self.touch(needed));
            self.add_use(None, Subject::Binding(this), true);
        }
    }

    fn unexpected_super(&mut self, keyword: &ast::Super) {
        self.fail(Fault::new(keyword.span, "'super' keyword unexpected here"));
    }
}

impl Private {
    /// Joins a getter and a setter. No other two members may share a name.
    fn merge(&mut self, other: &Self) -> bool {
        use PrivateKind::Accessor;
        let (Accessor { getter, setter }, Accessor { getter: other_getter, setter: other_setter }) =
            (self.kind, other.kind)
        else {
            return false;
        };
        let (getter, setter) = (getter.xor(other_getter), setter.xor(other_setter));
        self.kind = Accessor { getter, setter };
        self.is_static == other.is_static && getter.is_some() && setter.is_some()
    }
}

fn is_super_statement(item: &Item) -> bool {
    let Item::Statement(ast::Stmt::Expr(statement)) = item else { return false };
    statement.expr.as_call().is_some_and(|call| call.callee.is_super_())
}

fn calls_super_once(constructor: &ast::Constructor) -> bool {
    struct Counter(usize);

    impl Visit for Counter {
        fn visit_callee(&mut self, callee: &ast::Callee) {
            self.0 += usize::from(callee.is_super_());
            callee.visit_children_with(self);
        }

        fn visit_constructor(&mut self, _of_another_class: &ast::Constructor) {}
    }

    let mut counter = Counter(0);
    constructor.visit_children_with(&mut counter);
    counter.0 == 1
}

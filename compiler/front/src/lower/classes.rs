//! Classes. The parts are made in the order that the binder assumes: the parent, private names, computed keys, the
//! constructor, methods, and then static fields and blocks.

use medlar_ir::{Const, JsOp, Kinds, PropertyFlags, Term, Value};
use swc_ecma_ast as ast;
use swc_ecma_ast::{MethodKind, PropName};

use super::Lowerer;
use super::calls::Arguments;
use super::functions::Returns;
use super::literals::Naming;
use super::objects::{Draft, DraftKey, HIDDEN, Plan, Property};
use crate::bind::{BindingId, BindingKind, ClassInfo, PrivateKind, Residence};
use crate::syntax::{Function, FunctionKind, Key, Member, Node, parameter_properties, written_constructor};

impl<'a> Lowerer<'_, 'a> {
    pub(super) fn class(&mut self, class: &'a ast::Class, naming: Naming) -> Value {
        let info = self.class_info(class);
        let was_strict = std::mem::replace(&mut self.is_strict, true);
        self.enter_scope(info.scope);
        let parents = self.parents(class, info);
        self.make_private_names(info);
        self.computed_keys(class);
        let constructor = self.at(class.span).class_objects(class, naming, parents);
        for member in Member::all(class) {
            match member {
                Member::Field { key, is_static: true, value } => self.field(constructor, key, value),
                Member::StaticBlock(block) => {
                    // No `break` leaves the block.
                    let outer = std::mem::take(&mut self.controls);
                    self.block(block);
                    self.controls = outer;
                }
                _ => {}
            }
        }
        self.is_strict = was_strict;
        constructor
    }

    fn class_info(&self, class: &ast::Class) -> &'a ClassInfo {
        &self.names.classes[self.names.class_at[&Node::of(&class.span)]]
    }

    /// What the constructor and the prototype inherit from.
    fn parents(&mut self, class: &'a ast::Class, info: &ClassInfo) -> [Value; 2] {
        let Some(expr) = &class.super_class else {
            return [self.helper("FunctionPrototype"), self.helper("ObjectPrototype")];
        };
        let parent = self.expression(expr);
        let known = self.as_const(parent).filter(|_| info.is_static);
        match known.and_then(|parent| self.unit.static_property(parent, "prototype")) {
            Some(prototype) => [parent, self.constant(prototype)],
            None => {
                let prototype = self.at(class.span).call_helper("parentPrototype", &[parent]);
                [self.call_helper("parentConstructor", &[parent]), prototype]
            }
        }
    }

    fn make_private_names(&mut self, info: &ClassInfo) {
        for &id in &self.names.scopes[info.scope].bindings {
            let binding = &self.names.bindings[id];
            if binding.kind == BindingKind::PrivateName && binding.residence != Residence::Static {
                let description = self.string(&binding.name);
                let symbol = self.call_helper("newPrivateName", &[description]);
                self.initialize(id, symbol);
            }
        }
    }

    fn computed_keys(&mut self, class: &'a ast::Class) {
        for member in Member::all(class) {
            if let Some(Key::Public(name @ PropName::Computed(computed))) = member.key() {
                let key = self.property_key(name);
                self.initialize(self.names.implicit_at[&Node::of(&computed.span)], key);
            }
        }
    }

    /// The key of a member, once the computed ones have been evaluated.
    fn member_key(&mut self, key: &'a PropName) -> Value {
        match key {
            PropName::Computed(computed) => self.load_binding(self.names.implicit_at[&Node::of(&computed.span)]),
            written => self.property_key(written),
        }
    }

    /// Makes the constructor and the prototype. Unless they are static, the methods may need to capture the
    /// constructor, so that is made first.
    fn class_objects(
        &mut self,
        class: &'a ast::Class,
        naming: Naming,
        [parent, parent_prototype]: [Value; 2],
    ) -> Value {
        let info = self.class_info(class);
        let identity = info.is_static.then(|| self.unit.function_object(info.constructor));
        let prototype_identity = info.is_static.then(|| self.unit.reserve_static());

        let name = self.function_name(naming);
        let mut plan =
            Plan { prototype: parent, ..self.plan_function(info.constructor, &Function::constructor(class), name) };
        let prototype = self.constant(prototype_identity.map_or(Const::Hole, |id| Const::Object(id, Kinds::ORDINARY)));
        plan.add(self.name_key("prototype"), Property::data(prototype, PropertyFlags::empty()));
        let mut statics = Draft::new(plan, identity);
        let constructor = match identity {
            Some(id) => self.constant(Const::Object(id, Kinds::FUNCTION)),
            None => self.complete(&mut statics),
        };
        if let Some((function, variable)) = info.initializer {
            let initializer = self.function_with_id(function, &Function::initializer(class), Naming::Text(""));
            self.initialize(variable, initializer);
        }
        self.initialize(info.binding, constructor);

        let mut plan = Plan::ordinary(parent_prototype);
        plan.add(self.name_key("constructor"), Property::data(constructor, HIDDEN));
        let mut shared = Draft::new(plan, prototype_identity);
        let static_methods = self.methods(class, &mut shared);
        let prototype = self.complete(&mut shared);
        if !info.is_static {
            self.initialize_property(constructor, "prototype", prototype);
        }
        static_methods.into_iter().for_each(|(key, method)| self.add_property(&mut statics, key, method));
        self.complete(&mut statics)
    }

    /// Makes every method, and returns those that belong on the constructor.
    fn methods(&mut self, class: &'a ast::Class, prototype: &mut Draft) -> Vec<(DraftKey, Property)> {
        let mut static_methods = Vec::new();
        for member in Member::all(class) {
            let Member::Method { key, is_static, kind, function } = member else { continue };
            let syntax = Function::new(function, FunctionKind::Method);
            match key {
                Key::Private(name) => {
                    let text = self.string(&format!("#{}", name.name));
                    let method = self.function(&syntax, Naming::Key(text, kind));
                    self.initialize(self.names.implicit_at[&Node::of(&name.span)], method);
                }
                Key::Public(name) => {
                    let key = DraftKey {
                        value: self.member_key(name),
                        is_well_known_symbol: self.is_well_known_symbol(name),
                    };
                    let method = Property::method(kind, self.function(&syntax, Naming::Key(key.value, kind)), HIDDEN);
                    if is_static {
                        if name.is_computed() {
                            self.call_helper("checkStaticKey", &[key.value]);
                        }
                        static_methods.push((key, method));
                    } else {
                        self.add_property(prototype, key, method);
                    }
                }
            }
        }
        static_methods
    }

    fn field(&mut self, object: Value, key: Key<'a>, value: Option<&'a ast::Expr>) {
        let (key, name, private) = match key {
            Key::Public(name) => {
                let key = self.member_key(name);
                (key, key, None)
            }
            Key::Private(name) => {
                let id = self.names.private_at[&Node::of(&name.span)];
                let PrivateKind::Field(key) = self.names.privates[id].kind else { return };
                (self.load_binding(key), self.private_name(id), Some(id))
            }
        };
        let value = match value {
            Some(value) => self.named_expression(value, Naming::Key(name, MethodKind::Method)),
            None => self.undefined(),
        };
        if let Some(id) = private.filter(|&id| !self.names.privates[id].is_static) {
            self.require_absent(&self.names.classes[self.names.privates[id].class], object, key, name);
            self.own_privates.insert(id);
        }
        self.js(JsOp::Define, &[object, key, value]);
    }

    /// An object gets a private name only once.
    fn require_absent(&mut self, class: &ClassInfo, object: Value, key: Value, name: Value) {
        if class.may_get_old_object {
            let exists = self.js(JsOp::Has, &[object, key]);
            self.require(exists, false, "throwPrivateRedefined", &[name]);
        }
    }

    pub(super) fn instance_fields(&mut self, class: &'a ast::Class, this: Value) {
        let info = self.class_info(class);
        if let Some(brand) = info.brand {
            let name = self.string(&format!("private methods of class {}", info.name(self.names)));
            let (key, mark) = (self.load_binding(brand), self.boolean(true));
            self.require_absent(info, this, key, name);
            self.js(JsOp::Define, &[this, key, mark]);
        }
        for name in parameter_properties(class) {
            let operands = [this, self.string(&name.sym), self.undefined()];
            self.js(JsOp::Define, &operands);
        }
        for member in Member::all(class) {
            if let Member::Field { key, is_static: false, value } = member {
                self.field(this, key, value);
            }
        }
    }

    pub(super) fn assign_parameter_properties(&mut self, this: Value) {
        for name in self.class.into_iter().flat_map(parameter_properties) {
            let (key, value) = (self.string(&name.sym), self.load_name(name));
            self.set(this, key, value);
        }
    }

    /// What a constructor does before it binds its parameters.
    pub(super) fn start_constructor(&mut self, class: &'a ast::Class) {
        self.class = Some(class);
        let (is_plain_call, name) =
            (self.is(Kinds::UNDEFINED, self.new_target), self.constant(Const::String(self.name)));
        self.require(is_plain_call, false, "throwClassCalled", &[name]);
        if class.super_class.is_none() {
            self.create_this();
            return self.adopt_this(class, self.this);
        }
        self.returns = Returns::Derived;
        if written_constructor(class).is_none() {
            let parent = self.js(JsOp::GetPrototype, &[self.closure]);
            let arguments = Arguments { values: vec![self.js(JsOp::Rest(0), &[])], is_spread: true };
            let this = self.construct_parent(parent, self.new_target, arguments);
            self.adopt_this(class, this);
        }
    }

    fn adopt_this(&mut self, class: &'a ast::Class, this: Value) {
        self.initialize(self.own_this(), this);
        self.instance_fields(class, this);
    }

    fn own_this(&self) -> BindingId {
        self.names.functions[self.function].this.expect("a constructor has a `this`")
    }

    pub(super) fn super_call(&mut self, keyword: &ast::Super, args: &'a [ast::ExprOrSpread]) -> Value {
        let info = &self.names.classes[self.names.super_call_at[&Node::of(&keyword.span)]];
        let this = match (info.initializer, self.class) {
            (None, Some(class)) => {
                let this = self.call_parent(keyword, [self.closure, self.new_target], args);
                self.adopt_this(class, this);
                this
            }
            _ => self.irregular_super_call(keyword, info, args),
        };
        self.assign_parameter_properties(this);
        this
    }

    /// One that may run twice, or in an arrow function.
    fn irregular_super_call(&mut self, keyword: &ast::Super, info: &ClassInfo, args: &'a [ast::ExprOrSpread]) -> Value {
        let constructor = &self.names.functions[info.constructor];
        let (Some(this_variable), Some(new_target), Some((_, initializer))) =
            (constructor.this, constructor.new_target, info.initializer)
        else {
            unreachable!("the binder gave the class an initializer");
        };
        let operands = [self.load_binding(info.binding), self.load_binding(new_target)];
        let this = self.call_parent(keyword, operands, args);
        let earlier = self.load_unchecked(this_variable);
        let is_first = self.is(Kinds::HOLE, earlier);
        self.require(is_first, true, "throwSuperCalledTwice", &[]);
        self.store_unchecked(this_variable, this);
        let initializer = self.load_binding(initializer);
        self.call(initializer, this, &[]);
        this
    }

    fn call_parent(
        &mut self,
        keyword: &ast::Super,
        [class, new_target]: [Value; 2],
        args: &'a [ast::ExprOrSpread],
    ) -> Value {
        let parent = self.js(JsOp::GetPrototype, &[class]);
        let arguments = self.arguments(args);
        self.at(keyword.span).construct_parent(parent, new_target, arguments)
    }

    fn construct_parent(&mut self, parent: Value, new_target: Value, arguments: Arguments) -> Value {
        let op =
            JsOp::Construct { text: self.unit.atom("Super constructor"), spread: arguments.is_spread, is_super: true };
        self.js(op, &[&[parent, new_target], &arguments.values[..]].concat())
    }

    /// What the constructor of a derived class gives, when it returns `value`.
    pub(super) fn derived_result(&mut self, value: Value) -> Value {
        if self.as_const(value) != Some(Const::Undefined) {
            let is_object = self.is(Kinds::OBJECT, value);
            self.when(is_object, true, |lowerer| lowerer.builder.terminate(Term::Return(value)));
            let is_undefined = self.is(Kinds::UNDEFINED, value);
            self.require(is_undefined, true, "throwDerivedResult", &[]);
        }
        self.load_checking(self.own_this(), true)
    }
}

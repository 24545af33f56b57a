//! Function objects, and the code around their bodies.

use medlar_ir::program::FunctionDef;
use medlar_ir::{Const, FuncId, JsOp, Kinds, PropertyFlags, ShapeFlags, Term, Value};

use super::Lowerer;
use super::control::Exit;
use super::literals::Naming;
use super::objects::{HIDDEN, Plan, Property};
use crate::bind::{BindingId, FunctionId};
use crate::syntax::{Body, Element, Function, FunctionKind, Node, Target};

/// What becomes of the value that a function returns.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Returns {
    Plain,
    /// If it was called by `new`, only an object replaces `this`.
    Constructed,
    /// The same, but `this` may not exist yet, and no primitive but `undefined` is allowed.
    Derived,
}

impl<'a> Lowerer<'_, 'a> {
    pub(super) fn function(&mut self, syntax: &Function<'a>, naming: Naming) -> Value {
        let id = self.names.function_at[&Node::of(syntax.span)];
        self.function_with_id(id, syntax, naming)
    }

    pub(super) fn function_with_id(&mut self, id: FunctionId, syntax: &Function<'a>, naming: Naming) -> Value {
        let name = match syntax.kind {
            FunctionKind::Plain(Some(own)) => self.string(&own.sym),
            _ => self.function_name(naming),
        };
        let is_static = self.names.functions[id].is_static && self.as_const(name).is_some();
        let identity = is_static.then(|| self.unit.function_object(id));
        let mut plan = self.plan_function(id, syntax, name);
        let is_constructor = self.is_constructor(syntax);
        if !is_constructor && !syntax.is_generator {
            return self.make(plan, identity);
        }
        let prototype = if is_constructor {
            let mut prototype = self.plan_object();
            let constructor = self.constant(identity.map_or(Const::Hole, |id| Const::Object(id, Kinds::FUNCTION)));
            prototype.add(self.name_key("constructor"), Property::data(constructor, HIDDEN));
            prototype
        } else {
            Plan::ordinary(self.helper(if syntax.is_async { "AsyncGeneratorPrototype" } else { "GeneratorPrototype" }))
        };
        let prototype_identity = is_static.then(|| self.unit.reserve_static());
        let prototype = self.make(prototype, prototype_identity);
        plan.add(self.name_key("prototype"), Property::data(prototype, PropertyFlags::WRITABLE));
        let function = self.make(plan, identity);
        if is_constructor && !is_static {
            self.initialize_property(prototype, "constructor", function);
        }
        function
    }

    fn is_constructor(&self, syntax: &Function) -> bool {
        matches!(syntax.kind, FunctionKind::Plain(_)) && !syntax.is_coroutine() && !self.unit.in_prelude
    }

    /// Lowers the code, and plans a closure of it that has no `prototype` yet.
    pub fn plan_function(&mut self, id: FunctionId, syntax: &Function<'a>, name: Value) -> Plan {
        let code_name = match self.as_const(name) {
            Some(Const::String(name)) => name,
            _ => self.unit.atom(""),
        };
        let code = self.unit.code[id].unwrap_or_else(|| Lowerer::new(self.unit, id, code_name).code(syntax));
        self.unit.code[id] = Some(code);
        let prototype = self.at(*syntax.span).helper(match (syntax.is_async, syntax.is_generator) {
            (false, false) => "FunctionPrototype",
            (false, true) => "GeneratorFunctionPrototype",
            (true, false) => "AsyncFunctionPrototype",
            (true, true) => "AsyncGeneratorFunctionPrototype",
        });
        let mut plan = self.plan_closure(id, code, prototype);
        plan.flags = self.function_flags(id, syntax);
        let length = self.number(syntax.params.iter().take_while(|&param| self.counts_in_length(param)).count() as f64);
        plan.add(self.name_key("length"), Property::data(length, PropertyFlags::CONFIGURABLE));
        plan.add(self.name_key("name"), Property::data(name, PropertyFlags::CONFIGURABLE));
        if !self.unit.in_prelude {
            let (key, text) = (self.unit.helper("FUNCTION_SOURCE", self.span), self.unit.function_source(*syntax.span));
            plan.add(key, Property::data(self.constant(text), HIDDEN));
        }
        plan
    }

    pub(super) fn plan_closure(&mut self, id: FunctionId, code: FuncId, prototype: Value) -> Plan {
        let slots = self.names.functions[id].captures.iter().map(|&binding| self.held(binding)).collect();
        Plan { kind: Kinds::FUNCTION, function: Some(code), slots, ..Plan::ordinary(prototype) }
    }

    fn function_flags(&self, id: FunctionId, syntax: &Function) -> ShapeFlags {
        let info = &self.names.functions[id];
        let mut flags = ShapeFlags::empty();
        if self.unit.in_prelude {
            // A closure of the prelude that looks at `new.target` is a constructor that returns its own object.
            flags.set(ShapeFlags::CONSTRUCTOR, !info.is_static && self.used(info.new_target).is_some());
            return flags | ShapeFlags::NATIVE;
        }
        let is_class = matches!(syntax.kind, FunctionKind::Constructor(_));
        flags.set(ShapeFlags::CLASS, is_class);
        flags.set(ShapeFlags::CONSTRUCTOR, is_class || self.is_constructor(syntax));
        flags
    }

    fn counts_in_length(&self, param: &Element) -> bool {
        let is_optional = self.unit.in_prelude && matches!(param.target, Target::Name(name) if name.optional);
        !param.is_rest && param.default.is_none() && !is_optional
    }

    pub(super) fn used(&self, binding: Option<BindingId>) -> Option<BindingId> {
        binding.filter(|&binding| self.names.bindings[binding].is_used)
    }

    fn code(mut self, syntax: &Function<'a>) -> FuncId {
        self.notes.extent = *syntax.span;
        let arguments: Vec<_> = syntax.params.iter().filter(|param| !param.is_rest).map(|_| self.parameter()).collect();
        self.at(*syntax.span).load_captures(0);
        self.enter_scope(self.names.functions[self.function].scope);
        self.implicit_parameters(syntax);
        match syntax.kind {
            FunctionKind::Constructor(class) => self.start_constructor(class),
            FunctionKind::Initializer(class) => self.instance_fields(class, self.this),
            _ => {}
        }
        if syntax.is_coroutine() {
            self.start_coroutine(syntax, &arguments);
        } else {
            self.parameters(syntax, &arguments);
            if self.returns == Returns::Constructed {
                self.assign_parameter_properties(self.this);
            }
            self.body(syntax);
        }
        let is_generic = self.class.is_some_and(|class| class.type_params.is_some());
        let is_shared = self.unit.in_prelude && syntax.has_directive("use shared");
        self.finish(|def| FunctionDef { is_generic, is_shared, ..def })
    }

    pub(super) fn load_captures(&mut self, first_slot: u32) {
        let info = &self.names.functions[self.function];
        for (slot, &binding) in (first_slot..).zip(&info.captures) {
            let value = self.js(JsOp::LoadSlot(slot), &[self.closure]);
            self.fixed.insert(binding, value);
        }
        self.fixed.extend(info.own_names.iter().map(|&binding| (binding, self.closure)));
    }

    fn implicit_parameters(&mut self, syntax: &Function) {
        let info = &self.names.functions[self.function];
        if !self.is_strict && self.used(info.this).is_some() {
            self.this = self.call_helper("sloppyThis", &[self.this]);
        }
        if self.is_constructor(syntax) {
            self.create_this();
        }
        if let Some(arguments) = self.used(info.arguments) {
            let callee = if info.aliased_arguments.is_some() { self.closure } else { self.undefined() };
            let values = self.js(JsOp::Rest(0), &[]);
            let object = self.call_helper("createArguments", &[values, callee]);
            info.aliased_arguments.into_iter().chain([arguments]).for_each(|binding| self.initialize(binding, object));
        }
        info.new_target.into_iter().for_each(|binding| self.initialize(binding, self.new_target));
        if !matches!(syntax.kind, FunctionKind::Constructor(_)) {
            info.this.into_iter().for_each(|binding| self.initialize(binding, self.this));
        }
    }

    /// Makes the new object if the function was called by `new`.
    pub(super) fn create_this(&mut self) {
        let prototype = self.call_helper("prototypeFor", &[self.new_target]);
        self.this = self.js(JsOp::CreateThis, &[self.this, prototype]);
        self.returns = Returns::Constructed;
    }

    pub(super) fn parameters(&mut self, syntax: &Function<'a>, arguments: &[Value]) {
        for (index, &param) in syntax.params.iter().enumerate() {
            let value = arguments.get(index).copied().unwrap_or_else(|| self.js(JsOp::Rest(index as u32), &[]));
            self.bind(param, value);
        }
    }

    pub(super) fn body(&mut self, syntax: &Function<'a>) {
        self.notes.extent = *syntax.span;
        let info = &self.names.functions[self.function];
        self.enter_scope(info.body_scope);
        for &(parameter, variable) in &info.copies {
            let value = self.load_binding(parameter);
            self.initialize(variable, value);
        }
        let result = match &syntax.body {
            Body::Items(items) => {
                self.items(info.body_scope, items);
                None
            }
            Body::Expression(expr) => Some(self.expression(expr)),
        };
        self.at(syntax.span.shrink_to_hi()).return_statement(result);
    }

    pub(super) fn return_statement(&mut self, value: Option<Value>) {
        let value = match value {
            Some(value) if self.coroutine.is_some_and(|it| it.awaits_result) => self.await_value(value),
            Some(value) => value,
            None => self.undefined(),
        };
        self.exit(Exit::Return, value);
    }

    /// Returns, once every cleanup has run. What this throws cannot be caught within the function.
    pub(super) fn finish_return(&mut self, value: Value) {
        let handler = self.builder.handler.take();
        let result = match self.returns {
            Returns::Plain => self.finish_coroutine(value).unwrap_or(value),
            Returns::Constructed => self.js(JsOp::ConstructResult, &[value, self.this, self.new_target]),
            Returns::Derived => self.derived_result(value),
        };
        self.builder.terminate(Term::Return(result));
        self.builder.handler = handler;
    }
}

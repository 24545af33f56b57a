//! Reads and writes variables, wherever they live.

use medlar_ir::{Const, JsOp, Kinds, Op, Ty, Value, Variable};
use swc_common::Span;
use swc_ecma_ast::Ident;

use super::Lowerer;
use crate::bind::{BindingId, BindingKind, Reference, Residence, ScopeId, Store};
use crate::syntax::Node;

impl Lowerer<'_, '_> {
    /// Makes the variables that may be touched before their declarations run.
    pub(super) fn enter_scope(&mut self, scope: ScopeId) {
        for &id in &self.names.scopes[scope].bindings {
            let binding = &self.names.bindings[id];
            if binding.is_preset && matches!(binding.residence, Residence::Local | Residence::Boxed) {
                let initial = if binding.starts_as_hole() { self.hole() } else { self.undefined() };
                self.create(id, initial);
            }
        }
    }

    pub(super) fn enter_scope_at(&mut self, span: &Span) -> ScopeId {
        let scope = self.names.scope_at[&Node::of(span)];
        self.enter_scope(scope);
        scope
    }

    /// Gives the next turn of a loop its own boxes.
    pub(super) fn renew_boxes(&mut self, scope: ScopeId) {
        for &id in &self.names.scopes[scope].bindings {
            if self.names.bindings[id].residence == Residence::Boxed {
                let value = self.load_unchecked(id);
                self.create(id, value);
            }
        }
    }

    fn create(&mut self, id: BindingId, value: Value) {
        let held = if self.names.bindings[id].residence == Residence::Boxed {
            let (template, prototype) = (self.unit.box_template(), self.constant(Const::Null));
            self.js(JsOp::New(template), &[prototype, value])
        } else {
            value
        };
        self.hold(id, held);
    }

    /// The value of a local variable or the box of a boxed one: what a closure captures.
    pub(super) fn held(&mut self, id: BindingId) -> Value {
        self.fixed.get(&id).copied().unwrap_or_else(|| {
            let variable = self.variable(id);
            self.read(variable)
        })
    }

    fn hold(&mut self, id: BindingId, value: Value) {
        let binding = &self.names.bindings[id];
        if binding.residence == Residence::Local && !binding.is_reassigned && !binding.is_preset {
            self.fixed.insert(id, value);
        } else {
            let variable = self.variable(id);
            self.write(variable, value);
        }
    }

    fn variable(&mut self, id: BindingId) -> Variable {
        *self.variables.entry(id).or_insert_with(|| self.ssa.variable(Ty::NEVER))
    }

    /// Runs a declaration.
    pub(super) fn initialize(&mut self, id: BindingId, value: Value) {
        let binding = &self.names.bindings[id];
        match binding.residence {
            Residence::Local | Residence::Boxed if !binding.is_preset => self.create(id, value),
            Residence::Static if !binding.starts_as_hole() => {}
            Residence::Global if binding.kind == BindingKind::Function => {
                let global = self.unit.global(id);
                self.unit.program.globals[global] = self.as_const(value).unwrap_or(Const::Undefined);
            }
            Residence::Global | Residence::Static if !binding.is_preset || binding.starts_as_hole() => {
                let global = self.unit.global(id);
                self.js(JsOp::InitializeGlobal(global), &[value]);
            }
            _ => self.store_unchecked(id, value),
        }
    }

    pub(super) fn store_unchecked(&mut self, id: BindingId, value: Value) {
        let binding = &self.names.bindings[id];
        match binding.residence {
            Residence::Local => self.hold(id, value),
            Residence::Boxed => {
                let cell = self.held(id);
                self.js(JsOp::StoreSlot(0), &[cell, value]);
            }
            Residence::Global => {
                let global = self.unit.global(id);
                self.emit(Op::StoreGlobal(global), &[value]);
            }
            Residence::Member(namespace) => {
                let (object, key) = (self.load_binding(namespace), self.string(&binding.name));
                self.set(object, key, value);
            }
            Residence::Static => unreachable!("a variable that is assigned is not static"),
        }
    }

    pub(super) fn load_unchecked(&mut self, id: BindingId) -> Value {
        let binding = &self.names.bindings[id];
        match binding.residence {
            Residence::Local => self.held(id),
            Residence::Boxed => {
                let cell = self.held(id);
                self.js(JsOp::LoadSlot(0), &[cell])
            }
            Residence::Global => {
                let global = self.unit.global(id);
                self.emit(Op::LoadGlobal(global), &[])
            }
            Residence::Static => {
                let constant = self.unit.static_value(id);
                self.constant(constant)
            }
            Residence::Member(namespace) => {
                let object = self.load_binding(namespace);
                self.get_named(object, &binding.name)
            }
        }
    }

    /// Reads a variable whose declaration has run.
    pub(super) fn load_binding(&mut self, id: BindingId) -> Value {
        self.load_checking(id, false)
    }

    pub(super) fn load_checking(&mut self, id: BindingId, may_be_early: bool) -> Value {
        let binding = &self.names.bindings[id];
        // A box that ever holds the hole is always tested, so that the hole is in the type of no value.
        if !(binding.starts_as_hole() && (may_be_early || binding.residence == Residence::Boxed)) {
            return self.load_unchecked(id);
        }
        let name = self.string(&binding.name);
        let helper =
            if binding.kind == BindingKind::DerivedThis { "throwThisBeforeSuper" } else { "throwUninitialized" };
        if matches!(binding.residence, Residence::Global | Residence::Static) {
            let global = self.unit.global(id);
            let is_initialized = self.js(JsOp::IsInitialized(global), &[]);
            self.require(is_initialized, true, helper, &[name]);
            return self.load_unchecked(id);
        }
        let value = self.load_unchecked(id);
        let is_hole = self.is(Kinds::HOLE, value);
        self.require(is_hole, false, helper, &[name]);
        value
    }

    pub fn reference(&self, span: &Span) -> Option<Reference> {
        self.names.reference_at.get(&Node::of(span)).copied()
    }

    /// Reads `this` or `new.target`, which are `undefined` where nothing binds them.
    pub(super) fn load_keyword(&mut self, span: &Span) -> Value {
        match self.reference(span) {
            Some(reference) => self.at(*span).load_checking(reference.binding, reference.is_checked),
            None => self.undefined(),
        }
    }

    pub(super) fn load_name(&mut self, name: &Ident) -> Value {
        let Some(reference) = self.at(name.span).reference(&name.span) else { return self.load_global(name) };
        let value = self.load_checking(reference.binding, reference.is_checked);
        self.through_alias(reference.binding, "readAliased", value).unwrap_or(value)
    }

    /// Calls a helper if the variable is an alias of an element of `arguments`.
    fn through_alias(&mut self, id: BindingId, helper: &str, value: Value) -> Option<Value> {
        let (object, index) = self.names.bindings[id].alias?;
        let operands = [self.load_binding(object), self.number(index.into()), value];
        Some(self.call_helper(helper, &operands))
    }

    /// Assigns to a name, or initialises it if this is its declaration.
    pub(super) fn store_name(&mut self, name: &Ident, value: Value) {
        self.note_variable(value, name.span);
        let Some(Reference { binding, is_checked, store }) = self.reference(&name.span) else {
            return self.store_global(name, value);
        };
        if is_checked {
            self.load_checking(binding, true);
        }
        match store {
            Store::Initializes => self.initialize(binding, value),
            Store::Assigns => {
                self.store_unchecked(binding, value);
                self.through_alias(binding, "writeAliased", value);
            }
            Store::ThrowsIfStrict if !self.is_strict => {}
            Store::Throws | Store::ThrowsIfStrict => {
                self.go_cold();
                self.raise("throwConstantAssignment", &[]);
            }
        }
    }
}

//! The parts of TypeScript that are more than types: enums and namespaces.

use medlar_ir::{Const, Kinds, PropertyFlags, Value};
use swc_ecma_ast as ast;
use swc_ecma_ast::{Expr, Ident};

use super::Lowerer;
use super::objects::{Draft, Property};
use crate::bind::{ScopeId, Store};
use crate::syntax::{Item, Namespace, declared_names, peel};

impl<'a> Lowerer<'_, 'a> {
    /// The object is made as late as its members allow, so that most of them are in its template.
    pub(super) fn enumeration(&mut self, decl: &'a ast::TsEnumDecl) {
        let mut draft = self.merged_object(&decl.id);
        self.enter_scope_at(&decl.span);
        let mut previous = None;
        for member in &decl.members {
            if member.init.as_ref().is_some_and(|init| !is_blind_to(init, &decl.id)) {
                self.publish(&mut draft, &decl.id);
            }
            let value = match (&member.init, previous) {
                (Some(init), _) => self.expression(init),
                (None, Some(previous)) => self.successor(previous),
                (None, None) => self.number(0.0),
            };
            previous = Some(value);
            let key = match &member.id {
                ast::TsEnumMemberId::Str(text) => self.text(&text.value),
                ast::TsEnumMemberId::Ident(name) => {
                    self.store_name(name, value);
                    self.string(&name.sym)
                }
            };
            self.add_property(&mut draft, key.into(), Property::data(value, PropertyFlags::PLAIN));
            self.add_reverse_mapping(&mut draft, &decl.id, key, value);
        }
        self.publish(&mut draft, &decl.id);
    }

    fn successor(&mut self, previous: Value) -> Value {
        let one = self.number(1.0);
        self.operate(ast::BinaryOp::Add, previous, one)
    }

    /// A member that is a number can be looked up by its value.
    fn add_reverse_mapping(&mut self, draft: &mut Draft, enumeration: &Ident, name: Value, value: Value) {
        match self.as_const(value) {
            Some(Const::Number(_)) => {
                self.add_property(draft, value.into(), Property::data(name, PropertyFlags::PLAIN))
            }
            Some(_) => {}
            None => {
                let (object, is_number) = (self.publish(draft, enumeration), self.is(Kinds::NUMBER, value));
                self.when(is_number, true, |lowerer| lowerer.set(object, value, name));
            }
        }
    }

    /// A new object, or the one that an earlier declaration of the name made.
    fn merged_object(&mut self, name: &Ident) -> Draft {
        if self.reference(&name.span).is_some_and(|reference| reference.store == Store::Initializes) {
            Draft::new(self.plan_object(), None)
        } else {
            Draft::Made(self.load_name(name))
        }
    }

    /// Makes the object and gives it its name, unless that has been done.
    fn publish(&mut self, draft: &mut Draft, name: &Ident) -> Value {
        let is_new = matches!(draft, Draft::Planned { .. });
        let object = self.complete(draft);
        if is_new {
            self.store_name(name, object);
        }
        object
    }

    pub(super) fn namespace(&mut self, decl: &'a ast::TsModuleDecl) {
        let Some(namespace) = Namespace::of(decl) else { return };
        let mut outer = None;
        for name in namespace.path {
            let mut draft = self.merged_object(name);
            let object = self.publish(&mut draft, name);
            if let Some((_, outer)) = outer {
                let key = self.string(&name.sym);
                self.set(outer, key, object);
            }
            let scope = self.enter_scope_at(&name.span);
            self.names.scopes[scope].namespace.into_iter().for_each(|variable| self.initialize(variable, object));
            outer = Some((scope, object));
        }
        outer.into_iter().for_each(|(scope, _)| self.items(scope, &namespace.items));
    }

    /// Variables need no copying, since they live in the object.
    pub(super) fn export_to_namespace(&mut self, scope: ScopeId, item: Item) {
        let (Item::Declaration { decl, is_exported: true }, Some(object)) = (item, self.names.scopes[scope].namespace)
        else {
            return;
        };
        let object = self.load_binding(object);
        for name in declared_names(decl).into_iter().filter(|_| !decl.is_var()) {
            if let Some(binding) = self.names.declared_in(scope, &name.sym) {
                let (key, value) = (self.string(&name.sym), self.load_binding(binding));
                self.set(object, key, value);
            }
        }
    }
}

/// Whether the initialiser of a member surely does not look at its enum.
fn is_blind_to(expr: &Expr, enumeration: &Ident) -> bool {
    match peel(expr) {
        Expr::Lit(_) => true,
        Expr::Ident(name) => name.sym != enumeration.sym,
        Expr::Unary(unary) => is_blind_to(&unary.arg, enumeration),
        Expr::Bin(binary) => is_blind_to(&binary.left, enumeration) && is_blind_to(&binary.right, enumeration),
        _ => false,
    }
}

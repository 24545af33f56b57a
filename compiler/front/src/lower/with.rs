//! `with`, under which a name may turn out to be a property.

use medlar_ir::{Kinds, Value};
use swc_ecma_ast as ast;
use swc_ecma_ast::Ident;

use super::Lowerer;
use super::places::Place;
use crate::syntax::Node;

impl<'a> Lowerer<'_, 'a> {
    pub(super) fn with_statement(&mut self, stmt: &'a ast::WithStmt) {
        let value = self.expression(&stmt.obj);
        let object = self.at(stmt.span).call_helper("toObject", &[value]);
        self.initialize(self.names.implicit_at[&Node::of(&stmt.span)], object);
        self.statement(&stmt.body);
    }

    /// Looks for a name in the objects of the `with` statements that lie between it and its declaration.
    pub(super) fn name_place(&mut self, name: &'a Ident) -> Place<'a> {
        let Some(objects) = self.names.with_at.get(&Node::of(&name.span)) else { return Place::Name(name) };
        let (key, found) = (self.string(&name.sym), self.join());
        for &object in objects {
            let object = self.load_binding(object);
            let provides = self.at(name.span).call_helper("providesName", &[object, key]);
            let provides = self.truthy(provides);
            self.when(provides, true, |lowerer| lowerer.builder.jump(found.block, &[object]));
        }
        let none = self.undefined();
        Place::Scoped { name, holder: self.enter_join(found, none) }
    }

    /// Does one thing with the name if no object has it, and another with the property if one does.
    pub(super) fn name_or_property(
        &mut self,
        name: &'a Ident,
        holder: Value,
        with_name: impl FnOnce(&mut Self) -> Value,
        with_property: impl FnOnce(&mut Self, Place<'a>) -> Value,
    ) -> Value {
        let property = Place::Property { object: holder, key: self.string(&name.sym), span: name.span };
        let is_variable = self.is(Kinds::UNDEFINED, holder);
        self.choose(is_variable, with_name, |lowerer| with_property(lowerer, property))
    }
}

//! Private members. A field is a property whose key is a private symbol. Methods are not on the object at all: it has
//! one property, the class's brand, that says that they apply to it.

use medlar_ir::{JsOp, Kinds, Op, Presence, Value};
use swc_ecma_ast as ast;

use super::Lowerer;
use crate::bind::{PrivateId, PrivateKind};
use crate::syntax::Node;

impl Lowerer<'_, '_> {
    pub(super) fn get_private(&mut self, object: Value, id: PrivateId, is_present: bool) -> Value {
        if !is_present {
            self.require_private(object, id, "throwPrivateRead");
        }
        match self.names.privates[id].kind {
            PrivateKind::Field(key) => {
                let key = self.load_binding(key);
                self.js(JsOp::Get(Presence::Present), &[object, key])
            }
            PrivateKind::Method(method) => self.load_binding(method),
            PrivateKind::Accessor { getter: Some(getter), .. } => {
                let getter = self.load_binding(getter);
                self.call(getter, object, &[])
            }
            PrivateKind::Accessor { getter: None, .. } => {
                self.raise_about(id, "throwPrivateWithoutGetter");
                self.undefined()
            }
        }
    }

    pub(super) fn set_private(&mut self, object: Value, id: PrivateId, is_present: bool, value: Value) {
        if !is_present {
            self.require_private(object, id, "throwPrivateWrite");
        }
        match self.names.privates[id].kind {
            PrivateKind::Field(key) => {
                let key = self.load_binding(key);
                self.set(object, key, value);
            }
            PrivateKind::Accessor { setter: Some(setter), .. } => {
                let setter = self.load_binding(setter);
                self.call(setter, object, &[value]);
            }
            PrivateKind::Accessor { setter: None, .. } => self.raise_about(id, "throwPrivateWithoutSetter"),
            PrivateKind::Method(_) => self.raise_about(id, "throwPrivateMethodWrite"),
        }
    }

    /// `#name in object`.
    pub(super) fn private_in(&mut self, name: &ast::PrivateName, object: Value) -> Value {
        let id = self.names.private_at[&Node::of(&name.span)];
        let (is_object, name) = (self.is(Kinds::OBJECT, object), self.private_name(id));
        self.require(is_object, true, "throwNotSearchable", &[name, object]);
        self.has_private(object, id)
    }

    fn has_private(&mut self, object: Value, id: PrivateId) -> Value {
        let private = &self.names.privates[id];
        let class = &self.names.classes[private.class];
        let key = match private.kind {
            PrivateKind::Field(key) => key,
            _ if private.is_static => {
                let class = self.load_checking(class.binding, true);
                return self.emit(Op::StrictEq, &[object, class]);
            }
            _ => class.brand.expect("a class with private methods has a brand"),
        };
        let key = self.load_binding(key);
        self.js(JsOp::Has, &[object, key])
    }

    fn require_private(&mut self, object: Value, id: PrivateId, field_helper: &str) {
        let (absent, present) = (self.builder.cold_block(), self.builder.block());
        let is_object = self.is(Kinds::OBJECT, object);
        self.leave_if(is_object, false, absent);
        let has = self.has_private(object, id);
        self.builder.branch(has, present, absent);
        self.builder.switch_to(absent);
        let private = &self.names.privates[id];
        if let PrivateKind::Field(_) = private.kind {
            let name = self.private_name(id);
            self.raise(field_helper, &[name, object]);
        } else {
            let class = self.names.classes[private.class].name(self.names);
            let operands = [self.string(class), self.boolean(private.is_static)];
            self.raise("throwWrongReceiver", &operands);
        }
        self.builder.switch_to(present);
    }

    fn raise_about(&mut self, id: PrivateId, helper: &str) {
        let name = self.private_name(id);
        self.go_cold();
        self.raise(helper, &[name]);
    }

    pub(super) fn private_name(&mut self, id: PrivateId) -> Value {
        self.string(&format!("#{}", self.names.privates[id].name))
    }
}

//! What can be read and assigned, with its object and key already evaluated.

use medlar_ir::Value;
use swc_common::{Span, Spanned};
use swc_ecma_ast as ast;
use swc_ecma_ast::{Expr, Ident};

use super::Lowerer;
use crate::bind::{Home, PrivateId};
use crate::source::Fault;
use crate::syntax::{Node, Target, peel};

#[derive(Clone, Copy)]
pub enum Place<'a> {
    Name(&'a Ident),
    /// A name under `with`, and the object that has it, or `undefined`.
    Scoped {
        name: &'a Ident,
        holder: Value,
    },
    Property {
        object: Value,
        key: Value,
        span: Span,
    },
    Private {
        object: Value,
        private: PrivateId,
        is_present: bool,
        span: Span,
    },
    Super {
        home: Value,
        key: Value,
        this: Value,
        span: Span,
    },
}

impl Place<'_> {
    /// The `this` of a call to what it holds.
    pub fn receiver(self) -> Option<Value> {
        match self {
            Self::Name(_) => None,
            Self::Property { object, .. } | Self::Private { object, .. } => Some(object),
            Self::Scoped { holder, .. } => Some(holder),
            Self::Super { this, .. } => Some(this),
        }
    }
}

impl<'a> Lowerer<'_, 'a> {
    pub(super) fn place(&mut self, target: Target<'a>) -> Place<'a> {
        match target {
            Target::Name(name) => self.name_place(name),
            Target::Member(member) => {
                let object = self.expression(&member.obj);
                self.member_of(object, member)
            }
            Target::Super(property) => self.super_place(property),
            Target::Array(ast::ArrayPat { span, .. }) | Target::Object(ast::ObjectPat { span, .. }) => {
                self.no_place(*span)
            }
            Target::Invalid(span) => self.no_place(span),
        }
    }

    fn no_place(&mut self, span: Span) -> Place<'a> {
        let nothing = self.fail(Fault::new(span, "Invalid left-hand side in assignment"));
        Place::Property { object: nothing, key: nothing, span }
    }

    pub(super) fn member_of(&mut self, object: Value, member: &'a ast::MemberExpr) -> Place<'a> {
        let span = member.prop.span();
        let key = match &member.prop {
            ast::MemberProp::Ident(name) => self.string(&name.sym),
            // As in V8, a compound assignment converts the key twice.
            ast::MemberProp::Computed(key) => self.expression(&key.expr),
            ast::MemberProp::PrivateName(name) => {
                let private = self.names.private_at[&Node::of(&name.span)];
                let is_present = self.own_privates.contains(&private) && self.is_own_this(&member.obj);
                return Place::Private { object, private, is_present, span };
            }
        };
        Place::Property { object, key, span }
    }

    fn is_own_this(&self, expr: &Expr) -> bool {
        let this = peel(expr).as_this().and_then(|this| self.reference(&this.span));
        this.is_some_and(|this| Some(this.binding) == self.names.functions[self.function].this)
    }

    fn super_place(&mut self, property: &'a ast::SuperPropExpr) -> Place<'a> {
        let this = self.load_keyword(&property.obj.span);
        let key = match &property.prop {
            ast::SuperProp::Ident(name) => self.string(&name.sym),
            ast::SuperProp::Computed(key) => {
                let key = self.expression(&key.expr);
                self.convert_to_key(key)
            }
        };
        let home = match self.names.home_at[&Node::of(&property.obj.span)] {
            Home::Object(object) => self.load_binding(object),
            Home::PrototypeOf(class) => {
                let class = self.load_binding(class);
                self.get_named(class, "prototype")
            }
        };
        Place::Super { home, key, this, span: property.prop.span() }
    }

    pub(super) fn load(&mut self, place: Place<'a>) -> Value {
        match place {
            Place::Name(name) => self.load_name(name),
            Place::Scoped { name, holder } => self.name_or_property(name, holder, |it| it.load_name(name), Self::load),
            Place::Property { object, key, span } => self.at(span).get(object, key),
            Place::Private { object, private, is_present, span } => {
                self.at(span).get_private(object, private, is_present)
            }
            Place::Super { home, key, this, span } => self.at(span).call_helper("getSuper", &[home, key, this]),
        }
    }

    pub(super) fn store(&mut self, place: Place<'a>, value: Value) {
        match place {
            Place::Name(name) => self.at(name.span).store_name(name, value),
            Place::Scoped { name, holder } => {
                let store = |lowerer: &mut Self, place| {
                    lowerer.store(place, value);
                    value
                };
                self.name_or_property(name, holder, |it| store(it, Place::Name(name)), store);
            }
            Place::Property { object, key, span } => self.at(span).set(object, key, value),
            Place::Private { object, private, is_present, span } => {
                self.at(span).set_private(object, private, is_present, value);
            }
            Place::Super { home, key, this, span } => {
                let is_strict = self.boolean(self.is_strict);
                self.at(span).call_helper("setSuper", &[home, key, value, this, is_strict]);
            }
        }
    }

    pub(super) fn delete(&mut self, unary: &'a ast::UnaryExpr) -> Value {
        match (peel(&unary.arg), Target::of_expr(&unary.arg)) {
            (Expr::OptChain(chain), _) if chain.base.is_member() => {
                let absent = self.builder.block();
                let deleted = match self.chain_link(chain, absent) {
                    Ok(place) => self.delete_place(place),
                    Err(_) => self.boolean(true),
                };
                self.merge_with(deleted, absent, |lowerer| lowerer.boolean(true))
            }
            (operand, Target::Invalid(_)) => {
                self.expression(operand);
                self.boolean(true)
            }
            (_, target) => {
                let place = self.place(target);
                self.at(unary.span).delete_place(place)
            }
        }
    }

    fn delete_place(&mut self, place: Place<'a>) -> Value {
        let [object, key] = match place {
            Place::Name(name) if self.is_strict => {
                return self.fail(Fault::new(name.span, "Delete of an unqualified identifier in strict mode."));
            }
            Place::Name(name) if self.reference(&name.span).is_some() => return self.boolean(false),
            Place::Name(name) => self.global_property(name),
            Place::Scoped { name, holder } => {
                return self.name_or_property(
                    name,
                    holder,
                    |it| it.delete_place(Place::Name(name)),
                    Self::delete_place,
                );
            }
            Place::Property { object, key, .. } => [object, key],
            Place::Private { span, .. } => return self.fail(Fault::new(span, "Private fields can not be deleted")),
            Place::Super { .. } => return self.call_helper("throwSuperDeleted", &[]),
        };
        self.call_helper(if self.is_strict { "deleteStrictly" } else { "deleteSloppily" }, &[object, key])
    }
}

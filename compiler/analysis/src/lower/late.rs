//! Reads a property that is in a late field, or else is inherited.

use medlar_ir::{Const, Field, Kinds, Op, Ty, Value};

use super::body::Body;
use super::dispatch::{Path, add_arm};
use super::held_by;
use crate::heap::{Key, ObjectId};
use crate::plan::Receiver;

/// How a key is found from one object on.
#[derive(Clone, PartialEq)]
pub enum Lookup {
    Absent,
    Fixed(Field),
    /// And where to go on if it holds the hole.
    Late(Field, Box<Lookup>),
    InStatic(Const, Box<Lookup>),
    InPrototype(Vec<(Vec<Receiver>, Lookup)>),
}

impl Body<'_, '_> {
    pub fn lookup_from(&mut self, object: ObjectId, key: Key) -> Lookup {
        let analysis = self.analysis;
        let field = self.image.layouts.field(analysis, object, key);
        if let Some(field) = field.filter(|_| !analysis.can_be_late(object, key)) {
            return Lookup::Fixed(field);
        }
        let prototypes = analysis.objects[object].prototype;
        let mut arms = Vec::new();
        for prototype in analysis.objects_in(prototypes) {
            add_arm(&mut arms, Receiver::Object(prototype), self.lookup_from(prototype, key));
        }
        if prototypes.may_be(Kinds::NULL) {
            add_arm(&mut arms, Receiver::Primitive(Kinds::NULL), Lookup::Absent);
        }
        let inherited = match (&mut arms[..], analysis.as_const(prototypes)) {
            ([] | [(_, Lookup::Absent)], _) => Lookup::Absent,
            ([(_, only)], Some(prototype)) => {
                Lookup::InStatic(prototype, std::mem::replace(only, Lookup::Absent).into())
            }
            _ => Lookup::InPrototype(arms),
        };
        match field {
            Some(field) => Lookup::Late(field, inherited.into()),
            None => inherited,
        }
    }

    pub fn lower_lookup(&mut self, holder: Value, lookup: &Lookup, ty: Ty) -> Value {
        match lookup {
            Lookup::Absent => self.undefined(),
            &Lookup::Fixed(field) => self.out.push(Op::Load(field), &[holder], ty.meet(held_by(field.storage))),
            Lookup::Late(field, inherited) => {
                let held = ty.join(Ty::of(Kinds::HOLE)).meet(held_by(field.storage));
                let value = self.out.push(Op::Load(*field), &[holder], held);
                let (join, is_absent) = (self.join(ty), self.is(value, Kinds::HOLE));
                self.divert(is_absent, true, Path::Warm, |this| {
                    let value = this.lower_lookup(holder, inherited, ty);
                    this.arrive(join, value);
                });
                let value = self.assume(value, ty);
                self.finish(join, value)
            }
            Lookup::InStatic(prototype, lookup) => {
                let prototype = self.out.constant(*prototype);
                self.lower_lookup(prototype, lookup, ty)
            }
            Lookup::InPrototype(arms) => {
                let prototype = self.out.push(Op::PrototypeOf, &[holder], Ty::of(Kinds::OBJECT | Kinds::NULL));
                self.dispatch(prototype, arms, ty, |this, prototype, lookup| this.lower_lookup(prototype, lookup, ty))
            }
        }
    }
}

//! Reads, writes and tests of properties.

use medlar_abi::cell;
use medlar_ir::{Const, Elements, Field, JsOp, Kinds, Op, Range, Ty, Value};

use super::accessor_field;
use super::body::{Body, Step};
use super::dispatch::Path;
use super::late::Lookup;
use crate::instance::InstanceId;
use crate::plan::{Access, Case, Place, PropertyPlan, Receiver};

/// An access with its layout filled in. Receivers with equal arms need not be told apart.
#[derive(Clone, PartialEq)]
enum Arm {
    Never,
    Constant(Const),
    Field(Holder, Field),
    Late(Lookup),
    /// With the function, or else the field of its accessor record.
    Accessor(Holder, Result<Const, Field>, InstanceId),
    StringLength,
    Length(Elements),
    Element(Elements),
    PresentElement(Elements),
    Character(InstanceId),
    Refused(InstanceId),
    Dynamic,
    /// Dynamic, by a number, on what may be an array with these elements.
    DynamicElement(Elements),
    Slow,
}

#[derive(Clone, Copy, PartialEq)]
enum Holder {
    Static(Const),
    /// So many prototypes up from the receiver.
    Inherited(u32),
}

#[derive(Clone, Copy)]
struct Operands<'p> {
    op: JsOp,
    plan: &'p PropertyPlan,
    key: Value,
    /// The key, if it is a constant that an inline cache can take.
    name: Option<Const>,
    stored: Option<Value>,
}

impl Body<'_, '_> {
    pub fn lower_access(&mut self, op: JsOp, step: &Step, plan: &PropertyPlan) -> Value {
        let (mut receiver, key) = (step.args[0], step.args[1]);
        if let Some(helper) = plan.on_nullish {
            let is_nullish = self.is(receiver, Kinds::NULLISH);
            self.divert(is_nullish, true, Path::Cold, |this| {
                this.call_helper(helper, &[receiver, key]);
            });
            if self.ty(receiver).is(Kinds::NULLISH) {
                return self.unreachable();
            }
            receiver = self.cast(receiver, self.ty(receiver).without(Kinds::NULLISH));
        }
        let operands = Operands { op, plan, key, name: None, stored: step.args.get(2).copied() };
        let by_name = |this: &mut Self| {
            let mut key = this.cast(key, this.ty(key).without(Kinds::NUMBER));
            if let Some(helper) = plan.to_key {
                key = this.call_helper(helper, &[key]);
            }
            this.lower_cases(receiver, &plan.by_name, Operands { key, name: plan.name, ..operands })
        };
        if !self.ty(key).may_be(Kinds::NUMBER) {
            return by_name(self);
        }
        let (join, is_number) = (self.join(step.ty), self.is(key, Kinds::NUMBER));
        let path = if self.ty(key).may_be(Kinds::STRING) { Path::Warm } else { Path::Cold };
        self.divert(is_number, false, path, |this| {
            let result = by_name(this);
            this.arrive(join, result);
        });
        let key = self.cast(key, Ty::NUMBER);
        let result = self.lower_cases(receiver, &plan.by_number, Operands { key, ..operands });
        self.finish(join, result)
    }

    fn lower_cases(&mut self, receiver: Value, cases: &[Case], operands: Operands) -> Value {
        let mut arms: Vec<(Vec<Receiver>, (Arm, Ty))> = Vec::new();
        for case in cases {
            let arm = self.arm_of(case, self.ty(operands.key).is(Kinds::NUMBER));
            match arms.iter_mut().find(|it| it.1.0 == arm) {
                Some((receivers, (_, ty))) => {
                    receivers.push(case.receiver);
                    *ty = ty.join(case.result.ty);
                }
                None => arms.push((vec![case.receiver], (arm, case.result.ty))),
            }
        }
        let ty = arms.iter().fold(Ty::NEVER, |ty, arm| ty.join(arm.1.1));
        self.dispatch(receiver, &arms, ty, |this, receiver, (arm, ty)| {
            this.lower_arm(receiver, arm.clone(), *ty, operands)
        })
    }

    fn arm_of(&mut self, case: &Case, by_number: bool) -> Arm {
        let analysis = self.analysis;
        let holder = |place: Place| match analysis.static_id(place.holder) {
            Some(id) => Holder::Static(Const::Object(id, analysis.objects[place.holder].kind)),
            None => Holder::Inherited(place.depth),
        };
        let layouts = &mut self.image.layouts;
        let nothing = || analysis.as_const(case.result).map_or(Arm::Never, Arm::Constant);
        match (case.access, case.receiver) {
            (Access::Nothing, _) => nothing(),
            (Access::Field(place), _) => layouts
                .field(analysis, place.holder, place.key)
                .map_or_else(nothing, |field| Arm::Field(holder(place), field)),
            (Access::Late(key), Receiver::Object(object)) => Arm::Late(self.lookup_from(object, key)),
            (Access::Late(_), Receiver::Primitive(_)) => unreachable!("only objects have late fields"),
            (Access::Accessor(place, function, instance), _) => match analysis.as_const(function) {
                Some(function) => Arm::Accessor(Holder::Inherited(0), Ok(function), instance),
                None => {
                    let field = layouts.field(analysis, place.holder, place.key).expect("the accessor is read");
                    Arm::Accessor(holder(place), Err(field), instance)
                }
            },
            (Access::Length, Receiver::Object(array)) => Arm::Length(layouts.elements(analysis, array)),
            (Access::Element, Receiver::Object(array)) => Arm::Element(layouts.elements(analysis, array)),
            (Access::PresentElement, Receiver::Object(array)) => Arm::PresentElement(layouts.elements(analysis, array)),
            (Access::Length | Access::Element | Access::PresentElement, Receiver::Primitive(_)) => Arm::StringLength,
            (Access::Character(helper), _) => Arm::Character(helper),
            (Access::Refused(helper), _) => Arm::Refused(helper),
            (Access::Dynamic, Receiver::Object(array))
                if by_number && analysis.objects[array].kind.contains(Kinds::ARRAY) =>
            {
                Arm::DynamicElement(layouts.elements(analysis, array))
            }
            (Access::Dynamic, _) => Arm::Dynamic,
            (Access::Slow, _) => Arm::Slow,
        }
    }

    fn holder(&mut self, receiver: Value, holder: Holder) -> Value {
        match holder {
            Holder::Static(object) => self.out.constant(object),
            Holder::Inherited(depth) => {
                (0..depth).fold(receiver, |object, _| self.out.push(Op::PrototypeOf, &[object], Ty::of(Kinds::OBJECT)))
            }
        }
    }

    fn lower_arm(&mut self, receiver: Value, arm: Arm, ty: Ty, operands: Operands) -> Value {
        let Operands { op, plan, key, stored, .. } = operands;
        match (arm, stored) {
            (Arm::Never, _) => self.unreachable(),
            (Arm::Constant(constant), _) => self.out.constant(constant),
            (Arm::Field(holder, field), _) => {
                let holder = self.holder(receiver, holder);
                match stored {
                    Some(value) => self.effect(Op::Store(field), &[holder, value]),
                    None => self.out.push(Op::Load(field), &[holder], ty),
                }
            }
            (Arm::Late(lookup), _) => self.lower_lookup(receiver, &lookup, ty),
            (Arm::Accessor(holder, function, instance), _) => {
                let function = function.map(|it| self.out.constant(it)).unwrap_or_else(|field| {
                    let holder = self.holder(receiver, holder);
                    let record = self.out.push(Op::Load(field), &[holder], Ty::of(Kinds::CELL));
                    let half = if stored.is_some() { cell::accessors::SETTER } else { cell::accessors::GETTER };
                    self.out.push(Op::Load(accessor_field(half)), &[record], Ty::of(Kinds::FUNCTION))
                });
                let undefined = self.undefined();
                let args = [function, receiver, undefined].into_iter().chain(stored).collect();
                let result = self.call_instance(instance, args, false);
                if stored.is_some() { undefined } else { result }
            }
            (Arm::StringLength, _) => {
                let longest = medlar_abi::cell::string::MAX_LENGTH.into();
                self.out.push(Op::StringLength, &[receiver], Ty::int(Range::new(0, longest)))
            }
            (Arm::Length(elements), _) => self.out.push(Op::Length(elements), &[receiver], ty),
            (Arm::PresentElement(elements), Some(value)) if !elements.holey => {
                let index = self.cast(key, Ty::int(Range::U32));
                self.effect(Op::StoreElement(elements), &[receiver, index, value])
            }
            (Arm::Element(elements) | Arm::PresentElement(elements), Some(mut value)) => {
                if elements.typed {
                    value = match plan.to_number {
                        Some(helper) => self.call_helper(helper, &[value]),
                        None => self.number_from(value),
                    };
                }
                self.effect(Op::SetElement(elements), &[receiver, key, value])
            }
            (Arm::Element(elements), None) if op == JsOp::Has => {
                self.out.push(Op::HasElement(elements), &[receiver, key], ty)
            }
            (Arm::PresentElement(elements), _) if !elements.holey => {
                let index = self.cast(key, Ty::int(Range::U32));
                self.out.push(Op::LoadElement(elements), &[receiver, index], ty)
            }
            (Arm::Element(elements) | Arm::PresentElement(elements), _) => {
                self.out.push(Op::GetElement(elements), &[receiver, key], ty)
            }
            (Arm::Refused(helper), _) => self.call_helper(helper, &[]),
            (Arm::Character(helper), _) => self.call_helper(helper, &[receiver, key]),
            (Arm::Dynamic, None) if op == JsOp::Has => self.has_dynamically(receiver, operands),
            (Arm::Dynamic, None) => self.get_dynamically(receiver, ty, operands),
            (Arm::Dynamic, Some(value)) => self.set_dynamically(receiver, value, operands),
            (Arm::DynamicElement(elements), _) => self.access_element_dynamically(receiver, elements, ty, operands),
            (Arm::Slow, _) => self.call_slow_path(receiver, operands),
        }
    }

    /// An element in the dense part is data, and writable if the array is extensible, whatever else is unknown about the array.
    fn access_element_dynamically(&mut self, receiver: Value, elements: Elements, ty: Ty, operands: Operands) -> Value {
        let (join, otherwise) = (self.join(ty), self.out.block());
        let require = |this: &mut Self, condition, outcome: bool| {
            this.divert(condition, !outcome, Path::Warm, |this| this.out.jump(otherwise, &[]));
        };
        let is_array = self.is(receiver, Kinds::ARRAY);
        require(self, is_array, true);
        let array = self.cast(receiver, Ty::of(Kinds::ARRAY));
        if operands.stored.is_some() {
            let is_closed = self.out.push(Op::HasFlags(medlar_ir::ShapeFlags::NOT_EXTENSIBLE), &[array], Ty::BOOLEAN);
            require(self, is_closed, false);
        }
        let is_index = self.out.push(Op::IsInteger(Range::NATURAL), &[operands.key], Ty::BOOLEAN);
        require(self, is_index, true);
        let index = self.cast(operands.key, Ty::int(Range::NATURAL));
        let is_dense = self.out.push(Op::InBounds(elements), &[array, index], Ty::BOOLEAN);
        require(self, is_dense, true);
        let present =
            self.out.push(Op::LoadElement(elements), &[array, index], elements.values.join(Ty::of(Kinds::HOLE)));
        let is_hole = self.is(present, Kinds::HOLE);
        require(self, is_hole, false);
        let result = match operands.stored {
            Some(value) => self.effect(Op::StoreElement(elements), &[array, index, value]),
            None if operands.op == JsOp::Has => self.out.constant(Const::Bool(true)),
            None => self.assume(present, ty),
        };
        self.arrive(join, result);
        self.out.switch_to(otherwise);
        let result = self.lower_arm(receiver, Arm::Dynamic, ty, operands);
        self.finish(join, result)
    }

    fn get_dynamically(&mut self, receiver: Value, ty: Ty, operands: Operands) -> Value {
        let found = match operands.name {
            Some(name) => {
                self.out.push(Op::CachedGet(name), &[receiver], Ty::of(Kinds::ANY | Kinds::HOLE | Kinds::CELL))
            }
            None if self.ty(operands.key).is(Kinds::NUMBER) => {
                self.call_runtime("property_get_at", &[receiver, operands.key])
            }
            None => self.call_runtime("property_get", &[receiver, operands.key]),
        };
        let join = self.join(ty);
        if operands.plan.slow.is_some() {
            let is_unfinished = self.is(found, Kinds::HOLE);
            self.divert(is_unfinished, true, Path::Cold, |this| {
                let result = this.call_slow_path(receiver, operands);
                let result = this.cast(result, ty);
                this.arrive(join, result);
            });
        }
        let found = self.assume(found, ty);
        self.finish(join, found)
    }

    fn has_dynamically(&mut self, receiver: Value, operands: Operands) -> Value {
        let answer = match operands.name {
            Some(name) => self.out.push(Op::CachedHas(name), &[receiver], Ty::of(Kinds::BOOLEAN | Kinds::HOLE)),
            None => self.call_runtime("property_has", &[receiver, operands.key]),
        };
        let (join, is_unfinished) = (self.join(Ty::BOOLEAN), self.is(answer, Kinds::HOLE));
        self.divert(is_unfinished, true, Path::Cold, |this| {
            let result = this.call_slow_path(receiver, operands);
            this.arrive(join, result);
        });
        let answer = self.assume(answer, Ty::BOOLEAN);
        self.finish(join, answer)
    }

    fn set_dynamically(&mut self, receiver: Value, value: Value, operands: Operands) -> Value {
        let is_done = match operands.name {
            Some(name) => self.out.push(Op::CachedSet(name), &[receiver, value], Ty::BOOLEAN),
            None if self.ty(operands.key).is(Kinds::NUMBER) => {
                self.call_runtime("property_set_at", &[receiver, operands.key, value])
            }
            None => self.call_runtime("property_set", &[receiver, operands.key, value]),
        };
        let (join, undefined) = (self.join(Ty::UNDEFINED), self.undefined());
        if operands.plan.slow.is_some() {
            self.divert(is_done, false, Path::Cold, |this| {
                this.call_slow_path(receiver, operands);
                this.arrive(join, undefined);
            });
        }
        self.finish(join, undefined)
    }

    fn call_slow_path(&mut self, receiver: Value, operands: Operands) -> Value {
        let mut args = vec![receiver, operands.key];
        args.extend(operands.stored);
        if let JsOp::Set { .. } | JsOp::Replace = operands.op {
            let strict = operands.op != JsOp::Set { strict: false };
            args.push(self.out.constant(Const::Bool(strict)));
        }
        self.call_helper(operands.plan.slow.expect("the plan has a slow path"), &args)
    }
}

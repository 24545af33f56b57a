//! Reading properties, and testing for them.

use medlar_ir::{Kinds, Presence, PropertyFlags};

use super::{Outcome, Step};
use crate::heap::{Key, ObjectId, ObjectState, PropertyState};
use crate::instance::Arguments;
use crate::lookup::Found;
use crate::operators::KEY;
use crate::plan::{Access, Case, Place, Plan, PropertyPlan, Receiver};
use crate::solver::Analysis;
use crate::types::Type;

/// One half of an access: with a key that is a number, or with any other.
pub struct Part<'a> {
    pub receiver: Type,
    pub keys: &'a [Key],
    pub key: Type,
    pub is_number: bool,
}

/// The cases of a part while they are being planned.
#[derive(Default)]
pub struct Cases {
    pub list: Vec<Case>,
    /// Getters or setters that can be called directly: each with its place and its receiver.
    pub accessors: Vec<(ObjectId, Place, Receiver)>,
    pub needs_slow_path: bool,
}

impl Cases {
    pub fn add(&mut self, receiver: Receiver, access: Access, result: Type) {
        self.list.push(Case { receiver, access, result });
    }
}

impl Part<'_> {
    pub fn is_elements_of(&self, kind: Kinds) -> bool {
        self.is_number && (Kinds::ARRAY | Kinds::TYPED_ARRAY).contains(kind)
    }
}

/// What the slow paths are told of their key. They make no use of the analysis.
pub const ANY_KEY: Type = Type::of(KEY);

impl Analysis<'_> {
    /// Plans both parts of an access, with `plan_case` for each receiver.
    pub(super) fn plan_property(
        &mut self,
        step: &Step,
        arguments: &[Type],
        mut plan_case: impl FnMut(&mut Self, &Part, Receiver, &mut Cases),
    ) -> (Type, PropertyPlan, bool) {
        let (receiver, key) = (step.operands[0], step.operands[1]);
        let mut plan = PropertyPlan::default();
        let (mut result, mut needs_slow_path) = (Type::NEVER, false);
        let mut receivers = self.receivers(receiver);
        if receiver.is_open(Kinds::OBJECT) {
            for &receiver in &receivers {
                if let Receiver::Primitive(kinds) = receiver {
                    self.expose(self.primitive_prototype(kinds));
                }
            }
            receivers = vec![Receiver::Object(ObjectId::UNTRACKED)];
        }
        for is_number in [true, false] {
            let key = self.only(key, if is_number { Kinds::NUMBER } else { !Kinds::NUMBER });
            let conversion = key.may_be(Kinds::OBJECT).then(|| self.call_helper("toKey", &[key]));
            let keys = self.keys_of(conversion.map_or(key, |it| it.1));
            let part = Part { receiver, keys: &keys, key, is_number };
            let mut cases = Cases::default();
            for &receiver in receivers.iter().filter(|_| !keys.is_empty()) {
                plan_case(self, &part, receiver, &mut cases);
                if let (true, Receiver::Object(array)) = (is_number && self.kind_of(receiver) == Kinds::ARRAY, receiver)
                {
                    self.note_inherited_elements(array);
                }
            }
            self.call_direct_accessors(&part, arguments, &mut cases);
            needs_slow_path |= cases.needs_slow_path;
            result = cases.list.iter().fold(result, |result, case| self.join(result, case.result));
            if is_number {
                plan.by_number = cases.list;
                continue;
            }
            plan.name = self.as_const(key).filter(|_| key.is(KEY) && keys != [Key::Element]);
            let asks_runtime = cases.list.iter().any(|case| matches!(case.access, Access::Dynamic | Access::Slow));
            let conversion =
                conversion.or_else(|| (asks_runtime && !key.is(KEY)).then(|| self.call_helper("toKey", &[key])));
            plan.to_key = conversion.map(|it| it.0);
            plan.by_name = cases.list;
        }
        (result, plan, needs_slow_path)
    }

    fn call_direct_accessors(&mut self, part: &Part, arguments: &[Type], cases: &mut Cases) {
        cases.accessors.sort_by_key(|it| it.0);
        for group in std::mem::take(&mut cases.accessors).chunk_by(|a, b| a.0 == b.0) {
            let this = group.iter().fold(Type::NEVER, |this, it| {
                let receiver = self.type_of_receiver(it.2, part.receiver);
                self.join(this, receiver)
            });
            let function = self.type_of_object(group[0].0);
            let (instance, result) = self.call_directly(group[0].0, &Arguments::of_call(this, arguments));
            let result = if arguments.is_empty() || result.is_never() { result } else { Type::UNDEFINED };
            for &(_, place, receiver) in group {
                if self.as_const(function).is_none() {
                    self.mark(place.holder, place.key, PropertyState::LOADED);
                }
                cases.add(receiver, Access::Accessor(place, function, instance), result);
            }
        }
    }

    /// Plans the throw for a receiver that is `null` or `undefined`, unless the slow path has it.
    pub(super) fn plan_nullish(&mut self, step: &Step, helper: &str, plan: &mut PropertyPlan) {
        let receiver = step.operands[0];
        if receiver.may_be(Kinds::NULLISH) && !receiver.is_open(Kinds::OBJECT) {
            let operands = [receiver.ty.only(Kinds::NULLISH).into(), step.operands[1]];
            plan.on_nullish = Some(self.call_helper(helper, &operands).0);
        }
    }

    pub(super) fn evaluate_get(&mut self, step: &Step, presence: Presence) -> Outcome {
        let (result, mut plan, needs_slow_path) =
            self.plan_property(step, &[], |this, part, receiver, cases| this.plan_get(part, receiver, presence, cases));
        self.plan_nullish(step, "throwNullishRead", &mut plan);
        plan.slow = needs_slow_path.then(|| self.call_helper("getProperty", &[Type::ANY, ANY_KEY]).0);
        (result, Plan::Property(plan.into()))
    }

    fn plan_get(&mut self, part: &Part, receiver: Receiver, presence: Presence, cases: &mut Cases) {
        let found = self.find(receiver, part.keys);
        let kind = self.kind_of(receiver);
        let mut result = self.value_of(&found);
        let is_certain = match (presence, receiver) {
            (Presence::Present, _) => true,
            (Presence::InRange, Receiver::Object(object)) if part.is_elements_of(kind) => {
                kind == Kinds::TYPED_ARRAY || !self.state_of(object).contains(ObjectState::HOLEY)
            }
            _ => false,
        };
        if found.may_be_absent && !is_certain || found.getters.may_be(Kinds::UNDEFINED) {
            result = result.or(Kinds::UNDEFINED);
        }
        // An untracked receiver brings its `null` and `undefined` with it, for the slow path to throw at.
        let may_throw = receiver == Receiver::Object(ObjectId::UNTRACKED) && part.receiver.may_be(Kinds::NULLISH);
        let runs_code = may_throw || found.is_untracked || found.getters.may_be(Kinds::FUNCTION);
        // Receivers that differ in an own field share a load of it, which beats telling them apart.
        let is_own_field = |it: Place| it.depth == 0 && self.static_id(it.holder).is_none() && !self.is_accessor(it);
        let is_one_of_many =
            self.items(part.receiver).len() > 1 && (part.is_elements_of(kind) || found.place.is_some_and(is_own_field));
        let access = if !runs_code && (result.is_never() || self.as_const(result).is_some() && !is_one_of_many) {
            Access::Nothing
        } else if !found.may_run_code() && part.is_elements_of(kind) {
            let Receiver::Object(array) = receiver else { unreachable!("only objects have elements") };
            let is_dense = kind == Kinds::TYPED_ARRAY
                || !self.state_of(array).contains(ObjectState::HOLEY)
                    && !self.find_inherited(array, Key::Element).may_be_present;
            if is_certain && is_dense { Access::PresentElement } else { Access::Element }
        } else if part.keys == [Key::Name(self.names.length)] && (kind == Kinds::ARRAY || kind == Kinds::STRING) {
            Access::Length
        } else if part.is_number && kind == Kinds::STRING && !self.string_prototype_has_elements() {
            let string = self.only(part.receiver, Kinds::STRING);
            let (helper, character) = self.call_helper("stringElement", &[string, part.key]);
            result = character;
            Access::Character(helper)
        } else if let Some(place) = found.place.filter(|&place| !self.is_accessor(place)) {
            self.mark(place.holder, place.key, PropertyState::LOADED);
            Access::Field(place)
        } else if let Some((place, getter)) = found.place.zip(self.sole_object(found.getters)) {
            return cases.accessors.push((getter, place, receiver));
        } else if let (&[key], Receiver::Object(_)) = (part.keys, receiver)
            && self.read_late(&found, key)
        {
            Access::Late(key)
        } else {
            self.list(&found, PropertyState::LOADED);
            let returned = self.call_found(part, receiver, &found, found.getters, &[]);
            result = self.join(result, returned);
            cases.needs_slow_path |= may_throw || found.may_run_code();
            Access::Dynamic
        };
        cases.add(receiver, access, result);
    }

    /// Accounts for the getters or setters that the slow path calls.
    pub(super) fn call_found(
        &mut self,
        part: &Part,
        receiver: Receiver,
        found: &Found,
        callees: Type,
        arguments: &[Type],
    ) -> Type {
        let this = self.type_of_receiver(receiver, part.receiver);
        let callees = if found.is_untracked { self.join(callees, Type::of(Kinds::FUNCTION)) } else { callees };
        self.call_accessors(callees, this, arguments)
    }

    pub fn kind_of(&self, receiver: Receiver) -> Kinds {
        match receiver {
            Receiver::Primitive(kinds) => kinds,
            Receiver::Object(object) => self.objects[object].kind,
        }
    }

    pub(super) fn is_accessor(&self, place: Place) -> bool {
        self.objects[place.holder].properties[&place.key].fixed.is_some_and(|it| it.contains(PropertyFlags::ACCESSOR))
    }

    fn string_prototype_has_elements(&mut self) -> bool {
        self.find(Receiver::Object(self.primitive_prototype(Kinds::STRING)), &[Key::Element]).may_be_present
    }

    pub(super) fn evaluate_has(&mut self, step: &Step) -> Outcome {
        let (result, mut plan, needs_slow_path) = self.plan_property(step, &[], |this, part, receiver, cases| {
            let Receiver::Object(object) = receiver else { return };
            let found = this.find(receiver, part.keys);
            let access = match found.presence() {
                Some(_) => Access::Nothing,
                None if part.is_elements_of(this.objects[object].kind) && !found.is_untracked => Access::Element,
                None => {
                    this.list(&found, PropertyState::empty());
                    cases.needs_slow_path = true;
                    Access::Dynamic
                }
            };
            cases.add(receiver, access, Type::boolean(found.presence()));
        });
        plan.slow = needs_slow_path.then(|| self.call_helper("hasProperty", &[Type::of(Kinds::OBJECT), ANY_KEY]).0);
        (result, Plan::Property(plan.into()))
    }
}

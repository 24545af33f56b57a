//! Assigning and defining properties.

use medlar_ir::{Const, JsOp, Kinds, Op, PropertyFlags};

use super::access::{ANY_KEY, Cases, Part};
use super::{Outcome, Step};
use crate::construction::EarlyStore;
use crate::escape::Observer;
use crate::heap::{Key, ObjectId, ObjectState, Property, PropertyState};
use crate::operators::NUMERIC;
use crate::plan::{Access, Place, Plan, Receiver};
use crate::prepare::origin_of;
use crate::solver::Analysis;
use crate::types::Type;

#[derive(Clone, Copy)]
struct Store {
    value: Type,
    /// It pays no heed to prototypes or setters.
    defines: bool,
    /// The element exists already.
    replaces: bool,
    early: Option<EarlyStore>,
    /// The receiver has just been made, so nothing can have frozen it or deleted from it.
    is_fresh: bool,
}

impl Analysis<'_> {
    pub(super) fn evaluate_assignment(&mut self, step: &Step, op: JsOp) -> Outcome {
        let frame = step.frame;
        let early = frame.body.constructions.early_store(step.value);
        let maker = &frame.function().values[origin_of(frame.function(), step.args[0])];
        let is_fresh = early.is_some()
            && match maker.op {
                Op::Js(JsOp::CreateThis) => !frame.type_of(maker.args[1]).may_be(Kinds::UNDEFINED),
                ref op => *op == Op::Js(JsOp::Copy),
            };
        let (defines, replaces) = (op == JsOp::Define, op == JsOp::Replace);
        let store = Store { value: step.operands[2], defines, replaces, early, is_fresh };
        let (result, mut plan, needs_slow_path) =
            self.plan_property(step, &[store.value], |this, part, receiver, cases| {
                this.plan_store(part, receiver, store, cases);
            });
        self.plan_nullish(step, "throwNullishWrite", &mut plan);
        let is_typed = |case: &crate::plan::Case| {
            case.access == Access::Element && self.kind_of(case.receiver) == Kinds::TYPED_ARRAY
        };
        if !store.value.is(NUMERIC) && plan.by_number.iter().any(is_typed) {
            plan.to_number = Some(self.call_helper("toNumber", &[store.value]).0);
        }
        plan.slow = needs_slow_path.then(|| match op {
            JsOp::Define => self.call_helper("createDataProperty", &[Type::of(Kinds::OBJECT), ANY_KEY, Type::ANY]).0,
            _ => self.call_helper("setProperty", &[Type::ANY, ANY_KEY, Type::ANY, Type::BOOLEAN]).0,
        });
        (result, Plan::Property(plan.into()))
    }

    fn plan_store(&mut self, part: &Part, receiver: Receiver, store: Store, cases: &mut Cases) {
        if matches!(receiver, Receiver::Object(object) if self.would_pollute(object, part.key)) {
            return cases.add(receiver, Access::Refused(self.call_helper("throwPollution", &[]).0), Type::NEVER);
        }
        if let Receiver::Object(object) = receiver
            && let Some(access) = self.direct_store(part, object, store)
        {
            return cases.add(receiver, access, Type::UNDEFINED);
        }
        let found = self.find(receiver, part.keys);
        if let Some((place, setter)) = found.place.zip(self.sole_object(found.setters)).filter(|_| !store.defines) {
            return cases.accessors.push((setter, place, receiver));
        }
        if let (&[key], Receiver::Object(object)) = (part.keys, receiver)
            && self.can_be_late(object, key)
            && (store.defines || !found.may_run_code() && !found.may_be_read_only)
            && self.is_extensible(object)
        {
            self.update_late(object, key, Property::data(store.value));
            return cases.add(receiver, Access::Field(Place { holder: object, key, depth: 0 }), Type::UNDEFINED);
        }
        self.list(&found, PropertyState::ASSIGNED);
        let mut may_be_refused = found.may_be_read_only || found.is_untracked || found.setters.may_be(Kinds::UNDEFINED);
        let mut is_exotic = false;
        match receiver {
            Receiver::Primitive(_) => may_be_refused = true,
            Receiver::Object(object) => {
                may_be_refused |= !part.keys.iter().all(|&key| self.is_private(key)) && !self.is_extensible(object);
                may_be_refused |= object == ObjectId::UNTRACKED && !part.receiver.is(Kinds::OBJECT);
                let reaches_accessor = found.place.is_some_and(|place| self.is_accessor(place));
                for &key in part.keys.iter().filter(|_| store.defines || !reaches_accessor) {
                    is_exotic |= self.store_dynamically(object, key, store);
                }
            }
        }
        if !store.defines {
            self.call_found(part, receiver, &found, found.setters, &[store.value]);
        }
        if may_be_refused {
            self.let_message_describe(receiver);
        }
        let is_ordinary = !(may_be_refused || is_exotic || found.may_run_code());
        let is_retagged = |this: &mut Self, object| {
            part.keys.iter().any(|&key| this.own(object, key).state.contains(PropertyState::RETAGGED))
        };
        let is_assignment =
            !store.defines || is_ordinary && !matches!(receiver, Receiver::Object(it) if is_retagged(self, it));
        cases.needs_slow_path |= !is_ordinary || !is_assignment;
        cases.add(receiver, if is_assignment { Access::Dynamic } else { Access::Slow }, Type::UNDEFINED);
    }

    /// Makes the store, if it always goes straight to a field or an element.
    fn direct_store(&mut self, part: &Part, object: ObjectId, store: Store) -> Option<Access> {
        let kind = self.objects[object].kind;
        if part.is_elements_of(kind) {
            if kind == Kinds::TYPED_ARRAY {
                let is_unchecked = store.replaces && store.value.is(Kinds::NUMBER);
                return (!store.defines).then_some(if is_unchecked { Access::PresentElement } else { Access::Element });
            }
            self.is_plain_array(object).then_some(())?;
            if store.replaces {
                self.update(object, Key::Element, Property::data(store.value));
                return Some(Access::PresentElement);
            }
            self.store_dynamically(object, Key::Element, store);
            return Some(Access::Element);
        }
        let &[key] = part.keys else { return None };
        let own = self.own(object, key);
        let flags = (if store.is_fresh { own.fixed } else { own.in_place() })
            .filter(|flags| flags.contains(PropertyFlags::WRITABLE))?;
        let is_in_the_way = if store.defines { PropertyState::RETAGGED } else { PropertyState::READ_ONLY };
        if !store.is_fresh && own.state.intersects(is_in_the_way) || store.defines && flags != PropertyFlags::PLAIN {
            return None;
        }
        if store.early == Some(EarlyStore::Dead) {
            return Some(Access::Nothing);
        }
        self.update(object, key, Property::data(store.value));
        Some(Access::Field(Place { holder: object, key, depth: 0 }))
    }

    /// Returns whether the store may be to a length or a typed array, which converts the value.
    fn store_dynamically(&mut self, object: ObjectId, key: Key, store: Store) -> bool {
        let kind = self.objects[object].kind;
        let is_length = kind.contains(Kinds::ARRAY) && (key == Key::Name(self.names.length) || key == Key::AnyName);
        let is_typed = key == Key::Element
            && (kind == Kinds::TYPED_ARRAY
                || object == ObjectId::UNTRACKED && self.state_of(object).contains(ObjectState::MAY_BE_TYPED_ARRAY));
        let state = if store.defines { PropertyState::REPLACED } else { PropertyState::empty() };
        self.update(object, key, Property { state, ..Property::data(store.value) });
        self.list_own(object, key);
        if kind == Kinds::ARRAY && (is_length || key == Key::Element) {
            self.add_state(
                object,
                if is_length { ObjectState::HOLEY | ObjectState::SHRINKS } else { ObjectState::HOLEY },
            );
        }
        if (is_length || is_typed) && store.value.may_be(Kinds::OBJECT) {
            let to_primitive = Key::of_const(self.program.helper("SymbolToPrimitive"), &self.program.tables.atoms);
            let hooks = self.names.conversions.into_iter().map(Key::Name).chain(to_primitive).collect();
            let observer = Observer { keys: Vec::new(), hooks, enumerates: false, calls_own_getters: false };
            self.observe(store.value, observer);
        }
        is_length || is_typed
    }

    /// The message of a refused assignment names the receiver's class.
    fn let_message_describe(&mut self, receiver: Receiver) {
        let Receiver::Object(object) = receiver else { return };
        let Const::Symbol(brand) = self.program.helper("ERROR_DATA") else { panic!("the brand of errors is a symbol") };
        let keys = self.names.descriptive.into_iter().map(Key::Name).chain([Key::Symbol(brand)]).collect();
        let receiver = self.type_of_object(object);
        self.observe(receiver, Observer { keys, hooks: Vec::new(), enumerates: false, calls_own_getters: false });
    }

    pub(super) fn is_extensible(&mut self, object: ObjectId) -> bool {
        let has_fixed_length = self.objects[object].kind == Kinds::ARRAY
            && self.own(object, Key::Name(self.names.length)).state.contains(PropertyState::READ_ONLY);
        !has_fixed_length && self.has_flags(object, medlar_ir::ShapeFlags::NOT_EXTENSIBLE) == Some(false)
    }

    /// Whether nothing is ever in the way of storing an element.
    pub(super) fn is_plain_array(&mut self, array: ObjectId) -> bool {
        let (own, inherited) = (self.own(array, Key::Element), self.find_inherited(array, Key::Element));
        self.is_extensible(array)
            && !own.may_be_accessor()
            && !own.state.contains(PropertyState::RETAGGED)
            && !inherited.may_run_code()
            && !inherited.may_be_read_only
    }
}

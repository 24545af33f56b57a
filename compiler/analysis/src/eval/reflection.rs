//! The prelude's intrinsics on objects and arrays. They run no code, and mostly become calls to the runtime.

use medlar_ir::{Const, JsOp, Kinds, PropertyFlags, Range, Ty};

use super::{Outcome, Step, plain};
use crate::escape::Observer;
use crate::heap::{Key, ObjectId, ObjectState, Property, PropertyState};
use crate::plan::Plan;
use crate::solver::{Analysis, Fact};
use crate::types::Type;

const ABSENT: i64 = -1;

impl Analysis<'_> {
    pub(super) fn evaluate_reflection(&mut self, step: &Step, op: JsOp) -> Outcome {
        let operands = step.operands;
        match op {
            JsOp::Escape => return plain(self.escape(operands[0])),
            JsOp::Adopt => return plain(self.adopt(operands[1], operands[2])),
            JsOp::Observe { hooks, getters } => {
                let mut keys: Vec<_> = operands[1..].iter().flat_map(|&key| self.keys_of(key)).collect();
                let hooks = keys.split_off(keys.len() - hooks as usize);
                return plain(
                    self.observe(operands[0], Observer { keys, hooks, enumerates: true, calls_own_getters: getters }),
                );
            }
            _ => {}
        }
        let mut result = Type::NEVER;
        let objects = self.objects_in(operands[0]);
        for &object in &objects {
            let part = self.reflect(object, op, operands);
            result = self.join(result, part);
        }
        match op {
            JsOp::OwnKeys => {
                let prototype = self.type_of_object(self.builtin("ArrayPrototype"));
                let array = self.new_array(prototype, &[result]);
                (self.type_of_object(array), Plan::Allocate(array))
            }
            JsOp::HasFlags(_) if !operands[0].is(Kinds::OBJECT) => plain(result.or(Kinds::FALSE)),
            JsOp::MayHaveHoles | JsOp::MayShrink => plain(Type::boolean(Some(result.may_be(Kinds::TRUE)))),
            JsOp::OwnFlags | JsOp::OwnValue | JsOp::OwnGetter | JsOp::OwnSetter if self.as_const(result).is_none() => {
                for key in self.keys_of(operands[1]) {
                    objects.iter().for_each(|&object| self.list_own(object, key));
                }
                plain(result)
            }
            _ => plain(result),
        }
    }

    fn adopt(&mut self, object: Type, array: Type) -> Type {
        let containers = self.join(object, array);
        let tree = self.join(containers, Type::of(Kinds::NUMBER | Kinds::STRING | Kinds::BOOLEAN | Kinds::NULL));
        for container in self.objects_in(containers) {
            self.add_state(container, ObjectState::BOXED_ELEMENTS);
            self.update(container, Key::Element, Property::data(tree));
        }
        for object in self.objects_in(object) {
            self.update(object, Key::AnyName, Property::data(tree));
        }
        tree
    }

    fn reflect(&mut self, object: ObjectId, op: JsOp, operands: &[Type]) -> Type {
        let is_array = self.objects[object].kind == Kinds::ARRAY;
        let state = match op {
            JsOp::HasFlags(flags) => return Type::boolean(self.has_flags(object, flags)),
            JsOp::OwnKeys => return self.own_keys(object),
            JsOp::IsPlainArray => {
                let shows_inherited = self.state_of(object).contains(ObjectState::HOLEY)
                    && self.find_inherited(object, Key::Element).may_be_present;
                return Type::boolean((is_array && !shows_inherited && self.is_plain_array(object)).then_some(true));
            }
            JsOp::MayHaveHoles | JsOp::MayShrink => {
                let state = if op == JsOp::MayShrink { ObjectState::SHRINKS } else { ObjectState::HOLEY };
                return Type::boolean(Some(if is_array {
                    self.state_of(object).contains(state)
                } else {
                    self.objects[object].kind != Kinds::TYPED_ARRAY
                        || op == JsOp::MayShrink && self.typed_lengths_change()
                }));
            }
            JsOp::GetPrototype => {
                if object == ObjectId::UNTRACKED {
                    self.add_state(object, ObjectState::PROTOTYPE_READ);
                }
                return self.prototype_of(object);
            }
            JsOp::SetPrototype => {
                let prototype = if object == ObjectId::UNTRACKED { self.escape(operands[1]) } else { operands[1] };
                let prototype = self.only(prototype, Kinds::OBJECT | Kinds::NULL);
                self.add_prototype(object, prototype);
                ObjectState::PROTOTYPE_CHANGED
            }
            JsOp::PreventExtensions => ObjectState::NOT_EXTENSIBLE,
            JsOp::SetLength { shrinks } => {
                if shrinks {
                    ObjectState::SHRINKS
                } else {
                    ObjectState::HOLEY | ObjectState::SHRINKS
                }
            }
            JsOp::Pop => ObjectState::SHRINKS,
            JsOp::Push => {
                self.update(object, Key::Element, Property::data(operands[1]));
                ObjectState::empty()
            }
            _ => {
                return self.keys_of(operands[1]).into_iter().fold(Type::NEVER, |joined, key| {
                    let part = self.reflect_on_property(object, key, op, operands);
                    self.join(joined, part)
                });
            }
        };
        self.add_state(object, state);
        Type::UNDEFINED
    }

    fn reflect_on_property(&mut self, object: ObjectId, key: Key, op: JsOp, operands: &[Type]) -> Type {
        let retagging = |flags: Type| match flags.ty.range() {
            Some(Range { lo: 7, hi: 7 }) => PropertyState::empty(),
            Some(Range { lo, hi }) if lo == hi && lo & 1 == 1 => PropertyState::RETAGGED,
            _ => PropertyState::RETAGGED | PropertyState::READ_ONLY,
        };
        let change = match op {
            JsOp::OwnFlags => return Ty::int(self.own_flags(object, key)).into(),
            JsOp::OwnValue => return self.read_own(object, key).value,
            JsOp::OwnGetter => return self.read_own(object, key).getter,
            JsOp::OwnSetter => return self.read_own(object, key).setter,
            JsOp::DefineValue => {
                Property { state: retagging(operands[3]) | PropertyState::REPLACED, ..Property::data(operands[2]) }
            }
            JsOp::DefineAccessor => {
                let [getter, setter] = [2, 3].map(|at| self.only(operands[at], Kinds::FUNCTION | Kinds::UNDEFINED));
                Property { getter, setter, ..Property::with_state(PropertyState::DISPLACED | PropertyState::RETAGGED) }
            }
            JsOp::SetFlags => Property::with_state(retagging(operands[2]) | PropertyState::RETAGGED),
            JsOp::DeleteOwn => Property::with_state(PropertyState::DISPLACED),
            _ => unreachable!("{op:?} is not about a property"),
        };
        self.update(object, key, change);
        self.list_own(object, key);
        if self.objects[object].kind == Kinds::ARRAY && key == Key::Element {
            self.add_state(object, ObjectState::HOLEY);
        }
        Type::UNDEFINED
    }

    /// An own property whose contents the program gets hold of.
    pub(super) fn read_own(&mut self, object: ObjectId, key: Key) -> Property {
        if object == ObjectId::UNTRACKED {
            self.mark(object, key, PropertyState::OWN_LOADED);
        }
        if object != ObjectId::UNTRACKED || self.is_private(key) {
            return self.own_or_exotic(object, key);
        }
        let accessor = Type::of(Kinds::FUNCTION | Kinds::UNDEFINED);
        Property { getter: accessor, setter: accessor, ..Property::data(self.untracked_value(key)) }
    }

    fn own_flags(&mut self, object: ObjectId, key: Key) -> Range {
        let exactly = |flags: i64| Range::new(flags, flags);
        let (data, accessor) = (Range::new(0, 7), Range::new(8, 15));
        if object == ObjectId::UNTRACKED {
            return exactly(ABSENT).join(accessor);
        }
        let property = self.own_or_exotic(object, key);
        let is_array = self.objects[object].kind == Kinds::ARRAY;
        let is_length = is_array && key == Key::Name(self.names.length);
        let first = if is_length { Some(PropertyFlags::WRITABLE) } else { property.in_place() };
        let mut flags = exactly(first.map_or(ABSENT, |flags| flags.bits().into()));
        if !property.value.is_never() && (first.is_none() || property.state.contains(PropertyState::RETAGGED)) {
            flags = flags.join(data);
        }
        if property.may_be_accessor() && (first.is_none() || property.state.contains(PropertyState::RETAGGED)) {
            flags = flags.join(accessor);
        }
        flags
    }

    /// The type of the keys.
    fn own_keys(&mut self, object: ObjectId) -> Type {
        self.list_own(object, Key::AnyName);
        self.list_own(object, Key::AnySymbol);
        if object == ObjectId::UNTRACKED {
            return Type::of(Kinds::STRING | Kinds::SYMBOL);
        }
        let escaped = self.state_of(object).contains(ObjectState::ESCAPED);
        let mut keys = vec![Key::Name(self.names.length), Key::Element];
        for holder in [object].into_iter().chain(escaped.then_some(ObjectId::UNTRACKED)) {
            self.watch(Fact::AnyProperty(holder));
            keys.extend(self.objects[holder].properties.iter().filter(|it| it.1.may_exist()).map(|it| *it.0));
        }
        let mut all = Type::NEVER;
        for key in keys {
            let one = match key {
                Key::Slot(_) => continue,
                _ if self.is_private(key) || !self.own_or_exotic(object, key).may_exist() => continue,
                // The runtime's copy of a name need not be the program's.
                Key::Name(atom) => {
                    let name = self.type_of_const(Const::String(atom));
                    self.with_items(Ty::STRING, &self.items(name))
                }
                Key::Symbol(symbol) => self.type_of_const(Const::Symbol(symbol)),
                Key::Element | Key::AnyName => Type::of(Kinds::STRING),
                Key::AnySymbol => Type::of(Kinds::SYMBOL),
            };
            all = self.join(all, one);
        }
        all
    }
}

//! What happens to objects of which the analysis loses track.
//!
//! Escape is lazy. The object's properties and prototype escape only once something reads them from an untracked
//! value, so a dynamic corner of a program reaches only what it names.

use indexmap::IndexSet;
use medlar_ir::{Kinds, PropertyFlags, ShapeFlags};
use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::heap::{Key, ObjectId, ObjectState, Property, PropertyState};
use crate::instance::Arguments;
use crate::plan::Receiver;
use crate::solver::{Analysis, Fact, Task};
use crate::types::Type;

/// Code that reads objects behind the analysis's back, and changes none: the inspector, and `JSON.stringify`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Observer {
    pub keys: Vec<Key>,
    /// Methods that it calls.
    pub hooks: Vec<Key>,
    /// Whether it reads elements and enumerable own properties.
    pub enumerates: bool,
    pub calls_own_getters: bool,
}

#[derive(Default)]
pub struct Observers {
    all: IndexSet<Observer, FxBuildHasher>,
    watching: FxHashSet<(ObjectId, usize)>,
}

impl Analysis<'_> {
    /// Returns the type with its objects untracked.
    pub fn escape(&mut self, value: Type) -> Type {
        let objects = value.ty.only(Kinds::OBJECT);
        self.join(value, objects.into())
    }

    pub fn escape_object(&mut self, object: ObjectId) {
        let as_array = ObjectState::HOLEY | ObjectState::SHRINKS | ObjectState::BOXED_ELEMENTS;
        if object != ObjectId::UNTRACKED
            && self.add_state(object, ObjectState::ESCAPED | ObjectState::EXPOSED | as_array)
        {
            self.note_escape(object);
            self.schedule(Task::Expose(object));
            if self.objects[object].kind == Kinds::TYPED_ARRAY {
                self.add_state(ObjectId::UNTRACKED, ObjectState::MAY_BE_TYPED_ARRAY);
            }
        }
    }

    /// Lets lookups on untracked values reach an object, as a prototype.
    pub fn expose(&mut self, object: ObjectId) {
        if object != ObjectId::UNTRACKED && self.add_state(object, ObjectState::EXPOSED) {
            self.schedule(Task::Expose(object));
        }
    }

    pub fn apply_untracked_uses(&mut self, object: ObjectId) {
        self.watch(Fact::AnyProperty(object));
        self.watch(Fact::Object(ObjectId::UNTRACKED));
        let state = self.state_of(object);
        let escaped = state.contains(ObjectState::ESCAPED);
        let prototypes = self.objects[object].prototype;
        for prototype in self.objects_in(prototypes) {
            self.expose(prototype);
        }
        if state.contains(ObjectState::PROTOTYPE_READ) {
            self.escape(prototypes);
        }
        for (key, property) in self.objects[object].properties.clone() {
            if matches!(key, Key::Slot(_)) {
                continue;
            }
            let mut uses = match key {
                Key::AnyName | Key::AnySymbol => PropertyState::LOADED | PropertyState::ASSIGNED,
                _ => self.recorded(ObjectId::UNTRACKED, key).state,
            };
            if !escaped {
                uses -= PropertyState::OWN_LOADED | PropertyState::OWN_LISTED;
            }
            if uses.intersects(PropertyState::USES) && !key.is_unknown() {
                self.mark(object, key, PropertyState::LISTED);
            }
            if self.is_private(key) {
                if escaped && uses.intersects(PropertyState::USES) {
                    let state = property.state - PropertyState::USES;
                    self.update(ObjectId::PRIVATE, key, Property { state, ..property });
                }
                continue;
            }
            self.note_cells(key, property.value);
            if uses.intersects(PropertyState::LOADED | PropertyState::OWN_LOADED) {
                self.escape(property.value);
                self.escape(property.getter);
            }
            if uses.intersects(PropertyState::ASSIGNED | PropertyState::OWN_LOADED) {
                self.escape(property.setter);
            }
        }
        if escaped {
            self.let_anyone_call(object);
            for observer in 0..self.observers.all.len() {
                if self.observers.watching.contains(&(ObjectId::UNTRACKED, observer)) {
                    self.observe_object(object, observer);
                }
            }
        }
    }

    /// See `untracked_value`.
    pub fn note_cells(&mut self, key: Key, value: Type) {
        if value.may_be(Kinds::CELL) {
            self.update(ObjectId::PRIVATE, key, Property::data(Type::of(Kinds::CELL)));
        }
    }

    fn let_anyone_call(&mut self, object: ObjectId) {
        if self.objects[object].function.is_none() {
            return;
        }
        let constructs = self.objects[object].flags.contains(ShapeFlags::CONSTRUCTOR);
        let new_target = if constructs { Type::of(Kinds::FUNCTION | Kinds::UNDEFINED) } else { Type::UNDEFINED };
        let arguments = Arguments { new_target, spread: Some(Type::ANY), ..Arguments::of_call(Type::ANY, &[]) };
        let result = self.call_through_table(object, &arguments);
        self.escape(result);
    }

    /// Returns the type with its objects untracked, though they have not escaped.
    pub fn observe(&mut self, value: Type, observer: Observer) -> Type {
        let observer = self.observers.all.insert_full(observer).0;
        self.observe_type(value, observer);
        let primitives = self.without(value, Kinds::OBJECT);
        self.join(primitives, value.ty.only(Kinds::OBJECT).into())
    }

    fn observe_type(&mut self, value: Type, observer: usize) {
        for object in self.objects_in(value) {
            self.observe_object(object, observer);
        }
    }

    fn observe_object(&mut self, object: ObjectId, observer: usize) {
        if self.observers.watching.insert((object, observer)) {
            self.schedule(Task::Observe(object, observer));
        }
    }

    pub fn apply_observer(&mut self, object: ObjectId, index: usize) {
        let observer = self.observers.all[index].clone();
        if object == ObjectId::UNTRACKED {
            // Each escaped object's own task passes the observer on.
            return self.changed(Fact::Object(object));
        }
        self.watch(Fact::AnyProperty(object));
        let is_namespace = self.objects[object].flags.contains(ShapeFlags::NAMESPACE);
        let keys = self.objects[object].properties.keys().copied();
        for key in keys
            .filter(|&key| observer.enumerates && !matches!(key, Key::Slot(_)) && !self.is_private(key))
            .collect::<Vec<_>>()
        {
            let property = self.own(object, key);
            let hidden = property.in_place().is_some_and(|flags| !flags.contains(PropertyFlags::ENUMERABLE));
            if hidden && !property.state.contains(PropertyState::RETAGGED) {
                continue;
            }
            self.list_own(object, key);
            self.observe_type(property.value, index);
            if observer.calls_own_getters || is_namespace {
                self.let_observer_call(object, property.getter, index);
            }
        }
        // A class is printed with the name of its parent, and an object without a constructor with its prototype.
        let prototypes = self.prototype_of(object);
        for prototype in self.objects_in(prototypes) {
            let is_root = self.objects[prototype].prototype.may_be(Kinds::NULL) && self.static_id(prototype).is_none();
            if observer.enumerates && (is_root || self.objects[prototype].kind.contains(Kinds::FUNCTION)) {
                self.observe_object(prototype, index);
            }
        }
        if self.state_of(object).contains(ObjectState::ESCAPED) {
            self.observe_object(ObjectId::UNTRACKED, index);
        }
        for &key in observer.keys.iter().chain(&observer.hooks) {
            let found = self.find(Receiver::Object(object), &[key]);
            self.list(&found, PropertyState::LOADED);
            found.values.iter().for_each(|&value| self.observe_type(value, index));
            self.let_observer_call(object, found.getters, index);
            if found.is_untracked {
                self.escape_object(object);
            }
            for &method in found.values.iter().filter(|it| observer.hooks.contains(&key) && it.may_be(Kinds::FUNCTION))
            {
                let this = self.type_of_object(object);
                let result = if let Key::Name(_) = key {
                    self.call_accessors(method, this, &[Type::of(Kinds::STRING | Kinds::UNDEFINED)])
                } else {
                    self.escape(method);
                    self.call_accessors(Type::of(Kinds::FUNCTION), this, &[])
                };
                self.observe_type(result, index);
            }
        }
    }

    fn let_observer_call(&mut self, object: ObjectId, getters: Type, observer: usize) {
        let this = self.type_of_object(object);
        let result = self.call_accessors(getters, this, &[]);
        self.observe_type(result, observer);
        if result.may_be(Kinds::FUNCTION) && !self.observers.all[observer].hooks.is_empty() {
            self.escape_object(object);
            self.escape(result);
        }
    }
}

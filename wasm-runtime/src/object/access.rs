//! Reading and assigning along the prototype chain, as far as that runs no code.

use medlar_abi::cell::string;
use medlar_abi::{Kinds, PropertyFlags, ShapeFlags};

use super::{Object, Own};
use crate::cell::Ref;
use crate::key::Key;
use crate::shape::State;
use crate::string::Str;
use crate::value::Value;

/// How a search along the prototype chain ended.
#[derive(Clone, Copy)]
pub enum Found {
    Property(Own),
    Nothing,
    Proxy,
}

impl Found {
    /// The hole if code must run.
    #[inline(always)]
    pub fn value(self) -> Value {
        match self {
            Self::Property(own) if !own.flags.contains(PropertyFlags::ACCESSOR) => own.value,
            Self::Nothing => Value::UNDEFINED,
            _ => Value::HOLE,
        }
    }
}

/// `receiver[key]`. The hole if that must run code or throw.
#[inline(never)]
pub fn get(receiver: Value, key: Key) -> Value {
    if let Some(object) = receiver.as_kind(Kinds::OBJECT) {
        return Object(object).search(key).value();
    }
    if receiver.as_kind(Kinds::NULLISH).is_some() {
        return Value::HOLE;
    }
    if let Some(own) = receiver.as_kind(Kinds::STRING).and_then(|text| string_property(text, key)) {
        return own;
    }
    match Object::prototype_in(receiver.shape()) {
        Some(prototype) if !key.is_private() => prototype.search(key).value(),
        _ => Value::UNDEFINED,
    }
}

fn string_property(text: Ref, key: Key) -> Option<Value> {
    let length: u32 = text.get(string::LENGTH);
    if key.is_length() {
        return Some(Value::number(length.into()));
    }
    let index = key.as_index().filter(|&index| index < length)?;
    Some(Str::from_code_unit(Str(text).code_at(index)).into())
}

pub fn is_writable_data(flags: PropertyFlags) -> bool {
    flags & (PropertyFlags::WRITABLE | PropertyFlags::ACCESSOR) == PropertyFlags::WRITABLE
}

impl Object {
    #[inline(never)]
    pub(super) fn search(self, key: Key) -> Found {
        if key.is_number() { self.search_numbered(key) } else { self.search_name(key.to_value().to_reference()) }
    }

    #[inline(always)]
    pub(super) fn search_name(mut self, name: Ref) -> Found {
        let key = Key::name(name);
        loop {
            if self.is_proxy() && !key.is_private() {
                return Found::Proxy;
            }
            if let Some(&property) = self.shape().find_name(name) {
                return Found::Property(Own { value: self.read(property), flags: property.flags() });
            }
            if let Some(array) = self.as_array_with_length(key) {
                return Found::Property(Own::length_of(array));
            }
            match Self::prototype_in(self.shape()) {
                Some(prototype) if !key.is_private() => self = prototype,
                _ => return Found::Nothing,
            }
        }
    }

    #[inline(never)]
    pub(super) fn search_numbered(mut self, key: Key) -> Found {
        loop {
            if self.is_proxy() {
                return Found::Proxy;
            }
            if let Some(own) = self.own_numbered(key) {
                return Found::Property(own);
            }
            match Self::prototype_in(self.shape()) {
                // A typed array answers for every number, whether it has the element or not.
                Some(prototype) if self.as_typed_array().is_none() => self = prototype,
                _ => return Found::Nothing,
            }
        }
    }

    /// `self[key] = value`, where that just stores or adds plain data. Otherwise false, with nothing done.
    #[inline(never)]
    pub fn set_named(self, key: Key, value: Value) -> bool {
        if self.is_proxy() && !key.is_private() {
            return false;
        }
        if let Some(&property) = self.shape().find(key) {
            let is_allowed = is_writable_data(property.flags());
            if is_allowed {
                self.write(property, value);
            }
            return is_allowed;
        }
        self.set_absent(key, value)
    }

    /// `set_named`, for a name that its shape does not have.
    #[inline(never)]
    pub(super) fn set_absent(self, key: Key, value: Value) -> bool {
        if self.as_array_with_length(key).is_some() {
            return self.assign_length(value);
        }
        let is_allowed = key.is_private() || self.can_add(key);
        if is_allowed {
            self.add_named(key, value, PropertyFlags::PLAIN);
        }
        is_allowed
    }

    #[inline(never)]
    pub(super) fn set_numbered(self, key: Key, value: Value) -> bool {
        let is_allowed = if self.is_proxy() {
            false
        } else if let Some(typed) = self.as_typed_array() {
            typed.accepts(value)
        } else if let Some(own) = self.own_numbered(key) {
            is_writable_data(own.flags)
        } else {
            let lengthens = self.as_array().zip(key.as_index()).is_some_and(|(array, index)| index >= array.length());
            // A typed array among the prototypes ignores the assignment of an element that it lacks.
            let is_ignored = self.prototypes().any(|prototype| prototype.as_typed_array().is_some());
            !(is_ignored || lengthens && self.shape().is(State::FixedLength)) && self.can_add(key)
        };
        if is_allowed {
            self.put_numbered(key, value);
        }
        is_allowed
    }

    fn assign_length(self, value: Value) -> bool {
        let length = value.to_number() as u32;
        // A sparse element may refuse to be deleted.
        let is_simple = !self.shape().is(State::Sparse) && !self.shape().is(State::FixedLength);
        let is_allowed = is_simple && f64::from(length) == value.to_number();
        if is_allowed {
            self.set_length(length);
        }
        is_allowed
    }

    /// Whether assigning a key that it does not have adds it.
    #[inline(always)]
    fn can_add(self, key: Key) -> bool {
        if self.shape().flags().contains(ShapeFlags::NOT_EXTENSIBLE) {
            return false;
        }
        match Self::prototype_in(self.shape()).map_or(Found::Nothing, |prototype| prototype.search(key)) {
            Found::Property(own) => is_writable_data(own.flags),
            Found::Nothing => true,
            Found::Proxy => false,
        }
    }
}

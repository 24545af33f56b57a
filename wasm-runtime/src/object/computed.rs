//! Access by a computed key. Each function has the common cases in a little code, and hands the rest on.

use medlar_abi::{Kinds, PropertyFlags, ShapeFlags};

use super::access::{Found, is_writable_data};
use super::{Object, get};
use crate::array::Array;
use crate::cell::Ref;
use crate::key::{Key, index_of};
use crate::shape::State;
use crate::string::Str;
use crate::value::Value;

impl Object {
    /// Whether its dense part is the only place for a property whose key is a number.
    #[inline(always)]
    fn is_dense(self) -> bool {
        let shape = self.shape();
        !(shape.is(State::NumberKeys) | self.is_proxy() | shape.kinds().intersects(Kinds::TYPED_ARRAY))
    }

    /// Whether no prototype has a say about a key that is a number.
    #[inline(always)]
    pub(super) fn inherits_no_numbers(self) -> bool {
        self.prototypes().all(|prototype| prototype.is_dense() && prototype.dense_count() == 0)
    }

    #[inline(always)]
    fn dense_element(self, number: f64) -> Value {
        self.dense_elements().zip(index_of(number)).map_or(Value::HOLE, |(elements, index)| elements.dense(index))
    }
}

#[unsafe(no_mangle)]
extern "C" fn property_get(receiver: Value, key: Value) -> Value {
    let (Some(object), Some(name)) = (receiver.as_kind(Kinds::OBJECT).map(Object), Key::known_name(key)) else {
        return get_by_any(receiver, key);
    };
    match object.shape().find_name(name) {
        Some(&property) if !property.flags().contains(PropertyFlags::ACCESSOR) && !object.is_proxy() => {
            object.read(property)
        }
        None if object.0.is(Kinds::ORDINARY) && !object.is_proxy() => {
            Object::prototype_in(object.shape()).map_or(Value::UNDEFINED, |prototype| get_by_name(prototype, name))
        }
        _ => get_by_name(object, name),
    }
}

#[inline(never)]
fn get_by_name(object: Object, name: Ref) -> Value {
    object.search_name(name).value()
}

#[inline(never)]
fn get_by_any(receiver: Value, key: Value) -> Value {
    let key = Key::of(key);
    match (receiver.as_kind(Kinds::OBJECT), key.as_name()) {
        (Some(object), Some(name)) => get_by_name(Object(object), name),
        (_, None) => property_get_at(receiver, key.to_value().to_number()),
        _ => get(receiver, key),
    }
}

#[unsafe(no_mangle)]
#[inline(never)]
extern "C" fn property_get_at(receiver: Value, number: f64) -> Value {
    if let Some(object) = receiver.as_kind(Kinds::OBJECT).map(Object) {
        return element_get(object, number);
    }
    match receiver.as_kind(Kinds::STRING).map(Str).zip(index_of(number)) {
        Some((text, index)) if index < text.len() => Str::from_code_unit(text.code_at(index)).into(),
        _ => get(receiver, Key::number(number)),
    }
}

#[unsafe(no_mangle)]
#[inline(never)]
extern "C" fn element_get(object: Object, number: f64) -> Value {
    if let Some(typed) = object.as_typed_array() {
        return typed.get(Key::number(number));
    }
    match object.dense_element(number) {
        Value::HOLE if object.is_dense() && object.inherits_no_numbers() => Value::UNDEFINED,
        Value::HOLE => search_for_number(object, number),
        value => value,
    }
}

#[inline(never)]
fn search_for_number(object: Object, number: f64) -> Value {
    object.search_numbered(Key::number(number)).value()
}

#[unsafe(no_mangle)]
extern "C" fn property_set(receiver: Value, key: Value, value: Value) -> bool {
    let Some(object) = receiver.as_kind(Kinds::OBJECT).map(Object) else { return false };
    let key = Key::of(key);
    let Some(name) = key.as_name() else { return property_set_at(receiver, key.to_value().to_number(), value) };
    if object.is_proxy() && !key.is_private() {
        return false;
    }
    match object.shape().find_name(name) {
        Some(&property) if is_writable_data(property.flags()) => object.write(property, value),
        Some(_) => return false,
        None => return object.set_absent(key, value),
    }
    true
}

#[unsafe(no_mangle)]
#[inline(never)]
extern "C" fn property_set_at(receiver: Value, number: f64, value: Value) -> bool {
    let Some(object) = receiver.as_kind(Kinds::OBJECT).map(Object) else { return false };
    let may_add = |elements: Array| {
        let is_extensible = !object.shape().flags().contains(ShapeFlags::NOT_EXTENSIBLE);
        is_extensible && elements.is_ordinary() && object.is_dense() && object.inherits_no_numbers()
    };
    match object.dense_elements().zip(index_of(number)) {
        Some((elements, index)) if index < elements.dense_count() => {
            if (elements.dense(index) != Value::HOLE && !object.shape().is(State::Frozen)) || may_add(elements) {
                elements.write(index, value);
                return true;
            }
        }
        Some((elements, index)) if index == elements.dense_count() && may_add(elements) => {
            elements.append(value);
            return true;
        }
        _ => {}
    }
    object.set_numbered(Key::number(number), value)
}

/// The hole at a proxy.
#[unsafe(no_mangle)]
extern "C" fn property_has(object: Object, key: Value) -> Ref {
    let key = Key::of(key);
    let found = match key.as_name() {
        Some(name) => object.search_name(name),
        None if object.dense_element(key.to_value().to_number()) != Value::HOLE => return Ref::TRUE,
        None => object.search_numbered(key),
    };
    match found {
        Found::Property(_) => Ref::TRUE,
        Found::Nothing => Ref::FALSE,
        Found::Proxy => Ref::HOLE,
    }
}

#[unsafe(no_mangle)]
extern "C" fn element_has(array: Object, number: f64) -> bool {
    matches!(array.search_numbered(Key::number(number)), Found::Property(_))
}

#[unsafe(no_mangle)]
extern "C" fn element_set(array: Object, number: f64, value: Value) {
    array.put_numbered(Key::number(number), value);
}

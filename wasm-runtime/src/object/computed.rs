//! Access by a computed key. Each function has the common cases in a little code, and hands the rest on.

use medlar_abi::{Kinds, ShapeFlags};

use super::access::{Found, is_writable_data};
use super::{Object, get};
use crate::array::Array;
use crate::cache::{self, Query};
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
    let known = receiver.as_reference().zip(Key::known_name(key));
    known.and_then(|(cell, name)| cache::recall(Query::Get, cell, name)).unwrap_or_else(|| get_by_any(receiver, key))
}

#[inline(never)]
fn get_by_any(receiver: Value, key: Value) -> Value {
    let key = Key::of(key);
    match (receiver.as_kind(Kinds::OBJECT).map(Object), key.as_name()) {
        (Some(object), Some(name)) if cache::is_worth_keeping(object, name) => {
            cache::recall(Query::Get, object.0, name)
                .unwrap_or_else(|| cache::answer(receiver, Query::Get, name, Ref::NONE))
        }
        (Some(object), Some(name)) => object.search_name(name).value(),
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
    let known = receiver.as_reference().zip(Key::known_name(key));
    known.is_some_and(|(cell, name)| cache::repeat_set(cell, name, value)) || set_by_any(receiver, key, value)
}

#[inline(never)]
fn set_by_any(receiver: Value, key: Value, value: Value) -> bool {
    let Some(object) = receiver.as_kind(Kinds::OBJECT).map(Object) else { return false };
    let key = Key::of(key);
    let Some(name) = key.as_name() else { return property_set_at(receiver, key.to_value().to_number(), value) };
    if cache::is_worth_keeping(object, name) {
        return cache::repeat_set(object.0, name, value) || cache::assign(receiver, value, name, Ref::NONE);
    }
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
    let known = Key::known_name(key).and_then(|name| cache::recall(Query::Has, object.0, name));
    known.map_or_else(|| has_any(object, key), Value::to_reference)
}

#[inline(never)]
fn has_any(object: Object, key: Value) -> Ref {
    let key = Key::of(key);
    let found = match key.as_name() {
        Some(name) if cache::is_worth_keeping(object, name) => {
            let learn = || cache::answer(object.0.into(), Query::Has, name, Ref::NONE);
            return cache::recall(Query::Has, object.0, name).unwrap_or_else(learn).to_reference();
        }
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

//! The functions of `objects.runtime.d.ts` that stand for intrinsics.

use medlar_abi::cell::accessors;
use medlar_abi::shape::Builtin;
use medlar_abi::{Kinds, PropertyFlags, ShapeFlags};

use super::{Object, Own};
use crate::array::Array;
use crate::cell::Ref;
use crate::key::Key;
use crate::shape::{Property, Shape, State};
use crate::value::Value;

/// The commonest kind of own property, if the key is for one.
#[inline(always)]
fn named_entry(object: Object, key: Value) -> Option<Property> {
    object.shape().find_name(Key::known_name(key)?).copied()
}

#[inline(never)]
fn own_of_any(object: Object, key: Value) -> Option<Own> {
    object.own(Key::of(key))
}

#[unsafe(no_mangle)]
#[inline(never)]
pub extern "C" fn own_flags(object: Object, key: Value) -> i32 {
    match named_entry(object, key) {
        Some(property) => property.flags().bits().into(),
        None => own_of_any(object, key).map_or(-1, |own| own.flags.bits().into()),
    }
}

#[unsafe(no_mangle)]
#[inline(never)]
pub extern "C" fn own_value(object: Object, key: Value) -> Value {
    match named_entry(object, key) {
        Some(property) => object.read(property),
        None => own_of_any(object, key).map_or(Value::UNDEFINED, |own| own.value),
    }
}

fn own_accessor(object: Object, key: Value, half: u32) -> Ref {
    let record = own_value(object, key).as_reference().filter(|cell| cell.is(medlar_abi::Kinds::CELL));
    record.map_or(Ref::UNDEFINED, |record| record.get(half))
}

#[unsafe(no_mangle)]
pub extern "C" fn own_getter(object: Object, key: Value) -> Ref {
    own_accessor(object, key, accessors::GETTER)
}

#[unsafe(no_mangle)]
pub extern "C" fn own_setter(object: Object, key: Value) -> Ref {
    own_accessor(object, key, accessors::SETTER)
}

#[unsafe(no_mangle)]
pub extern "C" fn own_keys(object: Object, keys: Array) {
    let strings = || object.named_properties().map(|properties| properties.map(Property::key));
    if strings().is_some_and(|mut names| names.all(|name| name.is(Kinds::STRING))) {
        let names = || strings().into_iter().flatten().map(Value::from);
        return keys.fill(names().count() as u32, names());
    }
    let own = object.keys();
    keys.reserve(keys.dense_count() + own.len() as u32);
    for &key in own.iter() {
        keys.append(key.as_number().map_or(key, |number| Key::number(number).to_name().into()));
    }
}

fn flags_from(bits: u32) -> PropertyFlags {
    PropertyFlags::from_bits_truncate(bits as u8)
}

fn accessor_flags(bits: u32) -> PropertyFlags {
    flags_from(bits).difference(PropertyFlags::WRITABLE) | PropertyFlags::ACCESSOR
}

#[unsafe(no_mangle)]
#[inline(never)]
pub extern "C" fn define_value(object: Object, key: Value, value: Value, flags: u32) {
    let (key, flags, shape) = (Key::of(key), flags_from(flags), object.shape());
    let is_simple = flags == PropertyFlags::PLAIN && shape.kinds() == Kinds::ORDINARY && !shape.is(State::NumberKeys);
    if is_simple && key.as_index() == Some(object.dense_elements().map_or(0, Array::dense_count)) {
        return object.ensure_dense_elements().append(value);
    }
    object.define(key, value, flags);
}

#[unsafe(no_mangle)]
extern "C" fn property_define(object: Object, key: Value, value: Value) -> bool {
    let (key, shape) = (Key::of(key), object.shape());
    let Some(name) = key.as_name() else { return false };
    let is_allowed = !shape.flags().intersects(ShapeFlags::PROXY | ShapeFlags::NOT_EXTENSIBLE)
        && (shape.expecting(name).is_some() || object.own(key).is_none_or(|own| own.flags == PropertyFlags::PLAIN));
    if is_allowed {
        object.define(key, value, PropertyFlags::PLAIN);
    }
    is_allowed
}

#[unsafe(no_mangle)]
extern "C" fn inherits_unaltered(object: Object, prototype: Object) -> bool {
    object.shape().prototype() == prototype.0 && object.shape().is_unaltered() && prototype.shape().is_unaltered()
}

#[unsafe(no_mangle)]
pub extern "C" fn define_accessor(object: Object, key: Value, getter: Ref, setter: Ref, flags: u32) {
    let record = Object::new(Shape::builtin(Builtin::Accessors)).0;
    record.set(accessors::GETTER, getter);
    record.set(accessors::SETTER, setter);
    define_value(object, key, record.into(), accessor_flags(flags).bits().into());
}

/// A property stays an accessor, or stays data, whatever the flags say.
#[unsafe(no_mangle)]
pub extern "C" fn set_flags(object: Object, key: Value, flags: u32) {
    let Some(own) = object.own(Key::of(key)) else { return };
    let is_accessor = own.flags.contains(PropertyFlags::ACCESSOR);
    let flags = if is_accessor { accessor_flags(flags) } else { flags_from(flags) & PropertyFlags::PLAIN };
    define_value(object, key, own.value, flags.bits().into());
}

#[unsafe(no_mangle)]
pub extern "C" fn delete_own(object: Object, key: Value) {
    object.delete(Key::of(key));
}

#[unsafe(no_mangle)]
pub extern "C" fn prototype_of(value: Value) -> Ref {
    value.shape().prototype()
}

#[unsafe(no_mangle)]
pub extern "C" fn set_prototype(object: Object, prototype: Ref) {
    object.set_prototype(prototype);
}

#[unsafe(no_mangle)]
pub extern "C" fn prevent_extensions(object: Object) {
    object.prevent_extensions();
}

#[unsafe(no_mangle)]
extern "C" fn object_freeze(object: Object) -> bool {
    let shape = object.shape();
    let is_simple = shape.has_transitions()
        && shape.kinds() != Kinds::TYPED_ARRAY
        && !shape.flags().intersects(ShapeFlags::PROXY | ShapeFlags::NAMESPACE);
    if is_simple && !shape.is(State::Frozen) {
        object.0.set_shape(shape.frozen());
        object.as_array().inspect(|array| array.update_capacity());
    }
    is_simple
}

#[unsafe(no_mangle)]
pub extern "C" fn become_proxy(object: Object) {
    object.0.set_shape(object.shape().of_proxy());
}

#[unsafe(no_mangle)]
pub extern "C" fn array_is_plain(array: Array) -> bool {
    array.is_ordinary() && Object(array.0).inherits_no_numbers()
}

#[unsafe(no_mangle)]
pub extern "C" fn array_attainable_length(array: Object, wanted: f64) -> f64 {
    array.attainable_length(wanted as u32).into()
}

#[unsafe(no_mangle)]
pub extern "C" fn array_set_length(array: Object, length: f64) {
    let length = length as u32;
    if !Array(array.0).pop_to(length) {
        array.set_length(length);
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn array_reserve(array: Array, capacity: f64) {
    /// A hint beyond this may come from a sparse array, which will never fill the room.
    const LARGEST_HINT: f64 = (1 << 25) as f64;
    if capacity <= LARGEST_HINT {
        array.reserve(capacity as u32);
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn array_move(array: Object, from: f64, to: f64, count: f64) {
    array.move_elements(from as u32, to as u32, count as u32);
}

#[unsafe(no_mangle)]
pub extern "C" fn array_push(array: Array, value: Value) {
    array.push(value);
}

/// `array_push`, for an array that is proved to have no holes.
#[unsafe(no_mangle)]
pub extern "C" fn array_append(array: Array, value: Value) {
    array.append(value);
}

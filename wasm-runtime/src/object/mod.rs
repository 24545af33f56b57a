//! The own properties of objects. Nothing here checks whether a change is allowed.
//!
//! A property is a dense element, an array's `length`, a typed array's element, or else an entry of the shape.

mod access;
mod computed;
mod dictionary;
mod elements;
mod enumerate;
mod exports;
mod extras;
mod keys;
mod typed;

use medlar_abi::{Kinds, PropertyFlags, ShapeFlags, Storage};

pub use self::access::{get, is_writable_data};
pub use self::extras::identity_hash;
use self::typed::TypedArray;
use crate::array::Array;
use crate::cell::Ref;
use crate::key::Key;
use crate::shape::{Place, Property, Shape, State};
use crate::value::Value;
use crate::{heap, memory, storage};

#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Object(pub Ref);

/// An own property. The value of an accessor is its record.
#[derive(Clone, Copy)]
pub struct Own {
    pub value: Value,
    pub flags: PropertyFlags,
}

impl Own {
    #[inline(always)]
    fn length_of(array: Array) -> Self {
        let flags =
            if array.0.shape().is(State::FixedLength) { PropertyFlags::empty() } else { PropertyFlags::WRITABLE };
        Self { value: Value::number(array.length().into()), flags }
    }
}

impl Object {
    /// A record whose fields are zero.
    #[inline(always)]
    pub fn new(shape: Shape) -> Self {
        let cell = heap::allocate(shape.record_size());
        memory::zero_words(cell.0, shape.record_size());
        cell.set_shape(shape);
        Self(cell)
    }

    /// An empty object like those of the template, with fields for this many properties.
    #[inline]
    pub fn with_room(template: Shape, field_count: u32) -> Self {
        Self::new(template.with_room(field_count))
    }

    #[inline(always)]
    pub fn shape(self) -> Shape {
        self.0.shape()
    }

    #[inline(always)]
    pub fn is_proxy(self) -> bool {
        self.shape().flags().contains(ShapeFlags::PROXY)
    }

    #[inline(always)]
    pub fn as_array(self) -> Option<Array> {
        self.0.is(Kinds::ARRAY).then_some(Array(self.0))
    }

    #[inline(always)]
    fn as_typed_array(self) -> Option<TypedArray> {
        self.0.is(Kinds::TYPED_ARRAY).then_some(TypedArray(self.0))
    }

    /// The array, if this key is its `length`.
    #[inline(always)]
    fn as_array_with_length(self, key: Key) -> Option<Array> {
        self.as_array().filter(|_| key.is_length())
    }

    /// The prototype of the cells with this shape, unless it is `null`.
    #[inline(always)]
    pub fn prototype_in(shape: Shape) -> Option<Self> {
        Some(shape.prototype()).filter(|prototype| prototype.0 > Ref::NULL.0).map(Self)
    }

    /// Its prototypes, nearest first.
    #[inline(always)]
    pub fn prototypes(self) -> impl Iterator<Item = Self> {
        core::iter::successors(Self::prototype_in(self.shape()), |object| Self::prototype_in(object.shape()))
    }

    #[inline(always)]
    pub fn read(self, property: Property) -> Value {
        match property.place() {
            Place::Field { offset, storage } => storage::read_field(self.0, offset, storage),
            Place::Slot(slot) => self.read_slot(slot),
        }
    }

    #[inline(never)]
    pub fn write(self, property: Property, value: Value) {
        match property.place() {
            Place::Field { offset, storage } => storage::write(self.0, offset, storage, value),
            Place::Slot(slot) => self.write_slot(slot, value),
        }
    }

    #[inline(always)]
    pub fn own(self, key: Key) -> Option<Own> {
        if key.is_number() {
            return self.own_numbered(key);
        }
        if let Some(array) = self.as_array_with_length(key) {
            return Some(Own::length_of(array));
        }
        self.own_entry(key)
    }

    #[inline(always)]
    fn own_entry(self, key: Key) -> Option<Own> {
        self.shape().find(key).map(|&property| Own { value: self.read(property), flags: property.flags() })
    }

    /// Makes or replaces a property.
    #[inline]
    pub fn define(self, key: Key, value: Value, flags: PropertyFlags) {
        if flags == PropertyFlags::PLAIN
            && let Some(next) = key.as_name().and_then(|name| self.shape().expecting(name))
        {
            return self.take_last_property(next, value);
        }
        self.define_unexpected(key, value, flags);
    }

    #[inline(never)]
    fn define_unexpected(self, key: Key, value: Value, flags: PropertyFlags) {
        if let Some(&property) = self.shape().find(key) {
            self.redefine(property, value, flags);
        } else if key.is_number() {
            self.define_numbered(key, value, flags);
        } else if let Some(array) = self.as_array_with_length(key) {
            self.set_length(value.to_number() as u32);
            if !flags.contains(PropertyFlags::WRITABLE) {
                self.dictionary().0.set_state(State::FixedLength, true);
                array.update_capacity();
            }
        } else {
            self.add_named(key, value, flags);
        }
    }

    /// For a name that it does not have.
    #[inline(never)]
    fn add_named(self, key: Key, value: Value, flags: PropertyFlags) {
        match key.as_name() {
            Some(name) if self.shape().has_transitions() => {
                self.take_last_property(self.shape().with_property(name, flags), value);
            }
            _ => self.add_to_dictionary(key, value, flags),
        }
    }

    /// Moves on to a shape that has one more property.
    #[inline(always)]
    fn take_last_property(self, shape: Shape, value: Value) {
        self.0.set_shape(shape);
        if let Some(&property) = shape.properties().last() {
            match property.place() {
                Place::Field { offset, .. } => self.0.store_value(offset, value),
                Place::Slot(slot) => self.write_slot(slot, value),
            }
        }
    }

    fn redefine(self, property: Property, value: Value, flags: PropertyFlags) {
        // New accessors take a new shape, so that `Shape::is_unaltered` can speak for them.
        if property.flags() == flags && !flags.contains(PropertyFlags::ACCESSOR) {
            return self.write(property, value);
        }
        // An unboxed field was chosen for what the property held before.
        let changes_kind = (property.flags() ^ flags).contains(PropertyFlags::ACCESSOR);
        let relocate =
            changes_kind && matches!(property.place(), Place::Field { storage, .. } if storage != Storage::Boxed);
        if relocate {
            self.release(property);
        }
        if self.shape().can_redefine() {
            self.0.set_shape(self.shape().with_redefined(property, flags, relocate));
        } else {
            self.uncached_dictionary().redefine(property, flags, relocate);
        }
        if let Some(&property) = self.shape().find(Key::from_stored(property.key())) {
            self.write(property, value);
        }
    }

    /// Lets go of the value of a property that is leaving its place.
    fn release(self, property: Property) {
        self.write(property, Value::number(0.0));
    }

    pub fn delete(self, key: Key) {
        if let Some(&property) = self.shape().find(key) {
            match self.shape().without_last(property.key()) {
                Some(parent) => {
                    self.release(property);
                    self.0.set_shape(parent);
                }
                None => self.remove_from_dictionary(property),
            }
        } else if let Some(index) = key.as_index() {
            self.delete_dense(index);
        }
    }

    pub fn set_prototype(self, prototype: Ref) {
        let shape = self.shape();
        if shape.prototype() == prototype {
            return;
        }
        if shape.has_transitions() {
            self.0.set_shape(shape.with_prototype(prototype));
        } else {
            self.dictionary().set_prototype(prototype);
        }
    }

    pub fn prevent_extensions(self) {
        let shape = self.shape();
        if shape.flags().contains(ShapeFlags::NOT_EXTENSIBLE) {
            return;
        }
        if shape.has_transitions() {
            self.0.set_shape(shape.not_extensible());
        } else {
            self.dictionary().prevent_extensions();
        }
        if let Some(array) = self.as_array() {
            array.update_capacity();
        }
    }
}

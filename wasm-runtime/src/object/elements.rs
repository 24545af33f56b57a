//! Properties whose keys are numbers. Plain or frozen ones at indices near the others are dense. The rest are entries of the
//! object's dictionary, and those of them that are indices lie beyond the dense part.

use medlar_abi::PropertyFlags;

use super::{Object, Own};
use crate::array::Array;
use crate::key::Key;
use crate::shape::{Property, State};
use crate::value::Value;

/// How many holes a new element may leave before it, in an array and in any other object.
const ARRAY_GAP: u32 = 1024;
const OBJECT_GAP: u32 = 32;
/// Sparse elements become dense once one index in this many has one.
const SPARSENESS: u32 = 16;
/// Up to this, setting a length makes room for the elements, since they are likely to come in any order.
const PREALLOCATED_LENGTH: u32 = 1 << 25;

impl Object {
    #[inline(never)]
    pub(super) fn own_numbered(self, key: Key) -> Option<Own> {
        let flags = if self.shape().is(State::Frozen) { PropertyFlags::ENUMERABLE } else { PropertyFlags::PLAIN };
        let plain = |value| Own { value, flags };
        if let Some(typed) = self.as_typed_array() {
            return typed.has(key).then(|| plain(typed.get(key)));
        }
        match self.in_dense_part(key) {
            Some((elements, index)) => Some(elements.dense(index)).filter(|&value| value != Value::HOLE).map(plain),
            None => self.own_entry(key),
        }
    }

    #[inline(always)]
    pub(super) fn in_dense_part(self, key: Key) -> Option<(Array, u32)> {
        self.dense_elements().zip(key.as_index()).filter(|&(elements, index)| index < elements.dense_count())
    }

    #[inline(always)]
    pub(super) fn dense_count(self) -> u32 {
        self.dense_elements().map_or(0, Array::dense_count)
    }

    /// Whether it may have a property at an array index.
    pub(super) fn may_have_elements(self) -> bool {
        self.dense_count() != 0 || self.shape().is(State::Sparse) || self.as_typed_array().is_some()
    }

    /// Assigns an own property that is plain data, or is not there.
    #[inline(never)]
    pub(super) fn put_numbered(self, key: Key, value: Value) {
        if let Some(typed) = self.as_typed_array() {
            typed.set(key, value);
        } else if let Some((elements, index)) = self.in_dense_part(key) {
            elements.write(index, value);
        } else if let Some(&property) = self.shape().find(key) {
            self.write(property, value);
        } else if let Some(index) = key.as_index() {
            self.add_element(index, value);
        } else {
            self.add_to_dictionary(key, value, PropertyFlags::PLAIN);
        }
    }

    /// For a number that is not a key of its shape.
    pub(super) fn define_numbered(self, key: Key, value: Value, flags: PropertyFlags) {
        if flags == PropertyFlags::PLAIN || self.as_typed_array().is_some() {
            return self.put_numbered(key, value);
        }
        if self.shape().is(State::Frozen) {
            // Only a definition that changes nothing is allowed.
            return;
        }
        let Some(index) = key.as_index() else { return self.add_to_dictionary(key, value, flags) };
        if let Some((elements, _)) = self.in_dense_part(key) {
            for later in index + 1..elements.dense_count() {
                if elements.dense(later) != Value::HOLE {
                    self.add_sparse(later, elements.dense(later), PropertyFlags::PLAIN);
                }
            }
            elements.truncate_dense(index);
        }
        self.add_sparse(index, value, flags);
    }

    /// Adds plain data at an index beyond the dense part, where there is nothing yet.
    #[inline(never)]
    pub fn add_element(self, index: u32, value: Value) {
        let gap = index - self.dense_count();
        if gap == 0 {
            return self.ensure_dense_elements().append(value);
        }
        let is_dense = if self.shape().is(State::Sparse) {
            self.dictionary().is_full() && self.gather_sparse(index)
        } else {
            gap <= if self.as_array().is_some() { ARRAY_GAP } else { OBJECT_GAP }
        };
        if !is_dense {
            return self.add_sparse(index, value, PropertyFlags::PLAIN);
        }
        let elements = self.ensure_dense_elements();
        if index >= elements.dense_count() {
            elements.extend_dense(index + 1);
        }
        elements.write(index, value);
    }

    #[inline(never)]
    fn add_sparse(self, index: u32, value: Value, flags: PropertyFlags) {
        self.add_to_dictionary(Key::index(index), value, flags);
        self.shape().set_state(State::Sparse, true);
        if let Some(array) = self.as_array() {
            array.write_length(array.length().max(index + 1));
            array.update_capacity();
        }
    }

    #[inline(always)]
    pub(super) fn sparse_elements(self) -> impl Iterator<Item = (u32, Property)> {
        let shape = self.shape();
        let count = if shape.is(State::Sparse) { shape.properties().len() } else { 0 };
        // By position, since callers delete entries as they go.
        (0..count).filter_map(move |position| {
            let property = *shape.properties().get(position)?;
            Some((Key::from_stored(property.key()).as_index()?, property))
        })
    }

    /// Makes the sparse elements dense, if they are plain and close enough to each other and to a coming one.
    fn gather_sparse(self, coming: u32) -> bool {
        let (mut count, mut last) = (1, coming);
        for (index, property) in self.sparse_elements() {
            if property.flags() != PropertyFlags::PLAIN {
                return false;
            }
            (count, last) = (count + 1, last.max(index));
        }
        if (last - self.dense_count()) / SPARSENESS > count {
            return false;
        }
        let elements = self.ensure_dense_elements();
        elements.extend_dense(last + 1);
        for (index, property) in self.sparse_elements() {
            elements.write(index, self.read(property));
            self.remove_from_dictionary(property);
        }
        self.shape().set_state(State::Sparse, false);
        elements.update_capacity();
        true
    }

    pub(super) fn delete_dense(self, index: u32) {
        if let Some((elements, _)) = self.in_dense_part(Key::index(index)) {
            elements.write(index, Value::HOLE);
        }
    }

    /// Sets the length of an array, and deletes the elements beyond it.
    #[inline(never)]
    pub(super) fn set_length(self, length: u32) {
        let array = Array(self.0);
        if self.shape().is(State::Sparse) {
            self.delete_sparse(length);
        } else if length > array.length() && length <= PREALLOCATED_LENGTH {
            array.extend_dense(length);
        }
        if length < array.dense_count() {
            array.truncate_dense(length);
        }
        array.write_length(length);
    }

    /// Visits an array's sparse elements from an index on, in time proportional to that range or to the dictionary,
    /// whichever is smaller.
    #[inline(always)]
    fn for_each_sparse_from(self, start: u32, mut visit: impl FnMut(u32, Property)) {
        let range = start..Array(self.0).length();
        if range.len() < self.shape().properties().len() {
            range
                .filter_map(|index| Some((index, *self.shape().find(Key::index(index))?)))
                .for_each(|it| visit(it.0, it.1));
        } else {
            self.sparse_elements().filter(|&(index, _)| index >= start).for_each(|it| visit(it.0, it.1));
        }
    }

    /// The least length from `wanted` on that leaves an array all of its elements that are not configurable.
    pub(super) fn attainable_length(self, wanted: u32) -> u32 {
        let mut length = wanted;
        self.for_each_sparse_from(wanted, |index, property| {
            if !property.flags().contains(PropertyFlags::CONFIGURABLE) {
                length = length.max(index + 1);
            }
        });
        length
    }

    fn delete_sparse(self, start: u32) {
        self.for_each_sparse_from(start, |_, property| self.remove_from_dictionary(property));
        if start <= self.dense_count() {
            self.shape().set_state(State::Sparse, false);
            Array(self.0).update_capacity();
        }
    }

    /// Copies a range of an array's elements to another, holes too, and lengthens the array if need be.
    pub(super) fn move_elements(self, from: u32, to: u32, count: u32) {
        let array = Array(self.0);
        if count == 0 {
            return;
        }
        if array.is_ordinary() && from + count <= array.dense_count() && to <= array.dense_count() + ARRAY_GAP {
            if to + count > array.dense_count() {
                array.extend_dense(to + count);
            }
            return array.copy_within(from, to, count);
        }
        for step in 0..count {
            let offset = if to < from { step } else { count - 1 - step };
            let target = Key::index(to + offset);
            match (self.own_numbered(Key::index(from + offset)), self.shape().find(target)) {
                (Some(own), _) => self.put_numbered(target, own.value),
                (None, Some(&property)) => self.remove_from_dictionary(property),
                (None, None) => self.delete_dense(to + offset),
            }
        }
        array.write_length(array.length().max(to + count));
    }
}

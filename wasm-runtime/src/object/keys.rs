//! Listing an object's own properties.

use medlar_abi::{Kinds, ShapeFlags};

use super::Object;
use crate::buffer::Buffer;
use crate::key::Key;
use crate::shape::{Property, State};
use crate::value::Value;

impl Object {
    /// Its keys in the standard order: indices ascending, and then strings and symbols, each in order of creation.
    /// Those that are numbers are given as numbers. Private names are left out.
    pub fn keys(self) -> Buffer<Value> {
        let mut keys = Buffer::new();
        self.push_indices(&mut keys);
        self.with_named_keys(keys)
    }

    /// Like `keys`, without the indices.
    pub fn named_keys(self) -> Buffer<Value> {
        self.with_named_keys(Buffer::new())
    }

    /// The lowest index from this one on at which an array has an element.
    pub fn next_index(self, from: u32) -> Option<u32> {
        let array = self.as_array()?;
        let dense = (from..array.dense_count()).find(|&index| array.dense(index) != Value::HOLE);
        dense.or_else(|| self.sparse_elements().map(|(index, _)| index).filter(|&index| index >= from).min())
    }

    #[inline(never)]
    fn with_named_keys(self, mut keys: Buffer<Value>) -> Buffer<Value> {
        let properties = self.shape().properties();
        if self.as_array().is_some() {
            push(&mut keys, Key::length());
        }
        push_others(properties, false, &mut keys);
        push_others(properties, true, &mut keys);
        keys
    }

    fn push_indices(self, keys: &mut Buffer<Value>) {
        let elements = self.dense_elements();
        let count = self.as_typed_array().map(|typed| typed.length()).or(elements.map(|array| array.dense_count()));
        for index in 0..count.unwrap_or(0) {
            if elements.is_none_or(|elements| elements.dense(index) != Value::HOLE) {
                push(keys, Key::index(index));
            }
        }
        let dense = keys.len();
        self.sparse_elements().for_each(|(index, _)| push(keys, Key::index(index)));
        sort_indices(&mut keys[dense..]);
    }

    /// Its properties in order of creation, if they are all entries of its shape and have names.
    #[inline]
    pub fn named_properties(self) -> Option<impl Iterator<Item = Property> + Clone> {
        let shape = self.shape();
        let is_exotic = shape.kinds().intersects(Kinds::ARRAY | Kinds::TYPED_ARRAY)
            || shape.flags().intersects(ShapeFlags::PROXY | ShapeFlags::NAMESPACE);
        (!is_exotic && !shape.is(State::NumberKeys) && self.dense_elements().is_none())
            .then(|| shape.properties().iter().copied().filter(|property| !property.is_deleted()))
    }
}

#[inline(never)]
fn push(keys: &mut Buffer<Value>, key: Key) {
    keys.push(key.to_value());
}

/// Appends either the symbols, or the keys that are neither symbols nor indices.
#[inline(never)]
fn push_others(properties: &[Property], symbols: bool, keys: &mut Buffer<Value>) {
    for property in properties.iter().filter(|property| !property.is_deleted()) {
        let key = Key::from_stored(property.key());
        if key.is_symbol() == symbols && key.as_index().is_none() && !key.is_private() {
            push(keys, key);
        }
    }
}

/// Heapsort, which is a tenth of the size of the library's sort. Numbers that are not negative order as their bits do.
fn sort_indices(indices: &mut [Value]) {
    let count = indices.len();
    for step in (0..count + count / 2).rev() {
        // The first steps build the heap, and each of the others moves its root to the end.
        let (mut parent, end) = if step >= count { (step - count, count) } else { (0, step) };
        if step < count {
            indices.swap(0, step);
        }
        while 2 * parent + 1 < end {
            let left = 2 * parent + 1;
            let child = left + usize::from(left + 1 < end && indices[left + 1].0 > indices[left].0);
            if indices[parent].0 >= indices[child].0 {
                break;
            }
            indices.swap(parent, child);
            parent = child;
        }
    }
}

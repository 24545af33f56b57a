//! Changing an object that has a shape of its own, without leaving an inline cache wrong.
//!
//! A cache keyed on a dictionary only ever holds an own property, so adding one needs no care. Moving or removing one
//! gives the object a fresh shape. A prototype that caches depend on is a watched dictionary, and any change to its
//! structure invalidates them all.

use medlar_abi::PropertyFlags;

use super::Object;
use crate::cache;
use crate::key::Key;
use crate::shape::{Dictionary, Property, State};
use crate::value::Value;

impl Object {
    fn ensure_dictionary(self) -> Dictionary {
        if self.shape().is(State::Dictionary) { Dictionary(self.shape()) } else { self.renew_dictionary() }
    }

    #[inline(never)]
    fn renew_dictionary(self) -> Dictionary {
        let dictionary = self.shape().to_dictionary();
        self.0.set_shape(dictionary.0);
        dictionary
    }

    /// Arranges for the next change to its structure to invalidate the caches.
    pub fn watch(self) {
        let is_unaltered = self.shape().is_unaltered();
        let shape = self.ensure_dictionary().0;
        shape.set_state(State::Watched, true);
        shape.set_state(State::Unaltered, is_unaltered);
    }

    /// Its dictionary, for a change that leaves the existing properties as they are.
    #[inline(never)]
    pub(super) fn dictionary(self) -> Dictionary {
        let dictionary = self.ensure_dictionary();
        if dictionary.0.is(State::Watched) {
            dictionary.0.set_state(State::Watched, false);
            dictionary.0.set_state(State::Unaltered, false);
            cache::invalidate();
        }
        dictionary
    }

    /// Its dictionary, for any change.
    #[inline(never)]
    pub(super) fn uncached_dictionary(self) -> Dictionary {
        let dictionary = self.dictionary();
        if dictionary.0.is(State::Cached) { self.renew_dictionary() } else { dictionary }
    }

    /// For a key that it does not have.
    #[inline(never)]
    pub(super) fn add_to_dictionary(self, key: Key, value: Value, flags: PropertyFlags) {
        let mut dictionary = self.dictionary();
        if dictionary.is_full() {
            dictionary = self.uncached_dictionary();
            self.rebuild(dictionary);
        }
        self.write(dictionary.add(key, flags), value);
    }

    fn rebuild(self, dictionary: Dictionary) {
        let former = self.detach_slots(dictionary.0.slot_count());
        dictionary.rebuild(|from, to| self.write_slot(to, former.read(from)));
    }

    #[inline(never)]
    pub(super) fn remove_from_dictionary(self, property: Property) {
        self.release(property);
        self.uncached_dictionary().replace(Key::from_stored(property.key()), Property::DELETED);
    }
}

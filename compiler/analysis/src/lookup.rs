//! Looking a key up along prototype chains.

use medlar_ir::{Kinds, Range, Ty};
use smallvec::SmallVec;

use crate::heap::{Key, ObjectId, ObjectState, Property, PropertyState};
use crate::plan::{Place, Receiver};
use crate::solver::Analysis;
use crate::types::Type;

/// The kinds of primitive that have properties, each with its prototype's name in the prelude.
pub const PRIMITIVE_PROTOTYPES: [(Kinds, &str); 5] = [
    (Kinds::STRING, "StringPrototype"),
    (Kinds::NUMBER, "NumberPrototype"),
    (Kinds::BOOLEAN, "BooleanPrototype"),
    (Kinds::SYMBOL, "SymbolPrototype"),
    (Kinds::BIGINT, "BigIntPrototype"),
];

/// What a lookup can come to.
#[derive(Default)]
pub struct Found {
    /// Of data properties. Joining them can make objects escape, so that waits until they are read.
    pub values: SmallVec<[Type; 2]>,
    pub getters: Type,
    pub setters: Type,
    pub may_be_absent: bool,
    pub may_be_present: bool,
    pub may_be_read_only: bool,
    /// The chain runs into an untracked object.
    pub is_untracked: bool,
    /// Where it is, if that is always the same field.
    pub place: Option<Place>,
    /// Where the runtime would look.
    pub visited: SmallVec<[(ObjectId, Key); 4]>,
}

impl Found {
    pub fn may_run_code(&self) -> bool {
        self.is_untracked || !self.getters.is_never()
    }

    /// The answer of `in`, if it is always the same.
    pub fn presence(&self) -> Option<bool> {
        (self.may_be_absent != self.may_be_present).then_some(self.may_be_present)
    }
}

impl Analysis<'_> {
    /// The receivers in a type, other than `null` and `undefined`.
    pub fn receivers(&self, of: Type) -> Vec<Receiver> {
        let primitives = PRIMITIVE_PROTOTYPES.iter().filter(|it| of.may_be(it.0)).map(|it| Receiver::Primitive(it.0));
        primitives.chain(self.objects_in(of).into_iter().map(Receiver::Object)).collect()
    }

    /// The part of a type that is this receiver.
    pub fn type_of_receiver(&mut self, receiver: Receiver, within: Type) -> Type {
        match receiver {
            Receiver::Primitive(kinds) => self.only(within, kinds),
            Receiver::Object(ObjectId::UNTRACKED) => self.only(within, Kinds::OBJECT),
            Receiver::Object(object) => self.type_of_object(object),
        }
    }

    pub fn primitive_prototype(&self, kinds: Kinds) -> ObjectId {
        let (_, name) = PRIMITIVE_PROTOTYPES.iter().find(|it| it.0 == kinds).expect("it is one of the primitive kinds");
        self.builtin(name)
    }

    pub fn length_type(&mut self, array: ObjectId) -> Type {
        let is_dense = self.objects[array].kind == Kinds::ARRAY && !self.state_of(array).contains(ObjectState::HOLEY);
        if is_dense { string_length() } else { Ty::int(Range::U32).into() }
    }

    /// Like `own`, with the properties that come of an object's kind.
    pub fn own_or_exotic(&mut self, object: ObjectId, key: Key) -> Property {
        let mut property = self.own(object, key);
        if object == ObjectId::UNTRACKED && self.is_private(key) {
            let of_escaped = self.recorded(ObjectId::PRIVATE, key);
            property = self.join_properties(property, of_escaped);
        }
        match self.objects[object].kind {
            Kinds::ARRAY if key == Key::Name(self.names.length) => {
                property = Property { state: property.state, ..Property::data(self.length_type(object)) };
            }
            Kinds::ARRAY if key == Key::AnyName => {
                let length = self.length_type(object);
                property.value = self.join(property.value, length);
            }
            Kinds::TYPED_ARRAY if key == Key::Element => {
                property = Property::data(Ty::of_typed_element(self.objects[object].storage).into());
            }
            _ => {}
        }
        property
    }

    /// Looks up any one of the keys. For what the runtime then needs, see `list`.
    pub fn find(&mut self, receiver: Receiver, keys: &[Key]) -> Found {
        let mut found = Found::default();
        for &key in keys {
            match receiver {
                Receiver::Object(object) => self.walk(object, key, &mut found),
                Receiver::Primitive(_) if self.is_private(key) => found.may_be_absent = true,
                Receiver::Primitive(kinds) => {
                    let is_length = key == Key::Name(self.names.length);
                    if kinds == Kinds::STRING && (is_length || matches!(key, Key::Element | Key::AnyName)) {
                        let own = if key == Key::Element { Type::of(Kinds::STRING) } else { string_length() };
                        found.values.push(own);
                        (found.may_be_present, found.may_be_read_only) = (true, true);
                    }
                    if kinds != Kinds::STRING || !is_length {
                        self.walk(self.primitive_prototype(kinds), key, &mut found);
                    }
                }
            }
        }
        found.place = found.place.filter(|_| keys.len() == 1);
        found
    }

    /// What an untracked object can hold: any value, and the runtime's cells if the library has put some there.
    pub fn untracked_value(&mut self, key: Key) -> Type {
        let cells = self.recorded(ObjectId::PRIVATE, key).value;
        self.join(Type::ANY, cells)
    }

    pub fn value_of(&mut self, found: &Found) -> Type {
        found.values.iter().fold(Type::NEVER, |all, &value| self.join(all, value))
    }

    /// Looks a key up from an object's prototypes on.
    pub fn find_inherited(&mut self, object: ObjectId, key: Key) -> Found {
        let prototypes = self.prototype_of(object);
        let mut found = Found { may_be_absent: prototypes.may_be(Kinds::NULL), ..Found::default() };
        if !self.is_private(key) {
            for prototype in self.objects_in(prototypes) {
                self.walk(prototype, key, &mut found);
            }
        }
        found
    }

    fn walk(&mut self, start: ObjectId, key: Key, found: &mut Found) {
        let mut chain: SmallVec<[ObjectId; 8]> = smallvec::smallvec![start];
        let mut is_straight = true;
        let mut depth = 0;
        while let Some(&holder) = chain.get(depth).filter(|_| !self.is_exhausted()) {
            found.visited.push((holder, key));
            depth += 1;
            if holder == ObjectId::UNTRACKED && self.is_private(key) {
                self.mark(holder, key, PropertyState::LISTED);
            } else if holder == ObjectId::UNTRACKED {
                let value = self.untracked_value(key);
                found.values.push(value);
                (found.is_untracked, found.may_be_absent, found.may_be_present) = (true, true, true);
                continue;
            }
            let property = self.own_or_exotic(holder, key);
            found.values.push(property.value);
            found.getters = self.join(found.getters, property.getter);
            found.setters = self.join(found.setters, property.setter);
            found.may_be_present |= property.may_exist();
            found.may_be_read_only |= property.may_exist() && property.state.contains(PropertyState::READ_ONLY);
            let kind = self.objects[holder].kind;
            if property.in_place().is_some() {
                found.place = is_straight.then_some(Place { holder, key, depth: depth as u32 - 1 });
            } else if kind == Kinds::ARRAY && key == Key::Name(self.names.length) {
                // Every array has one.
            } else if self.is_private(key) || kind == Kinds::TYPED_ARRAY && key == Key::Element {
                found.may_be_absent = true;
            } else {
                let prototypes = self.prototype_of(holder);
                found.may_be_absent |= prototypes.may_be(Kinds::NULL);
                let has_moved = self.objects[holder].state.contains(ObjectState::PROTOTYPE_CHANGED);
                is_straight &= !property.may_exist() && !has_moved && self.sole_object(prototypes).is_some();
                for prototype in self.objects_in(prototypes) {
                    self.steps += 1 + chain.len() as u64 / 16;
                    if !chain.contains(&prototype) {
                        chain.push(prototype);
                    }
                }
            }
        }
    }

    /// Records that reading the array's elements may show those of its prototypes, which change apart from its own.
    pub fn note_inherited_elements(&mut self, array: ObjectId) {
        let inherited = self.find_inherited(array, Key::Element);
        if inherited.may_be_present {
            for object in inherited.visited.iter().map(|it| it.0).chain([array]) {
                self.add_state(object, ObjectState::SHARES_ELEMENTS);
            }
        }
    }

    /// Records that the runtime makes this lookup. `on_untracked` says what it is for.
    pub fn list(&mut self, found: &Found, on_untracked: PropertyState) {
        for &(object, key) in &found.visited {
            if object == ObjectId::UNTRACKED {
                self.mark(object, key, on_untracked | PropertyState::LISTED);
            } else {
                self.list_own(object, key);
            }
        }
    }

    /// Records that the runtime looks for an own property.
    pub fn list_own(&mut self, object: ObjectId, key: Key) {
        if object == ObjectId::UNTRACKED {
            self.mark(object, key, PropertyState::OWN_LISTED);
        } else if key.is_unknown() || self.objects[object].properties.contains_key(&key) {
            self.mark(object, key, PropertyState::LISTED);
        }
    }
}

pub fn string_length() -> Type {
    Ty::int(Range::new(0, (1 << 30) - 1)).into()
}

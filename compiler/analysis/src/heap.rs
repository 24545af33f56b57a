//! Abstract objects and their own properties. All of it is insensitive to the order of events.

use cranelift_entity::EntityRef;
use indexmap::IndexMap;
use medlar_ir::program::{Atoms, Template};
use medlar_ir::{Atom, Const, FuncId, Kinds, PropertyFlags, ShapeFlags, StaticId, Storage, SymbolId};
use rustc_hash::FxBuildHasher;

use crate::instance::InstanceId;
use crate::solver::{Analysis, Fact, Site};
use crate::types::{Item, Type};

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ObjectId(u32);
cranelift_entity::entity_impl!(ObjectId, "object");

impl ObjectId {
    /// Stands for whichever escaped object an untracked value is. What is done to it is done to them all.
    pub const UNTRACKED: Self = Self(0);

    /// Gathers what escaped objects hold under private names. Only code that names one can reach it, so it need not
    /// escape, and the library's state stays tracked inside objects that are not.
    pub const PRIVATE: Self = Self(1);
    const FIRST_STATIC: usize = 2;

    pub fn of_static(id: StaticId) -> Self {
        Self::new(id.index() + Self::FIRST_STATIC)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Key {
    Name(Atom),
    Symbol(SymbolId),
    /// A closure's capture, or a box's content.
    Slot(u32),
    /// Every key that is a number.
    Element,
    /// A string that is not known, and no number.
    AnyName,
    AnySymbol,
}

/// What tells one abstract object from another.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Birth {
    At(Site),
    /// The array in which a stacked instance receives its arguments.
    Arguments(InstanceId),
    /// Typed arrays have nothing to gain from being told apart.
    Typed(Type, Storage),
    /// All that a constructor makes with these prototypes and fields, or all that one instance of it does.
    Constructed(Type, Vec<Key>, Option<Site>),
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct ObjectState: u16 {
        /// An untracked value may be it.
        const ESCAPED = 1 << 0;
        /// An untracked value may be it or inherit from it.
        const EXPOSED = 1 << 1;
        const HOLEY = 1 << 2;
        const NOT_EXTENSIBLE = 1 << 3;
        const PROTOTYPE_CHANGED = 1 << 4;
        /// Only of `UNTRACKED`.
        const PROTOTYPE_READ = 1 << 5;
        /// A setter got in the way of its constructor's assignments, so it starts without fixed fields.
        const UNPLANNED = 1 << 6;
        /// The runtime fills its elements with boxed values.
        const BOXED_ELEMENTS = 1 << 7;
        const SHRINKS = 1 << 8;
        /// Only of `UNTRACKED`.
        const MAY_BE_TYPED_ARRAY = 1 << 9;
        /// Only of `UNTRACKED`: some buffer is resized or detached, so any typed array may change its length.
        const TYPED_LENGTHS_CHANGE = 1 << 10;
        /// Only of `UNTRACKED`: the stack of some error is read.
        const STACKS_READ = 1 << 15;
        /// It is on a prototype chain along which elements are inherited.
        const SHARES_ELEMENTS = 1 << 11;
        /// It gains too many properties for each to have a late field.
        const CROWDED = 1 << 12;
    }

    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct PropertyState: u16 {
        /// Deleted or redefined, so no longer certain to be in its field.
        const DISPLACED = 1 << 0;
        const READ_ONLY = 1 << 1;
        /// Its attributes may be other than plain, or than those it was made with.
        const RETAGGED = 1 << 2;
        /// Generated code reads its field. Of `UNTRACKED`: its value is read, own or inherited.
        const LOADED = 1 << 3;
        /// The runtime looks for it by key. Of `UNTRACKED`: own or inherited.
        const LISTED = 1 << 4;
        /// Of `UNTRACKED`: the same two, but only as an own property.
        const OWN_LOADED = 1 << 5;
        const OWN_LISTED = 1 << 6;
        /// Of `UNTRACKED`: its setter is called or read.
        const ASSIGNED = 1 << 7;
        /// Defined anew as data, which matters only if it was not plain data before.
        const REPLACED = 1 << 8;

        const USES = Self::LOADED.bits() | Self::LISTED.bits() | Self::OWN_LOADED.bits() | Self::OWN_LISTED.bits()
            | Self::ASSIGNED.bits();
    }
}

pub struct Object {
    pub kind: Kinds,
    pub flags: ShapeFlags,
    pub function: Option<FuncId>,
    /// Of a typed array.
    pub storage: Storage,
    pub state: ObjectState,
    pub first_prototype: Type,
    pub prototype: Type,
    /// The fixed ones come first, in their order of creation.
    pub properties: IndexMap<Key, Property, FxBuildHasher>,
    /// The instance that its shape's code is, and the only one that a coroutine has.
    pub code: Option<InstanceId>,
    pub born_at: Option<Site>,
    /// Objects of one family do not need separate copies of the functions that they are passed to.
    pub family: Family,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Family {
    Itself(ObjectId),
    /// The user's object literals with one list of keys.
    Literal(u32),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Property {
    /// The attributes with which every object of this kind is made, if it has the property from the start.
    pub fixed: Option<PropertyFlags>,
    /// Never, unless it can be a data property.
    pub value: Type,
    /// Both are never, unless it can be an accessor.
    pub getter: Type,
    pub setter: Type,
    pub state: PropertyState,
}

/// The names that the analysis itself has to know.
#[derive(Clone, Copy)]
pub struct Names {
    pub length: Atom,
    pub prototype: Atom,
    pub constructor: Atom,
    /// What the message of a failed assignment reads of its receiver.
    pub descriptive: [Atom; 3],
    pub conversions: [Atom; 2],
    pub oddballs: [(Kinds, Atom); 4],
}

impl Names {
    pub fn intern(atoms: &mut Atoms) -> Self {
        let oddballs =
            [(Kinds::UNDEFINED, "undefined"), (Kinds::NULL, "null"), (Kinds::FALSE, "false"), (Kinds::TRUE, "true")];
        Self {
            length: atoms.intern("length"),
            prototype: atoms.intern("prototype"),
            constructor: atoms.intern("constructor"),
            descriptive: ["constructor", "name", "message"].map(|name| atoms.intern(name)),
            conversions: ["valueOf", "toString"].map(|name| atoms.intern(name)),
            oddballs: oddballs.map(|(kinds, name)| (kinds, atoms.intern(name))),
        }
    }
}

impl Key {
    pub fn as_const(self) -> Option<Const> {
        match self {
            Self::Name(atom) => Some(Const::String(atom)),
            Self::Symbol(symbol) => Some(Const::Symbol(symbol)),
            _ => None,
        }
    }

    pub fn of_const(constant: Const, atoms: &Atoms) -> Option<Self> {
        match constant {
            Const::String(atom) if atoms.as_numeric_key(atom).is_none() => Some(Self::Name(atom)),
            Const::String(_) | Const::Number(_) => Some(Self::Element),
            Const::Symbol(symbol) => Some(Self::Symbol(symbol)),
            _ => None,
        }
    }

    pub fn is_unknown(self) -> bool {
        matches!(self, Self::AnyName | Self::AnySymbol)
    }
}

impl Property {
    pub fn data(value: Type) -> Self {
        Self { value, ..Self::default() }
    }

    pub fn with_state(state: PropertyState) -> Self {
        Self { state, ..Self::default() }
    }

    pub fn may_be_accessor(&self) -> bool {
        !self.getter.is_never()
    }

    pub fn may_exist(&self) -> bool {
        self.fixed.is_some() || !self.value.is_never() || self.may_be_accessor()
    }

    /// The attributes it was made with, if it is certain still to be in its field.
    pub fn in_place(&self) -> Option<PropertyFlags> {
        self.fixed.filter(|_| !self.state.contains(PropertyState::DISPLACED))
    }
}

impl Object {
    pub fn new(kind: Kinds) -> Self {
        Self {
            kind,
            flags: ShapeFlags::empty(),
            function: None,
            storage: Storage::Boxed,
            state: ObjectState::empty(),
            first_prototype: Type::NEVER,
            prototype: Type::NEVER,
            properties: IndexMap::default(),
            code: None,
            born_at: None,
            family: Family::Itself(ObjectId::UNTRACKED),
        }
    }

    pub fn with_fields(mut self, fields: impl IntoIterator<Item = (Key, PropertyFlags)>) -> Self {
        for (key, flags) in fields {
            let writable = flags.intersects(PropertyFlags::WRITABLE | PropertyFlags::ACCESSOR);
            let state = if writable { PropertyState::empty() } else { PropertyState::READ_ONLY };
            self.properties.insert(key, Property { fixed: Some(flags), state, ..Property::default() });
        }
        self
    }

    pub fn of_template(template: &Template, atoms: &Atoms) -> Self {
        let object = Self { flags: template.flags, function: template.function, ..Self::new(template.kind) };
        object.with_fields(template_fields(template, atoms).map(|(key, flags, _)| (key, flags)))
    }

    /// The keys that it has from the start.
    pub fn fixed_keys(&self) -> impl Iterator<Item = Key> + '_ {
        let planned = !self.state.contains(ObjectState::UNPLANNED);
        self.properties.iter().take_while(move |(_, property)| planned && property.fixed.is_some()).map(|(&key, _)| key)
    }
}

/// Each slot and property, with the index of its first operand in `JsOp::New`.
pub fn template_fields<'t>(
    template: &'t Template,
    atoms: &'t Atoms,
) -> impl Iterator<Item = (Key, PropertyFlags, usize)> + 't {
    let slots = (0..template.slots).map(|slot| (Key::Slot(slot), PropertyFlags::PLAIN));
    let key_of = |key| Key::of_const(key, atoms).expect("a template's keys are strings and symbols");
    slots.chain(template.properties.iter().map(move |&(key, flags)| (key_of(key), flags))).scan(
        1,
        |next, (key, flags)| {
            let operand = *next;
            *next += 1 + usize::from(flags.contains(PropertyFlags::ACCESSOR));
            Some((key, flags, operand))
        },
    )
}

impl Analysis<'_> {
    pub fn create_static_objects(&mut self) {
        let program = self.program;
        self.objects.extend([Object::new(Kinds::OBJECT), Object::new(Kinds::OBJECT)]);
        for object in program.statics.values() {
            self.add_object(Object::of_template(&program.templates[object.template], &program.tables.atoms));
        }
        for (id, object) in &program.statics {
            let operands: Vec<_> = object.operands.iter().map(|&operand| self.type_of_const(operand)).collect();
            self.fill_from_template(ObjectId::of_static(id), &program.templates[object.template], &operands);
        }
    }

    fn add_object(&mut self, object: Object) -> ObjectId {
        self.objects.push(Object { family: Family::Itself(self.objects.next_key()), born_at: self.site, ..object })
    }

    pub fn object_born(&mut self, birth: Birth, make: impl FnOnce() -> Object) -> ObjectId {
        self.births.get(&birth).copied().unwrap_or_else(|| {
            let object = self.add_object(make());
            self.births.insert(birth, object);
            object
        })
    }

    pub fn fill_from_template(&mut self, object: ObjectId, template: &Template, operands: &[Type]) {
        self.start_with_prototype(object, operands[0]);
        for (key, flags, operand) in template_fields(template, &self.program.tables.atoms) {
            let added = if flags.contains(PropertyFlags::ACCESSOR) {
                Property { getter: operands[operand], setter: operands[operand + 1], ..Property::default() }
            } else if matches!(key, Key::Slot(_)) {
                Property::data(operands[operand])
            } else {
                Property::data(self.without(operands[operand], Kinds::HOLE))
            };
            self.update(object, key, added);
        }
    }

    pub fn static_id(&self, object: ObjectId) -> Option<StaticId> {
        let index = object.index().checked_sub(ObjectId::FIRST_STATIC)?;
        (index < self.program.statics.len()).then(|| StaticId::new(index))
    }

    /// An object that the prelude exports.
    pub fn builtin(&self, name: &str) -> ObjectId {
        let Const::Object(id, _) = self.program.helper(name) else { panic!("the prelude's `{name}` is no object") };
        ObjectId::of_static(id)
    }

    pub fn start_with_prototype(&mut self, object: ObjectId, prototype: Type) {
        let prototype = self.only(prototype, Kinds::OBJECT | Kinds::NULL);
        self.objects[object].first_prototype = self.join(self.objects[object].first_prototype, prototype);
        self.add_prototype(object, prototype);
    }

    pub fn add_prototype(&mut self, object: ObjectId, prototype: Type) {
        self.objects[object].prototype = self.grow(Fact::Object(object), self.objects[object].prototype, prototype);
    }

    pub fn prototype_of(&mut self, object: ObjectId) -> Type {
        let state = self.state_of(object);
        let blindly_changed = state.contains(ObjectState::ESCAPED)
            && self.objects[ObjectId::UNTRACKED].state.contains(ObjectState::PROTOTYPE_CHANGED);
        if object == ObjectId::UNTRACKED || blindly_changed {
            self.escape(self.objects[object].prototype);
            return Type::of(Kinds::OBJECT | Kinds::NULL);
        }
        self.objects[object].prototype
    }

    /// Includes what was done to untracked objects, if it may be one.
    pub fn state_of(&mut self, object: ObjectId) -> ObjectState {
        self.watch(Fact::Object(object));
        let own = self.objects[object].state;
        if !own.contains(ObjectState::ESCAPED) {
            return own;
        }
        self.watch(Fact::Object(ObjectId::UNTRACKED));
        own | self.objects[ObjectId::UNTRACKED].state
    }

    /// Whether the state is new.
    pub fn add_state(&mut self, object: ObjectId, state: ObjectState) -> bool {
        let is_new = !self.objects[object].state.contains(state);
        if is_new {
            self.objects[object].state |= state;
            self.changed(Fact::Object(object));
        }
        is_new
    }

    pub fn is_private(&self, key: Key) -> bool {
        matches!(key, Key::Symbol(symbol) if self.program.tables.symbols[symbol].is_private)
    }

    /// The unknown key that may turn out to be this one.
    pub fn unknown_key_for(&self, key: Key) -> Option<Key> {
        match key {
            Key::Name(_) => Some(Key::AnyName),
            Key::Symbol(_) if !self.is_private(key) => Some(Key::AnySymbol),
            _ => None,
        }
    }

    /// The keys that a value of this type can be converted to.
    pub fn keys_of(&self, of: Type) -> Vec<Key> {
        let named = self.items(of);
        let named = named.iter().filter_map(|&item| match item {
            Item::Atom(atom) => Key::of_const(Const::String(atom), &self.program.tables.atoms),
            Item::Symbol(symbol) => Some(Key::Symbol(symbol)),
            Item::Object(..) => None,
        });
        let oddballs =
            self.names.oddballs.iter().filter(|(kinds, _)| of.may_be(*kinds)).map(|&(_, name)| Key::Name(name));
        let any_string = of.is_open(Kinds::STRING) || of.may_be(Kinds::OBJECT | Kinds::BIGINT);
        let classes = [
            (Key::Element, any_string || of.may_be(Kinds::NUMBER)),
            (Key::AnyName, any_string),
            (Key::AnySymbol, of.is_open(Kinds::SYMBOL) || of.may_be(Kinds::OBJECT)),
        ];
        let mut keys: Vec<_> = named.chain(oddballs).chain(classes.iter().filter(|it| it.1).map(|it| it.0)).collect();
        keys.sort();
        keys.dedup();
        keys
    }

    /// An own property, with all that unknown keys and untracked values may have done to it. For an unknown key, it
    /// is the join of all that the key may be.
    pub fn own(&mut self, object: ObjectId, key: Key) -> Property {
        let state = self.state_of(object);
        let mut property = self.recorded(object, key);
        if state.contains(ObjectState::UNPLANNED) {
            property.fixed = None;
        }
        if state.contains(ObjectState::ESCAPED) && !matches!(key, Key::Slot(_)) {
            let mut blind = self.recorded(ObjectId::UNTRACKED, key);
            blind.state -= PropertyState::USES;
            property = self.join_properties(property, blind);
        }
        if let Some(flags) = property.fixed.filter(|flags| !flags.contains(PropertyFlags::CONFIGURABLE)) {
            // No key can delete or redefine it, nor assign it unless it is writable.
            let exact = self.objects[object].properties[&key];
            let changes = property.state - PropertyState::DISPLACED - PropertyState::REPLACED;
            return match flags.contains(PropertyFlags::WRITABLE) {
                true => Property { getter: Type::NEVER, setter: Type::NEVER, state: changes, ..property },
                false => Property { state: changes - PropertyState::RETAGGED, ..exact },
            };
        }
        if property.state.contains(PropertyState::REPLACED)
            && property.fixed.is_some_and(|it| it != PropertyFlags::PLAIN)
        {
            property.state |= PropertyState::RETAGGED;
            property.state.set(PropertyState::DISPLACED, property.may_be_accessor() || property.in_place().is_none());
        }
        property
    }

    /// Like `own`, from this object's record alone.
    pub fn recorded(&mut self, object: ObjectId, key: Key) -> Property {
        self.watch(if key.is_unknown() { Fact::AnyProperty(object) } else { Fact::Property(object, key) });
        let properties = &self.objects[object].properties;
        let exact = properties.get(&key).copied().unwrap_or_default();
        if !key.is_unknown() {
            let unknown = self.unknown_key_for(key).and_then(|unknown| properties.get(&unknown)).copied();
            return unknown.map_or(exact, |unknown| self.join_properties(exact, unknown));
        }
        if let Some(&joined) = self.joined_properties.get(&(object, key)) {
            return joined;
        }
        let overlapping = properties.iter().filter(|(other, _)| self.unknown_key_for(**other) == Some(key));
        let overlapping: Vec<Property> = overlapping.map(|it| *it.1).collect();
        let joined = overlapping.into_iter().fold(exact, |joined, other| self.join_properties(joined, other));
        self.joined_properties.insert((object, key), joined);
        joined
    }

    pub fn join_properties(&mut self, a: Property, b: Property) -> Property {
        Property {
            fixed: a.fixed,
            value: self.join(a.value, b.value),
            getter: self.join(a.getter, b.getter),
            setter: self.join(a.setter, b.setter),
            state: a.state | b.state,
        }
    }

    /// Joins something into an own property.
    pub fn update(&mut self, object: ObjectId, key: Key, mut added: Property) {
        if added.value.is(Kinds::FUNCTION) {
            self.note_methods(key, added.value);
        }
        if object == ObjectId::UNTRACKED && !self.is_private(key) {
            self.note_cells(key, added.value);
            for part in [&mut added.value, &mut added.getter, &mut added.setter] {
                *part = self.escape(*part);
            }
        }
        let old = self.objects[object].properties.get(&key).copied().unwrap_or_default();
        let new = Property {
            fixed: old.fixed,
            value: self.widen(old.value, added.value),
            getter: self.join(old.getter, added.getter),
            setter: self.join(old.setter, added.setter),
            state: old.state | added.state,
        };
        if new == old {
            return;
        }
        self.objects[object].properties.insert(key, new);
        self.joined_properties.remove(&(object, self.unknown_key_for(key).unwrap_or(key)));
        if (object, key) == (ObjectId::UNTRACKED, Key::AnyName) && new.state.contains(PropertyState::LOADED) {
            self.give_up_on_precision();
        }
        // How a known object is used matters to its layout, and seldom to another task.
        let is_only_use =
            Property { state: old.state, ..new } == old && PropertyState::USES.contains(new.state - old.state);
        let ends_late_field = new.fixed.is_none() && (new.state - old.state).contains(PropertyState::LISTED);
        if !is_only_use || ends_late_field || object == ObjectId::UNTRACKED {
            self.changed(if key.is_unknown() { Fact::Object(object) } else { Fact::Property(object, key) });
        }
        if !is_only_use {
            self.changed(Fact::AnyProperty(object));
        }
    }

    pub fn mark(&mut self, object: ObjectId, key: Key, uses: PropertyState) {
        self.update(object, key, Property::with_state(uses));
    }
}

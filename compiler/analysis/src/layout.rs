//! Decides, once all facts are in, which fields objects have and how those and their elements are stored.

use std::collections::BTreeSet;

use cranelift_entity::{EntityRef, EntitySet, SecondaryMap};
use indexmap::{IndexMap, IndexSet};
use medlar_abi::cell;
use medlar_abi::shape::Geometry;
use medlar_ir::{AliasId, Elements, Field, JsOp, Kinds, Op, PropertyFlags, Storage, Ty};
use rustc_hash::FxBuildHasher;

use crate::budget;
use crate::heap::{Key, ObjectId, ObjectState, PropertyState};
use crate::plan::{Access, Plan, Receiver};
use crate::solver::Analysis;

/// Typed arrays can overlap, so all their elements are one location.
const TYPED_ELEMENTS: usize = 0;
/// Fields that never change: the parts of typed arrays, and of accessor records.
const CONSTANT: usize = 1;
const TYPED_BUFFER: usize = 2;
const TYPED_LENGTH: usize = 3;
const FIRST_FREE_ALIAS: usize = 4;

pub fn constant_field(offset: u32, storage: Storage) -> Field {
    Field { offset, storage, alias: AliasId::new(CONSTANT) }
}

pub fn typed_buffer_field() -> Field {
    Field { offset: cell::typed_array::BUFFER, storage: Storage::Ref, alias: AliasId::new(TYPED_BUFFER) }
}

pub fn typed_length_field() -> Field {
    Field { offset: cell::typed_array::LENGTH, storage: Storage::U32, alias: AliasId::new(TYPED_LENGTH) }
}

pub fn typed_elements(storage: Storage) -> Elements {
    let (alias, extent) = (AliasId::new(TYPED_ELEMENTS), AliasId::new(TYPED_LENGTH));
    Elements {
        storage,
        typed: true,
        holey: false,
        inherits: false,
        values: Ty::of_typed_element(storage),
        alias,
        extent,
    }
}

#[derive(Clone)]
pub struct Record {
    pub geometry: Geometry,
    /// In order of creation, each with its attributes if the runtime has to find it.
    pub fields: IndexMap<Key, (Field, Option<PropertyFlags>), FxBuildHasher>,
    /// How many of those, at the end, are late.
    pub late: usize,
}

pub struct Layouts {
    /// Objects that one access can meet share a layout where they can, so that it need not tell them apart.
    groups: Partition<ObjectId>,
    /// Fields that one access can meet, by group.
    locations: Partition<(ObjectId, Key)>,
    members: SecondaryMap<ObjectId, Vec<ObjectId>>,
    records: SecondaryMap<ObjectId, Option<Record>>,
    elements: SecondaryMap<ObjectId, Option<Elements>>,
    pub open_aliases: EntitySet<AliasId>,
}

/// Union-find.
struct Partition<T> {
    items: IndexSet<T, FxBuildHasher>,
    parents: Vec<usize>,
}

impl<T: std::hash::Hash + Eq + Copy> Partition<T> {
    fn new() -> Self {
        Self { items: IndexSet::default(), parents: Vec::new() }
    }

    fn class_of(&mut self, item: T) -> usize {
        let (mut index, is_new) = self.items.insert_full(item);
        self.parents.extend(is_new.then_some(index));
        while self.parents[index] != index {
            self.parents[index] = self.parents[self.parents[index]];
            index = self.parents[index];
        }
        index
    }

    fn leader(&mut self, item: T) -> T {
        let class = self.class_of(item);
        self.items[class]
    }

    fn unite(&mut self, a: T, b: T) {
        let (a, b) = (self.class_of(a), self.class_of(b));
        self.parents[a.max(b)] = a.min(b);
    }
}

/// For each access, the fields or elements that it can meet.
fn meetings(analysis: &Analysis) -> IndexSet<Vec<(ObjectId, Key)>, FxBuildHasher> {
    let mut meetings = IndexSet::default();
    for instance in analysis.instances.values() {
        for (value, inst) in &instance.body.function.values {
            let all_at =
                |key| analysis.objects_in(instance.facts.types[inst.args[0]]).into_iter().map(move |it| (it, key));
            let met: Vec<_> = match (&inst.op, &instance.facts.plans[value]) {
                (_, Plan::Property(plan)) => (plan.case_lists().into_iter().flatten())
                    .filter_map(|case| match (case.access, case.receiver) {
                        (Access::Field(place) | Access::Accessor(place, ..), _) => Some((place.holder, place.key)),
                        (Access::Late(key), Receiver::Object(holder)) => Some((holder, key)),
                        (Access::Element | Access::PresentElement | Access::Length, Receiver::Object(array)) => {
                            Some((array, Key::Element))
                        }
                        _ => None,
                    })
                    .collect(),
                (_, Plan::Copy(copyings)) => (copyings.iter())
                    .filter_map(|it| match it.source {
                        Receiver::Object(source) => Some((source, Key::Element)),
                        Receiver::Primitive(_) => None,
                    })
                    .collect(),
                (&Op::Js(JsOp::LoadSlot(slot) | JsOp::StoreSlot(slot)), _) => all_at(Key::Slot(slot)).collect(),
                (Op::Js(JsOp::Push | JsOp::Pop), _) => all_at(Key::Element).collect(),
                _ => continue,
            };
            if met.len() > 1 {
                meetings.insert(met);
            }
        }
    }
    meetings
}

impl Layouts {
    pub fn new(analysis: &Analysis) -> Self {
        let mut layouts = Self {
            groups: Partition::new(),
            locations: Partition::new(),
            members: SecondaryMap::new(),
            records: SecondaryMap::new(),
            elements: SecondaryMap::new(),
            open_aliases: EntitySet::new(),
        };
        layouts.open_aliases.insert(AliasId::new(TYPED_ELEMENTS));
        if analysis.objects[ObjectId::UNTRACKED].state.contains(ObjectState::TYPED_LENGTHS_CHANGE) {
            layouts.open_aliases.insert(AliasId::new(TYPED_LENGTH));
        }
        let meetings = meetings(analysis);
        for met in &meetings {
            let mut first_alike = IndexMap::<_, _, FxBuildHasher>::default();
            for &(id, _) in met.iter().filter(|it| it.0 != ObjectId::UNTRACKED) {
                let object = &analysis.objects[id];
                let fixed: Vec<_> = object.fixed_keys().map(|key| (key, object.properties[&key].fixed)).collect();
                let build = (object.kind, object.function, fixed, late_keys(analysis, id).collect::<BTreeSet<_>>());
                layouts.groups.unite(id, *first_alike.entry(build).or_insert(id));
            }
        }
        for (id, object) in &analysis.objects {
            if object.kind == Kinds::ARRAY && object.state.contains(ObjectState::ESCAPED) {
                layouts.groups.unite(id, ObjectId::UNTRACKED);
            }
        }
        for id in analysis.objects.keys() {
            let leader = layouts.groups.leader(id);
            layouts.members[leader].push(id);
        }
        for met in &meetings {
            let fields: Vec<_> = met
                .iter()
                .filter(|it| it.1 != Key::Element)
                .map(|&(id, key)| (layouts.groups.leader(id), key))
                .collect();
            fields.iter().for_each(|&field| layouts.locations.unite(field, fields[0]));
        }
        layouts
    }

    fn alias(&mut self, group: ObjectId, key: Key) -> AliasId {
        AliasId::new(FIRST_FREE_ALIAS + self.locations.class_of((group, key)))
    }

    /// `UNTRACKED` gives the elements of all escaped arrays.
    pub fn elements(&mut self, analysis: &Analysis, array: ObjectId) -> Elements {
        if analysis.objects[array].kind == Kinds::TYPED_ARRAY {
            return typed_elements(analysis.objects[array].storage);
        }
        let group = self.groups.leader(array);
        if let Some(elements) = self.elements[group] {
            return elements;
        }
        let (mut values, mut state) = (Ty::NEVER, ObjectState::empty());
        for &member in &self.members[group] {
            values = values.join(if member == ObjectId::UNTRACKED {
                Ty::of(Kinds::ANY | Kinds::CELL)
            } else {
                stored(analysis, member, Key::Element).0
            });
            state |= if member == ObjectId::UNTRACKED { ObjectState::all() } else { analysis.objects[member].state };
        }
        let storage =
            if state.contains(ObjectState::BOXED_ELEMENTS) { Storage::Boxed } else { values.element_storage() };
        let owner =
            if state.contains(ObjectState::SHARES_ELEMENTS) { self.groups.leader(ObjectId::UNTRACKED) } else { group };
        let (alias, extent) = (self.alias(owner, Key::Element), self.alias(group, Key::AnyName));
        if state.intersects(
            ObjectState::ESCAPED | ObjectState::EXPOSED | ObjectState::BOXED_ELEMENTS | ObjectState::SHARES_ELEMENTS,
        ) {
            self.open_aliases.extend([alias, extent]);
        }
        let (holey, inherits) = (state.contains(ObjectState::HOLEY), state.contains(ObjectState::SHARES_ELEMENTS));
        *self.elements[group].insert(Elements { storage, typed: false, holey, inherits, values, alias, extent })
    }

    pub fn record(&mut self, analysis: &Analysis, object: ObjectId) -> &Record {
        let group = self.groups.leader(object);
        if self.records[group].is_none() {
            self.records[group] = Some(match analysis.objects[object].kind {
                Kinds::ARRAY => Record { geometry: Geometry::ARRAY, fields: IndexMap::default(), late: 0 },
                Kinds::TYPED_ARRAY => Record { geometry: Geometry::TYPED_ARRAY, fields: IndexMap::default(), late: 0 },
                _ => self.lay_out(analysis, group),
            });
        }
        self.records[group].as_ref().expect("it has just been laid out")
    }

    /// `None` if nothing reads it.
    pub fn field(&mut self, analysis: &Analysis, object: ObjectId, key: Key) -> Option<Field> {
        self.record(analysis, object).fields.get(&key).map(|it| it.0)
    }

    fn lay_out(&mut self, analysis: &Analysis, group: ObjectId) -> Record {
        let members = self.members[group].clone();
        let is_coroutine =
            analysis.objects[group].function.is_some_and(|it| analysis.program.functions[it].is_coroutine);
        let mut fields = IndexMap::<Key, (Field, Option<PropertyFlags>), FxBuildHasher>::default();
        for key in analysis.objects[group].fixed_keys().collect::<Vec<_>>() {
            let (mut ty, mut state) = (Ty::NEVER, PropertyState::empty());
            for &member in &members {
                let (values, uses) = stored(analysis, member, key);
                (ty, state) = (ty.join(values), state | uses);
            }
            let flags = analysis.objects[group].properties[&key].fixed.expect("the key is a fixed one");
            let is_frame = is_coroutine && key == Key::Slot(0);
            if is_frame || state.intersects(PropertyState::LOADED | PropertyState::LISTED) {
                let storage =
                    if is_frame || flags.contains(PropertyFlags::ACCESSOR) { Storage::Ref } else { ty.field_storage() };
                let (alias, is_listed) = (self.alias(group, key), state.contains(PropertyState::LISTED));
                self.open_aliases.extend(is_listed.then_some(alias));
                fields.insert(key, (Field { offset: 0, storage, alias }, is_listed.then_some(flags)));
            }
        }
        let fixed = fields.len();
        for key in late_keys(analysis, group) {
            let ty = members.iter().fold(Ty::of(Kinds::HOLE), |ty, &member| ty.join(stored(analysis, member, key).0));
            fields.insert(key, (Field { offset: 0, storage: ty.field_storage(), alias: self.alias(group, key) }, None));
        }
        let late = fields.len() - fixed;
        let spare = members.iter().map(|&member| spare_fields(analysis, member)).max().unwrap_or(0);
        Record { geometry: place(fields.values_mut().map(|it| &mut it.0).collect(), spare), fields, late }
    }
}

/// Those that something reads.
fn late_keys<'a>(analysis: &'a Analysis, object: ObjectId) -> impl Iterator<Item = Key> + 'a {
    let loaded = analysis.objects[object].properties.iter().filter(|it| it.1.state.contains(PropertyState::LOADED));
    loaded.map(|it| *it.0).filter(move |&key| analysis.can_be_late(object, key))
}

/// All that can be written to a property, and how it is used.
fn stored(analysis: &Analysis, object: ObjectId, key: Key) -> (Ty, PropertyState) {
    let records = |holder: ObjectId| {
        let keys = [key].into_iter().chain(analysis.unknown_key_for(key));
        keys.filter_map(move |key| analysis.objects[holder].properties.get(&key))
    };
    let escaped = analysis.objects[object].state.contains(ObjectState::ESCAPED);
    let written = records(object).chain(records(ObjectId::UNTRACKED).filter(|_| escaped));
    (written.fold(Ty::NEVER, |ty, it| ty.join(it.value.ty)), records(object).map(|it| it.state).collect())
}

/// Room for the properties that it may gain.
fn spare_fields(analysis: &Analysis, id: ObjectId) -> u32 {
    let object = &analysis.objects[id];
    let gained = object
        .properties
        .iter()
        .skip(object.fixed_keys().count())
        .filter(|&(&key, property)| property.may_exist() && !analysis.can_be_late(id, key));
    let needed = gained.map(|(key, _)| match key {
        Key::AnyName => budget::SPARE_FIELDS_FOR_UNKNOWN_KEYS,
        Key::Element => 0,
        _ => 1,
    });
    let starts_empty = object.kind == Kinds::ORDINARY && object.fixed_keys().next().is_none();
    let blind = if starts_empty && object.state.contains(ObjectState::ESCAPED) {
        budget::SPARE_FIELDS_FOR_UNKNOWN_KEYS
    } else {
        0
    };
    needed.sum::<u32>().max(blind).min(budget::SPARE_FIELDS)
}

/// Gives fields their offsets: boxed, spare, references, integers, and then the other numbers.
fn place(mut fields: Vec<&mut Field>, spare_count: u32) -> Geometry {
    let mut place_all = |mut next: u32, wanted: fn(Storage) -> bool| {
        for field in fields.iter_mut().filter(|field| wanted(field.storage)) {
            field.offset = next.next_multiple_of(field.storage.size());
            next = field.offset + field.storage.size();
        }
        next
    };
    let spare = place_all(cell::record::FIELDS, |storage| storage == Storage::Boxed);
    let boxed_end = spare + spare_count * Storage::Boxed.size();
    let refs_end = place_all(boxed_end, |storage| storage == Storage::Ref);
    let words_end = place_all(refs_end, |storage| storage == Storage::I32);
    let end = place_all(words_end, |storage| storage == Storage::Scalar);
    Geometry { size: end.next_multiple_of(cell::ALIGN), boxed_end, refs_end, spare }
}

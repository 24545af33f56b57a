//! `{ ...source }`. Where the sources have only fixed fields, so has the copy.

use medlar_ir::{Kinds, PropertyFlags};

use super::{Outcome, Step};
use crate::budget;
use crate::construction::PlannedField;
use crate::heap::{Birth, Key, Object, ObjectId, ObjectState, Property, PropertyState};
use crate::instance::Arguments;
use crate::plan::{Copying, Plan, Receiver};
use crate::solver::{Analysis, Fact};
use crate::types::Type;

/// Values with nothing to copy.
const EMPTY: Kinds = Kinds::NULLISH.union(Kinds::BOOLEAN).union(Kinds::NUMBER);

impl Analysis<'_> {
    pub(super) fn evaluate_copy(&mut self, step: &Step) -> Outcome {
        let planned = step.frame.body.constructions.of(step.value).map_or(&[][..], |it| &it.fields);
        let to_come: Vec<_> = planned.iter().map(|field| field.key).collect();
        let Some(sources) = self.copyable_sources(step.operands[0], planned) else {
            let (helper, copy) =
                self.call_directly(self.builtin("copyOf"), &Arguments::of_call(Type::UNDEFINED, step.operands));
            return (copy, Plan::Helper(helper));
        };
        let mut result = Type::NEVER;
        let mut copyings = Vec::new();
        for (source, mut keys) in sources {
            let added = to_come.iter().filter(|key| !keys.contains(key));
            let copy = self.copy_with(keys.iter().chain(added).copied().collect());
            keys.retain(|key| !to_come.contains(key));
            if let Receiver::Object(source) = source {
                for &key in &keys {
                    let value = self.own(source, key).value;
                    self.mark(source, key, PropertyState::LOADED);
                    self.update(copy, key, Property::data(value));
                }
            }
            let one = self.type_of_object(copy);
            result = self.join(result, one);
            copyings.push(Copying { source, copy, keys });
        }
        (result, Plan::Copy(copyings))
    }

    fn copy_with(&mut self, keys: Vec<Key>) -> ObjectId {
        let prototype = self.type_of_object(self.builtin("ObjectPrototype"));
        let make = || Object::new(Kinds::ORDINARY).with_fields(keys.iter().map(|&key| (key, PropertyFlags::PLAIN)));
        let copy = self.object_born(Birth::Constructed(prototype, keys.clone(), Some(self.here())), make);
        self.start_with_prototype(copy, prototype);
        self.join_literal_family(copy);
        copy
    }

    /// Each source with the keys that it gives, if all of those are known.
    fn copyable_sources(&mut self, sources: Type, to_come: &[PlannedField]) -> Option<Vec<(Receiver, Vec<Key>)>> {
        let prototype = Receiver::Object(self.builtin("ObjectPrototype"));
        let assigned: Vec<_> = to_come.iter().filter(|field| field.is_assigned).map(|field| field.key).collect();
        let inherited = self.find(prototype, &assigned);
        let is_unhindered = !inherited.may_run_code() && !inherited.may_be_read_only;
        (self.optimize && is_unhindered && sources.is(Kinds::ORDINARY | EMPTY)).then_some(())?;
        let mut all = Vec::from_iter(sources.may_be(EMPTY).then(|| (Receiver::Primitive(EMPTY), Vec::new())));
        for source in self.objects_in(sources) {
            all.push((Receiver::Object(source), self.copied_keys(source)?));
        }
        let mut forms: Vec<_> = all.iter().map(|it| &it.1).collect();
        forms.sort();
        forms.dedup();
        let is_small = forms.iter().all(|keys| keys.len() + to_come.len() <= budget::PLANNED_FIELDS);
        (is_small && forms.len() <= budget::COPIED_FORMS).then_some(all)
    }

    fn copied_keys(&mut self, source: ObjectId) -> Option<Vec<Key>> {
        self.watch(Fact::AnyProperty(source));
        let is_unsettled = self.state_of(source).intersects(ObjectState::ESCAPED | ObjectState::UNPLANNED);
        (source != ObjectId::UNTRACKED && !is_unsettled && self.objects[source].flags.is_empty()).then_some(())?;
        let mut keys = Vec::new();
        for (&key, property) in &self.objects[source].properties {
            if self.is_private(key) {
                continue;
            }
            if property.state.intersects(PropertyState::DISPLACED | PropertyState::RETAGGED) {
                return None;
            }
            match property.fixed {
                Some(PropertyFlags::PLAIN) => keys.push(key),
                _ if property.may_exist() => return None,
                _ => {}
            }
        }
        Some(keys)
    }
}

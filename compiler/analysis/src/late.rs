//! Late fields. A property that an object gains after it is made, such as a method that is assigned to a prototype,
//! still gets a field if the runtime never has to find it. The field holds the hole until then. Nothing can list such
//! an object, so the order of its keys need not be kept.

use medlar_ir::Kinds;

use crate::budget;
use crate::heap::{Key, ObjectId, ObjectState, Property, PropertyState};
use crate::lookup::Found;
use crate::solver::Analysis;

impl Analysis<'_> {
    /// Once false, it stays so. Looking the key up on the object watches all that it depends on.
    pub fn can_be_late(&self, id: ObjectId, key: Key) -> bool {
        let object = &self.objects[id];
        let is_plain = |property: &Property| {
            property.fixed.is_none()
                && !property.may_be_accessor()
                && PropertyState::LOADED.union(PropertyState::REPLACED).contains(property.state)
        };
        let Some(unknown) = self.unknown_key_for(key) else { return false };
        self.optimize
            && matches!(object.kind, Kinds::ORDINARY | Kinds::FUNCTION)
            && !object.state.intersects(ObjectState::EXPOSED | ObjectState::UNPLANNED | ObjectState::CROWDED)
            && !object.properties.contains_key(&unknown)
            && object.properties.get(&key).is_none_or(is_plain)
    }

    /// Stores to a late field.
    pub fn update_late(&mut self, object: ObjectId, key: Key, added: Property) {
        let was_there = self.objects[object].properties.get(&key).is_some_and(Property::may_exist);
        self.update(object, key, added);
        let is_counted = |it: &&Property| it.fixed.is_none() && !it.value.is(Kinds::FUNCTION);
        if !was_there && self.objects[object].properties.values().filter(is_counted).count() > budget::LATE_FIELDS {
            self.add_state(object, ObjectState::CROWDED);
        }
    }

    /// Plans a read that meets nothing but fields, if this lookup is one.
    pub fn read_late(&mut self, found: &Found, key: Key) -> bool {
        let holders: Vec<_> = found.visited.iter().map(|it| it.0).collect();
        // A chain that comes back to an abstract object has no end that is known.
        let leads_onward = |(position, &holder): (usize, &ObjectId)| {
            let prototypes = self.objects_in(self.objects[holder].prototype);
            !self.objects[holder].state.contains(ObjectState::PROTOTYPE_CHANGED)
                && !holders[..=position].iter().any(|it| prototypes.contains(it) && !self.is_root(*it))
        };
        let is_known = self.unknown_key_for(key).is_some()
            && !found.may_run_code()
            && holders.len() <= budget::LATE_HOLDERS
            && holders.iter().enumerate().all(leads_onward);
        if !is_known {
            return false;
        }
        let mut owners = Vec::new();
        for holder in holders {
            let property = self.own_or_exotic(holder, key);
            if property.may_exist() {
                if property.in_place().is_none() && !self.can_be_late(holder, key) {
                    return false;
                }
                owners.push(holder);
            }
        }
        owners.into_iter().for_each(|owner| self.mark(owner, key, PropertyState::LOADED));
        true
    }

    fn is_root(&self, object: ObjectId) -> bool {
        self.objects[object].prototype.is(Kinds::NULL)
    }
}

//! The members of a union, in such a form that a glance at a value tells which it is.

use super::{Interface, Literal, Slot, Type};

pub struct Choice {
    pub ty: Type,
    /// For one of several objects: a property, and the values of it that only this one has.
    pub discriminant: Option<(String, Vec<Literal>)>,
}

impl Interface {
    /// In the order in which to test for them. Members that could be mistaken for each other become one that takes
    /// them all, unchecked.
    pub fn choices(&self, union: &Type) -> Vec<Choice> {
        let mut members = Vec::new();
        self.flatten(union, &mut members, &mut Vec::new());
        let plain = |ty| Choice { ty, discriminant: None };
        if members.iter().any(|member| *self.structure(member) == Type::Unknown) {
            return vec![plain(Type::Unknown)];
        }
        let mut take = |is_in_group: fn(&Type) -> bool| -> Vec<Type> {
            members.extract_if(.., |member| is_in_group(self.structure(member))).collect()
        };
        let promises = take(|ty| matches!(ty, Type::Promise(_)));
        let lists = take(|ty| matches!(ty, Type::Array(_) | Type::Tuple(_)));
        let objects = take(|ty| matches!(ty, Type::Object(_) | Type::Dictionary(_)));
        take(|ty| matches!(ty, Type::Foreign(_)));

        let merged = |mut group: Vec<Type>, of: fn(Box<Type>) -> Type| {
            if group.len() > 1 { Some(of(Type::Unknown.into())) } else { group.pop() }
        };
        members.extend(merged(promises, Type::Promise).into_iter().chain(merged(lists, Type::Array)));
        let told_apart = self.tell_apart(&objects);
        let objects = told_apart.unwrap_or_else(|| merged(objects, Type::Dictionary).into_iter().map(plain).collect());
        members.into_iter().map(plain).chain(objects).collect()
    }

    fn flatten(&self, ty: &Type, members: &mut Vec<Type>, seen: &mut Vec<usize>) {
        if let Type::Named(id) = *ty {
            if seen.contains(&id) {
                return;
            }
            seen.push(id);
        }
        match self.structure(ty) {
            Type::Union(parts) => parts.iter().for_each(|part| self.flatten(part, members, seen)),
            _ if members.contains(ty) => {}
            _ => members.push(ty.clone()),
        }
    }

    fn tell_apart(&self, objects: &[Type]) -> Option<Vec<Choice>> {
        let [first, _, ..] = objects else { return None };
        self.slots(first).iter().find_map(|candidate| {
            let mut taken = Vec::new();
            let mut choice = |object: &Type| {
                let slot = self.slots(object).iter().find(|slot| slot.name == candidate.name && !slot.is_optional)?;
                let values = self.literals(&slot.ty).filter(|values| !values.iter().any(|it| taken.contains(it)))?;
                taken.extend(values.iter().cloned());
                Some(Choice { ty: object.clone(), discriminant: Some((slot.name.clone(), values)) })
            };
            objects.iter().map(&mut choice).collect()
        })
    }

    fn slots<'a>(&'a self, ty: &'a Type) -> &'a [Slot] {
        if let Type::Object(slots) = self.structure(ty) { slots } else { &[] }
    }

    /// Its values, if it is made of literals alone.
    pub(super) fn literals(&self, ty: &Type) -> Option<Vec<Literal>> {
        let mut members = Vec::new();
        self.flatten(ty, &mut members, &mut Vec::new());
        let literal = |member| if let Type::Literal(it) = self.structure(member) { Some(it.clone()) } else { None };
        members.iter().map(literal).collect::<Option<Vec<_>>>().filter(|values| !values.is_empty())
    }
}

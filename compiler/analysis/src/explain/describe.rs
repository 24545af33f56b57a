//! Abstract values and objects, in the words of TypeScript.

use std::fmt;

use medlar_ir::origins::Extent;
use medlar_ir::{Const, JsOp, Kinds, Numbers, Op, Storage, Ty};
use rustc_hash::FxHashSet;

use crate::heap::{Key, ObjectId};
use crate::instance::InstanceId;
use crate::layout::Layouts;
use crate::plan::Plan;
use crate::solver::Analysis;
use crate::types::Type;

const MOST_NAMES: usize = 4;
const MOST_DEPTH: usize = 2;

#[derive(Clone, Default, PartialEq)]
pub struct Described {
    pub ty: Ty,
    pub is_untracked: bool,
    /// The names of its kinds of object, of which one more than are shown may be kept.
    objects: Vec<String>,
}

/// How the objects that one expression or class makes are stored.
#[derive(PartialEq)]
pub struct Layout {
    pub name: String,
    pub at: Extent,
    /// `None` for an array, whose one field stands for its elements.
    pub bytes: Option<u32>,
    pub fields: Vec<(String, Described, Storage)>,
}

impl Described {
    pub fn join(mut self, other: &Self) -> Self {
        other.objects.iter().for_each(|name| self.add(name.clone()));
        Self { ty: self.ty.join(other.ty), is_untracked: self.is_untracked || other.is_untracked, ..self }
    }

    fn add(&mut self, name: String) {
        if self.objects.len() <= MOST_NAMES && !self.objects.contains(&name) {
            self.objects.push(name);
        }
    }
}

impl fmt::Display for Described {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if self.is_untracked && self.ty.may_be(Kinds::NUMBER) && self.ty.may_be(Kinds::STRING) {
            return out.write_str("unknown");
        }
        let number = if matches!(self.ty.numbers(), Numbers::Int(_)) { "integer" } else { "number" };
        let primitives = [
            (Kinds::NUMBER, number),
            (Kinds::STRING, "string"),
            (Kinds::BOOLEAN, "boolean"),
            (Kinds::BIGINT, "bigint"),
            (Kinds::SYMBOL, "symbol"),
            (Kinds::NULL, "null"),
            (Kinds::UNDEFINED, "undefined"),
        ];
        let mut parts: Vec<_> = self.objects.iter().take(MOST_NAMES).map(String::as_str).collect();
        parts.extend((self.objects.len() > MOST_NAMES).then_some("…"));
        parts.extend(self.is_untracked.then_some("unknown object"));
        parts.extend(primitives.into_iter().filter(|it| self.ty.may_be(it.0)).map(|it| it.1));
        out.write_str(&if parts.is_empty() { "never".into() } else { parts.join(" | ") })
    }
}

impl Analysis<'_> {
    pub(super) fn describe(&self, value: Type, depth: usize) -> Described {
        let mut described = Described { ty: value.ty, is_untracked: value.is_open(Kinds::OBJECT), objects: Vec::new() };
        let tracked = self.objects_in(value).into_iter().filter(|&object| object != ObjectId::UNTRACKED);
        for object in tracked.take(if depth == 0 { usize::MAX } else { 4 * MOST_NAMES }) {
            if described.objects.len() <= MOST_NAMES {
                described.add(self.object_name(object, depth));
            }
        }
        described
    }

    pub(super) fn object_name(&self, id: ObjectId, depth: usize) -> String {
        let object = &self.objects[id];
        match (object.kind, self.class_name(id)) {
            (Kinds::CELL, _) => "captured variable".into(),
            (Kinds::FUNCTION, _) => "function".into(),
            (Kinds::ARRAY, _) if depth >= MOST_DEPTH => "array".into(),
            (Kinds::ARRAY, _) => {
                let elements = self.describe(self.held(id, Key::Element), depth + 1).to_string();
                if elements.contains(" | ") { format!("({elements})[]") } else { format!("{elements}[]") }
            }
            (Kinds::ORDINARY, _) if self.is_built_in(id) => "built-in object".into(),
            (_, Some(class)) if class != "Object" => class,
            _ => {
                let mut keys: Vec<_> = object.fixed_keys().filter(|key| matches!(key, Key::Name(_))).collect();
                let more = if keys.len() > MOST_NAMES { ", …" } else { "" };
                keys.truncate(MOST_NAMES);
                let names: Vec<_> = keys.into_iter().filter_map(|key| self.key_name(key)).collect();
                if names.is_empty() { "object".into() } else { format!("{{ {}{more} }}", names.join(", ")) }
            }
        }
    }

    /// Whether it is the prototype of one of the library's classes.
    fn is_built_in(&self, object: ObjectId) -> bool {
        let class = self.sole_object(self.held(object, Key::Name(self.names.descriptive[0])));
        class.and_then(|it| self.objects[it].function).is_some_and(|it| self.program.functions[it].in_prelude)
    }

    fn held(&self, object: ObjectId, key: Key) -> Type {
        self.objects[object].properties.get(&key).map_or(Type::NEVER, |property| property.value)
    }

    fn class_name(&self, object: ObjectId) -> Option<String> {
        let [constructor, name, _] = self.names.descriptive.map(Key::Name);
        let prototype = self.sole_object(self.objects[object].first_prototype)?;
        let class = self.sole_object(self.held(prototype, constructor))?;
        let name = match self.as_const(self.held(class, name)) {
            Some(Const::String(name)) => name,
            _ => self.program.functions[self.objects[class].function?].name,
        };
        Some(self.program.tables.atoms.text(name)).filter(|name| !name.is_empty())
    }

    pub(super) fn key_name(&self, key: Key) -> Option<String> {
        let tables = &self.program.tables;
        match key {
            Key::Name(name) => Some(tables.atoms.text(name)),
            Key::Symbol(symbol) => Some(tables.atoms.text(tables.symbols[symbol].description)),
            _ => None,
        }
    }
}

impl Analysis<'_> {
    /// Of the objects that these instances make.
    pub(super) fn layouts(&self, instances: &[InstanceId]) -> Vec<Layout> {
        let (mut layouts, mut seen, mut found) = (Layouts::new(self), FxHashSet::default(), Vec::new());
        for &id in instances {
            let instance = &self.instances[id];
            for (value, plan) in instance.facts.plans.iter() {
                let &Plan::Allocate(object) = plan else { continue };
                let at = match instance.body.function.values[value].op {
                    Op::Js(JsOp::CreateThis) => Some(self.origins().functions[&instance.context.function].extent),
                    _ => self.expression_of((id, value)),
                };
                let Some(at) = at.filter(|_| seen.insert(object)) else { continue };
                let field = |name, key, storage| (name, self.describe(self.held(object, key), 1), storage);
                let (bytes, fields) = match self.objects[object].kind {
                    Kinds::ARRAY => {
                        (None, vec![field("elements".into(), Key::Element, layouts.elements(self, object).storage)])
                    }
                    Kinds::ORDINARY => {
                        let record = layouts.record(self, object);
                        let fields = record.fields.iter();
                        let named = fields.filter_map(|(&key, it)| Some(field(self.key_name(key)?, key, it.0.storage)));
                        (Some(record.geometry.size), named.collect())
                    }
                    _ => continue,
                };
                found.push(Layout { name: self.object_name(object, 0), at, bytes, fields });
            }
        }
        found
    }
}

//! Makes objects whose properties are known, at run time or as static data.

use indexmap::IndexMap;
use medlar_ir::program::{StaticObject, Template};
use medlar_ir::{Const, FuncId, JsOp, Kinds, PropertyFlags, ShapeFlags, StaticId, Value};
use rustc_hash::FxBuildHasher;
use swc_ecma_ast::MethodKind;

use super::Lowerer;

const MAX_TEMPLATE_PROPERTIES: usize = 256;

/// The attributes of a method of a class.
pub const HIDDEN: PropertyFlags = PropertyFlags::WRITABLE.union(PropertyFlags::CONFIGURABLE);

/// A template with its operands.
pub struct Plan {
    pub kind: Kinds,
    pub flags: ShapeFlags,
    pub function: Option<FuncId>,
    pub prototype: Value,
    pub slots: Vec<Value>,
    pub properties: IndexMap<Const, Property, FxBuildHasher>,
}

#[derive(Clone, Copy)]
pub struct Property {
    pub flags: PropertyFlags,
    pub content: Content,
}

#[derive(Clone, Copy)]
pub enum Content {
    Data(Value),
    Accessor { getter: Option<Value>, setter: Option<Value> },
}

impl Property {
    pub fn data(value: Value, flags: PropertyFlags) -> Self {
        Self { flags, content: Content::Data(value) }
    }

    pub fn method(kind: MethodKind, function: Value, flags: PropertyFlags) -> Self {
        let content = match kind {
            MethodKind::Method => return Self::data(function, flags),
            MethodKind::Getter => Content::Accessor { getter: Some(function), setter: None },
            MethodKind::Setter => Content::Accessor { getter: None, setter: Some(function) },
        };
        Self { flags: (flags - PropertyFlags::WRITABLE) | PropertyFlags::ACCESSOR, content }
    }
}

impl Plan {
    pub fn ordinary(prototype: Value) -> Self {
        let (flags, properties) = (ShapeFlags::empty(), IndexMap::default());
        Self { kind: Kinds::ORDINARY, flags, function: None, prototype, slots: Vec::new(), properties }
    }

    /// A key that is repeated keeps its place, and a getter joins a setter.
    pub fn add(&mut self, key: Const, mut property: Property) {
        let earlier = self.properties.get(&key).map(|earlier| earlier.content);
        if let (
            Content::Accessor { getter, setter },
            Some(Content::Accessor { getter: old_getter, setter: old_setter }),
        ) = (property.content, earlier)
        {
            property.content = Content::Accessor { getter: getter.or(old_getter), setter: setter.or(old_setter) };
        }
        self.properties.insert(key, property);
    }
}

/// An object that is being given properties. As many as can go into its template, and the rest are defined after.
pub(super) enum Draft {
    Planned { plan: Plan, deferred: Vec<(Value, Property)>, is_full: bool, identity: Option<StaticId> },
    Made(Value),
}

/// The key of a property that is being defined.
#[derive(Clone, Copy)]
pub(super) struct DraftKey {
    pub value: Value,
    /// It is written like `[Symbol.iterator]`, so it has no place in the order of the string keys.
    pub is_well_known_symbol: bool,
}

impl From<Value> for DraftKey {
    fn from(value: Value) -> Self {
        Self { value, is_well_known_symbol: false }
    }
}

impl Draft {
    pub fn new(plan: Plan, identity: Option<StaticId>) -> Self {
        Self::Planned { plan, deferred: Vec::new(), is_full: false, identity }
    }
}

impl Lowerer<'_, '_> {
    pub fn plan_object(&mut self) -> Plan {
        Plan::ordinary(self.helper("ObjectPrototype"))
    }

    pub fn name_key(&mut self, name: &str) -> Const {
        let name = Const::String(self.unit.atom(name));
        self.unit.as_internal_name(name).unwrap_or(name)
    }

    /// With an identity, the object is static, and the operands must be constants.
    pub fn make(&mut self, plan: Plan, identity: Option<StaticId>) -> Value {
        let Plan { kind, flags, function, prototype, slots, properties } = plan;
        let mut operands = [&[prototype], &slots[..]].concat();
        for property in properties.values() {
            match property.content {
                Content::Data(value) => operands.push(value),
                Content::Accessor { getter, setter } => {
                    operands.extend([getter, setter].map(|half| half.unwrap_or_else(|| self.undefined())));
                }
            }
        }
        let properties = properties.into_iter().map(|(key, property)| (key, property.flags)).collect();
        let template = Template { kind, flags, function, slots: slots.len() as u32, properties };
        let template = self.unit.program.templates.push(template);
        let Some(id) = identity else { return self.js(JsOp::New(template), &operands) };
        let constant = |&operand: &Value| self.as_const(operand).expect("a static object holds only constants");
        self.unit.program.statics[id] = StaticObject { template, operands: operands.iter().map(constant).collect() };
        self.constant(Const::Object(id, kind))
    }

    pub(super) fn add_property(&mut self, draft: &mut Draft, key: DraftKey, mut property: Property) {
        let (plan, deferred, is_full) = match draft {
            Draft::Made(object) => return self.define_property(*object, key.value, property),
            Draft::Planned { plan, deferred, is_full, .. } => (plan, deferred, is_full),
        };
        let tables = &self.unit.program.tables;
        let constant = self.as_const(key.value);
        let number = match constant {
            Some(Const::String(name)) => tables.atoms.as_numeric_key(name),
            other => other.and_then(Const::as_number),
        };
        match constant {
            Some(key @ (Const::String(_) | Const::Symbol(_))) if number.is_none() && !*is_full => {
                if matches!(key, Const::Symbol(symbol) if tables.symbols[symbol].is_private) {
                    property.flags -= PropertyFlags::ENUMERABLE;
                }
                plan.add(key, property);
                *is_full = plan.properties.len() >= MAX_TEMPLATE_PROPERTIES;
            }
            _ => {
                // Indices and symbols are listed apart from other keys, so later keys may overtake them.
                let is_index = number.is_some_and(|it| f64::from(it as u32) == it && it < f64::from(u32::MAX));
                *is_full |= !is_index && !key.is_well_known_symbol;
                deferred.push((key.value, property));
            }
        }
    }

    /// Makes the object, unless that has been done.
    pub(super) fn complete(&mut self, draft: &mut Draft) -> Value {
        let object = match std::mem::replace(draft, Draft::Made(self.closure)) {
            Draft::Made(object) => object,
            Draft::Planned { plan, deferred, identity, .. } => {
                let object = self.make(plan, identity);
                deferred.into_iter().for_each(|(key, property)| self.define_property(object, key, property));
                object
            }
        };
        *draft = Draft::Made(object);
        object
    }

    fn define_property(&mut self, object: Value, key: Value, Property { flags, content }: Property) {
        let attributes = self.number((flags - PropertyFlags::ACCESSOR).bits().into());
        match content {
            Content::Data(value) if flags == PropertyFlags::PLAIN => _ = self.js(JsOp::Define, &[object, key, value]),
            Content::Data(value) => _ = self.call_helper("defineMethod", &[object, key, value]),
            Content::Accessor { getter, setter } => {
                for (helper, half) in [("defineGetter", getter), ("defineSetter", setter)] {
                    half.into_iter().for_each(|half| _ = self.call_helper(helper, &[object, key, half, attributes]));
                }
            }
        }
    }

    /// Fills in a property that was made with the hole.
    pub(super) fn initialize_property(&mut self, object: Value, name: &str, value: Value) {
        let key = self.string(name);
        self.js(JsOp::Initialize, &[object, key, value]);
    }
}

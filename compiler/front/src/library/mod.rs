//! What a library offers to its host, and asks of it, as its annotations have it.

mod annotations;
mod choices;
mod declarations;
mod scopes;

pub use self::choices::Choice;
pub(crate) use self::declarations::{Described, describe};

#[derive(Default)]
pub struct Interface {
    pub exports: Vec<Export>,
    pub host_functions: Vec<HostFunction>,
    /// What `Type::Named` refers to.
    pub definitions: Vec<Definition>,
}

pub struct Export {
    pub name: String,
    /// With its delimiters.
    pub comment: Option<String>,
    /// An export that has both turns out to be one or the other when the library is loaded.
    pub as_function: Option<Signature>,
    pub as_constant: Option<Type>,
}

pub struct HostFunction {
    pub name: String,
    pub comment: Option<String>,
    pub signature: Signature,
}

pub struct Definition {
    /// Distinct from those of the others.
    pub name: String,
    pub ty: Type,
}

#[derive(Clone, PartialEq)]
pub struct Signature {
    pub params: Vec<Slot>,
    /// With the type of each of its elements.
    pub rest: Option<Slot>,
    pub result: Type,
}

/// A parameter or a property.
#[derive(Clone, PartialEq)]
pub struct Slot {
    pub name: String,
    pub ty: Type,
    pub is_optional: bool,
}

#[derive(Clone, PartialEq)]
pub enum Type {
    /// Not annotated, or in a way that is not understood. Whatever can cross does, whole.
    Unknown,
    Undefined,
    Null,
    Boolean,
    Number,
    String,
    BigInt,
    Literal(Literal),
    /// An index into `TYPED_ARRAYS`.
    TypedArray(usize),
    Array(Box<Type>),
    Tuple(Vec<Type>),
    /// Only these properties cross.
    Object(Vec<Slot>),
    Dictionary(Box<Type>),
    Promise(Box<Type>),
    Union(Vec<Type>),
    Named(usize),
    /// Something that cannot be copied, such as a function or a `Map`.
    Foreign(String),
}

#[derive(Clone, PartialEq)]
pub enum Literal {
    Boolean(bool),
    Number(f64),
    String(String),
}

impl Export {
    /// The name of the function in the module.
    pub fn wasm_name(&self) -> String {
        use medlar_imports::exports::{BYTES_ALLOCATED, COLLECTIONS, MEMORY};
        let is_taken =
            [MEMORY, BYTES_ALLOCATED, COLLECTIONS].contains(&&*self.name) || self.name.starts_with("medlar:");
        format!("{}{}", if is_taken { medlar_imports::library::services::RENAMED } else { "" }, self.name)
    }
}

impl Signature {
    /// Any arguments, and any result.
    fn unknown() -> Self {
        let rest = Slot { name: "args".into(), ty: Type::Unknown, is_optional: false };
        Self { params: Vec::new(), rest: Some(rest), result: Type::Unknown }
    }
}

impl Slot {
    /// The type of a parameter, with `undefined` if it may be left out.
    pub fn passed(&self) -> Type {
        if self.is_optional { Type::Union(vec![Type::Undefined, self.ty.clone()]) } else { self.ty.clone() }
    }
}

impl Interface {
    /// What a type is, past any names.
    pub fn structure<'a>(&'a self, ty: &'a Type) -> &'a Type {
        let definition = |ty: &&'a Type| if let Type::Named(id) = ty { Some(&self.definitions[*id].ty) } else { None };
        let mut steps = std::iter::successors(Some(ty), definition).take(self.definitions.len() + 1);
        steps.find(|ty| !matches!(ty, Type::Named(_))).unwrap_or(&Type::Unknown)
    }

    /// Whether it crosses as a Wasm parameter or result, and not in a message.
    pub fn is_direct(&self, ty: &Type) -> bool {
        matches!(self.structure(ty), Type::Number | Type::Boolean)
    }

    /// Something within a type that makes it refuse a value that it describes.
    fn foreign_part<'a>(&'a self, ty: &'a Type, seen: &mut Vec<usize>) -> Option<&'a str> {
        match ty {
            Type::Foreign(name) => Some(name),
            Type::Array(part) | Type::Dictionary(part) | Type::Promise(part) => self.foreign_part(part, seen),
            Type::Tuple(parts) | Type::Union(parts) => parts.iter().find_map(|part| self.foreign_part(part, seen)),
            Type::Object(slots) => slots.iter().find_map(|slot| self.foreign_part(&slot.ty, seen)),
            Type::Named(id) if !seen.contains(id) => {
                seen.push(*id);
                self.foreign_part(&self.definitions[*id].ty, seen)
            }
            _ => None,
        }
    }
}

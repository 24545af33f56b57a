//! What the analysis has decided that each generic operation becomes.

use medlar_ir::{Const, Kinds, Value};

use crate::heap::{Key, ObjectId};
use crate::instance::InstanceId;
use crate::types::Type;

#[derive(Clone, Default)]
pub enum Plan {
    /// The operands' types say it all.
    #[default]
    Plain,
    /// Calls the prelude with the same operands.
    Helper(InstanceId),
    Allocate(ObjectId),
    /// Makes an object from the fields of another, in the way for its source.
    Copy(Vec<Copying>),
    /// A boolean that is true for these objects, and false for any other value that gets here.
    TrueFor(Vec<ObjectId>),
    Property(Box<PropertyPlan>),
    Call(Box<CallPlan>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Receiver {
    Primitive(Kinds),
    Object(ObjectId),
}

#[derive(Clone)]
pub struct Copying {
    pub source: Receiver,
    pub copy: ObjectId,
    /// The fields that get their values from the source. The code that follows fills the others.
    pub keys: Vec<Key>,
}

/// A read, a write or a test of a property.
#[derive(Clone, Default)]
pub struct PropertyPlan {
    /// Throws, for a receiver that is `null` or `undefined`.
    pub on_nullish: Option<InstanceId>,
    /// Converts a key that is not one yet.
    pub to_key: Option<InstanceId>,
    /// Converts a value for a typed array.
    pub to_number: Option<InstanceId>,
    /// Takes over where the runtime cannot finish.
    pub slow: Option<InstanceId>,
    /// For a key that is a number.
    pub by_number: Vec<Case>,
    /// For any other key.
    pub by_name: Vec<Case>,
    /// That key, if there is just one, and it is no number.
    pub name: Option<Const>,
}

#[derive(Clone)]
pub struct Case {
    /// `UNTRACKED` is alone in its list, and takes primitives too.
    pub receiver: Receiver,
    pub access: Access,
    pub result: Type,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Access {
    /// The result is a constant, or the store is dead.
    Nothing,
    Field(Place),
    /// Reads the first of the fields along the prototype chain that has a value.
    Late(Key),
    /// Calls the function of this type that is there.
    Accessor(Place, Type, InstanceId),
    /// Of a string or an array.
    Length,
    /// Of an array or a typed array.
    Element,
    /// The same, where it is sure to be in the dense part.
    PresentElement,
    /// Of a string, by this helper.
    Character(InstanceId),
    /// Throws, by this helper.
    Refused(InstanceId),
    /// Asks the runtime.
    Dynamic,
    /// Goes straight to the slow path.
    Slow,
}

/// A fixed field, or for a store a late one.
#[derive(Clone, Copy, PartialEq)]
pub struct Place {
    pub holder: ObjectId,
    pub key: Key,
    /// How many prototypes lie between the receiver and the holder.
    pub depth: u32,
}

#[derive(Clone, Default)]
pub struct CallPlan {
    /// Throws, for a callee that cannot be called or constructed.
    pub on_bad_callee: Option<InstanceId>,
    pub targets: Vec<Target>,
    /// For any callee that is not among the targets.
    pub through_table: bool,
    /// Whether `this` tells which target it is, which spares looking the method up.
    pub by_receiver: bool,
    /// The arguments, if they were spread from the caller's own and are known one by one.
    pub forwarded: Option<Vec<Value>>,
}

#[derive(Clone)]
pub struct Target {
    pub function: ObjectId,
    /// The values of `this` for which it is the callee, where that is known.
    pub receivers: Vec<Receiver>,
    pub instance: InstanceId,
}

impl PropertyPlan {
    pub fn case_lists(&self) -> [&[Case]; 2] {
        [&self.by_number, &self.by_name]
    }
}

//! What `medlar explain --json` prints.

use serde::Serialize;

use crate::Location;

#[derive(Clone, Debug, Serialize)]
pub struct Report {
    /// Set if the analysis lost its precision for the whole program, which outweighs all the rest.
    pub loss: Option<Dynamic>,
    /// In order of file and position.
    pub functions: Vec<Function>,
    pub objects: Vec<Object>,
    pub size: Size,
}

#[derive(Clone, Debug, Serialize)]
pub struct Function {
    pub name: String,
    pub location: Location,
    /// One for each distinct list of argument types. None if nothing calls it.
    pub signatures: Vec<Signature>,
    /// The names of the functions that have a copy of its code within them.
    pub inlined_into: Vec<String>,
    /// How many Wasm functions it is, and their bytes, which include what was inlined into them.
    pub copies: usize,
    pub bytes: usize,
    /// It has a faster version behind guards, for integers and for indices that are in bounds.
    pub is_guarded: bool,
    pub allocations: Vec<Allocation>,
    /// The objects that it makes in the source, and that never reach the heap.
    pub removed_allocations: Vec<Allocation>,
    pub dynamic: Vec<Dynamic>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Signature {
    pub parameters: Vec<Value>,
    pub result: Value,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Value {
    /// Empty for a result, and for a parameter that is a pattern.
    pub name: String,
    #[serde(rename = "type")]
    pub ty: String,
    /// `i32`, `i64`, `f64`, `reference`, `boxed`, `byte`, or `none` where nothing has to be held.
    pub representation: &'static str,
}

#[derive(Clone, Debug, Serialize)]
pub struct Allocation {
    pub what: String,
    pub location: Location,
    /// The text of the call, if a function of the library does it.
    pub within: Option<String>,
    /// The call whose copy of the function this is about. Other copies may not allocate.
    pub inlined_at: Option<Location>,
    /// It is in a loop, or in a function that is recursive or is called from a loop.
    pub repeats: bool,
}

#[derive(Clone, Debug, Serialize)]
pub struct Dynamic {
    pub message: String,
    pub location: Option<Location>,
    /// The text that is there.
    pub source: String,
    pub repeats: bool,
    pub cause: Option<Cause>,
    pub advice: Option<&'static str>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Cause {
    pub message: String,
    pub location: Location,
    pub source: String,
}

#[derive(Clone, Debug, Serialize)]
pub struct Object {
    pub name: String,
    pub location: Location,
    /// Of one object. An array has none, and one field for its elements.
    pub bytes: Option<u32>,
    pub fields: Vec<Value>,
}

/// In bytes. `total` is the sum of the five that follow it.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Size {
    pub total: usize,
    pub program: usize,
    pub library: usize,
    pub runtime: usize,
    pub data: usize,
    pub other: usize,
    /// The part of `data` that is the runtime's tables. The rest is strings, shapes and static objects.
    pub runtime_data: usize,
    /// The library and the runtime, from the largest part down.
    pub parts: Vec<Part>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Part {
    pub name: String,
    pub bytes: usize,
    /// The call in the user's code that reaches the most of it.
    pub reached_from: Option<Location>,
}

/// A few words to show within the code.
#[derive(Clone, Debug, Serialize)]
pub struct Hint {
    pub position: crate::Position,
    pub label: String,
    pub detail: Option<String>,
}

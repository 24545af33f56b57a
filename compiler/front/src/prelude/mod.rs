//! What is particular to the prelude: its top level is static data, and it has intrinsics and runtime functions.

mod externs;
mod intrinsics;
mod statics;

pub use externs::declare_externs;
pub use statics::lower;

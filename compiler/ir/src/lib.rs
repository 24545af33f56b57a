//! The one SSA IR, in two stages. A [`Program`] is what the front end makes: its operations ([`JsOp`]) have full
//! JavaScript meaning. An [`Image`] is what specialisation makes of that: every value has a proved [`Ty`], and
//! every object a layout.
//!
//! There are no conversions between representations. A value's type decides its [`Repr`], and the code generator
//! converts at each use, so a pass may replace a value by any other that is equal to it at run time.

mod builder;
pub mod cfg;
mod function;
mod ids;
pub mod image;
mod js_op;
mod number;
mod op;
pub mod origins;
pub mod print;
pub mod program;
mod ssa;
mod ty;
pub mod verify;

pub use builder::Builder;
pub use function::{Args, Block, Edge, Function, Inst, Term};
pub use ids::*;
pub use image::Image;
pub use js_op::{BinaryOp, JsOp, Presence, UnaryOp};
pub use medlar_abi::{Kinds, PropertyFlags, ShapeFlags, Storage};
pub use number::{Comparison, NumOp, to_int32};
pub use op::{Const, Elements, Field, Op};
pub use program::Program;
pub use ssa::{Aliases, SsaBuilder, Variable};
pub use ty::{Hint, MAX_SAFE, Numbers, Range, Repr, Ty};

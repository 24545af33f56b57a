//! Answers about a program, for the terminal, editors and the playground.
//!
//! It does no IO, builds for wasm32, and knows no protocol. Errors come from the front end. The rest is worked out
//! here from single files as they are written, types included, so it goes on answering while a file has errors.

mod declarations;
mod document;
mod echo;
pub mod explain;
mod index;
mod layout_limits;
mod lints;
mod navigation;
mod positions;
mod problem;
mod project;
mod types;

pub use declarations::Declaration;
pub use explain::Explanation;
pub use index::Kind;
pub use medlar_front::{Code, MAX_FILE_BYTES, is_declaration_file, is_in_package};
pub use navigation::Hover;
pub use positions::{Location, Position};
pub use problem::{Action, Edit, Note, Problem};
pub use project::{Project, put_in_order};

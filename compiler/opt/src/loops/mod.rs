//! The passes that work on loops.

mod hoist;
mod unroll;

pub use hoist::hoist_invariants;
pub use unroll::{step, unroll_loops};

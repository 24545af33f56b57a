//! The passes that look across calls.

pub mod counters;
pub mod graph;
pub mod inline;
pub mod merge;
mod shortcuts;
pub mod signatures;

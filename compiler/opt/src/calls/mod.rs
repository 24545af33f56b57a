//! The passes that look across calls.

pub mod graph;
pub mod inline;
pub mod merge;
pub mod signatures;

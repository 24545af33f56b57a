//! Whole-program analysis, and the specialisation of a generic `Program` into an `Image`.
//!
//! The solver (`solver`, `flow`, `eval`) finds what every value can be, and leaves a `Plan` at each generic operation.
//! `layout` and `timing` then decide what needs all the facts, and `lower` carries the plans out. Lowering decides
//! nothing that the analysis has not accounted for.

mod budget;
mod construction;
mod escape;
mod eval;
mod flow;
mod heap;
mod instance;
mod layout;
mod lookup;
mod lower;
mod operators;
mod plan;
mod prepare;
mod solver;
mod timing;
mod types;

use medlar_ir::{Image, Program};

/// Without `optimize`, every value in the user's code is untracked, so all of that code is generic.
pub fn specialize(mut program: Program, optimize: bool) -> Image {
    let names = heap::Names::intern(&mut program.tables.atoms);
    let attempt = |effort| {
        let mut analysis = solver::Analysis::new(&program, names, optimize, effort);
        let entry = analysis.solve()?;
        Some(lower::lower(&mut analysis, entry))
    };
    let mut image = budget::EFFORTS.into_iter().find_map(attempt).expect("the last attempt has no limit");
    image.tables = program.tables;
    image
}

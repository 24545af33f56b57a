//! Whole-program analysis, and the specialisation of a generic `Program` into an `Image`.
//!
//! The solver (`solver`, `flow`, `eval`) finds what every value can be, and leaves a `Plan` at each generic operation.
//! `layout` and `timing` then decide what needs all the facts, and `lower` carries the plans out. Lowering decides
//! nothing that the analysis has not accounted for.

mod budget;
mod construction;
mod escape;
mod eval;
pub mod explain;
mod flow;
mod heap;
mod instance;
mod late;
mod layout;
mod lookup;
mod lower;
mod operators;
mod plan;
mod pollution;
mod prepare;
mod solver;
mod tables;
mod timing;
mod types;

use medlar_ir::{Image, Program};

/// Without `optimize`, every value in the user's code is untracked, so all of that code is generic.
pub fn specialize(mut program: Program, optimize: bool) -> Image {
    solve_and_lower(&mut program, optimize, |_, _| {})
}

/// `observe` sees each attempt when it is over, and whether it made the image.
fn solve_and_lower(program: &mut Program, optimize: bool, mut observe: impl FnMut(&solver::Analysis, bool)) -> Image {
    let names = heap::Names::intern(&mut program.tables.atoms);
    let attempt = |effort| {
        let mut analysis = solver::Analysis::new(program, names, optimize, effort);
        let image = analysis.solve().map(|entry| lower::lower(&mut analysis, entry));
        observe(&analysis, image.is_some());
        image
    };
    let mut image = budget::EFFORTS.into_iter().find_map(attempt).expect("the last attempt has no limit");
    image.tables = std::mem::take(&mut program.tables);
    image
}

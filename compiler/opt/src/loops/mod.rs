//! The passes that work on loops.

mod hoist;
mod overlap;
mod rotate;
mod unroll;

use medlar_ir::{BlockId, Function};

use crate::graph::{Loop, split_offset};

pub use hoist::hoist_invariants;
pub use overlap::{can_overlap, overlap_inner_loops};
pub use rotate::rotate_loops;
pub use unroll::unroll_loops;

/// The constant that every turn adds to one of the header's parameters.
fn step(function: &Function, looped: &Loop, position: usize) -> Option<i64> {
    let counter = function.blocks[looped.header].params[position];
    let edges = looped.latches.iter().flat_map(|&latch| function.blocks[latch].term.edges());
    let mut sums =
        edges.filter(|edge| edge.target == looped.header).map(|it| split_offset(function, it.args[position]));
    let first = sums.next()?;
    (first.0 == counter && first.1 != 0 && sums.all(|other| other == first)).then_some(first.1)
}

fn redirect(function: &mut Function, blocks: &[BlockId], from: BlockId, to: BlockId) {
    for &block in blocks {
        let edges = function.blocks[block].term.edges_mut().iter_mut();
        edges.filter(|edge| edge.target == from).for_each(|edge| edge.target = to);
    }
}

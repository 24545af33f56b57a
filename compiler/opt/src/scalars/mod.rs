//! Scalar replacement: objects become the values of their fields for as long as nothing can tell.

mod merged;
mod sink;

use medlar_ir::Function;

use crate::effects::World;
use crate::simplify::simplify;
use crate::{budget, graph};

/// Takes a simplified function, and leaves it so.
pub fn replace_objects(function: &mut Function, world: World) {
    for _ in 0..budget::SCALAR_ROUNDS {
        if !graph::instructions(function).any(|inst| graph::is_allocation(function, inst)) {
            break;
        }
        if !(sink::sink_allocations(function, world) || merged::split_params(function, world)) {
            break;
        }
        simplify(function, world);
    }
}

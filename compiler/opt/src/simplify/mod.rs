//! The clean-up that follows every other change to a function.

mod characters;
pub mod dead_code;
pub mod fold;
pub mod infer;
mod rewrite;
pub mod selects;
pub mod switches;
mod thread;
mod tidy;

use medlar_ir::Function;
use medlar_ir::cfg::Cfg;

pub use rewrite::stored_type;

use self::infer::Effort;
use crate::effects::World;
use crate::{budget, graph};

pub fn simplify(function: &mut Function, world: World) {
    dead_code::remove(function, world);
    tidy::tidy(function);
    for round in 1..=budget::SIMPLIFY_ROUNDS {
        let cfg = Cfg::new(function);
        for (value, &ty) in
            infer::infer(function, &cfg, world, if round == 1 { Effort::FixedPoint } else { Effort::Forward }).iter()
        {
            if let Some(ty) = ty.filter(|ty| !ty.is_never()) {
                function.values[value].ty = ty;
            }
        }
        let mut changed = rewrite::rewrite(function, &cfg, world);
        dead_code::remove(function, world);
        changed |= tidy::tidy(function);
        if round < budget::SIMPLIFY_ROUNDS && thread::thread_jumps(function, world) {
            tidy::tidy(function);
        } else if !changed {
            break;
        }
    }
    graph::compact(function);
}

//! Finds the blocks that are not expected to run.

use cranelift_entity::EntitySet;
use medlar_ir::cfg::Cfg;
use medlar_ir::{BlockId, Function, Op, Term};

/// Those marked cold, the side of a branch that can only throw, and all that only such blocks lead to.
pub fn cold_blocks(function: &Function, cfg: &Cfg) -> EntitySet<BlockId> {
    let doomed = doomed_blocks(function, cfg);
    let mut warm = EntitySet::<BlockId>::new();
    let mut cold = EntitySet::new();
    warm.insert(function.entry);
    for &block in &cfg.order {
        if !warm.contains(block) {
            cold.insert(block);
            continue;
        }
        let term = &function.blocks[block].term;
        let is_unlikely = |next: BlockId| function.blocks[next].cold || doomed.contains(next);
        let has_choice = term.successors().any(|next| !is_unlikely(next));
        for (index, next) in term.successors().enumerate() {
            let is_handler = index == 1 && matches!(term, Term::Invoke(..));
            if !(has_choice && (is_handler || is_unlikely(next))) {
                warm.insert(next);
            }
        }
    }
    cold
}

/// The blocks from which every path soon ends in a throw.
fn doomed_blocks(function: &Function, cfg: &Cfg) -> EntitySet<BlockId> {
    let mut doomed = EntitySet::new();
    for &block in cfg.order.iter().rev() {
        let is_doomed = match &function.blocks[block].term {
            Term::Return(_) | Term::Resume(..) => false,
            Term::Invoke(_, [next, _]) => doomed.contains(next.target),
            // A guard that always fails is the ordinary way out of a guarded version.
            Term::Unreachable => {
                function.blocks[block].insts.last().is_none_or(|&last| function.values[last].op != Op::Guard)
            }
            term => term.successors().all(|next| doomed.contains(next)),
        };
        if is_doomed {
            doomed.insert(block);
        }
    }
    doomed
}

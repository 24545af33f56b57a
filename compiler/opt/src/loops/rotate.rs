//! Moves a loop's test from its top to its bottom, so that a turn takes one branch rather than two.

use medlar_ir::cfg::Cfg;
use medlar_ir::{BlockId, Function, Op, Term};

use super::redirect;
use crate::budget;
use crate::effects::World;
use crate::graph::{self, Duplicates, Loop, LoopId, Loops};

/// The way in gets its own copy of the test. Returns whether there was such a loop.
pub fn rotate_loops(function: &mut Function, world: World) -> bool {
    let cfg = Cfg::new(function);
    let (loops, cold) = (Loops::new(&cfg), graph::cold_blocks(function, &cfg));
    let is_worthwhile = |&(id, looped): &(LoopId, &Loop)| {
        let header = &function.blocks[looped.header];
        let can_copy = |op: &Op| matches!(op, Op::Assume | Op::Checkpoint(_)) || world.reads(op).is_some();
        let size: usize = looped.blocks.iter().map(|&block| graph::block_size(function, block)).sum();
        looped.is_innermost
            && !cold.contains(looped.header)
            && matches!(header.term, Term::Branch(..))
            && header.term.successors().any(|next| !loops.contains(id, next))
            && !looped.latches.contains(&looped.header)
            && header.insts.iter().all(|&inst| can_copy(&function.values[inst].op))
            && graph::block_size(function, looped.header) <= budget::THREADED_SIZE
            && size <= budget::ROTATED_SIZE
    };
    let chosen: Vec<_> = loops.all.iter().filter(is_worthwhile).map(|(id, looped)| (id, looped.header)).collect();
    // One header may lead straight to the next. So checkpoints sink from the first on, and copying starts at the last.
    chosen.iter().rev().for_each(|&(_, header)| sink_checkpoints(function, &cfg, header));
    let mut duplicates = Duplicates::default();
    for (id, header) in chosen {
        let entries: Vec<_> = cfg.predecessors[header].iter().copied().filter(|&it| !loops.contains(id, it)).collect();
        let copy = duplicates.duplicate(function, &[header]).block(header);
        redirect(function, &entries, header, copy);
    }
    duplicates.repair(function)
}

/// Neither copy of the block will dominate what follows it, so its checkpoint moves to each block that it
/// immediately dominates.
fn sink_checkpoints(function: &mut Function, cfg: &Cfg, block: BlockId) {
    let insts = std::mem::take(&mut function.blocks[block].insts).into_iter();
    let (checkpoints, rest): (Vec<_>, _) =
        insts.partition(|&inst| matches!(function.values[inst].op, Op::Checkpoint(_)));
    function.blocks[block].insts = rest;
    if let Some(&last) = checkpoints.last() {
        for &child in &cfg.children[block] {
            let copy = function.values.push(function.values[last].clone());
            function.blocks[child].insts.insert(0, copy);
        }
    }
}

//! The quick ways out of a function, such as the base cases of a recursion. They can be inlined without the rest.

use cranelift_entity::EntitySet;
use medlar_ir::cfg::Cfg;
use medlar_ir::{BlockId, FuncId, Function, Op, Term};

use crate::budget;
use crate::effects::World;
use crate::graph;

/// A function that takes those ways itself, and otherwise starts again in a call of the whole one.
pub fn shortcuts(function: &Function, id: FuncId, world: World) -> Option<Function> {
    let kept = quick_blocks(function, world);
    if !kept.contains(function.entry) {
        return None;
    }
    let mut shortcuts = function.clone();
    let (whole, params) = (shortcuts.add_block(), shortcuts.params().to_vec());
    let call = shortcuts.add_value(Op::Call(id), &params, world.image.functions[id].result);
    shortcuts.blocks[whole].insts.push(call);
    shortcuts.blocks[whole].term = Term::Return(call);
    for block in kept.iter() {
        let edges = shortcuts.blocks[block].term.edges_mut().iter_mut();
        edges.filter(|edge| !kept.contains(edge.target)).for_each(|edge| *edge = whole.into());
    }
    Some(shortcuts)
}

/// The blocks on the paths that return soon, and without an effect.
fn quick_blocks(function: &Function, world: World) -> EntitySet<BlockId> {
    let cfg = Cfg::new(function);
    let cold = graph::cold_blocks(function, &cfg);
    let is_harmless = |op: &Op| matches!(op, Op::Assume | Op::Allocate(_)) || world.reads(op).is_some();
    let (mut near, mut size) = (vec![function.entry], 0);
    let mut quick = Vec::new();
    // Breadth first, so that the nearest exits are the ones that fit.
    for next in 0.. {
        let Some(&block) = near.get(next) else { break };
        let fits = size + graph::block_size(function, block) <= budget::SHORTCUT_SIZE;
        let mut ops = function.blocks[block].insts.iter().map(|&inst| &function.values[inst].op);
        if fits && !cold.contains(block) && !graph::is_header(&cfg, block) && ops.all(is_harmless) {
            size += graph::block_size(function, block);
            quick.push(block);
            for successor in function.blocks[block].term.successors() {
                if !near.contains(&successor) {
                    near.push(successor);
                }
            }
        }
    }
    quick.sort_by_key(|&block| std::cmp::Reverse(cfg.position(block)));
    let mut kept = EntitySet::new();
    for block in quick {
        let term = &function.blocks[block].term;
        if matches!(term, Term::Return(_)) || term.successors().any(|next| kept.contains(next)) {
            kept.insert(block);
        }
    }
    kept
}

//! Unrolls small loops that turn a constant few times.

use medlar_ir::cfg::Cfg;
use medlar_ir::{BlockId, Comparison, Function, Op, Term, Value};

use super::{redirect, step};
use crate::budget;
use crate::calls::graph::Heat;
use crate::graph::{self, Duplicates, Loop, LoopId, Loops, as_integer};

/// Peels off every turn, and leaves it to simplification to see that the loop is then over. Returns whether there
/// was such a loop.
pub fn unroll_loops(function: &mut Function, heat: Heat, size_limit: usize) -> bool {
    let cfg = Cfg::new(function);
    let (loops, cold) = (Loops::new(&cfg), graph::cold_blocks(function, &cfg));
    let mut duplicates = Duplicates::default();
    let plan = |(id, looped): (LoopId, &Loop)| {
        let is_repeated = heat.at(Heat::within_call(cold.contains(looped.header), loops.depth(looped.header) - 1));
        let mut entries = cfg.predecessors[looped.header].iter().filter(|&&from| !loops.contains(id, from));
        let entry = *entries.next().filter(|_| entries.next().is_none())?;
        let turns = count_turns(function, &loops, id, entry)?;
        let size: usize = looped.blocks.iter().map(|&block| graph::block_size(function, block)).sum();
        // A call would dwarf the gain, and copies of a checkpoint would not dominate what it does.
        let is_obstacle = |&inst: &Value| {
            matches!(function.values[inst].op, Op::Call(_) | Op::CallStacked { .. } | Op::Checkpoint(_))
        };
        let has_obstacle =
            |&block: &BlockId| !cold.contains(block) && function.blocks[block].insts.iter().any(is_obstacle);
        let is_worthwhile = is_repeated == Heat::Repeatedly && !looped.blocks.iter().any(has_obstacle);
        (is_worthwhile && size * turns <= size_limit).then_some((id, entry, turns))
    };
    let plans: Vec<_> = loops.all.iter().filter(|(_, looped)| looped.is_innermost).filter_map(plan).collect();
    // Later loops go first, as the way into one may be a block of the one before.
    for (id, entry, turns) in plans {
        let looped = &loops.all[id];
        let mut entries = vec![entry];
        for _ in 0..turns {
            let copier = duplicates.duplicate(function, &looped.blocks);
            let (header, copied_header) = (looped.header, copier.block(looped.header));
            redirect(function, &entries, header, copied_header);
            entries = looped.latches.iter().map(|&latch| copier.block(latch)).collect();
            redirect(function, &entries, copied_header, header);
        }
    }
    duplicates.repair(function)
}

/// For a loop whose header compares a counter with a constant.
fn count_turns(function: &Function, loops: &Loops, id: LoopId, entry: BlockId) -> Option<usize> {
    let looped = &loops.all[id];
    let header = &function.blocks[looped.header];
    let Term::Branch(condition, edges) = &header.term else { return None };
    let stays_when = [true, false].into_iter().zip(edges).find(|(_, edge)| !loops.contains(id, edge.target))?.0 ^ true;
    let test = &function.values[*condition];
    let Op::Compare(comparison) = test.op else { return None };
    let position = header.params.iter().position(|param| test.args.contains(param))?;
    let counter = header.params[position];
    let step = step(function, looped, position)?;
    let mut entering = function.blocks[entry].term.edges().iter().filter(|edge| edge.target == looped.header);
    let start = as_integer(function, entering.next()?.args[position])?;
    for turn in 0..=budget::UNROLLED_TURNS {
        let operand =
            |arg: Value| if arg == counter { Some(start + step * turn as i64) } else { as_integer(function, arg) };
        let (a, b) = (operand(test.args[0])?, operand(test.args[1])?);
        let holds = match comparison {
            Comparison::Lt => a < b,
            Comparison::Le => a <= b,
            Comparison::Eq => a == b,
        };
        if holds != stays_when {
            return Some(turn);
        }
    }
    None
}

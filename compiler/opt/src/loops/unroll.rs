//! Unrolls small loops that turn a constant few times.

use medlar_ir::cfg::Cfg;
use medlar_ir::{BlockId, Comparison, Function, NumOp, Op, Term, Value};

use crate::budget;
use crate::calls::graph::Heat;
use crate::graph::{self, Duplicates, Loop, LoopId, Loops, as_integer, root};

/// Peels off every turn, and leaves it to simplification to see that the loop is then over. Returns whether there
/// was such a loop.
pub fn unroll_loops(function: &mut Function, heat: Heat) -> bool {
    let cfg = Cfg::new(function);
    let (loops, cold) = (Loops::new(&cfg), graph::cold_blocks(function, &cfg));
    let mut duplicates = Duplicates::default();
    let plan = |(id, looped): (LoopId, &Loop)| {
        let is_repeated = heat.at(Heat::within_call(cold.contains(looped.header), loops.depth(looped.header) - 1));
        let mut entries = cfg.predecessors[looped.header].iter().filter(|&&from| !loops.contains(id, from));
        let entry = *entries.next().filter(|_| entries.next().is_none())?;
        let turns = count_turns(function, &loops, id, entry)?;
        let size: usize = looped.blocks.iter().map(|&block| graph::block_size(function, block)).sum();
        let is_call = |&inst: &Value| matches!(function.values[inst].op, Op::Call(_) | Op::CallStacked { .. });
        let has_calls = |&block: &BlockId| !cold.contains(block) && function.blocks[block].insts.iter().any(is_call);
        let is_worthwhile = is_repeated == Heat::Repeatedly && !looped.blocks.iter().any(has_calls);
        (is_worthwhile && size * turns <= budget::UNROLLED_SIZE).then_some((id, entry, turns))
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

fn redirect(function: &mut Function, blocks: &[BlockId], from: BlockId, to: BlockId) {
    for &block in blocks {
        let edges = function.blocks[block].term.edges_mut().iter_mut();
        edges.filter(|edge| edge.target == from).for_each(|edge| edge.target = to);
    }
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
    let passed = |from: BlockId| {
        let edges = function.blocks[from].term.edges().iter();
        edges.filter(|edge| edge.target == looped.header).map(|edge| root(function, edge.args[position]))
    };
    let mut steps = looped.latches.iter().flat_map(|&latch| passed(latch)).map(|next| step(function, counter, next));
    let step = steps.next()?.filter(|&first| steps.all(|other| other == Some(first)))?;
    let start = as_integer(function, passed(entry).next()?)?;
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

/// The constant that is added to a counter to give its next value.
pub fn step(function: &Function, counter: Value, next: Value) -> Option<i64> {
    let inst = &function.values[root(function, next)];
    let sign = match inst.op {
        Op::Num(NumOp::Add) => 1,
        Op::Num(NumOp::Sub) => -1,
        _ => return None,
    };
    (root(function, inst.args[0]) == counter).then_some(sign * as_integer(function, inst.args[1])?)
}

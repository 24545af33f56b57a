//! Questions about a function's graph, and the edits that several passes share.

mod cold;
mod duplicate;
mod edit;
mod loops;

use std::ops::BitOr;

use cranelift_entity::SecondaryMap;
use medlar_ir::cfg::{Cfg, reverse_postorder};
use medlar_ir::{Args, BlockId, Function, NumOp, Op, Term, Value};

pub use cold::cold_blocks;
pub use duplicate::{Copier, Duplicates};
pub use edit::{add_preheaders, compact, end_position, make_assume, replace, split_block, split_edge};
pub use loops::{Loop, LoopId, Loops};

/// The value that `value` is, under any `Assume`s.
pub fn root(function: &Function, mut value: Value) -> Value {
    while function.values[value].op == Op::Assume {
        value = function.values[value].args[0];
    }
    value
}

pub fn is_allocation(function: &Function, value: Value) -> bool {
    matches!(function.values[value].op, Op::Allocate(_) | Op::AllocateArray(..))
}

/// The value of a constant that is an integer.
pub fn as_integer(function: &Function, value: Value) -> Option<i64> {
    function.ty(value).range().filter(|range| range.lo == range.hi).map(|range| range.lo)
}

/// The root of a number from which this one is made by adding a constant integer, and that integer.
pub fn split_offset(function: &Function, value: Value) -> (Value, i64) {
    let value = root(function, value);
    let inst = &function.values[value];
    let sign = match inst.op {
        Op::Num(NumOp::Add | NumOp::IntAdd) => 1,
        Op::Num(NumOp::Sub | NumOp::IntSub) => -1,
        _ => return (value, 0),
    };
    as_integer(function, inst.args[1]).map_or((value, 0), |offset| (root(function, inst.args[0]), sign * offset))
}

/// The instructions of the reachable blocks, each after those that it uses.
pub fn instructions(function: &Function) -> impl Iterator<Item = Value> + '_ {
    reverse_postorder(function).into_iter().flat_map(|block| function.blocks[block].insts.iter().copied())
}

/// Every operand in a block, its terminator's too.
pub fn operands(function: &Function, block: BlockId) -> impl Iterator<Item = Value> + '_ {
    let block = &function.blocks[block];
    block.insts.iter().flat_map(|&inst| function.values[inst].args.iter().copied()).chain(block.term.uses())
}

/// A block's parameters, and then its instructions.
pub fn definitions(function: &Function, block: BlockId) -> impl Iterator<Item = Value> + '_ {
    function.blocks[block].params.iter().chain(&function.blocks[block].insts).copied()
}

/// The block that defines each value. Constants have none.
pub fn homes(function: &Function, blocks: &[BlockId]) -> SecondaryMap<Value, Option<BlockId>> {
    let mut homes = SecondaryMap::with_capacity(function.values.len());
    for &block in blocks {
        definitions(function, block).for_each(|value| homes[value] = Some(block));
    }
    homes
}

pub fn use_counts(function: &Function, blocks: &[BlockId]) -> SecondaryMap<Value, u32> {
    let mut counts = SecondaryMap::with_capacity(function.values.len());
    blocks.iter().flat_map(|&block| operands(function, block)).for_each(|value| counts[value] += 1);
    counts
}

/// What each block parameter receives, over every edge out of these blocks.
pub fn inputs(function: &Function, blocks: &[BlockId]) -> SecondaryMap<Value, Args> {
    let mut inputs = SecondaryMap::<Value, Args>::new();
    for edge in blocks.iter().flat_map(|&block| function.blocks[block].term.edges()) {
        for (&param, &arg) in function.blocks[edge.target].params.iter().zip(&edge.args) {
            inputs[param].push(arg);
        }
    }
    inputs
}

/// A rough measure of the code that a block becomes.
pub fn block_size(function: &Function, block: BlockId) -> usize {
    let weight = |&inst: &Value| {
        let inst = &function.values[inst];
        match inst.op {
            Op::Assume | Op::Checkpoint(_) => 0,
            Op::Allocate(_) | Op::AllocateArray(..) => 2 + inst.args.len() / 2,
            Op::Call(_) | Op::GetElement(_) | Op::CachedGet(_) | Op::CachedHas(_) | Op::CachedSet(_) => 3,
            Op::CallStacked { .. } | Op::SetElement(_) | Op::Push(_) | Op::Pop(_) => 4,
            _ => 1,
        }
    };
    let block = &function.blocks[block];
    let ways_out = if let Term::Jump(_) = block.term { 0 } else { block.term.edges().len() / 2 };
    block.insts.iter().map(weight).sum::<usize>() + ways_out
}

pub fn size(function: &Function) -> usize {
    reverse_postorder(function).into_iter().map(|block| block_size(function, block)).sum()
}

/// A walk down the dominator tree. It meets a block after every predecessor that precedes it in `cfg.order`.
pub fn preorder(cfg: &Cfg) -> Vec<BlockId> {
    let mut order = Vec::with_capacity(cfg.order.len());
    let mut stack = vec![cfg.order[0]];
    while let Some(block) = stack.pop() {
        order.push(block);
        stack.extend(cfg.children[block].iter().rev());
    }
    order
}

/// Whether an edge comes back to this block.
pub fn is_header(cfg: &Cfg, block: BlockId) -> bool {
    cfg.predecessors[block].last().is_some_and(|&last| cfg.position(last) >= cfg.position(block))
}

/// For each block, the union of `within` over the blocks that can run between its immediate dominator and it.
pub fn since_dominator<T>(cfg: &Cfg, within: impl Fn(BlockId) -> T) -> SecondaryMap<BlockId, T>
where
    T: Copy + Default + PartialEq + BitOr<Output = T>,
{
    let mut own = SecondaryMap::<BlockId, T>::new();
    cfg.order.iter().for_each(|&block| own[block] = within(block));
    let mut since = SecondaryMap::<BlockId, T>::new();
    let mut visited_in = SecondaryMap::<BlockId, usize>::new();
    let mut visit = 0;
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for &block in cfg.order.iter().filter(|&&block| cfg.predecessors[block].len() > 1) {
            visit += 1;
            let top = cfg.immediate_dominator(block);
            let mut union = since[block];
            for &predecessor in &cfg.predecessors[block] {
                let upwards = std::iter::successors(Some(predecessor), |&below| cfg.immediate_dominator(below));
                for between in upwards.take_while(|&between| Some(between) != top) {
                    if std::mem::replace(&mut visited_in[between], visit) == visit {
                        break;
                    }
                    union = union | own[between] | since[between];
                }
            }
            changed |= std::mem::replace(&mut since[block], union) != union;
        }
    }
    since
}

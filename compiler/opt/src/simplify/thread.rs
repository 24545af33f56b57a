//! Jump threading: an edge that decides the test in the small block it leads to gets a copy of that block
//! without the test.

use cranelift_entity::EntitySet;
use medlar_ir::cfg::Cfg;
use medlar_ir::{BlockId, Const, Edge, Function, Op, Term, Ty, Value};

use super::fold::shape_of;
use crate::budget;
use crate::effects::World;
use crate::facts::Facts;
use crate::graph::{self, Duplicates, root};

/// Returns whether it threaded any.
pub fn thread_jumps(function: &mut Function, world: World) -> bool {
    // It takes one branch to make paths that meet, and another to decide.
    if function.blocks.values().filter(|block| block.term.edges().len() > 1).count() < 2 {
        return false;
    }
    let cfg = Cfg::new(function);
    let mut candidates = EntitySet::new();
    candidates.extend(cfg.order.iter().copied().filter(|&block| is_candidate(function, &cfg, world, block)));
    if candidates.is_empty() {
        return false;
    }
    let mut facts = Facts::new(world);
    let mut decided = Vec::new();
    for block in graph::preorder(&cfg) {
        facts.enter(function, &cfg, block);
        for &inst in &function.blocks[block].insts {
            facts.pass(function, inst, function.ty(inst));
        }
        let term = &function.blocks[block].term;
        for (index, edge) in term.edges().iter().enumerate().filter(|(_, edge)| candidates.contains(edge.target)) {
            let mark = facts.mark();
            facts.take_edge(function, term, index);
            decided.extend(way_out(function, &mut facts, world, edge).map(|way| (edge.target, way, block, index)));
            facts.forget_since(mark);
        }
    }
    if decided.is_empty() {
        return false;
    }
    // Later blocks go first, so that the copies of earlier ones inherit their threaded edges.
    decided.sort_by_key(|&(target, way, ..)| (std::cmp::Reverse(cfg.position(target)), way));
    let mut duplicates = Duplicates::default();
    for alike in decided.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
        let (target, way, ..) = alike[0];
        let copy = duplicates.duplicate(function, &[target]).block(target);
        function.blocks[copy].term = Term::Jump(function.blocks[copy].term.edges()[way].clone());
        for &(.., from, index) in alike {
            function.blocks[from].term.edges_mut()[index].target = copy;
        }
    }
    duplicates.repair(function);
    true
}

/// Threading a loop's header would give the loop two entries, and a checkpoint must keep dominating its guards.
fn is_candidate(function: &Function, cfg: &Cfg, world: World, block: BlockId) -> bool {
    let can_copy = |op: &Op| matches!(op, Op::Assume | Op::Store(_) | Op::StoreGlobal(_)) || world.reads(op).is_some();
    cfg.predecessors[block].len() > 1
        && matches!(function.blocks[block].term, Term::Branch(..) | Term::Switch(..))
        && !graph::is_header(cfg, block)
        && graph::block_size(function, block) <= budget::THREADED_SIZE
        && function.blocks[block].insts.iter().all(|&inst| can_copy(&function.values[inst].op))
}

/// The only edge by which control can leave the target of this one.
fn way_out(function: &Function, facts: &mut Facts, world: World, edge: &Edge) -> Option<usize> {
    let block = &function.blocks[edge.target];
    for (&param, &arg) in block.params.iter().zip(&edge.args) {
        facts.narrow(function, param, facts.ty(function, arg));
    }
    let passed = |value: Value| {
        let position = block.params.iter().position(|&param| param == root(function, value));
        position.map_or(value, |position| edge.args[position])
    };
    for &value in &block.insts {
        let inst = &function.values[value];
        let constant = |index: usize| function.as_const(passed(inst.args[index]));
        let exact = match inst.op {
            Op::ClassOf => {
                shape_of(function, world, passed(inst.args[0])).map(|shape| Const::number(shape.class.into()))
            }
            Op::Same => constant(0).zip(constant(1)).map(|(a, b)| Const::Bool(a == b)),
            _ => None,
        };
        facts.narrow(function, value, exact.map_or_else(|| facts.result(function, value), Ty::of_const));
    }
    let mut possible = (0..block.term.edges().len()).filter(|&index| {
        let mark = facts.mark();
        let is_possible = facts.take_edge(function, &block.term, index);
        facts.forget_since(mark);
        is_possible
    });
    possible.next().filter(|_| possible.next().is_none())
}

//! Straightens control flow: skips empty blocks, and joins a block with the only one that leads to it.

use cranelift_entity::{EntitySet, SecondaryMap};
use medlar_ir::cfg::reverse_postorder;
use medlar_ir::{Aliases, BlockId, Edge, Function, Op, Term, Value};

use crate::graph;

/// Returns whether a branch went, or a block parameter.
pub fn tidy(function: &mut Function) -> bool {
    let count_params = |function: &Function| function.blocks.values().map(|block| block.params.len()).sum::<usize>();
    let params_before = count_params(function);
    let lost_branch = skip_empty_blocks(function);
    join_blocks(function);
    function.remove_trivial_params();
    lost_branch || count_params(function) < params_before
}

fn skip_empty_blocks(function: &mut Function) -> bool {
    let order = reverse_postorder(function);
    let uses = graph::use_counts(function, &order);
    let mut empty = EntitySet::new();
    for &id in &order[1..] {
        let block = &function.blocks[id];
        let Term::Jump(edge) = &block.term else { continue };
        let is_only_passed =
            |param: &Value| edge.args.iter().filter(|&arg| arg == param).count() == uses[*param] as usize;
        if block.insts.is_empty() && edge.target != id && block.params.iter().all(is_only_passed) {
            empty.insert(id);
        }
    }
    let mut lost_branch = false;
    // Backwards, so that one step leads to the end of a chain of empty blocks.
    for &block in order.iter().rev() {
        let mut term = function.blocks[block].term.clone();
        for edge in term.edges_mut().iter_mut().filter(|edge| empty.contains(edge.target)) {
            if !marks_edge_cold(function, edge.target) {
                *edge = edge_beyond(function, edge);
            }
        }
        if let Term::Branch(..) | Term::Switch(..) = term {
            let live = term.edges().iter().filter(|edge| !is_dead_end(function, edge.target));
            let mut ends =
                live.map(|edge| if empty.contains(edge.target) { edge_beyond(function, edge) } else { edge.clone() });
            let first = ends.next();
            if ends.all(|other| Some(other) == first) {
                term = first.map_or(Term::Unreachable, Term::Jump);
                lost_branch = true;
            }
        }
        if let Term::Invoke(_, [next, handler]) = &mut term
            && only_rethrows(function, handler.target)
        {
            match &function.blocks[handler.target].term {
                Term::Invoke(_, [_, outer]) => *handler = outer.clone(),
                _ => term = Term::Jump(next.clone()),
            }
            lost_branch = true;
        }
        function.blocks[block].term = term;
    }
    lost_branch
}

/// Follows an edge through the jump that ends its target.
fn edge_beyond(function: &Function, edge: &Edge) -> Edge {
    let block = &function.blocks[edge.target];
    let mut beyond = block.term.edges()[0].clone();
    for arg in &mut beyond.args {
        if let Some(position) = block.params.iter().position(|param| param == arg) {
            *arg = edge.args[position];
        }
    }
    beyond
}

fn marks_edge_cold(function: &Function, empty: BlockId) -> bool {
    function.blocks[empty].cold && function.blocks[empty].term.successors().any(|next| !function.blocks[next].cold)
}

/// Whether a handler does nothing but pass on what was thrown.
fn only_rethrows(function: &Function, handler: BlockId) -> bool {
    let block = &function.blocks[handler];
    let (&[], &[caught, throw]) = (&block.params[..], &block.insts[..]) else { return false };
    function.values[caught].op == Op::Caught
        && function.values[throw].op == Op::Throw { rethrow: true }
        && function.values[throw].args[0] == caught
        && !block.term.uses().any(|value| value == caught)
}

fn is_dead_end(function: &Function, block: BlockId) -> bool {
    function.blocks[block].insts.is_empty() && matches!(function.blocks[block].term, Term::Unreachable)
}

fn join_blocks(function: &mut Function) {
    let order = reverse_postorder(function);
    let mut ways_in = SecondaryMap::<BlockId, u32>::new();
    order.iter().flat_map(|&block| function.blocks[block].term.successors()).for_each(|next| ways_in[next] += 1);
    let mut aliases = Aliases::default();
    for block in order {
        while let Term::Jump(edge) = &function.blocks[block].term
            && ways_in[edge.target] == 1
        {
            let Edge { target, args } = edge.clone();
            let mut next = std::mem::take(&mut function.blocks[target]);
            let mut args = args.into_iter();
            next.params
                .retain(|&param| args.next().is_some_and(|arg| graph::replace(function, &mut aliases, param, arg)));
            function.blocks[block].insts.extend(next.params.into_iter().chain(next.insts));
            function.blocks[block].term = next.term;
        }
    }
    function.map_uses(|value| aliases.resolve(value));
}

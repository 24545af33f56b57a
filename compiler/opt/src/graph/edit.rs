//! Changes to a graph's shape that leave its meaning alone.

use medlar_ir::cfg::{Cfg, reverse_postorder};
use medlar_ir::{Aliases, Args, BlockId, Edge, Function, Op, Term, Value};

use super::Copier;

/// Turns an instruction into a copy of another value. It keeps its own type.
pub fn make_assume(function: &mut Function, inst: Value, of: Value) {
    function.values[inst].op = Op::Assume;
    function.values[inst].args = Args::from_slice(&[of]);
}

/// Replaces a value by an equal one. Returns true if it must stay, as an `Assume`, because its type says more.
pub fn replace(function: &mut Function, aliases: &mut Aliases, value: Value, by: Value) -> bool {
    let stays = !function.ty(value).is_never() && !function.ty(by).is_within(function.ty(value));
    if stays {
        make_assume(function, value, by)
    } else {
        aliases.set(value, by)
    }
    stays
}

/// The last position at which an instruction can be put.
pub fn end_position(function: &Function, block: BlockId) -> usize {
    function.blocks[block].insts.len() - usize::from(matches!(function.blocks[block].term, Term::Invoke(..)))
}

/// Moves the instructions from `position` on, and the terminator, to a new block that this one jumps to.
pub fn split_block(function: &mut Function, block: BlockId, position: usize) -> BlockId {
    let rest = function.add_block();
    function.blocks[rest].insts = function.blocks[block].insts.split_off(position);
    function.blocks[rest].term = std::mem::replace(&mut function.blocks[block].term, Term::Jump(rest.into()));
    rest
}

/// Puts an empty block without parameters on an edge.
pub fn split_edge(function: &mut Function, from: BlockId, index: usize) -> BlockId {
    let middle = function.add_block();
    let edge = std::mem::replace(&mut function.blocks[from].term.edges_mut()[index], middle.into());
    function.blocks[middle].cold = function.blocks[edge.target].cold;
    function.blocks[middle].term = Term::Jump(edge);
    middle
}

/// Gives each loop one way in: a jump from its header's immediate dominator.
pub fn add_preheaders(function: &mut Function) {
    let cfg = Cfg::new(function);
    for &header in &cfg.order {
        let predecessors = &cfg.predecessors[header];
        let entries: Vec<_> = predecessors.iter().copied().filter(|&from| !cfg.dominates(header, from)).collect();
        let has_one = matches!(entries[..], [only] if matches!(function.blocks[only].term, Term::Jump(_)));
        if has_one || entries.len() == predecessors.len() {
            continue;
        }
        if let [only] = entries[..] {
            let index = function.blocks[only].term.successors().position(|next| next == header);
            split_edge(function, only, index.expect("it is a predecessor"));
            continue;
        }
        let preheader = function.add_block();
        let types: Vec<_> = function.blocks[header].params.iter().map(|&param| function.ty(param)).collect();
        let params: Vec<_> = types.into_iter().map(|ty| function.add_param(preheader, ty)).collect();
        function.blocks[preheader].term = Term::Jump(Edge::new(header, &params));
        function.blocks[preheader].cold = function.blocks[header].cold;
        for from in entries {
            let edges = function.blocks[from].term.edges_mut().iter_mut();
            edges.filter(|edge| edge.target == header).for_each(|edge| edge.target = preheader);
        }
    }
}

/// Drops the garbage, and numbers the rest in order. Two functions of the same form come out equal.
pub fn compact(function: &mut Function) {
    let mut compacted = Function { blocks: Default::default(), values: Default::default(), entry: function.entry };
    let mut copier = Copier::default();
    copier.copy(function, &reverse_postorder(function), &mut compacted);
    compacted.entry = copier.block(function.entry);
    *function = compacted;
}

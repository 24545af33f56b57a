//! Removes the instructions and block parameters that nothing observable depends on.

use cranelift_entity::EntitySet;
use medlar_ir::cfg::reverse_postorder;
use medlar_ir::{Function, Op, Term, Value};

use crate::effects::World;
use crate::graph;

pub fn remove(function: &mut Function, world: World) {
    let order = reverse_postorder(function);
    let inputs = graph::inputs(function, &order);
    let mut pending = function.params().to_vec();
    for block in order.iter().map(|&block| &function.blocks[block]) {
        let is_needed = |&&inst: &&Value| match &function.values[inst].op {
            Op::Guard | Op::Checkpoint(_) => true,
            op => world.is_observable(op),
        };
        pending.extend(block.insts.iter().filter(is_needed));
        if let Term::Return(value) | Term::Branch(value, _) | Term::Switch(value, ..) | Term::Invoke(value, _) =
            block.term
        {
            pending.push(value);
        }
    }
    let mut live = EntitySet::with_capacity(function.values.len());
    while let Some(value) = pending.pop() {
        if live.insert(value) {
            pending.extend(function.values[value].args.iter().chain(&inputs[value]));
        }
    }
    for &block in &order {
        let mut term = std::mem::take(&mut function.blocks[block].term);
        for edge in term.edges_mut() {
            let mut params = function.blocks[edge.target].params.iter();
            edge.args.retain(|_| params.next().is_some_and(|&param| live.contains(param)));
        }
        function.blocks[block].term = term;
    }
    for &block in &order {
        function.blocks[block].params.retain(|&param| live.contains(param));
        function.blocks[block].insts.retain(|&inst| live.contains(inst));
    }
}

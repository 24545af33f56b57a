//! Turns a branch that only chooses between two integers into an instruction, which can be shared and hoisted.

use medlar_ir::cfg::Cfg;
use medlar_ir::{Edge, Function, Op, Term, Value};

use crate::graph;

/// Returns whether there was such a branch.
pub fn form_selects(function: &mut Function) -> bool {
    let cfg = Cfg::new(function);
    let mut changed = false;
    // Backwards, so that a choice within an arm is an instruction by the time that the outer one is looked at.
    for &block in cfg.order.iter().rev() {
        let Term::Branch(condition, edges) = function.blocks[block].term.clone() else { continue };
        let arms = edges.map(|edge| Arm::new(function, &cfg, edge));
        let [first, second] = [&arms[0].edge, &arms[1].edge];
        if first.target != second.target || graph::is_header(&cfg, first.target) {
            continue;
        }
        let mut differing = (0..first.args.len()).filter(|&index| first.args[index] != second.args[index]);
        let (Some(index), None) = (differing.next(), differing.next()) else { continue };
        let choices = [first.args[index], second.args[index]];
        if choices.iter().any(|&choice| function.ty(choice).range().is_none()) {
            continue;
        }
        let either = function.ty(choices[0]).join(function.ty(choices[1]));
        let ty = either.meet(function.ty(function.blocks[first.target].params[index]));
        for &inst in arms.iter().flat_map(|arm| &arm.insts) {
            // It no longer stands under the test.
            let args = &function.values[inst].args;
            if function.values[inst].op == Op::Select {
                function.values[inst].ty = function.ty(args[1]).join(function.ty(args[2]));
            }
            function.blocks[block].insts.push(inst);
        }
        let select = function.add_value(Op::Select, &[condition, choices[0], choices[1]], ty);
        function.blocks[block].insts.push(select);
        let mut edge = first.clone();
        edge.args[index] = select;
        function.blocks[block].term = Term::Jump(edge);
        changed = true;
    }
    changed
}

/// One side of a branch, up to where it may meet the other.
struct Arm {
    insts: Vec<Value>,
    edge: Edge,
}

impl Arm {
    fn new(function: &Function, cfg: &Cfg, edge: Edge) -> Self {
        let block = &function.blocks[edge.target];
        let is_free = |&inst: &Value| matches!(function.values[inst].op, Op::Compare(_) | Op::Select);
        match &block.term {
            Term::Jump(onward)
                if cfg.predecessors[edge.target].len() == 1
                    && block.params.is_empty()
                    && !block.cold
                    && block.insts.len() <= 2
                    && block.insts.iter().all(is_free) =>
            {
                Self { insts: block.insts.clone(), edge: onward.clone() }
            }
            _ => Self { insts: Vec::new(), edge },
        }
    }
}

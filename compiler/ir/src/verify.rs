//! Checks the invariants that every pass must keep.

use cranelift_entity::SecondaryMap;

use crate::cfg::Cfg;
use crate::image::Convention;
use crate::{BlockId, Function, Image, Kinds, Op, Term, Value};

/// Checks structure and dominance, and returns the first fault.
pub fn function(function: &Function) -> Result<(), String> {
    let cfg = Cfg::new(function);
    if !cfg.predecessors[function.entry].is_empty() {
        return Err("the entry has a predecessor".into());
    }
    let mut definitions = SecondaryMap::<Value, Option<(BlockId, usize)>>::new();
    let mut reassigned = SecondaryMap::<Value, bool>::new();
    let mut has_versions = false;
    for &id in &cfg.order {
        let block = &function.blocks[id];
        let params = block.params.iter().map(|&param| (0, param));
        for (position, value) in params.chain((1..).zip(block.insts.iter().copied())) {
            let op = &function.values[value].op;
            if matches!(op, Op::Const(_)) || (*op == Op::Param) != (position == 0) {
                return Err(format!("{value} does not belong where it is in {id}"));
            }
            if definitions[value].replace((id, position)).is_some() {
                return Err(format!("{value} is defined twice"));
            }
        }
        if let Term::Resume(_, moves) = &block.term {
            has_versions = true;
            moves.iter().for_each(|&(to, _)| reassigned[to] = true);
        }
    }
    for &id in &cfg.order {
        let block = &function.blocks[id];
        let operands = (1..)
            .zip(&block.insts)
            .flat_map(|(at, &inst)| function.values[inst].args.iter().map(move |&arg| (at, arg)));
        for (position, value) in operands.chain(block.term.uses().map(|value| (usize::MAX, value))) {
            let available = match definitions[value] {
                _ if reassigned[value] => true,
                None => function.as_const(value).is_some(),
                Some((home, at)) if home == id => at < position,
                Some((home, _)) => cfg.dominates(home, id),
            };
            if !available {
                let versions = if has_versions { ", nor assigned by a resume" } else { "" };
                return Err(format!("{value} is used in {id}, but not defined on every path there{versions}"));
            }
        }
        check_term(function, id)?;
    }
    Ok(())
}

fn check_term(function: &Function, id: BlockId) -> Result<(), String> {
    let block = &function.blocks[id];
    if let Some(edge) =
        block.term.edges().iter().find(|edge| edge.args.len() != function.blocks[edge.target].params.len())
    {
        return Err(format!("{id} passes the wrong number of values to {}", edge.target));
    }
    match &block.term {
        Term::Invoke(inst, _) if block.insts.last() != Some(inst) => {
            Err(format!("{id} invokes other than its last instruction"))
        }
        Term::Switch(_, cases, edges) if edges.len() != cases.len() + 1 => {
            Err(format!("{id} has a case without an edge"))
        }
        _ => Ok(()),
    }
}

/// Also checks that no generic operation is left, and that calls and allocations fit what they name.
pub fn image(image: &Image) -> Result<(), String> {
    image.functions.iter().try_for_each(|(id, code)| {
        let checked = function(&code.body).and_then(|()| {
            let order = crate::cfg::reverse_postorder(&code.body);
            let mut insts = order.iter().flat_map(|&block| &code.body.blocks[block].insts);
            insts.try_for_each(|&value| {
                check_operands(image, &code.body, value).map_err(|fault| format!("{value} {fault}"))
            })
        });
        checked.map_err(|fault| format!("{id} {:?}: {fault}", code.name))
    })
}

fn check_operands(image: &Image, function: &Function, value: Value) -> Result<(), &'static str> {
    let inst = &function.values[value];
    let may_all_be = |kinds| inst.args.iter().all(|&arg| function.ty(arg).is_never() || function.ty(arg).may_be(kinds));
    let expected = match inst.op {
        Op::Js(_) => return Err("is generic"),
        Op::Num(_) | Op::Compare(_) if !may_all_be(Kinds::NUMBER) => return Err("has an operand that is no number"),
        Op::Call(callee) if image.functions[callee].convention != Convention::Direct => {
            return Err("calls stacked code");
        }
        Op::Call(callee) => image.functions[callee].body.params().len(),
        Op::Allocate(shape) => 1 + image.shapes[shape].fields.len(),
        Op::Runtime(id) => image.tables.externs[id].params.len(),
        _ => return Ok(()),
    };
    if inst.args.len() == expected { Ok(()) } else { Err("has the wrong number of operands") }
}

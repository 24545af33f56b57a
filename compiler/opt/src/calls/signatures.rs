//! Fits the parameters and the result of each directly called function to its calls.

use cranelift_entity::{EntitySet, SecondaryMap};
use medlar_ir::cfg::reverse_postorder;
use medlar_ir::image::Convention;
use medlar_ir::{Const, FuncId, Function, Image, Op, Term, Ty, Value};

use super::graph::CallGraph;
use crate::effects::{Effects, World};
use crate::graph;
use crate::simplify::dead_code;

/// A call, and the function that it is in.
type Call = (FuncId, Value);

pub fn fit_signatures(image: &mut Image) {
    let graph = CallGraph::new(image);
    let effects = Effects::new(image, &graph);
    let mut calls = SecondaryMap::<FuncId, Vec<Call>>::new();
    for caller in graph.bottom_up() {
        let body = &image.functions[caller].body;
        for inst in graph::instructions(body) {
            if let Op::Call(callee) = body.values[inst].op {
                calls[callee].push((caller, inst));
            }
        }
    }
    let is_adjustable = |image: &Image, id: FuncId| {
        let code = &image.functions[id];
        code.convention == Convention::Direct && code.coroutine_frame.is_none() && image.roots().all(|root| root != id)
    };
    let remove_dead_code = |image: &mut Image, id: FuncId| {
        let mut body = std::mem::take(&mut image.functions[id].body);
        dead_code::remove(&mut body, World { image, effects: &effects });
        image.functions[id].body = body;
    };

    let mut needed = SecondaryMap::<FuncId, Option<EntitySet<Value>>>::new();
    for id in graph.bottom_up().rev() {
        if is_adjustable(image, id) {
            narrow_params(image, id, &calls[id]);
            let is_needed = |&(caller, call): &Call| {
                needed[caller]
                    .get_or_insert_with(|| needed_values(&image.functions[caller].body, caller))
                    .contains(call)
            };
            if !calls[id].iter().any(is_needed) {
                drop_result(image, id, &calls[id]);
            }
        }
        remove_dead_code(image, id);
    }
    for id in graph.bottom_up() {
        if is_adjustable(image, id) {
            remove_dead_code(image, id);
            drop_unused_params(image, id, &calls[id]);
        }
    }
}

/// The values that are used other than by being handed round the function's own recursion, as the same parameter
/// or as the result.
fn needed_values(function: &Function, id: FuncId) -> EntitySet<Value> {
    let mut needed = EntitySet::new();
    let is_recursion = |value: Value| function.values[value].op == Op::Call(id);
    for block in reverse_postorder(function).into_iter().map(|block| &function.blocks[block]) {
        for &inst in &block.insts {
            let args = function.values[inst].args.iter().enumerate();
            let used = args.filter(|&(index, arg)| !is_recursion(inst) || function.params().get(index) != Some(arg));
            needed.extend(used.map(|(_, &arg)| arg));
        }
        needed
            .extend(block.term.uses().filter(|&value| !(matches!(block.term, Term::Return(_)) && is_recursion(value))));
    }
    needed
}

fn narrow_params(image: &mut Image, id: FuncId, calls: &[Call]) {
    for (index, param) in image.functions[id].body.params().to_vec().into_iter().enumerate() {
        let passed = calls.iter().filter_map(|&(caller, call)| {
            let body = &image.functions[caller].body;
            let arg = body.values[call].args[index];
            ((caller, arg) != (id, param)).then(|| (body.ty(arg), body.as_const(arg)))
        });
        let Some((ty, constant)) = passed.reduce(|a, b| (a.0.join(b.0), a.1.filter(|_| a.1 == b.1))) else { continue };
        let body = &mut image.functions[id].body;
        let narrowed = body.ty(param).meet(ty);
        if narrowed.is_never() {
            continue;
        }
        body.values[param].ty = narrowed;
        if let Some(constant) = constant {
            let constant = body.constant(constant);
            body.map_uses(|value| if value == param { constant } else { value });
        }
    }
}

fn drop_result(image: &mut Image, id: FuncId, calls: &[Call]) {
    let code = &mut image.functions[id];
    if code.result.is(medlar_ir::Kinds::UNDEFINED) {
        return;
    }
    code.result = Ty::UNDEFINED;
    let undefined = code.body.constant(Const::Undefined);
    for block in code.body.blocks.values_mut() {
        if let Term::Return(value) = &mut block.term {
            *value = undefined;
        }
    }
    calls.iter().for_each(|&(caller, call)| image.functions[caller].body.values[call].ty = Ty::UNDEFINED);
}

fn drop_unused_params(image: &mut Image, id: FuncId, calls: &[Call]) {
    let body = &mut image.functions[id].body;
    let needed = needed_values(body, id);
    let params = body.params().to_vec();
    body.blocks[body.entry].params.retain(|&param| needed.contains(param));
    for &(caller, call) in calls {
        let mut params = params.iter();
        let args = &mut image.functions[caller].body.values[call].args;
        args.retain(|_| params.next().is_some_and(|&param| needed.contains(param)));
    }
}

/// The join of what a function returns.
pub fn returned_type(function: &Function) -> Ty {
    let returned = function.blocks.values().filter_map(|block| match block.term {
        Term::Return(value) => Some(function.ty(value)),
        _ => None,
    });
    returned.fold(Ty::NEVER, Ty::join)
}

//! Gives a function that recurses on a number a twin that takes it as an integer.

use medlar_ir::image::{Code, Convention};
use medlar_ir::{Builder, FuncId, Function, Hint, Image, Kinds, Op, Range, Term, Ty, Value};

use super::graph::{CallGraph, Heat};
use crate::budget;
use crate::effects::{Effects, World};
use crate::graph::{self, split_offset};
use crate::simplify::simplify;

/// A twin is kept only if it proves that it passes itself nothing but integers, so it needs no guards. The original
/// hands it the calls that qualify.
pub fn add_integer_twins(image: &mut Image) {
    let calls = CallGraph::new(image);
    let effects = Effects::new(image, &calls);
    for id in calls.bottom_up().filter(|&id| calls.is_recursive(id) && calls.heat[id] == Heat::Repeatedly) {
        let code = &image.functions[id];
        let is_plain = code.convention == Convention::Direct && code.coroutine_frame.is_none();
        if !is_plain || graph::size(&code.body) > budget::TWIN_SIZE {
            continue;
        }
        let mut counters = counters(&code.body, id);
        // Those that are not proved to stay integers drop out, which may take others with them.
        while !counters.is_empty() {
            let mut body = image.functions[id].body.clone();
            for &index in &counters {
                let param = body.params()[index];
                body.values[param].ty = Ty::int(Range::I32);
            }
            simplify(&mut body, World { image, effects: &effects });
            let (recursions, before) = (recursions(&body, id), counters.len());
            let is_integer =
                |call: Value, index: usize| body.ty(body.values[call].args[index]).is_within(Ty::int(Range::I32));
            counters.retain(|&index| recursions.iter().all(|&call| is_integer(call, index)));
            if counters.len() == before {
                let twin = image.functions.next_key();
                recursions.into_iter().for_each(|call| body.values[call].op = Op::Call(twin));
                image.functions.push(Code { body, ..image.functions[id].clone() });
                forward_to_twin(&mut image.functions[id], twin, &counters);
                break;
            }
        }
    }
}

fn recursions(function: &Function, id: FuncId) -> Vec<Value> {
    graph::instructions(function).filter(|&inst| function.values[inst].op == Op::Call(id)).collect()
}

/// The positions of the parameters that are doubles, and from which some recursive call steps by a constant.
fn counters(function: &Function, id: FuncId) -> Vec<usize> {
    let recursions = recursions(function, id);
    let is_counter = |&index: &usize| {
        let param = function.params()[index];
        let ty = function.ty(param);
        let is_stepped = |&call: &Value| {
            let (base, offset) = split_offset(function, function.values[call].args[index]);
            base == param && offset != 0
        };
        ty.is(Kinds::NUMBER)
            && ty.range().is_none()
            && ty.numbers().hint() != Hint::Fraction
            && recursions.iter().any(is_stepped)
    };
    (0..function.params().len()).filter(is_counter).collect()
}

fn forward_to_twin(code: &mut Code, twin: FuncId, counters: &[usize]) {
    let entry = code.body.entry;
    let general = graph::split_block(&mut code.body, entry, 0);
    code.body.blocks[general].cold = true;
    let params = code.body.params().to_vec();
    let mut builder = Builder::new(std::mem::take(&mut code.body));
    for &index in counters {
        let (is_integer, next) =
            (builder.push(Op::IsInteger(Range::I32), &[params[index]], Ty::BOOLEAN), builder.block());
        builder.branch(is_integer, next, general);
        builder.switch_to(next);
    }
    let result = builder.push(Op::Call(twin), &params, code.result);
    builder.terminate(Term::Return(result));
    code.body = builder.function;
}

//! Makes one function of those that are the same. The prelude is cloned for each use, and many clones end up so.

use cranelift_entity::{EntityRef, SecondaryMap};
use medlar_ir::{AliasId, Elements, FuncId, Function, Image, Op};
use rustc_hash::FxHashMap;

use super::graph::CallGraph;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Likeness {
    Exact,
    /// They may touch different locations in the same way, so no pass can follow.
    SameCode,
}

pub fn merge_functions(image: &mut Image, likeness: Likeness) {
    let calls = CallGraph::new(image);
    let mut replacements = SecondaryMap::<FuncId, Option<FuncId>>::new();
    let mut seen = FxHashMap::default();
    for id in calls.bottom_up().filter(|&id| image.roots().all(|root| root != id)) {
        let code = &image.functions[id];
        let mut body = code.body.clone();
        // Nothing calls the entry, so it can stand for a call of the function itself.
        redirect_calls(&mut body, |callee| if callee == id { Some(image.entry) } else { replacements[callee] });
        // Only an explanation gives these a site, and it must not change the module.
        body.values.values_mut().for_each(|inst| inst.site = inst.site.filter(|_| inst.op.may_throw()));
        if likeness == Likeness::SameCode {
            body.values.values_mut().for_each(|inst| erase_aliases(&mut inst.op));
        }
        let form = (code.convention, code.result, code.coroutine_frame, code.is_shared, body);
        replacements[id] = Some(*seen.entry(form).or_insert(id));
    }
    for id in calls.bottom_up() {
        redirect_calls(&mut image.functions[id].body, |callee| replacements[callee]);
    }
    for code in image.shapes.values_mut().filter_map(|shape| shape.code.as_mut()) {
        *code = replacements[*code].unwrap_or(*code);
    }
}

/// Renumbers the functions that can be called, and drops the rest.
pub fn drop_unreachable(image: &mut Image) {
    let mut kept: Vec<_> = CallGraph::new(image).bottom_up().collect();
    kept.sort_unstable();
    let number = |id: FuncId| kept.binary_search(&id).ok().map(FuncId::new);
    let functions = std::mem::take(&mut image.functions).into_iter();
    image.functions = functions.filter(|&(id, _)| number(id).is_some()).map(|(_, code)| code).collect();
    image.functions.values_mut().for_each(|code| redirect_calls(&mut code.body, number));
    image.shapes.values_mut().for_each(|shape| shape.code = shape.code.and_then(number));
    image.entry = number(image.entry).expect("the entry is in the call graph");
    image.exports.iter_mut().for_each(|it| it.function = number(it.function).expect("so are the exports"));
}

fn redirect_calls(function: &mut Function, replacement: impl Fn(FuncId) -> Option<FuncId>) {
    for inst in function.values.values_mut() {
        if let Op::Call(callee) | Op::CallStacked { target: Some(callee), .. } = &mut inst.op {
            *callee = replacement(*callee).unwrap_or(*callee);
        }
    }
}

fn erase_aliases(op: &mut Op) {
    let none = AliasId::new(0);
    match op {
        Op::Load(field) | Op::Store(field) => field.alias = none,
        Op::AllocateArray(_, elements)
        | Op::Length(elements)
        | Op::GetElement(elements)
        | Op::SetElement(elements)
        | Op::HasElement(elements)
        | Op::Push(elements)
        | Op::Pop(elements)
        | Op::InBounds(elements)
        | Op::LoadElement(elements)
        | Op::StoreElement(elements) => *elements = Elements { alias: none, extent: none, ..*elements },
        _ => {}
    }
}

//! Finds the rows of a literal table, and their parts. Telling them apart would gain little, and there can be more of
//! them than a type can name.

use cranelift_entity::SecondaryMap;
use medlar_ir::cfg::Cfg;
use medlar_ir::{Const, Function, JsOp, Kinds, Op, Program, PropertyFlags, Value};
use rustc_hash::FxHashMap;

use crate::budget;

/// The keys of an object literal, or `None` for an array literal.
type Form<'p> = Option<&'p [(Const, PropertyFlags)]>;

/// For each literal within a table, the one that stands for all of its form in its column.
pub fn representatives(program: &Program, function: &Function, cfg: &Cfg) -> SecondaryMap<Value, Option<Value>> {
    let form_of = |value: Value| -> Option<Form> {
        match function.values[value].op {
            Op::Js(JsOp::NewArray) => Some(None),
            Op::Js(JsOp::New(id)) if program.templates[id].kind == Kinds::ORDINARY => {
                Some(Some(&program.templates[id].properties))
            }
            _ => None,
        }
    };
    let mut representatives = SecondaryMap::<Value, Option<Value>>::new();
    let mut columns = FxHashMap::default();
    // Backwards, so that a literal comes before its parts.
    for &whole in cfg.order.iter().flat_map(|&block| &function.blocks[block].insts).rev() {
        let Some(form) = form_of(whole) else { continue };
        let parts = &function.values[whole].args[1..];
        let most = if form.is_none() { budget::DISTINCT_ELEMENTS } else { budget::DISTINCT_MEMBERS };
        let is_table = parts.iter().filter(|&&part| form_of(part).is_some()).count() > most;
        let Some(owner) = representatives[whole].or(is_table.then_some(whole)) else { continue };
        for (position, &part) in parts.iter().enumerate() {
            let column = (form.is_some() && !is_table).then_some(position);
            if let Some(form) = form_of(part) {
                representatives[part] = Some(*columns.entry((owner, column, form)).or_insert(part));
            }
        }
    }
    representatives
}

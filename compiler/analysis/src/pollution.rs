//! Any `a[b][c] = d` might change a built-in prototype, and with it every object and every call of a method. In a
//! program that never takes hold of a prototype, such an assignment throws instead.

use cranelift_entity::EntitySet;
use medlar_ir::{Atom, Const, Function, JsOp, Op, Program, Value};

use crate::heap::{Key, ObjectId};
use crate::solver::Analysis;
use crate::types::Type;

/// Whether some name or string speaks of prototypes, other than to name a member of one or to give a function one.
pub fn mentions_prototypes(program: &Program) -> bool {
    let atoms = &program.tables.atoms;
    let words = ["rototype", "__proto"].map(|word| word.encode_utf16().collect::<Vec<_>>());
    let is_telling = |atom: Atom| words.iter().any(|word| atoms.units(atom).windows(word.len()).any(|it| it == word));
    let is_prototype = |atom: Atom| atoms.text(atom) == "prototype";
    let mut own = program.functions.values().filter(|def| !def.in_prelude).map(|def| def.body.get());
    let mut static_values = program.statics.values().skip(program.prelude_statics).flat_map(|it| &it.operands);
    static_values.any(|&value| matches!(value, Const::String(atom) if is_telling(atom)))
        || own.any(|function| {
            let held = held_values(function);
            let text = |value| if let Some(Const::String(atom)) = function.as_const(value) { Some(atom) } else { None };
            function.values.iter().any(|(value, inst)| match (&inst.op, inst.args.get(1).and_then(|&key| text(key))) {
                (&Op::Const(Const::String(atom)), _) => held.contains(value) && is_telling(atom),
                (Op::Js(JsOp::Get(_)), Some(key)) => is_telling(key) && (held.contains(value) || !is_prototype(key)),
                (Op::Js(JsOp::Set { .. }), Some(key)) => is_telling(key) && !is_prototype(key),
                _ => false,
            })
        })
}

/// The values that are used as anything but the receiver or the key of an access with a constant key.
fn held_values(function: &Function) -> EntitySet<Value> {
    let mut held = EntitySet::new();
    for inst in function.values.values() {
        let is_access = matches!(inst.op, Op::Js(JsOp::Get(_) | JsOp::Set { .. } | JsOp::Initialize));
        let named = if is_access && function.as_const(inst.args[1]).is_some() { 2 } else { 0 };
        held.extend(inst.args[named..].iter().copied());
    }
    held.extend(function.blocks.values().flat_map(|block| block.term.uses()));
    held
}

impl Analysis<'_> {
    /// Whether assigning with this key is refused.
    pub fn would_pollute(&self, object: ObjectId, key: Type) -> bool {
        let is_built_in =
            self.static_id(object).is_some_and(|id| (id.as_u32() as usize) < self.program.prelude_statics);
        let is_computed = |it: &Key| it.is_unknown() || *it == Key::Element;
        !self.mentions_prototypes
            && is_built_in
            && self.objects[object]
                .properties
                .get(&Key::Name(self.names.constructor))
                .is_some_and(|it| it.fixed.is_some())
            && self.as_const(key).is_none()
            && self.keys_of(key).iter().any(is_computed)
    }
}

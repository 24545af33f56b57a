//! Removes what only the optimiser needed.

use cranelift_entity::EntitySet;
use medlar_ir::cfg::reverse_postorder;
use medlar_ir::{Aliases, Function, Kinds, Op, Term, Value};

pub fn finish(function: &mut Function) {
    let order = reverse_postorder(function);
    let mut reassigned = EntitySet::new();
    for &block in &order {
        if let Term::Resume(_, moves) = &function.blocks[block].term {
            reassigned.extend(moves.iter().map(|&(to, _)| to));
        }
    }
    let mut aliases = Aliases::default();
    for block in order {
        let mut insts = std::mem::take(&mut function.blocks[block].insts);
        insts.retain(|&inst| {
            let goes = only_holds_loads(function, inst) && !reassigned.contains(inst);
            if goes {
                aliases.set(inst, function.values[inst].args[0]);
            }
            !goes
        });
        function.blocks[block].insts = insts;
    }
    function.map_uses(|value| aliases.resolve(value));
}

/// Nothing moves any more, so such an `Assume` has done its work.
fn only_holds_loads(function: &Function, value: Value) -> bool {
    let inst = &function.values[value];
    inst.op == Op::Assume && !inst.ty.is(Kinds::NUMBER) && function.ty(inst.args[0]).is_within(inst.ty)
}

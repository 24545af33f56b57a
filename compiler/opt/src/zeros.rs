//! Finds where the sign of a zero can be seen. Elsewhere, integer instructions can stand for `*` and `%`.

use cranelift_entity::EntitySet;
use medlar_ir::cfg::reverse_postorder;
use medlar_ir::{BlockId, Function, NumOp, Op, Range, Storage, Term, Ty, Value};

use crate::graph::{self, as_integer};

/// The values for which -0 and 0 may make a difference. `is_seen_after` says it of a checkpoint's operand.
pub fn sign_matters(function: &Function, is_seen_after: impl Fn(BlockId, usize) -> bool) -> EntitySet<Value> {
    let order = reverse_postorder(function);
    let inputs = graph::inputs(function, &order);
    let mut pending = Vec::new();
    for block in order.iter().map(|&block| &function.blocks[block]) {
        for inst in block.insts.iter().map(|&inst| &function.values[inst]) {
            let is_seen = |index: usize| match inst.op {
                Op::Checkpoint(general) => is_seen_after(general, index),
                ref op => shows_sign(op, index),
            };
            pending.extend(inst.args.iter().enumerate().filter(|&(index, _)| is_seen(index)).map(|(_, &arg)| arg));
        }
        if let Term::Return(value) = block.term {
            pending.push(value);
        }
    }
    let mut matters = EntitySet::new();
    while let Some(value) = pending.pop() {
        // An integer is never -0, whatever it is made from.
        if matters.insert(value) && function.ty(value).range().is_none() {
            let args = function.values[value].args.iter().enumerate();
            pending.extend(args.filter(|&(index, _)| passes_sign(function, value, index)).map(|(_, &arg)| arg));
            pending.extend(&inputs[value]);
        }
    }
    matters
}

/// Whether an operation can tell the zeros apart by more than the sign of a zero that it gives.
fn shows_sign(op: &Op, operand: usize) -> bool {
    match *op {
        Op::Num(op) => op == NumOp::Div && operand == 1,
        Op::Assume | Op::ToNumber | Op::Compare(_) | Op::StrictEq | Op::Truthy | Op::Is(_) | Op::IsInteger(_) => false,
        Op::CharCode | Op::GetElement(_) | Op::HasElement(_) | Op::InBounds(_) | Op::LoadElement(_) => false,
        Op::SetElement(elements) | Op::StoreElement(elements) => {
            operand == 2 && (!elements.typed || matches!(elements.storage, Storage::F32 | Storage::F64))
        }
        _ => true,
    }
}

/// Whether the sign of a zero result can depend on that of a zero operand.
fn passes_sign(function: &Function, value: Value, operand: usize) -> bool {
    let inst = &function.values[value];
    let other = || inst.args[1 - operand];
    match inst.op {
        Op::Num(NumOp::Sub) if operand == 0 => as_integer(function, other()).is_none_or(|integer| integer == 0),
        Op::Num(NumOp::Add | NumOp::Sub) => function.ty(other()).range().is_none(),
        Op::Num(NumOp::Rem) => operand == 0,
        Op::Num(op) => op != NumOp::Abs,
        Op::Assume | Op::ToNumber => true,
        _ => false,
    }
}

/// Makes integers of the products and remainders that would be, but for a -0 that nothing sees. Returns whether
/// there were any.
pub fn drop_unseen_signs(function: &mut Function) -> bool {
    let integer_form = |value: Value| {
        let inst = &function.values[value];
        let (Op::Num(op), &[a, b], None) = (&inst.op, &inst.args[..], inst.ty.range()) else { return None };
        let exact = match op {
            NumOp::Mul => NumOp::IntMul,
            NumOp::Rem => NumOp::IntRem,
            _ => return None,
        };
        let range = op.integer_range(function.ty(a).range()?, function.ty(b).range()?)?;
        range.is_within(Range::SAFE).then_some((value, exact, range))
    };
    let mut forms: Vec<_> = graph::instructions(function).filter_map(integer_form).collect();
    if !forms.is_empty() {
        let matters = sign_matters(function, |_, _| true);
        forms.retain(|&(value, ..)| !matters.contains(value));
    }
    for &(value, op, range) in &forms {
        function.values[value].op = Op::Num(op);
        function.values[value].ty = Ty::int(range);
    }
    !forms.is_empty()
}

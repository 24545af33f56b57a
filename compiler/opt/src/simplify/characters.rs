//! A string of one character that has just been read is tested and compared by its code, and so need not be made.

use medlar_ir::{Comparison, Const, Function, Kinds, NumOp, Op, Range, Value};

use super::fold::Fold;
use crate::effects::World;
use crate::facts::Facts;
use crate::graph::root;

/// The code of what lies past the end of a string.
const MISSING: i64 = -1;
const UNITS: Range = Range::new(0, 0xFFFF);

pub fn fold(function: &Function, facts: &Facts, world: World, value: Value) -> Option<Fold> {
    let inst = &function.values[value];
    let is_comparison = || calls(world, &inst.op, "string_compare");
    let code_at = |index: usize| code_of(function, facts, world, *inst.args.get(index)?);
    let (code, other) = code_at(0).map(|code| (code, 1)).or_else(|| Some((code_at(1)?, 0)))?;
    let other_code = || code_at(other);
    let other_text = || match function.as_const(inst.args[other]) {
        Some(Const::String(atom)) => Some(world.image.tables.atoms.units(atom)),
        _ => None,
    };
    match inst.op {
        Op::Truthy => Some(Fold::ConstantFirst(Op::Compare(Comparison::Lt), MISSING, code)),
        Op::Is(kinds) if kinds.contains(Kinds::STRING) && !kinds.contains(Kinds::UNDEFINED) => {
            Some(Fold::ConstantFirst(Op::Compare(Comparison::Lt), MISSING, code))
        }
        Op::Is(kinds) if kinds.contains(Kinds::UNDEFINED) && !kinds.intersects(Kinds::STRING) => {
            Some(Fold::ConstantSecond(Op::Compare(Comparison::Lt), code, 0))
        }
        Op::StringLength => Some(Fold::Const(Const::number(1.0))),
        Op::CharCode if other == 1 && facts.range(function, code)?.is_within(UNITS) => Some(Fold::Value(code)),
        Op::StrictEq => Some(match other_code() {
            Some(other) => Fold::op(Op::Compare(Comparison::Eq), &[code, other]),
            None => match *other_text()? {
                [unit] => Fold::ConstantSecond(Op::Compare(Comparison::Eq), code, unit.into()),
                _ => Fold::Const(Const::Bool(false)),
            },
        }),
        Op::Runtime(_) if is_comparison() => Some(match (other_code(), other_text()) {
            (Some(second), _) => Fold::op(Op::Num(NumOp::Sub), &[code, second]),
            (_, Some(&[unit])) if other == 1 => Fold::ConstantSecond(Op::Num(NumOp::Sub), code, unit.into()),
            (_, Some(&[unit])) => Fold::ConstantFirst(Op::Num(NumOp::Sub), unit.into(), code),
            _ => return None,
        }),
        _ => None,
    }
}

fn calls(world: World, op: &Op, name: &str) -> bool {
    matches!(*op, Op::Runtime(id) if world.image.tables.externs[id].name == name)
}

/// The code unit that a string was made from, or `MISSING` for `undefined`.
fn code_of(function: &Function, facts: &Facts, world: World, value: Value) -> Option<Value> {
    let maker = &function.values[root(function, value)];
    let (Op::Runtime(_), &[code]) = (&maker.op, &maker.args[..]) else { return None };
    let least = match &maker.op {
        op if calls(world, op, "string_from_char_code") => UNITS.lo,
        op if calls(world, op, "string_unless_missing") => MISSING,
        _ => return None,
    };
    facts.range(function, code)?.is_within(Range::new(least, UNITS.hi)).then_some(code)
}

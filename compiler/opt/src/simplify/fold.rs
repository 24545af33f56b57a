//! Rules that turn one instruction into something simpler. Those that only need types are in `Facts::result`.

use medlar_ir::image::Shape;
use medlar_ir::{Args, Comparison, Const, Field, Function, Kinds, NumOp, Op, Range, ShapeFlags, Ty, Value};

use super::infer::ROOMY;
use crate::effects::World;
use crate::facts::Facts;
use crate::graph::{as_integer, is_allocation, root, split_offset};

pub enum Fold {
    Const(Const),
    Value(Value),
    Op(Op, Args),
    ConstantFirst(Op, i64, Value),
    ConstantSecond(Op, Value, i64),
}

impl Fold {
    pub fn op(op: Op, args: &[Value]) -> Self {
        Self::Op(op, args.into())
    }

    fn boolean(truth: bool) -> Self {
        Self::Const(Const::Bool(truth))
    }

    fn number(number: impl Into<f64>) -> Self {
        Self::Const(Const::number(number.into()))
    }
}

pub fn fold(function: &Function, facts: &Facts, world: World, value: Value) -> Option<Fold> {
    let Some(&first) = function.values[value].args.first() else { return fold_global(function, world, value) };
    if let Some(constant) = world.effects.literals.read(function, world, value) {
        return Some(Fold::Const(constant));
    }
    let inst = &function.values[value];
    if matches!(inst.op, Op::Truthy | Op::Is(_) | Op::StringLength | Op::CharCode | Op::StrictEq | Op::Runtime(_))
        && let Some(folded) = super::characters::fold(function, facts, world, value)
    {
        return Some(folded);
    }
    let ty = facts.ty(function, first);
    let source = &function.values[root(function, first)];
    let text = || match source.op {
        Op::Const(Const::String(atom)) => Some(world.image.tables.atoms.units(atom)),
        _ => None,
    };
    let shape = || shape_of(function, world, first);
    match inst.op {
        Op::Truthy if ty.is(Kinds::BOOLEAN) => Some(Fold::Value(first)),
        Op::Truthy if ty.is(Kinds::OBJECT | Kinds::NULLISH) => Some(Fold::op(Op::Is(Kinds::OBJECT), &[first])),
        Op::Truthy => text().map(|units| Fold::boolean(!units.is_empty())),
        Op::Not if source.op == Op::Not => Some(Fold::Value(source.args[0])),
        Op::Is(kinds) if ty.is(Kinds::BOOLEAN) && kinds & Kinds::BOOLEAN == Kinds::TRUE => Some(Fold::Value(first)),
        Op::Select => ty.test(Kinds::TRUE).map(|truth| Fold::Value(inst.args[if truth { 1 } else { 2 }])),
        Op::ToNumber if ty.is(Kinds::NUMBER) => Some(Fold::Value(first)),
        Op::StrictEq | Op::Same => fold_equality(function, facts, &inst.op, first, inst.args[1]),
        Op::Compare(comparison) if ty.range().is_some() && root(function, first) == root(function, inst.args[1]) => {
            Some(Fold::boolean(comparison != Comparison::Lt))
        }
        Op::Compare(Comparison::Eq) => {
            // `(x | 0) === x` is how a program asks whether an integer is small.
            let (other, &[operand, zero]) = (inst.args[1], &source.args[..]) else { return None };
            let is_round_trip =
                root(function, operand) == root(function, other) && as_integer(function, zero) == Some(0);
            let range = match source.op {
                Op::Num(NumOp::BitOr) => Range::I32,
                Op::Num(NumOp::UShr) => Range::U32,
                _ => return None,
            };
            (is_round_trip && facts.range(function, other).is_some()).then(|| Fold::op(Op::IsInteger(range), &[other]))
        }
        Op::Num(op) => fold_arithmetic(function, facts, op, &inst.args),
        Op::StringLength => text().map(|units| Fold::number(units.len() as f64)),
        Op::CharCode => {
            text()?.get(usize::try_from(as_integer(function, inst.args[1])?).ok()?).copied().map(Fold::number)
        }
        Op::ClassOf if ty.is(Kinds::PRIMITIVE) => Some(Fold::number(0)),
        Op::ClassOf => shape().map(|shape| Fold::number(shape.class)),
        Op::HasFlags(flags) if !flags.contains(ShapeFlags::NOT_EXTENSIBLE) => {
            shape().map(|shape| Fold::boolean(shape.flags.intersects(flags)))
        }
        Op::Load(field) if world.is_pure(&inst.op) => {
            let index = field_index(shape()?, field)?;
            Some(match source.op {
                Op::Const(Const::Object(id, _)) => Fold::Const(world.image.statics[id].fields[index]),
                _ => Fold::Value(source.args[1 + index]),
            })
        }
        Op::CallStacked { target: None, spread } => {
            Some(Fold::op(Op::CallStacked { target: Some(shape()?.code?), spread }, &inst.args))
        }
        _ => None,
    }
}

/// A variable that nothing stores to keeps its first value.
fn fold_global(function: &Function, world: World, value: Value) -> Option<Fold> {
    match function.values[value].op {
        ref op @ Op::LoadGlobal(global) if world.is_pure(op) => world.image.globals[global].initial.map(Fold::Const),
        _ => None,
    }
}

/// The shape with which an allocation or a static object is made.
pub fn shape_of<'a>(function: &Function, world: World<'a>, value: Value) -> Option<&'a Shape> {
    match function.values[root(function, value)].op {
        Op::Allocate(shape) | Op::AllocateArray(shape, _) => Some(&world.image.shapes[shape]),
        Op::Const(Const::Object(id, _)) => Some(&world.image.shapes[world.image.statics[id].shape]),
        _ => None,
    }
}

pub fn field_index(shape: &Shape, field: Field) -> Option<usize> {
    shape.fields.iter().position(|own| (own.offset, own.storage) == (field.offset, field.storage))
}

fn fold_equality(function: &Function, facts: &Facts, op: &Op, a: Value, b: Value) -> Option<Fold> {
    let (left, right) = (facts.ty(function, a), facts.ty(function, b));
    let (x, y) = (root(function, a), root(function, b));
    let is_unique = |value| is_allocation(function, value) || function.as_const(value).is_some();
    let is_oddball = |ty: Ty| ty.is(Kinds::ODDBALL) && ty.as_const().is_some();
    if left.is(Kinds::NUMBER) && right.is(Kinds::NUMBER) {
        Some(Fold::op(Op::Compare(Comparison::Eq), &[a, b]))
    } else if x == y && !left.may_be(Kinds::NUMBER) {
        Some(Fold::boolean(true))
    } else if is_unique(x) && is_unique(y) {
        Some(Fold::boolean(function.as_const(x).is_some_and(|constant| Some(constant) == function.as_const(y))))
    } else if is_oddball(right) {
        Some(Fold::op(Op::Is(right.kinds()), &[a]))
    } else if is_oddball(left) {
        Some(Fold::op(Op::Is(left.kinds()), &[b]))
    } else {
        let by_content = Kinds::NUMBER | Kinds::TEXT | Kinds::BIGINT;
        let by_address = !function.ty(a).may_be(by_content) && !function.ty(b).may_be(by_content);
        (*op == Op::StrictEq && by_address).then(|| Fold::op(Op::Same, &[a, b]))
    }
}

fn fold_arithmetic(function: &Function, facts: &Facts, op: NumOp, args: &[Value]) -> Option<Fold> {
    use NumOp::*;
    let (a, b) = (args[0], args[args.len() - 1]);
    let commutes = matches!(op, Add | Mul | Min | Max | BitAnd | BitOr | BitXor | Imul | IntAdd | IntMul);
    if commutes && function.as_const(a).is_some() && function.as_const(b).is_none() {
        return Some(Fold::op(Op::Num(op), &[b, a]));
    }
    let (x, y) = (facts.range(function, a), facts.range(function, b));
    let is_within = |outer: Range| x.is_some_and(|range| range.is_within(outer));
    let is_ordered = |x: Option<Range>, y: Option<Range>| x.zip(y).is_some_and(|(x, y)| x.hi <= y.lo);
    let is_first = match (op, as_integer(function, b)) {
        (Floor | Ceil | Trunc, _) => x.is_some() || is_rounded(function, a),
        (Abs, _) => is_within(Range::new(0, i64::MAX)),
        (Add | IntAdd | IntSub, Some(0)) => x.is_some(),
        (Sub, Some(0)) | (Mul | IntMul | Div | IntDiv, Some(1)) => true,
        (BitOr | BitXor | Shl | Shr, Some(0)) => is_within(Range::I32),
        (UShr, Some(0)) => is_within(Range::U32),
        (BitAnd, Some(mask)) => {
            Range::NATURAL.contains(mask) && mask & (mask + 1) == 0 && is_within(Range::new(0, mask))
        }
        (Rem | IntRem, _) => y.is_some_and(|y| is_within(Range::new(0, y.lo - 1))),
        (Min, _) if is_ordered(y, x) => return Some(Fold::Value(b)),
        (Max, _) if is_ordered(x, y) => return Some(Fold::Value(b)),
        (Min, _) => is_ordered(x, y),
        (Max, _) => is_ordered(y, x),
        _ => false,
    };
    if is_first {
        return Some(Fold::Value(a));
    }
    match (op, as_integer(function, b)) {
        (Rem | IntRem, _) if x?.lo < 0 || y?.contains(0) => None,
        (Rem, _) => Some(Fold::op(Op::Num(IntRem), args)),
        (Add | Sub | IntAdd | IntSub, Some(constant)) => {
            // Every small step from an integer takes one form, so that equal ones are seen to be.
            let is_small = |range: Option<Range>| range.is_some_and(|range| range.is_within(ROOMY));
            let step = if matches!(op, Add | IntAdd) { constant } else { -constant };
            let (base, offset) = match split_offset(function, a) {
                (_, 0) => (a, step),
                (_, earlier) => (function.values[root(function, a)].args[0], earlier + step),
            };
            let is_exact = is_small(x) && is_small(function.ty(base).range()) && Range::I32.contains(offset);
            (is_exact && (op != Add || base != a)).then_some(Fold::ConstantSecond(Op::Num(Add), base, offset))
        }
        (Floor | Trunc, _) => {
            let (dividend, divisor) = integer_division(function, facts, a)?;
            let is_natural = facts.range(function, dividend)?.lo >= 0 && facts.range(function, divisor)?.lo > 0;
            is_natural.then(|| Fold::op(Op::Num(IntDiv), &[dividend, divisor]))
        }
        _ => None,
    }
}

fn is_rounded(function: &Function, value: Value) -> bool {
    matches!(function.values[value].op, Op::Num(NumOp::Floor | NumOp::Ceil | NumOp::Trunc))
}

/// The operands of a division of integers by other than zero. Below 2⁵³, rounding never carries a quotient to
/// the next integer.
fn integer_division(function: &Function, facts: &Facts, value: Value) -> Option<(Value, Value)> {
    let inst = &function.values[root(function, value)];
    let (Op::Num(NumOp::Div), &[dividend, divisor]) = (&inst.op, &inst.args[..]) else { return None };
    facts.range(function, dividend)?;
    (!facts.range(function, divisor)?.contains(0)).then_some((dividend, divisor))
}

/// An operand that the instruction truncates, with an operation on integers that it would not tell from it.
pub fn cheaper_operand(function: &Function, facts: &Facts, value: Value) -> Option<(usize, Op, Args)> {
    let inst = &function.values[value];
    if !matches!(inst.op, Op::Num(op) if op.truncates_operands()) {
        return None;
    }
    inst.args.iter().enumerate().find_map(|(index, &arg)| {
        let (dividend, divisor) = integer_division(function, facts, arg)?;
        Some((index, Op::Num(NumOp::IntDiv), Args::from_slice(&[dividend, divisor])))
    })
}

//! Takes numbers to be integers where they look like it, and where some use would gain.
//!
//! A number that comes from outside the arithmetic is guarded where it appears. The arithmetic is done in 64 bits,
//! with a guard on every result; simplification then removes those that ranges prove.

use cranelift_entity::{EntitySet, SecondaryMap};
use medlar_ir::cfg::Cfg;
use medlar_ir::{Args, BlockId, Comparison, Function, Hint, Kinds, NumOp, Op, Range, Storage, Term, Ty, Value};

use super::emit::Emitter;
use crate::budget;
use crate::effects::World;
use crate::graph::{self, as_integer, root, split_offset};
use crate::simplify::infer::{Effort, ROOMY, infer};

const NOT_NEGATIVE: Range = Range::new(0, Range::SAFE.hi);
const POSITIVE: Range = Range::new(1, Range::SAFE.hi);
/// Most of the 32-bit integers, so that a counter which passes one of these is still a 32-bit integer.
const ROOMY_I32: Range = Range::new(Range::I32.lo / 16 * 15, Range::I32.hi / 16 * 15);

/// How a value would come to be an integer.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Origin {
    #[default]
    Impossible,
    Proved,
    Guarded,
    /// From its operands.
    Computed,
}

/// How large an integer is expected to be.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Width {
    Safe,
    Int32,
}

impl Width {
    fn range(self) -> Range {
        if self == Self::Int32 { ROOMY_I32 } else { ROOMY }
    }
}

struct Plan {
    inputs: SecondaryMap<Value, Args>,
    origins: SecondaryMap<Value, Origin>,
    wanted: SecondaryMap<Value, Option<Width>>,
    /// What loops carry into their next turn.
    carried: EntitySet<Value>,
    /// Values from before the region that counters are compared with. They are seldom negative.
    limits: EntitySet<Value>,
}

/// Returns the gain.
pub fn speculate(function: &mut Function, sign_matters: &EntitySet<Value>) -> usize {
    let cfg = Cfg::new(function);
    let mut carried = EntitySet::new();
    for &block in &cfg.order {
        let edges = function.blocks[block].term.edges().iter();
        carried
            .extend(edges.filter(|edge| cfg.dominates(edge.target, block)).flat_map(|edge| edge.args.iter().copied()));
    }
    let order = cfg.order;
    let (origins, wanted, limits) = Default::default();
    let mut plan = Plan { inputs: graph::inputs(function, &order), origins, wanted, carried, limits };
    plan.find_origins(function, &order, sign_matters);
    let gain = plan.want_for_uses(function, &order);
    while plan.want_for_comparisons(function, &order) {}
    order.into_iter().for_each(|block| plan.apply(function, block, sign_matters));
    gain
}

/// The dividend and the divisor of a rounded division by a positive constant.
fn rounded_quotient(function: &Function, value: Value) -> Option<[Value; 2]> {
    let inst = &function.values[value];
    let Op::Num(NumOp::Floor | NumOp::Trunc) = inst.op else { return None };
    quotient(function, inst.args[0])
}

fn quotient(function: &Function, value: Value) -> Option<[Value; 2]> {
    let inst = &function.values[root(function, value)];
    let (Op::Num(NumOp::Div), &[dividend, divisor]) = (&inst.op, &inst.args[..]) else { return None };
    (as_integer(function, divisor)? > 0).then_some([dividend, divisor])
}

impl Plan {
    fn operands(&self, function: &Function, value: Value) -> Vec<Value> {
        match rounded_quotient(function, value) {
            Some(operands) => operands.to_vec(),
            None => function.values[value].args.iter().chain(&self.inputs[value]).copied().collect(),
        }
    }

    fn origin(&self, function: &Function, value: Value) -> Origin {
        if function.ty(value).range().is_some() { Origin::Proved } else { self.origins[value] }
    }

    /// Optimistic, so that a loop variable is an integer if nothing says otherwise.
    fn find_origins(&mut self, function: &Function, order: &[BlockId], sign_matters: &EntitySet<Value>) {
        let mut computed = Vec::new();
        for &block in order {
            for value in graph::definitions(function, block) {
                self.origins[value] = if may_be_computed(function, value, block, sign_matters) {
                    computed.push(value);
                    Origin::Computed
                } else if matches!(function.blocks[block].term, Term::Invoke(call, _) if call == value) {
                    Origin::Impossible
                } else {
                    origin_by_hint(function, value)
                };
            }
        }
        let mut changed = true;
        while std::mem::take(&mut changed) {
            computed.retain(|&value| {
                let operands = self.operands(function, value);
                let holds = operands.into_iter().all(|operand| self.origin(function, operand) != Origin::Impossible);
                if !holds {
                    let is_whole =
                        matches!(function.values[value].op, Op::Num(NumOp::Rem | NumOp::Floor | NumOp::Trunc));
                    self.origins[value] = if is_whole { origin_by_hint(function, value) } else { Origin::Impossible };
                    changed = true;
                }
                holds
            });
        }
    }

    /// Returns whether that is news.
    fn want(&mut self, function: &Function, value: Value, width: Width) -> bool {
        let mut is_news = false;
        let mut pending = vec![(value, width)];
        while let Some((value, width)) = pending.pop() {
            let origin = self.origin(function, value);
            if matches!(origin, Origin::Impossible | Origin::Proved) || self.wanted[value] >= Some(width) {
                continue;
            }
            is_news = true;
            self.wanted[value] = Some(width);
            if origin == Origin::Computed {
                let shrinks =
                    matches!(function.values[value].op, Op::Num(NumOp::Rem | NumOp::Floor | NumOp::Trunc | NumOp::Min));
                let width = if shrinks { Width::Safe } else { width };
                pending.extend(self.operands(function, value).into_iter().map(|operand| (operand, width)));
            }
        }
        is_news
    }

    /// Wants the operands of what would otherwise convert them. Returns the gain.
    fn want_for_uses(&mut self, function: &Function, order: &[BlockId]) -> usize {
        let weight = super::weights(function);
        let mut gain = 0;
        for &block in order {
            for &value in &function.blocks[block].insts {
                for (operand, width, saving) in self.demands(function, value) {
                    self.want(function, operand, width);
                    if self.origin(function, operand) == Origin::Computed {
                        gain += saving * weight(block);
                    }
                }
            }
        }
        gain
    }

    /// The values that an instruction would rather have as integers, and how much that would save.
    fn demands(&self, function: &Function, value: Value) -> Vec<(Value, Width, usize)> {
        /// A remainder of doubles is a call.
        const REMAINDER_SAVING: usize = 4;
        let inst = &function.values[value];
        // Truncating a number that has just been read is how a program deals with a fraction.
        let truncated = |&operand: &Value| {
            let operand = quotient(function, operand).map_or(operand, |[dividend, _]| dividend);
            let is_likely = function.ty(operand).numbers().hint() == Hint::Integer;
            (is_likely || self.origin(function, operand) == Origin::Computed).then_some((operand, Width::Safe, 1))
        };
        match inst.op {
            Op::IsInteger(_) => vec![(inst.args[0], Width::Int32, 1)],
            Op::GetElement(_) | Op::SetElement(_) | Op::HasElement(_) | Op::CharCode => {
                vec![(inst.args[1], Width::Int32, 1)]
            }
            Op::StoreElement(elements)
                if elements.typed && !matches!(elements.storage, Storage::F32 | Storage::F64) =>
            {
                truncated(&inst.args[2]).into_iter().collect()
            }
            Op::Num(NumOp::Rem) if self.origin(function, value) == Origin::Computed => {
                vec![(value, Width::Safe, REMAINDER_SAVING)]
            }
            Op::Num(op) if op.truncates_operands() => inst.args.iter().filter_map(truncated).collect(),
            _ => Vec::new(),
        }
    }

    /// What an integer or a counter is ordered against had better be an integer too. Returns whether it wanted more.
    fn want_for_comparisons(&mut self, function: &Function, order: &[BlockId]) -> bool {
        let mut is_news = false;
        for inst in order.iter().flat_map(|&block| &function.blocks[block].insts).map(|&inst| &function.values[inst]) {
            let (Op::Compare(Comparison::Lt | Comparison::Le), &[a, b]) = (&inst.op, &inst.args[..]) else { continue };
            if self.origin(function, a) == Origin::Impossible || self.origin(function, b) == Origin::Impossible {
                continue;
            }
            if let Some(width) = self.width(function, a).max(self.width(function, b)) {
                is_news |= self.want(function, a, width) | self.want(function, b, width);
                self.limits.extend([a, b].into_iter().filter(|limit| function.params().contains(limit)));
            }
        }
        is_news
    }

    /// For a variable that is to be an integer.
    fn width(&self, function: &Function, value: Value) -> Option<Width> {
        let counter = root(function, value);
        let is_counter =
            self.inputs[counter].iter().any(|&next| next != counter && split_offset(function, next).0 == counter);
        match function.ty(value).range() {
            Some(range) if range.lo == range.hi => None,
            Some(range) if range.is_within(Range::I32) => Some(Width::Int32),
            _ if is_counter => Some(Width::Int32),
            Some(_) => Some(Width::Safe),
            None => self.wanted[value],
        }
    }

    fn apply(&self, function: &mut Function, block: BlockId, sign_matters: &EntitySet<Value>) {
        let mut unguarded = function.blocks[block].params.clone();
        let (mut emit, insts) = Emitter::rebuild(function, block);
        for inst in insts {
            // The guard on a call's result goes after the checkpoint that follows the call.
            if !matches!(emit.function.values[inst].op, Op::Checkpoint(_)) {
                unguarded.drain(..).for_each(|value| self.guard(&mut emit, value));
            }
            if let (Origin::Computed, Some(width)) = (self.origins[inst], self.wanted[inst]) {
                compute(&mut emit, inst, width, sign_matters.contains(inst));
            }
            emit.keep(inst);
            unguarded.push(inst);
        }
        unguarded.into_iter().for_each(|value| self.guard(&mut emit, value));
    }

    fn guard(&self, emit: &mut Emitter, value: Value) {
        match (self.origins[value], self.wanted[value]) {
            (Origin::Guarded, Some(Width::Int32)) if self.limits.contains(value) => {
                _ = emit.require(value, Range::new(0, ROOMY_I32.hi))
            }
            (Origin::Guarded, Some(width)) => _ = emit.require(value, width.range()),
            // One guard for each turn then serves all that a turn adds to it.
            (Origin::Computed, Some(_)) if self.carried.contains(value) => _ = emit.require(value, ROOMY),
            _ => {}
        }
    }
}

fn may_be_computed(function: &Function, value: Value, home: BlockId, sign_matters: &EntitySet<Value>) -> bool {
    let inst = &function.values[value];
    let is_huge = |&arg: &Value| as_integer(function, arg).is_some_and(|by| by.abs() > budget::LARGEST_MULTIPLIER);
    inst.ty.is(Kinds::NUMBER)
        && match inst.op {
            Op::Param => home != function.entry,
            Op::Assume => function.ty(inst.args[0]).is(Kinds::NUMBER),
            Op::Num(NumOp::Add | NumOp::Sub | NumOp::Rem | NumOp::Abs | NumOp::Min | NumOp::Max) => true,
            Op::Num(NumOp::Mul) => !inst.args.iter().any(is_huge),
            Op::Num(NumOp::Neg) => !sign_matters.contains(value),
            _ => rounded_quotient(function, value).is_some(),
        }
}

fn origin_by_hint(function: &Function, value: Value) -> Origin {
    let (inst, hint) = (&function.values[value], function.ty(value).numbers().hint());
    let is_likely = match inst.op {
        Op::Num(NumOp::Floor | NumOp::Ceil | NumOp::Trunc) => true,
        Op::Num(op) => op == NumOp::Rem && hint == Hint::Integer,
        _ => inst.ty.may_be(Kinds::NUMBER) && hint != Hint::Fraction,
    };
    if is_likely { Origin::Guarded } else { Origin::Impossible }
}

/// Puts integer arithmetic before an instruction, which becomes an `Assume` of its result.
fn compute(emit: &mut Emitter, inst: Value, width: Width, sign_matters: bool) {
    let (Op::Num(op), args) = (emit.function.values[inst].op.clone(), emit.function.values[inst].args.clone()) else {
        return;
    };
    let result = match (op, rounded_quotient(emit.function, inst)) {
        (_, Some([dividend, divisor])) => {
            let dividend = emit.require(dividend, NOT_NEGATIVE);
            emit.arithmetic(NumOp::IntDiv, &[dividend, divisor])
        }
        (NumOp::Add | NumOp::Sub, _) => {
            let operands = [emit.require(args[0], Range::SAFE), emit.require(args[1], Range::SAFE)];
            emit.arithmetic(if op == NumOp::Add { NumOp::IntAdd } else { NumOp::IntSub }, &operands)
        }
        (NumOp::Neg, _) => {
            let operands = [emit.integer(0), emit.require(args[0], Range::SAFE)];
            emit.arithmetic(NumOp::IntSub, &operands)
        }
        (NumOp::Rem, _) => {
            let dividend = emit.require(args[0], if sign_matters { NOT_NEGATIVE } else { Range::SAFE });
            let divisor = emit.require(args[1], POSITIVE);
            emit.arithmetic(NumOp::IntRem, &[dividend, divisor])
        }
        (NumOp::Mul, _) => {
            let product = multiply(emit, args[0], args[1], sign_matters);
            let is_by_constant = args.iter().any(|&arg| as_integer(emit.function, arg).is_some());
            // One narrow guard here spares one on each step of an index that is computed from it.
            if is_by_constant {
                product
            } else {
                emit.require(product, if width == Width::Int32 { ROOMY_I32 } else { Range::SAFE })
            }
        }
        // The others give integers of integers as they are.
        _ => return,
    };
    let result = emit.require(result, Range::SAFE);
    graph::make_assume(emit.function, inst, result);
    emit.function.values[inst].ty = emit.function.ty(result);
}

fn multiply(emit: &mut Emitter, a: Value, b: Value, sign_matters: bool) -> Value {
    let magnitude = |value| emit.function.ty(value).range().map(|range| range.hi.max(-range.lo).max(1));
    // What a factor may be, for the product to fit in 64 bits. With a constant, it is made to fit in 53.
    let room = |own, other| match (magnitude(own), magnitude(other), as_integer(emit.function, other)) {
        (_, Some(by), Some(_)) => Range::new(Range::SAFE.lo / by, Range::SAFE.hi / by),
        (Some(own), Some(other), _) if own.checked_mul(other).is_some() => Range::SAFE,
        _ if as_integer(emit.function, own).is_some() => Range::SAFE,
        _ => Range::I32,
    };
    let (a_room, b_room, is_square) = (room(a, b), room(b, a), root(emit.function, a) == root(emit.function, b));
    let factors = [emit.require(a, a_room), emit.require(b, b_room)];
    let product = emit.arithmetic(NumOp::IntMul, &factors);
    let ranges = emit.function.ty(factors[0]).range().zip(emit.function.ty(factors[1]).range());
    if sign_matters && !is_square && ranges.is_some_and(|(a, b)| NumOp::Mul.may_give_negative_zero(a, b)) {
        // A product of zero is -0 when the sum of its factors is negative.
        let (product, one) = (emit.require(product, Range::SAFE), emit.integer(1));
        let size = emit.arithmetic(NumOp::Abs, &[product]);
        let signs = [emit.arithmetic(NumOp::IntSub, &[size, one]), emit.arithmetic(NumOp::IntAdd, &factors)];
        let signs = signs.map(|sign| emit.require(sign, Range::SAFE));
        let sign = emit.arithmetic(NumOp::Max, &signs);
        emit.require(sign, NOT_NEGATIVE);
    }
    product
}

/// The general version can enter a loop's version at any turn. This guards that each variable is then something that
/// the guarded turns alone could have made it, so that it can keep the representation that they give it.
pub fn guard_loop_variables(function: &mut Function, world: World, initial_types: &[Ty]) {
    let params: Vec<_> =
        function.params().iter().map(|&param| (param, function.ty(param))).take(initial_types.len()).collect();
    let cfg = Cfg::new(function);
    params.iter().zip(initial_types).for_each(|(&(param, ty), &initial)| function.values[param].ty = ty.meet(initial));
    let types = infer(function, &cfg, world, Effort::FixedPoint);
    params.iter().for_each(|&(param, ty)| function.values[param].ty = ty);

    let entry = function.entry;
    let Term::Jump(edge) = function.blocks[entry].term.clone() else { return };
    let variables = function.blocks[edge.target].params.clone();
    let (mut emit, insts) = Emitter::rebuild(function, entry);
    let (checkpoint, rest) = insts.split_first().expect("a version starts with a checkpoint");
    emit.keep(*checkpoint);
    for (variable, &arg) in variables.into_iter().zip(&edge.args) {
        let param = root(emit.function, arg);
        let is_better = |ty: &Ty| !ty.is_never() && ty.repr() != emit.function.ty(param).repr();
        let Some(ty) = types[variable].filter(is_better) else { continue };
        match ty.range() {
            _ if !params.iter().any(|&(own, _)| own == param) => {}
            Some(range) if range.lo < range.hi => _ = emit.require(param, range),
            None if ty.is(Kinds::NUMBER) => emit.guard(Op::Is(Kinds::NUMBER), &[param]),
            _ => {}
        }
    }
    rest.iter().for_each(|&inst| emit.keep(inst));
}

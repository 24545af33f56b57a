//! What is known of values at a point in a function: their types, narrowed by the tests that dominate the point.
//!
//! An instruction's own type may draw on these facts, so it holds only where the instruction stands.

use cranelift_entity::SecondaryMap;
use medlar_ir::cfg::Cfg;
use medlar_ir::{BlockId, Comparison, Function, Kinds, NumOp, Numbers, Op, Range, Term, Ty, Value};

use crate::budget;
use crate::effects::World;
use crate::graph::{as_integer, root, split_offset};

pub struct Facts<'a> {
    world: World<'a>,
    /// Stand in for the types in the function, while they are being inferred.
    pub types: SecondaryMap<Value, Option<Ty>>,
    /// By root.
    known: SecondaryMap<Value, Option<Known>>,
    undo: Vec<(Value, Option<Known>)>,
    orders: Vec<Order>,
    /// Integers, by root, with a value that each does not have.
    exclusions: Vec<(Value, i32)>,
    scopes: Vec<(BlockId, Mark)>,
}

#[derive(Clone, Copy)]
struct Known {
    ty: Ty,
    /// An `Assume` that holds the value in a better representation.
    witness: Option<Value>,
}

/// `lower < upper`, or `<=`.
struct Order {
    lower: Value,
    upper: Value,
    is_strict: bool,
}

#[derive(Clone, Copy)]
pub struct Mark(usize, usize, usize);

impl<'a> Facts<'a> {
    pub fn new(world: World<'a>) -> Self {
        let (types, known) = Default::default();
        Self { world, types, known, undo: Vec::new(), orders: Vec::new(), exclusions: Vec::new(), scopes: Vec::new() }
    }

    pub fn mark(&self) -> Mark {
        Mark(self.undo.len(), self.orders.len(), self.exclusions.len())
    }

    pub fn forget_since(&mut self, mark: Mark) {
        for (value, before) in self.undo.drain(mark.0..).rev() {
            self.known[value] = before;
        }
        self.orders.truncate(mark.1);
        self.exclusions.truncate(mark.2);
    }

    /// Moves to the start of a block. Blocks must come in `graph::preorder`, which may start again.
    pub fn enter(&mut self, function: &Function, cfg: &Cfg, block: BlockId) {
        while let Some((_, mark)) = self.scopes.pop_if(|(open, _)| Some(*open) != cfg.immediate_dominator(block)) {
            self.forget_since(mark);
        }
        self.scopes.push((block, self.mark()));
        let mut entries = cfg.predecessors[block].iter().filter(|&&from| !cfg.dominates(block, from));
        if let (Some(&from), None) = (entries.next(), entries.next()) {
            let term = &function.blocks[from].term;
            if let Some(index) = term.edges().iter().position(|edge| edge.target == block) {
                self.take_edge(function, term, index);
            }
        }
    }

    pub fn ty(&self, function: &Function, value: Value) -> Ty {
        let own = self.own_type(function, value);
        self.known[root(function, value)].map_or(own, |known| own.meet(known.ty))
    }

    fn own_type(&self, function: &Function, value: Value) -> Ty {
        self.types[value].unwrap_or_else(|| function.ty(value))
    }

    pub fn range(&self, function: &Function, value: Value) -> Option<Range> {
        self.ty(function, value).range()
    }

    pub fn witness(&self, function: &Function, value: Value) -> Option<Value> {
        self.known[root(function, value)]?.witness
    }

    pub fn narrow(&mut self, function: &Function, value: Value, ty: Ty) {
        let root = root(function, value);
        let before = self.known[root].unwrap_or(Known { ty, witness: None });
        self.learn(root, Known { ty: self.own_type(function, value).meet(before.ty).meet(ty), ..before });
    }

    pub fn add_witness(&mut self, function: &Function, assume: Value) {
        self.learn(root(function, assume), Known { ty: self.ty(function, assume), witness: Some(assume) });
    }

    fn learn(&mut self, root: Value, known: Known) {
        self.undo.push((root, self.known[root].replace(known)));
    }

    /// Learns what taking an edge implies. Returns false if it cannot be taken.
    pub fn take_edge(&mut self, function: &Function, term: &Term, index: usize) -> bool {
        match term {
            Term::Branch(condition, _) => self.assume(function, *condition, index == 0),
            Term::Switch(value, cases, _) => {
                let subject = root(function, *value);
                let mut recent = self.exclusions.iter().rev().take(budget::FACTS_SEARCHED);
                match cases.get(index) {
                    Some(&case) if recent.any(|&excluded| excluded == (subject, case)) => return false,
                    Some(_) => {}
                    None => self.exclusions.extend(cases.iter().map(|&case| (subject, case))),
                }
                let possible = match (cases.get(index), self.range(function, *value)) {
                    (Some(&case), Some(_)) => Ty::int(Range::new(case.into(), case.into())),
                    (None, Some(range)) => without(range, |integer| cases.iter().any(|&case| integer == case.into())),
                    (_, None) => return true,
                };
                self.narrow(function, *value, possible);
                !self.ty(function, *value).is_never()
            }
            Term::Invoke(inst, _) if index == 0 => !self.world.never_returns(&function.values[*inst].op),
            Term::Invoke(inst, _) => self.world.may_throw(&function.values[*inst].op),
            _ => true,
        }
    }

    /// Learns the value of a condition. Returns false if it is known to have the other.
    pub fn assume(&mut self, function: &Function, condition: Value, truth: bool) -> bool {
        if self.ty(function, condition).test(Kinds::TRUE) == Some(!truth) {
            return false;
        }
        self.narrow(function, condition, Ty::boolean(Some(truth)));
        let inst = &function.values[root(function, condition)];
        let Some(&first) = inst.args.first() else { return true };
        let ty = self.ty(function, first);
        match inst.op {
            Op::Not if function.values[first].op != Op::Not => return self.assume(function, first, !truth),
            Op::Is(kinds) => self.narrow(function, first, if truth { ty.only(kinds) } else { ty.without(kinds) }),
            Op::Truthy => self.narrow(function, first, ty.when_truthy(truth)),
            Op::IsInteger(range) if truth => self.narrow(function, first, Ty::int(range)),
            Op::InBounds(_) if truth => self.narrow(function, inst.args[1], Ty::int(Range::U32)),
            Op::StrictEq | Op::Same | Op::Compare(Comparison::Eq) => {
                self.assume_equality(function, first, inst.args[1], truth);
                self.assume_equality(function, inst.args[1], first, truth);
            }
            Op::Compare(comparison) => {
                let (second, is_strict) = (inst.args[1], comparison == Comparison::Lt);
                if truth {
                    self.assume_order(function, first, second, is_strict);
                } else if ty.range().is_some() && self.range(function, second).is_some() {
                    // Without NaN, one order or the other holds.
                    self.assume_order(function, second, first, !is_strict);
                }
            }
            _ => {}
        }
        true
    }

    fn assume_equality(&mut self, function: &Function, value: Value, other: Value, truth: bool) {
        let (ty, other_ty) = (self.ty(function, value), self.ty(function, other));
        if truth {
            // Equal is not identical: there are two zeros, and a string may have an atom's text.
            let numbers = match (ty.numbers(), other_ty.numbers()) {
                (_, Numbers::None) => Numbers::None,
                (Numbers::Int(_), exact @ Numbers::Int(_)) => exact,
                (_, Numbers::Int(range)) if !range.contains(0) => Numbers::Int(range),
                (own, _) => own,
            };
            let strings = if other_ty.may_be(Kinds::STRING) { Kinds::STRING } else { Kinds::empty() };
            self.narrow(function, value, Ty::new(other_ty.kinds() | strings, numbers));
        } else if let (Some(range), Some(excluded)) = (ty.range(), as_integer(function, other)) {
            self.narrow(function, value, without(range, |integer| integer == excluded));
        }
    }

    fn assume_order(&mut self, function: &Function, lower: Value, upper: Value, is_strict: bool) {
        self.orders.push(Order { lower: root(function, lower), upper: root(function, upper), is_strict });
        if let (Some(a), Some(b)) = (self.range(function, lower), self.range(function, upper)) {
            let gap = i64::from(is_strict);
            if a.lo + gap <= b.hi {
                self.narrow_sum(function, lower, Range::new(a.lo, b.hi - gap));
                self.narrow_sum(function, upper, Range::new(a.lo + gap, b.hi));
            }
        }
    }

    /// Narrows an integer, and the one that it is an offset from.
    fn narrow_sum(&mut self, function: &Function, value: Value, range: Range) {
        self.narrow(function, value, Ty::int(range));
        let (base, offset) = self.split_offset(function, value);
        if offset != 0 {
            self.narrow(
                function,
                base,
                Ty::int(Range::new(range.lo.saturating_sub(offset), range.hi.saturating_sub(offset))),
            );
        }
    }

    /// A number's type, with what has been learnt since of the one that it is an offset from.
    fn numbers_of_sum(&self, function: &Function, value: Value) -> Numbers {
        let (numbers, (base, offset)) = (self.ty(function, value).numbers(), self.split_offset(function, value));
        let shifted =
            self.range(function, base).and_then(|base| NumOp::Add.integer_range(base, Range::new(offset, offset)));
        shifted.map_or(numbers, |range| numbers.meet(Numbers::Int(range)))
    }

    /// Whether a comparison has shown that `lower < upper`, or that `lower <= upper`.
    pub fn is_ordered(&self, function: &Function, lower: Value, upper: Value, is_strict: bool) -> bool {
        let (lower, lower_offset) = self.split_offset(function, lower);
        let (upper, upper_offset) = self.split_offset(function, upper);
        self.orders.iter().rev().take(budget::FACTS_SEARCHED).any(|order| {
            let (below, below_offset) = self.split_offset(function, order.lower);
            let (above, above_offset) = self.split_offset(function, order.upper);
            if (below, above) != (lower, upper) {
                return false;
            }
            let slack = (upper_offset - above_offset) - (lower_offset - below_offset);
            slack > 0 || slack == 0 && (order.is_strict || !is_strict) || {
                let are_integers = self.range(function, lower).and(self.range(function, upper)).is_some();
                are_integers && slack == -1 && order.is_strict && !is_strict
            }
        })
    }

    /// Only a sum of integers is exact.
    fn split_offset(&self, function: &Function, value: Value) -> (Value, i64) {
        let (base, offset) = split_offset(function, value);
        let is_exact = offset != 0 && self.range(function, value).and(self.range(function, base)).is_some();
        if is_exact { (base, offset) } else { (root(function, value), 0) }
    }

    /// The type of an instruction that stands here.
    pub fn result(&self, function: &Function, value: Value) -> Ty {
        let inst = &function.values[value];
        let met = self.derive(function, value).map_or(inst.ty, |derived| inst.ty.meet(derived));
        if met.is_never() && inst.op != Op::Assume { inst.ty } else { met }
    }

    /// What the operands say of an instruction's result, if they say anything.
    pub fn derive(&self, function: &Function, value: Value) -> Option<Ty> {
        let inst = &function.values[value];
        let arg = |index: usize| self.ty(function, inst.args[index]);
        Some(match inst.op {
            Op::Assume => arg(0),
            Op::Is(kinds) => Ty::boolean(arg(0).test(kinds)),
            Op::Truthy => Ty::boolean(arg(0).truthiness()),
            Op::Not => Ty::boolean(arg(0).test(Kinds::FALSE)),
            Op::StrictEq | Op::Same => Ty::boolean(arg(0).strict_equality(arg(1))),
            Op::Compare(comparison) => Ty::boolean(self.compare(function, comparison, inst.args[0], inst.args[1])),
            Op::IsInteger(range) if arg(0).is_within(Ty::int(range)) => Ty::boolean(Some(true)),
            Op::IsInteger(range) if arg(0).meet(Ty::int(range)).is_never() => Ty::boolean(Some(false)),
            Op::Select => self.chosen(function, &inst.args, true).join(self.chosen(function, &inst.args, false)),
            Op::ToNumber => Ty::number(arg(0).to_number()),
            Op::Num(op) => Ty::number(self.arithmetic(function, op, inst.args[0], inst.args[inst.args.len() - 1])),
            Op::Call(callee) => self.world.image.functions[callee].result,
            _ => return None,
        })
    }

    /// What a `Select` gives when its condition has this value.
    fn chosen(&self, function: &Function, args: &[Value], truth: bool) -> Ty {
        let (test, choice) = (&function.values[args[0]], args[if truth { 1 } else { 2 }]);
        let ty = self.ty(function, choice);
        let (Op::Compare(Comparison::Lt | Comparison::Le), &[a, b]) = (&test.op, &test.args[..]) else { return ty };
        let (lower, upper) = if truth { (a, b) } else { (b, a) };
        match self.range(function, lower).zip(self.range(function, upper)) {
            Some((_, above)) if root(function, choice) == root(function, lower) => {
                ty.meet(Ty::int(Range::new(i64::MIN, above.hi)))
            }
            Some((below, _)) if root(function, choice) == root(function, upper) => {
                ty.meet(Ty::int(Range::new(below.lo, i64::MAX)))
            }
            _ => ty,
        }
    }

    fn compare(&self, function: &Function, comparison: Comparison, a: Value, b: Value) -> Option<bool> {
        comparison.decide(self.numbers_of_sum(function, a), self.numbers_of_sum(function, b)).or_else(|| {
            let is_ordered = |lower, upper, is_strict| self.is_ordered(function, lower, upper, is_strict);
            let is_strict = comparison == Comparison::Lt;
            if comparison == Comparison::Eq {
                (is_ordered(a, b, true) || is_ordered(b, a, true)).then_some(false)
            } else if is_ordered(a, b, is_strict) {
                Some(true)
            } else {
                is_ordered(b, a, !is_strict).then_some(false)
            }
        })
    }

    fn arithmetic(&self, function: &Function, op: NumOp, a: Value, b: Value) -> Numbers {
        let (left, right) = (self.ty(function, a).numbers(), self.ty(function, b).numbers());
        let Some((x, y)) = left.range().zip(right.range()) else { return op.result(left, right) };
        let exact = |range: Range| match op {
            // These may pass the safe range until a guard has checked them.
            NumOp::IntAdd | NumOp::IntSub | NumOp::IntMul => Some(Numbers::Int(range)),
            _ => range.is_within(Range::SAFE).then_some(Numbers::Int(range)),
        };
        let at_least = |lo: i64| op.integer_range(x, y)?.meet(Range::new(lo, i64::MAX));
        let range = match op {
            NumOp::Mul | NumOp::IntMul if root(function, a) == root(function, b) => at_least(0),
            NumOp::Sub | NumOp::IntSub if self.is_ordered(function, b, a, false) => {
                at_least(self.is_ordered(function, b, a, true).into())
            }
            NumOp::IntAdd | NumOp::IntSub | NumOp::IntMul => op.integer_range(x, y),
            _ => None,
        };
        range.and_then(exact).unwrap_or_else(|| op.result(left, right))
    }

    /// Passes an instruction of this type. Returns false if control cannot.
    pub fn pass(&mut self, function: &Function, value: Value, ty: Ty) -> bool {
        let inst = &function.values[value];
        match inst.op {
            Op::Assume => {
                self.narrow(function, inst.args[0], ty);
                !ty.is_never()
            }
            Op::Guard => self.assume(function, inst.args[0], true),
            ref op => !self.world.never_returns(op),
        }
    }
}

/// Trims excluded integers off the ends of a range.
fn without(mut range: Range, is_excluded: impl Fn(i64) -> bool) -> Ty {
    while range.lo <= range.hi && is_excluded(range.lo) {
        range.lo += 1;
    }
    while range.lo <= range.hi && is_excluded(range.hi) {
        range.hi -= 1;
    }
    if range.lo <= range.hi { Ty::int(range) } else { Ty::NEVER }
}

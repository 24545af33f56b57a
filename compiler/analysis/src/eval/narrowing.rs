//! What the outcome of a test tells about the values in it.

use medlar_ir::{BinaryOp, Const, JsOp, Kinds, Numbers, Op, Range, Value};

use super::Step;
use crate::flow::Frame;
use crate::heap::Key;
use crate::plan::{Plan, Receiver};
use crate::prepare::{as_property_read, origin_of};
use crate::solver::Analysis;
use crate::types::{Item, Type};

/// A condition, how it came out, and which of its operands is in question.
#[derive(Clone, Copy)]
struct Test {
    condition: Value,
    outcome: bool,
    operand: usize,
}

impl Analysis<'_> {
    pub(super) fn narrow(&mut self, step: &Step) -> Type {
        let function = step.frame.function();
        if function.as_const(step.args[2]).is_none() {
            let either = step.operands[1..].iter().fold(Type::NEVER, |all, &one| self.union(all, one));
            return self.meet(either, step.operands[0].ty);
        }
        let (subject, condition) = (origin_of(function, step.args[0]), step.args[1]);
        let outcome = function.as_const(step.args[2]) == Some(Const::Bool(true));
        let mut narrowed = step.operands[0];
        for (operand, &tested) in function.values[condition].args.iter().enumerate() {
            let test = Test { condition, outcome, operand };
            if origin_of(function, tested) == subject {
                narrowed = self.passing(step.frame, test, narrowed);
            } else if let Some((_, key)) = as_property_read(function, tested).filter(|it| it.0 == subject) {
                narrowed = self.with_passing_property(step.frame, test, narrowed, key);
            }
        }
        narrowed
    }

    /// The objects whose property can pass the test: a member of a discriminated union, for one.
    fn with_passing_property(&mut self, frame: &Frame, test: Test, of: Type, key: Const) -> Type {
        let of = self.without(of, Kinds::NULLISH);
        let Some(key) = Key::of_const(key, &self.program.tables.atoms) else { return of };
        self.retain(of, |this, item| {
            let Item::Object(object, _) = item else { return true };
            let found = this.find(Receiver::Object(object), &[key]);
            let value = this.value_of(&found).or(if found.may_be_absent { Kinds::UNDEFINED } else { Kinds::empty() });
            found.may_run_code() || !this.passing(frame, test, value).is_never()
        })
    }

    /// The part of a type that can be the test's operand.
    fn passing(&mut self, frame: &Frame, Test { condition, outcome, operand }: Test, of: Type) -> Type {
        let inst = &frame.function().values[condition];
        let other = || frame.type_of(inst.args[1 - operand]);
        match inst.op {
            Op::Is(kinds) => self.only(of, if outcome { kinds } else { !kinds }),
            Op::Truthy => self.when_truthy(of, outcome),
            Op::StrictEq if outcome => self.when_equal(of, other()),
            Op::StrictEq => self.when_unequal(of, other()),
            Op::Js(JsOp::Binary(op @ (BinaryOp::Lt | BinaryOp::Le | BinaryOp::Gt | BinaryOp::Ge))) => {
                let is_below = matches!(op, BinaryOp::Lt | BinaryOp::Le) ^ (operand == 1) == outcome;
                let gap = i64::from(matches!(op, BinaryOp::Lt | BinaryOp::Gt) == outcome);
                match (of.ty.numbers(), other().ty.range()) {
                    (Numbers::Int(range), Some(bound)) => {
                        let (lo, hi) = if is_below { (range.lo, bound.hi - gap) } else { (bound.lo + gap, range.hi) };
                        of.with_numbers(range.meet(Range::new(lo, hi)).map_or(Numbers::None, Numbers::Int))
                    }
                    _ => of,
                }
            }
            Op::Js(JsOp::Has) if operand == 0 => {
                let keys = self.keys_of(other());
                self.retain(of, |this, item| {
                    !matches!(item, Item::Object(it, _) if this.find(Receiver::Object(it), &keys).presence() == Some(!outcome))
                })
            }
            Op::Js(JsOp::Call { .. })
                if operand == 2 && self.sole_object(frame.type_of(inst.args[0])) == Some(self.builtin("isArray")) =>
            {
                // An untracked object may be a proxy of an array.
                let arrays = if of.is_open(Kinds::OBJECT) { Kinds::OBJECT } else { Kinds::ARRAY };
                self.only(of, if outcome { arrays } else { !Kinds::ARRAY })
            }
            Op::Js(JsOp::HasFlags(flags)) => self.retain(
                of,
                |this, item| !matches!(item, Item::Object(it, _) if this.has_flags(it, flags) == Some(!outcome)),
            ),
            Op::Js(JsOp::Binary(BinaryOp::InstanceOf)) if operand == 0 => {
                let Plan::TrueFor(instances) = &frame.facts.plans[condition] else { return of };
                let of = if outcome { self.only(of, Kinds::OBJECT) } else { of };
                self.retain(of, |_, item| !matches!(item, Item::Object(it, _) if instances.contains(&it) != outcome))
            }
            _ => of,
        }
    }
}

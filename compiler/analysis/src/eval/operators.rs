//! Operators.

use medlar_ir::{BinaryOp, JsOp, Kinds, Numbers, Range};

use super::{Outcome, Step, plain};
use crate::heap::{Key, ObjectId};
use crate::operators::{Native, Operator};
use crate::plan::{Plan, Receiver};
use crate::solver::Analysis;
use crate::types::Type;

impl Analysis<'_> {
    pub(super) fn evaluate_operator(&mut self, step: &Step, op: JsOp) -> Outcome {
        let operands = step.operands;
        let operator = Operator::of(op).expect("it is an operator");
        if operands.iter().all(|operand| operand.is(operator.native_kinds)) {
            return plain(native_result(operator.native, operands));
        }
        let shortcut = match op {
            JsOp::Binary(BinaryOp::InstanceOf) => self.instances_of(operands[0], operands[1]),
            JsOp::Binary(BinaryOp::Pow) => exact_power(operands[0], operands[1]).map(|it| plain(it.into())),
            _ => None,
        };
        shortcut.unwrap_or_else(|| {
            let (helper, result) = self.call_helper(operator.helper, operands);
            (result, Plan::Helper(helper))
        })
    }

    /// Decides `instanceof` for each object, where the chains are known and end at a static prototype.
    fn instances_of(&mut self, value: Type, class: Type) -> Option<Outcome> {
        let class = Receiver::Object(self.sole_object(class)?);
        let hook = Key::of_const(self.program.helper("SymbolHasInstance"), &self.program.tables.atoms)?;
        if self.find(class, &[hook]).place?.holder != self.builtin("FunctionPrototype") {
            return None;
        }
        let prototype = self.find(class, &[Key::Name(self.names.prototype)]);
        let prototype = prototype.place.map(|_| self.value_of(&prototype)).and_then(|it| self.sole_object(it))?;
        self.static_id(prototype)?;
        let candidates = self.objects_in(value);
        let mut instances = Vec::new();
        for &object in &candidates {
            if self.inherits_from(object, prototype)? {
                instances.push(object);
            }
        }
        let always = instances.len() == candidates.len() && value.is(Kinds::OBJECT);
        Some((Type::boolean((always || instances.is_empty()).then_some(always)), Plan::TrueFor(instances)))
    }

    fn inherits_from(&mut self, mut object: ObjectId, ancestor: ObjectId) -> Option<bool> {
        for _ in 0..crate::budget::ANCESTORS {
            let prototypes = self.prototype_of(object);
            if prototypes.is(Kinds::NULL) {
                return Some(false);
            }
            object = self.sole_object(prototypes)?;
            if object == ancestor {
                return Some(true);
            }
        }
        None
    }
}

fn native_result(native: Native, operands: &[Type]) -> Type {
    let (first, last) = (operands[0].ty.to_number(), operands[operands.len() - 1].ty.to_number());
    match native {
        Native::None => Type::NEVER,
        Native::Identity => operands[0],
        Native::ToNumber => first.into(),
        Native::Num(op, constant) => op.result(first, constant.map_or(last, Numbers::of)).into(),
        Native::Compare(comparison) => Type::boolean(comparison.decide(first, last)),
        Native::CompareSwapped(comparison) => Type::boolean(comparison.decide(last, first)),
    }
}

/// A power of constant integers that is a safe integer, or a power of two.
fn exact_power(base: Type, exponent: Type) -> Option<Numbers> {
    let integer = |of: Type| of.ty.range().filter(|range| range.lo == range.hi).map(|range| range.lo);
    let (base, exponent) = (integer(base)?, integer(exponent)?);
    if base == 2 && (-1022..=1023).contains(&exponent) {
        return Some(Numbers::of(f64::from_bits(((exponent + 1023) as u64) << 52)));
    }
    let power = base.checked_pow(exponent.try_into().ok()?).filter(|&power| Range::SAFE.contains(power))?;
    Some(Numbers::of(power as f64))
}

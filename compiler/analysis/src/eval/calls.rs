//! Calls and `new`.

use medlar_ir::{Const, JsOp, Kinds, Op, ShapeFlags, Value};

use super::{Outcome, Step};
use crate::budget;
use crate::construction::PlannedField;
use crate::heap::{Key, ObjectId};
use crate::instance::{Arguments, Arity};
use crate::plan::{CallPlan, Plan, Receiver, Target};
use crate::prepare::{IMPLICIT_PARAMS, origin_of};
use crate::solver::Analysis;
use crate::types::{Item, Type};

impl Analysis<'_> {
    pub(super) fn evaluate_call(&mut self, step: &Step, op: JsOp) -> Outcome {
        let (JsOp::Call { text, spread } | JsOp::Construct { text, spread, .. }) = op else {
            unreachable!("it is a call")
        };
        let constructs = matches!(op, JsOp::Construct { .. });
        let mut plan = CallPlan { forwarded: self.forwarded_arguments(step).filter(|_| spread), ..CallPlan::default() };

        let functions = self.only(step.operands[0], Kinds::FUNCTION);
        let callees = self.retain(functions, |this, item| {
            !constructs
                || matches!(item, Item::Object(it, _) if this.objects[it].flags.contains(ShapeFlags::CONSTRUCTOR))
        });
        if callees != step.operands[0] || constructs && callees.is_open(Kinds::OBJECT) {
            let text = self.type_of_const(Const::String(text));
            let helper = if constructs { "throwNotConstructor" } else { "throwNotCallable" };
            plan.on_bad_callee = Some(self.call_helper(helper, &[text]).0);
        }

        let listed: Vec<Type> = match &plan.forwarded {
            Some(params) => params.iter().map(|&param| step.frame.type_of(param)).collect(),
            None if spread => Vec::new(),
            None => step.operands[2..].to_vec(),
        };
        let spread = (spread && plan.forwarded.is_none()).then(|| self.spread_elements(step.operands[2]));
        let (this, new_target) = match constructs {
            true => (Type::UNDEFINED, self.only(step.operands[1], Kinds::FUNCTION)),
            false => (step.operands[1], Type::UNDEFINED),
        };
        let pending = self.fields_to_come(step);
        let mut arguments =
            Arguments { this, new_target, listed: &listed, spread, pending: &pending, is_incidental: false };

        let is_guessed = callees.is_open(Kinds::OBJECT);
        let targets = match is_guessed {
            true if constructs || spread.is_some() => Vec::new(),
            true => self.guess_callees(step),
            false => self.direct_targets(callees),
        };
        arguments.is_incidental = is_guessed;
        let others = self.retain(callees, |_, item| !matches!(item, Item::Object(it, _) if targets.contains(&it)));
        let mut result = Type::NEVER;
        if !others.is_never() {
            plan.through_table = true;
            result = self.call_all_through_table(others, &arguments);
            // Coroutines and some of the library's closures end by returning the hole, even once they are untracked.
            let expects_hole = step.frame.body.tested_for_hole.contains(step.value);
            if expects_hole && is_guessed && self.is_in_prelude(step.frame.instance) {
                result = result.or(Kinds::HOLE);
            }
        }
        if !targets.is_empty() {
            let lookups = self.method_lookups(step).filter(|_| !constructs && !plan.through_table);
            plan.by_receiver = lookups.as_ref().is_some_and(|it| it.iter().all(|it| self.sole_object(it.1).is_some()));
            let is_own_target = constructs && step.args[0] == step.args[1];
            for function in targets {
                let yields_it = |it: &&(Receiver, Type)| self.objects_in(it.1).contains(&function);
                let receivers: Vec<_> = lookups.iter().flatten().filter(yields_it).map(|it| it.0).collect();
                if lookups.is_some() {
                    arguments.this = receivers.iter().fold(Type::NEVER, |joined, &receiver| {
                        let receiver = self.type_of_receiver(receiver, this);
                        self.join(joined, receiver)
                    });
                }
                if is_own_target {
                    arguments.new_target = self.type_of_object(function);
                }
                if arguments.this.is_never() || arguments.new_target.is_never() {
                    continue;
                }
                let (instance, returned) = self.call_directly(function, &arguments);
                result = self.join(result, returned);
                plan.targets.push(Target { function, receivers, instance });
            }
        }
        (if constructs { self.only(result, Kinds::OBJECT) } else { result }, Plan::Call(plan.into()))
    }

    /// Many of the library's functions among the program's own are most likely what a dictionary inherits.
    fn direct_targets(&self, callees: Type) -> Vec<ObjectId> {
        let mut targets = self.objects_in(callees);
        if targets.iter().filter(|&&it| self.is_common(it)).count() > budget::DIRECT_LIBRARY_TARGETS {
            targets.retain(|&it| !self.is_common(it));
        }
        if targets.len() > self.effort.direct_targets { Vec::new() } else { targets }
    }

    /// For a method call, what looking the method up gives for each receiver.
    fn method_lookups(&self, step: &Step) -> Option<Vec<(Receiver, Type)>> {
        let function = step.frame.function();
        let method = origin_of(function, step.args[0]);
        let (inst, Plan::Property(lookup)) = (&function.values[method], &step.frame.facts.plans[method]) else {
            return None;
        };
        let is_method = matches!(inst.op, Op::Js(JsOp::Get(_)))
            && origin_of(function, inst.args[0]) == origin_of(function, step.args[1])
            && lookup.by_number.is_empty()
            && !step.frame.type_of(inst.args[0]).is_open(Kinds::OBJECT)
            && !step.operands[1].is_open(Kinds::OBJECT)
            && !step.operands[0].is_open(Kinds::OBJECT);
        let receivers = self.receivers(step.operands[1]);
        let cases = lookup.by_name.iter().filter(|case| receivers.contains(&case.receiver) && !case.result.is_never());
        is_method.then(|| cases.map(|case| (case.receiver, case.result)).collect())
    }

    /// The caller's own parameters, if the call spreads nothing but those.
    fn forwarded_arguments(&self, step: &Step) -> Option<Vec<Value>> {
        let rest = *step.args.get(2).filter(|&&rest| step.frame.body.uses[rest] == 1)?;
        let Op::Js(JsOp::Rest(from)) = step.frame.function().values[rest].op else { return None };
        let Arity::Exactly(count) = self.instances[step.frame.instance].context.arity else { return None };
        Some((from as usize..count).map(|index| step.frame.params[IMPLICIT_PARAMS + index]).collect())
    }

    fn spread_elements(&mut self, arrays: Type) -> Type {
        self.objects_in(arrays).into_iter().fold(Type::NEVER, |joined, array| {
            let elements = self.read_own(array, Key::Element).value;
            self.join(joined, elements)
        })
    }

    /// The fields that are sure to be added to the object that this instruction yields, before anything sees it.
    pub(super) fn fields_to_come(&self, step: &Step) -> Vec<PlannedField> {
        let instance = &self.instances[step.frame.instance];
        let may_plan = self.optimize || self.is_in_prelude(step.frame.instance);
        let Some(construction) = step.frame.body.constructions.of(step.value).filter(|_| may_plan) else {
            return Vec::new();
        };
        let is_new = |field: &&PlannedField| construction.fields.iter().all(|it| it.key != field.key);
        let later = instance.context.pending.iter().filter(|_| construction.stays_unseen).filter(is_new);
        construction.fields.iter().chain(later).copied().take(budget::PLANNED_FIELDS).collect()
    }

    pub(super) fn has_flags(&mut self, object: ObjectId, flags: ShapeFlags) -> Option<bool> {
        let may_be_closed = flags.contains(ShapeFlags::NOT_EXTENSIBLE)
            && self.state_of(object).contains(crate::heap::ObjectState::NOT_EXTENSIBLE);
        let always = self.objects[object].flags.intersects(flags);
        (always || !may_be_closed && object != ObjectId::UNTRACKED).then_some(always)
    }
}

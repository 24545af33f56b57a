//! The operations of the user's code that are left to run time.

use medlar_ir::origins::Extent;
use medlar_ir::{BinaryOp, JsOp, Kinds, Op, UnaryOp};
use rustc_hash::FxHashSet;

use super::causes::{Cause, Flow, Why};
use super::describe::Described;
use crate::heap::{Key, ObjectState};
use crate::instance::InstanceId;
use crate::plan::{Access, Plan, PropertyPlan, Receiver};
use crate::solver::Site;

pub struct Dynamic {
    /// As a stack trace would give it, and the whole expression.
    pub position: Extent,
    pub expression: Extent,
    pub operation: Operation,
    pub cause: Option<Cause>,
}

pub enum Operation {
    /// The property, if it has one name, of an object that is not tracked.
    UntrackedAccess(Option<String>),
    /// The property, and a receiver in which it has no field.
    LooseProperty(String, String),
    ComputedKey,
    UntrackedCall,
    ManyTargets(usize),
    /// With the operand that is of several kinds.
    MixedOperand(Described),
}

impl Flow<'_> {
    /// Each once, however many copies it is in.
    pub fn dynamic_operations(&self, instances: &[InstanceId]) -> Vec<Dynamic> {
        let (mut seen, mut found) = (FxHashSet::default(), Vec::new());
        for &id in instances {
            let instance = &self.analysis.instances[id];
            for (value, plan) in instance.facts.plans.iter() {
                let site = (id, value);
                let Some(position) = self.analysis.position_of(site).filter(|it| !seen.contains(it)) else { continue };
                let Some((operation, cause)) = self.classify(site, plan) else { continue };
                let expression = self.analysis.extent_of(site).unwrap_or(position);
                seen.insert(position);
                found.push(Dynamic { position, expression, operation, cause });
            }
        }
        found
    }

    fn classify(&self, site: Site, plan: &Plan) -> Option<(Operation, Option<Cause>)> {
        let inst = self.inst(site)?;
        let operands = || inst.args.iter().map(|&arg| (site.0, arg));
        let first = operands().next()?;
        match (plan, &inst.op) {
            (Plan::Property(plan), _) => self.classify_access(first, plan),
            (Plan::Call(plan), _) if plan.through_table && self.type_of(first).is_open(Kinds::OBJECT) => {
                Some((Operation::UntrackedCall, self.why_untracked(first)))
            }
            (Plan::Call(plan), _) if plan.through_table => {
                Some((Operation::ManyTargets(self.analysis.objects_in(self.type_of(first)).len()), None))
            }
            (_, Op::Js(JsOp::Binary(BinaryOp::InstanceOf | BinaryOp::LooseEq))) => None,
            (_, Op::Js(JsOp::Unary(UnaryOp::ToString | UnaryOp::ToKey | UnaryOp::TypeOf))) => None,
            (Plan::Helper(_), Op::Js(JsOp::Binary(_) | JsOp::Unary(_))) => {
                let others = Kinds::STRING | Kinds::BIGINT | Kinds::OBJECT;
                let mixed =
                    operands().find(|&it| self.type_of(it).may_be(Kinds::NUMBER) && self.type_of(it).may_be(others))?;
                let cause = match self.type_of(mixed).is_open(Kinds::OBJECT) {
                    true => self.why_untracked(mixed),
                    // An object is seldom the result of the operator itself, so it leads to the real source.
                    false if self.type_of(mixed).may_be(Kinds::OBJECT) => self.source_of_kinds(mixed, Kinds::OBJECT),
                    false => self.source_of_kinds(mixed, others),
                };
                Some((Operation::MixedOperand(self.analysis.describe(self.type_of(mixed), 0)), cause))
            }
            _ => None,
        }
    }

    fn classify_access(&self, receiver: Site, plan: &PropertyPlan) -> Option<(Operation, Option<Cause>)> {
        let analysis = self.analysis;
        let case =
            plan.case_lists().into_iter().flatten().find(|it| matches!(it.access, Access::Dynamic | Access::Slow))?;
        let key = plan.name.and_then(|name| Key::of_const(name, &analysis.program.tables.atoms));
        let name = key.and_then(|key| analysis.key_name(key));
        if self.type_of(receiver).is_open(Kinds::OBJECT) {
            return Some((Operation::UntrackedAccess(name), self.why_untracked(receiver)));
        }
        let (Some(key), Some(name)) = (key, name) else { return Some((Operation::ComputedKey, None)) };
        let Receiver::Object(object) = case.receiver else {
            return Some((Operation::LooseProperty(name, "primitive".into()), None));
        };
        let is_fixed = analysis.objects[object].fixed_keys().any(|it| it == key);
        let added = self.stores(object, key).iter().filter(|_| !is_fixed).find_map(|it| self.in_user_code(it.at));
        let escaped = analysis.objects[object].state.contains(ObjectState::ESCAPED).then(|| self.escape_of(object));
        let reshaped = self.reshaped.get(&object).and_then(|&site| self.in_user_code(site));
        let cause =
            reshaped.map(|at| Cause { at, why: Why::Reshaped }).or(added.map(|at| Cause { at, why: Why::AddedLater }));
        Some((
            Operation::LooseProperty(name, analysis.object_name(object, 0)),
            cause.or(escaped.flatten().map(|at| Cause { at, why: Why::Escaped })),
        ))
    }
}

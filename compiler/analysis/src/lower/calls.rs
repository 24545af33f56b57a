//! Calls.

use medlar_ir::{Args, Const, JsOp, Kinds, Op, ShapeFlags, Ty, Value};

use super::body::{Body, Step};
use super::dispatch::Path;
use crate::instance::InstanceId;
use crate::plan::{CallPlan, Receiver};

impl Body<'_, '_> {
    pub fn lower_call(&mut self, op: JsOp, step: &Step, plan: &CallPlan) -> Value {
        let (JsOp::Call { text, spread } | JsOp::Construct { text, spread, .. }) = op else {
            unreachable!("it is a call")
        };
        let constructs = matches!(op, JsOp::Construct { .. });
        let mut callee = step.args[0];
        if let Some(helper) = plan.on_bad_callee {
            let refuse = |this: &mut Self| {
                let text = this.out.constant(Const::String(text));
                this.call_helper(helper, &[text]);
            };
            let is_function = self.is(callee, Kinds::FUNCTION);
            self.divert(is_function, false, Path::Cold, refuse);
            if !self.ty(callee).may_be(Kinds::FUNCTION) {
                return self.unreachable();
            }
            callee = self.cast(callee, Ty::of(Kinds::FUNCTION));
            if constructs {
                let is_constructor = self.out.push(Op::HasFlags(ShapeFlags::CONSTRUCTOR), &[callee], Ty::BOOLEAN);
                self.divert(is_constructor, false, Path::Cold, refuse);
            }
        }

        let undefined = self.undefined();
        let mut args: Args = match constructs {
            true => [callee, undefined, self.cast(step.args[1], Ty::of(Kinds::FUNCTION))][..].into(),
            false => [callee, step.args[1], undefined][..].into(),
        };
        match &plan.forwarded {
            Some(params) => args.extend(params.iter().map(|&param| self.value(param))),
            None => args.extend_from_slice(&step.args[2..]),
        }
        let spread = spread && plan.forwarded.is_none();
        let through_table =
            |this: &mut Self| this.out.push(Op::CallStacked { target: None, spread }, &args, Ty::ANY.join(step.ty));
        let result = if plan.through_table && plan.targets.is_empty() {
            through_table(self)
        } else if plan.through_table {
            let (join, otherwise) = (self.join(step.ty), self.out.cold_block());
            let cases: Vec<_> =
                plan.targets.iter().map(|it| (Receiver::Object(it.function), self.out.block())).collect();
            self.switch_on_class(callee, &cases, otherwise);
            for (target, &(_, block)) in plan.targets.iter().zip(&cases) {
                self.out.switch_to(block);
                let mut args = args.clone();
                args[0] = self.assume(callee, Ty::of(Kinds::FUNCTION));
                let result = self.call_instance(target.instance, args, spread);
                self.arrive(join, result);
            }
            self.out.switch_to(otherwise);
            let result = through_table(self);
            let result = if step.ty.is_never() { self.unreachable() } else { self.cast(result, step.ty) };
            self.finish(join, result)
        } else {
            let receivers = |target: &crate::plan::Target| match plan.by_receiver {
                true => target.receivers.clone(),
                false => vec![Receiver::Object(target.function)],
            };
            let arms: Vec<_> = plan.targets.iter().map(|target| (receivers(target), target)).collect();
            let selector = usize::from(plan.by_receiver);
            let ty =
                plan.targets.iter().fold(Ty::NEVER, |ty, it| ty.join(self.analysis.instances[it.instance].result.ty));
            self.dispatch(args[selector], &arms, ty, |this, selected, target| {
                let mut args = args.clone();
                args[selector] = selected;
                if let Some(id) = this.analysis.static_id(target.function) {
                    args[0] = this.out.constant(Const::Object(id, Kinds::FUNCTION));
                } else if arms.len() > 1 && plan.by_receiver {
                    args[0] = this.assume(args[0], Ty::of(Kinds::FUNCTION));
                }
                if arms.len() > 1 && !plan.by_receiver {
                    let other = if constructs { 2 } else { 1 };
                    args[other] = this.assume(args[other], this.ty(args[other]));
                }
                this.call_instance(target.instance, args, spread)
            })
        };
        if step.ty.is_never() { result } else { self.cast(result, step.ty) }
    }

    /// `args` begin with the closure, `this` and `new.target`.
    pub fn call_instance(&mut self, id: InstanceId, mut args: Args, spread: bool) -> Value {
        let instance = &self.analysis.instances[id];
        let function = self.image.function(id);
        let result = if self.image.is_stacked(id) {
            self.out.push(Op::CallStacked { target: Some(function), spread }, &args, instance.result.ty)
        } else {
            args.resize(instance.params.len(), self.undefined());
            let args: Args = (args.iter().zip(&instance.params))
                .map(|(&arg, &param)| match self.analysis.as_const(param) {
                    Some(constant) => self.out.constant(constant),
                    None => self.cast(arg, param.ty),
                })
                .collect();
            self.out.push(Op::Call(function), &args, instance.result.ty)
        };
        if instance.result.is_never() { self.unreachable() } else { result }
    }

    pub fn call_helper(&mut self, helper: InstanceId, args: &[Value]) -> Value {
        let closure = self.analysis.as_const(self.analysis.instances[helper].params[0]).expect("helpers are static");
        let implicit = [self.out.constant(closure), self.undefined(), self.undefined()];
        self.call_instance(helper, implicit.iter().chain(args).copied().collect(), false)
    }

    pub fn call_runtime(&mut self, name: &str, args: &[Value]) -> Value {
        let tables = &self.analysis.program.tables;
        let id = tables.extern_named(name);
        match tables.externs[id].result {
            // Where it may be any value, it may be a cell that the library has stored.
            Some(result) if Ty::ANY.is_within(result) => {
                self.out.push(Op::Runtime(id), args, result.join(Ty::of(Kinds::CELL)))
            }
            Some(result) => self.out.push(Op::Runtime(id), args, result),
            None => self.effect(Op::Runtime(id), args),
        }
    }
}

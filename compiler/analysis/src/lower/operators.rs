//! Operators: machine operations on numbers, and the prelude on the rest.

use medlar_ir::{Args, BinaryOp, Const, JsOp, Kinds, Op, Ty, Value};

use super::body::{Body, Step};
use super::dispatch::Path;
use crate::operators::{Native, Operator};
use crate::plan::{Plan, Receiver};

impl Body<'_, '_> {
    pub fn lower_operator(&mut self, op: JsOp, step: &Step) -> Value {
        let operator = Operator::of(op).expect("it is an operator");
        let is_constant = self.analysis.as_const(self.type_of(step.source)).is_some();
        match step.plan {
            Plan::Helper(helper) => {
                let has_fast_path = matches!(
                    operator.native,
                    Native::ToNumber | Native::Num(..) | Native::Compare(_) | Native::CompareSwapped(_)
                ) && step.args.iter().all(|&arg| self.ty(arg).may_be(Kinds::NUMBER))
                    && !step.ty.is_never();
                if !has_fast_path {
                    return self.call_helper(*helper, step.args);
                }
                let works_on_strings = !matches!(operator.native, Native::Num(..)) || op == JsOp::Binary(BinaryOp::Add);
                let is_text = step.args.len() == 2
                    && works_on_strings
                    && step.args.iter().all(|&it| self.ty(it).may_be(Kinds::STRING));
                let (join, slow) = (self.join(step.ty), if is_text { self.out.block() } else { self.out.cold_block() });
                for &arg in step.args {
                    let is_number = self.is(arg, Kinds::NUMBER);
                    self.divert(is_number, false, Path::Warm, |this| this.out.jump(slow, &[]));
                }
                let numbers: Args = step.args.iter().map(|&arg| self.cast(arg, Ty::NUMBER)).collect();
                let result = self.native(operator.native, &numbers);
                self.arrive(join, result);
                self.out.switch_to(slow);
                let result = self.call_helper(*helper, step.args);
                self.finish(join, result)
            }
            _ if is_constant || step.ty.is_never() => self.undefined(),
            Plan::TrueFor(objects) => {
                let (join, yes, no) = (self.join(Ty::BOOLEAN), self.out.block(), self.out.block());
                let cases: Vec<_> = objects.iter().map(|&object| (Receiver::Object(object), yes)).collect();
                self.switch_on_class(step.args[0], &cases, no);
                for (block, answer) in [(yes, true), (no, false)] {
                    self.out.switch_to(block);
                    let answer = self.out.constant(Const::Bool(answer));
                    self.arrive(join, answer);
                }
                self.finish(join, step.args[0])
            }
            _ => self.native(operator.native, step.args),
        }
    }

    /// For a number or an oddball.
    pub fn number_from(&mut self, value: Value) -> Value {
        let ty = self.ty(value);
        if ty.is(Kinds::NUMBER) { value } else { self.out.push(Op::ToNumber, &[value], Ty::number(ty.to_number())) }
    }

    fn native(&mut self, native: Native, args: &[Value]) -> Value {
        if matches!(native, Native::Identity | Native::None) {
            return args[0];
        }
        let mut args: Args = args.iter().map(|&arg| self.number_from(arg)).collect();
        match native {
            Native::Num(op, constant) => {
                args.extend(constant.map(|constant| self.out.number(constant)));
                let numbers = op.result(self.ty(args[0]).numbers(), self.ty(args[args.len() - 1]).numbers());
                self.out.push(Op::Num(op), &args, Ty::number(numbers))
            }
            Native::Compare(comparison) => self.out.push(Op::Compare(comparison), &args, Ty::BOOLEAN),
            Native::CompareSwapped(comparison) => {
                self.out.push(Op::Compare(comparison), &[args[1], args[0]], Ty::BOOLEAN)
            }
            _ => args[0],
        }
    }
}

//! Conditions become branches, and tests of kind become `Is`, from which the analysis narrows types.

use medlar_ir::{BinaryOp, BlockId, Const, JsOp, Kinds, Op, Value};
use swc_ecma_ast as ast;
use swc_ecma_ast::Expr;

use super::Lowerer;
use crate::syntax::peel;

impl<'a> Lowerer<'_, 'a> {
    pub(super) fn branch_on(&mut self, test: &'a Expr, if_true: BlockId, if_false: BlockId) {
        use ast::BinaryOp::{LogicalAnd, LogicalOr, NotEq, NotEqEq};
        match peel(test) {
            Expr::Unary(not) if not.op == ast::UnaryOp::Bang => self.branch_on(&not.arg, if_false, if_true),
            Expr::Lit(ast::Lit::Bool(known)) => self.builder.jump(if known.value { if_true } else { if_false }, &[]),
            Expr::Bin(ast::BinExpr { op: op @ (LogicalAnd | LogicalOr), left, right, .. }) => {
                let undecided = self.builder.block();
                if *op == LogicalAnd {
                    self.branch_on(left, undecided, if_false);
                } else {
                    self.branch_on(left, if_true, undecided);
                }
                self.builder.switch_to(undecided);
                self.branch_on(right, if_true, if_false);
            }
            Expr::Bin(binary @ ast::BinExpr { op: NotEq | NotEqEq, .. }) => {
                let equal = self.equality(binary);
                self.builder.branch(equal, if_false, if_true);
            }
            other => {
                let value = self.expression(other);
                let truth = self.truthy(value);
                self.builder.branch(truth, if_true, if_false);
            }
        }
    }

    pub(super) fn truthy(&mut self, value: Value) -> Value {
        use BinaryOp::{Ge, Gt, InstanceOf, Le, LooseEq, Lt};
        match self.builder.function.values[value].op {
            Op::Is(_) | Op::Truthy | Op::Not | Op::StrictEq => value,
            Op::Js(JsOp::Binary(Lt | Le | Gt | Ge | LooseEq | InstanceOf) | JsOp::Has | JsOp::HasFlags(_)) => value,
            Op::Js(JsOp::IsPlainArray | JsOp::MayHaveHoles | JsOp::MayShrink) => value,
            _ => self.emit(Op::Truthy, &[value]),
        }
    }

    /// Whether the operands of `==`, `===`, `!=` or `!==` are equal.
    pub(super) fn equality(&mut self, binary: &'a ast::BinExpr) -> Value {
        let (left, right) = (&*binary.left, &*binary.right);
        for (operand, other) in [(left, right), (right, left)] {
            if let Some((operand, kinds)) = typeof_operand(operand).zip(kinds_named(other)) {
                let value = self.typeof_operand(operand);
                return self.is(kinds, value);
            }
        }
        let (left, right) = (self.expression(left), self.expression(right));
        if matches!(binary.op, ast::BinaryOp::EqEqEq | ast::BinaryOp::NotEqEq) {
            return self.strictly_equal(left, right);
        }
        match self.compared_with_nullish(left, right) {
            Some((value, _)) => self.is(Kinds::NULLISH, value),
            None => self.at(binary.span).binary(BinaryOp::LooseEq, left, right),
        }
    }

    pub(super) fn strictly_equal(&mut self, left: Value, right: Value) -> Value {
        match self.compared_with_nullish(left, right) {
            Some((value, kinds)) => self.is(kinds, value),
            None => self.emit(Op::StrictEq, &[left, right]),
        }
    }

    /// If one operand is `null` or `undefined`: the other operand, and that kind.
    fn compared_with_nullish(&self, left: Value, right: Value) -> Option<(Value, Kinds)> {
        [(left, right), (right, left)].into_iter().find_map(|(value, other)| match self.as_const(other)? {
            Const::Undefined => Some((value, Kinds::UNDEFINED)),
            Const::Null => Some((value, Kinds::NULL)),
            _ => None,
        })
    }
}

pub(super) fn typeof_operand(expr: &Expr) -> Option<&Expr> {
    peel(expr).as_unary().filter(|unary| unary.op == ast::UnaryOp::TypeOf).map(|unary| &*unary.arg)
}

/// The kinds for which `typeof` gives this string literal.
pub(super) fn kinds_named(expr: &Expr) -> Option<Kinds> {
    Some(match peel(expr).as_lit()?.as_str()?.value.as_str()? {
        "undefined" => Kinds::UNDEFINED,
        "boolean" => Kinds::BOOLEAN,
        "number" => Kinds::NUMBER,
        "string" => Kinds::STRING,
        "symbol" => Kinds::SYMBOL,
        "bigint" => Kinds::BIGINT,
        "function" => Kinds::FUNCTION,
        "object" => (Kinds::OBJECT - Kinds::FUNCTION) | Kinds::NULL,
        _ => return None,
    })
}

use medlar_ir::{BinaryOp, Const, Kinds, NumOp, Op, UnaryOp, Value};
use swc_common::Spanned;
use swc_ecma_ast as ast;
use swc_ecma_ast::Expr;

use super::Lowerer;
use super::literals::Naming;
use super::patterns::Origin;
use super::places::Place;
use crate::source::Fault;
use crate::syntax::{Function, Target, peel};

impl<'a> Lowerer<'_, 'a> {
    pub fn expression(&mut self, expr: &'a Expr) -> Value {
        self.named_expression(expr, Naming::Text(""))
    }

    /// If the expression is an anonymous function or class, it gets the name.
    pub(super) fn named_expression(&mut self, expr: &'a Expr, naming: Naming) -> Value {
        let expr = peel(expr);
        if let Some(value) = self.intrinsic(expr) {
            return value;
        }
        let value = match expr {
            Expr::This(this) => self.load_keyword(&this.span),
            Expr::MetaProp(meta) if meta.kind == ast::MetaPropKind::NewTarget => self.load_keyword(&meta.span),
            Expr::MetaProp(meta) => self.at(meta.span).import_meta(),
            Expr::Lit(literal) => self.literal(literal),
            Expr::Tpl(template) => self.template(template),
            Expr::Array(array) => self.array(array.elems.iter().map(Option::as_ref)),
            Expr::Object(object) => self.object(object),
            Expr::Fn(_) | Expr::Arrow(_) => self.function_expression(expr, naming),
            Expr::Class(class) => {
                self.class(&class.class, class.ident.as_ref().map_or(naming, |it| Naming::Text(&it.sym)))
            }
            Expr::Ident(_) | Expr::Member(_) | Expr::SuperProp(_) => {
                let place = self.place(Target::of_expr(expr));
                self.load(place)
            }
            Expr::OptChain(chain) => self.optional_chain(chain),
            Expr::Call(call) => self.call_expression(call),
            Expr::New(new) => self.new_expression(new),
            Expr::TaggedTpl(tagged) => self.tagged_template(tagged),
            Expr::Unary(unary) => self.unary_expression(unary),
            Expr::Update(update) => self.update(update),
            Expr::Bin(binary) => self.binary_expression(binary),
            Expr::Assign(assign) => self.assignment(assign),
            Expr::Cond(conditional) => {
                let [if_true, if_false] = self.blocks();
                self.branch_on(&conditional.test, if_true, if_false);
                self.builder.switch_to(if_true);
                let first = self.expression(&conditional.cons);
                self.merge_with(first, if_false, |lowerer| lowerer.expression(&conditional.alt))
            }
            Expr::Seq(sequence) => {
                let none = self.undefined();
                sequence.exprs.iter().fold(none, |_, expr| self.expression(expr))
            }
            Expr::Yield(expr) => self.yield_expression(expr),
            Expr::Await(expr) => {
                let operand = self.expression(&expr.arg);
                self.at(expr.span).await_value(operand)
            }
            _ => self.fail(Fault::new(expr.span(), "Unexpected expression")),
        };
        self.note_value(value, expr.span());
        value
    }

    fn function_expression(&mut self, expr: &'a Expr, naming: Naming) -> Value {
        let syntax = Function::of_expr(expr).expect("the expression is a function");
        self.function(&syntax, naming)
    }

    fn unary_expression(&mut self, unary: &'a ast::UnaryExpr) -> Value {
        let op = match unary.op {
            ast::UnaryOp::Minus => UnaryOp::Neg,
            ast::UnaryOp::Plus => UnaryOp::ToNumber,
            ast::UnaryOp::Tilde => UnaryOp::BitNot,
            ast::UnaryOp::Delete => return self.delete(unary),
            ast::UnaryOp::TypeOf => {
                let operand = self.typeof_operand(&unary.arg);
                return self.unary(UnaryOp::TypeOf, operand);
            }
            ast::UnaryOp::Bang => {
                let operand = self.expression(&unary.arg);
                let truth = self.truthy(operand);
                return self.emit(Op::Not, &[truth]);
            }
            ast::UnaryOp::Void => {
                self.expression(&unary.arg);
                return self.undefined();
            }
        };
        let operand = self.expression(&unary.arg);
        match self.as_const(operand).and_then(|operand| fold_unary(unary.op, operand)) {
            Some(folded) => self.constant(folded),
            None => self.at(unary.span).unary(op, operand),
        }
    }

    pub(super) fn typeof_operand(&mut self, expr: &'a Expr) -> Value {
        match peel(expr) {
            Expr::Ident(name) if self.reference(&name.span).is_none() && self.global_constant(name).is_none() => {
                let load_global = |lowerer: &mut Self| lowerer.at(name.span).load_global_or_undefined(name);
                match self.name_place(name) {
                    Place::Scoped { holder, .. } => self.name_or_property(name, holder, load_global, Self::load),
                    _ => load_global(self),
                }
            }
            _ => self.expression(expr),
        }
    }

    fn binary_expression(&mut self, binary: &'a ast::BinExpr) -> Value {
        use ast::BinaryOp::{EqEq, EqEqEq, In, NotEq, NotEqEq};
        match (binary.op, &*binary.left) {
            (EqEq | EqEqEq, _) => self.equality(binary),
            (NotEq | NotEqEq, _) => {
                let equal = self.equality(binary);
                self.emit(Op::Not, &[equal])
            }
            (In, Expr::PrivateName(name)) => {
                let object = self.expression(&binary.right);
                self.at(binary.span).private_in(name, object)
            }
            (op, _) => {
                let left = self.expression(&binary.left);
                if op.may_short_circuit() {
                    return self.short_circuit(op, left, |lowerer| lowerer.expression(&binary.right));
                }
                let right = self.expression(&binary.right);
                self.at(binary.span).operate(op, left, right)
            }
        }
    }

    fn short_circuit(&mut self, op: ast::BinaryOp, left: Value, right: impl FnOnce(&mut Self) -> Value) -> Value {
        let test =
            if op == ast::BinaryOp::NullishCoalescing { self.is(Kinds::NULLISH, left) } else { self.truthy(left) };
        if op == ast::BinaryOp::LogicalOr {
            self.choose(test, |_| left, right)
        } else {
            self.choose(test, right, |_| left)
        }
    }

    /// An operator that is not logical, and is no kind of equality.
    pub(super) fn operate(&mut self, op: ast::BinaryOp, left: Value, right: Value) -> Value {
        let constants = self.as_const(left).zip(self.as_const(right));
        match (constants.and_then(|(left, right)| fold_binary(op, left, right)), operation(op)) {
            (Some(folded), _) => self.constant(folded),
            (None, Some((op, _))) => self.binary(op, left, right),
            (None, None) => self.call_helper("isIn", &[left, right]),
        }
    }

    fn update(&mut self, update: &'a ast::UpdateExpr) -> Value {
        let place = self.place(Target::of_expr(&update.arg));
        let loaded = self.load(place);
        let old = self.unary(UnaryOp::ToNumeric, loaded);
        let op = if update.op == ast::UpdateOp::PlusPlus { UnaryOp::Increment } else { UnaryOp::Decrement };
        let new = self.unary(op, old);
        self.store(place, new);
        if update.prefix { new } else { old }
    }

    fn assignment(&mut self, assign: &'a ast::AssignExpr) -> Value {
        let target = Target::of_assignment(&assign.left);
        let Some(op) = assign.op.to_update() else { return self.assign(target, &assign.right, Origin::Assignment) };
        let place = self.place(target);
        let old = self.load(place);
        if op.may_short_circuit() {
            return self.short_circuit(op, old, |lowerer| {
                let value = lowerer.value_for(target, &assign.right);
                lowerer.store(place, value);
                value
            });
        }
        let operand = self.expression(&assign.right);
        let new = self.at(assign.span).operate(op, old, operand);
        self.store(place, new);
        new
    }
}

/// The generic operation for an operator, and what it is on numbers. `in` has none.
fn operation(op: ast::BinaryOp) -> Option<(BinaryOp, Option<NumOp>)> {
    use ast::BinaryOp as Written;
    Some(match op {
        Written::Add => (BinaryOp::Add, Some(NumOp::Add)),
        Written::Sub => (BinaryOp::Sub, Some(NumOp::Sub)),
        Written::Mul => (BinaryOp::Mul, Some(NumOp::Mul)),
        Written::Div => (BinaryOp::Div, Some(NumOp::Div)),
        Written::Mod => (BinaryOp::Rem, Some(NumOp::Rem)),
        Written::BitAnd => (BinaryOp::BitAnd, Some(NumOp::BitAnd)),
        Written::BitOr => (BinaryOp::BitOr, Some(NumOp::BitOr)),
        Written::BitXor => (BinaryOp::BitXor, Some(NumOp::BitXor)),
        Written::LShift => (BinaryOp::Shl, Some(NumOp::Shl)),
        Written::RShift => (BinaryOp::Shr, Some(NumOp::Shr)),
        Written::ZeroFillRShift => (BinaryOp::UShr, Some(NumOp::UShr)),
        Written::Exp => (BinaryOp::Pow, None),
        Written::Lt => (BinaryOp::Lt, None),
        Written::LtEq => (BinaryOp::Le, None),
        Written::Gt => (BinaryOp::Gt, None),
        Written::GtEq => (BinaryOp::Ge, None),
        Written::InstanceOf => (BinaryOp::InstanceOf, None),
        _ => return None,
    })
}

pub fn fold_unary(op: ast::UnaryOp, operand: Const) -> Option<Const> {
    let operand = operand.as_number()?;
    match op {
        ast::UnaryOp::Minus => Some(Const::number(-operand)),
        ast::UnaryOp::Plus => Some(Const::number(operand)),
        ast::UnaryOp::Tilde => Some(Const::number(NumOp::BitXor.evaluate(operand, -1.0))),
        _ => None,
    }
}

pub fn fold_binary(op: ast::BinaryOp, left: Const, right: Const) -> Option<Const> {
    let (left, right) = (left.as_number()?, right.as_number()?);
    let result =
        if op == ast::BinaryOp::Exp { exact_power(left, right)? } else { operation(op)?.1?.evaluate(left, right) };
    Some(Const::number(result))
}

/// Only powers that need no rounding are folded, since those are the same in every implementation.
fn exact_power(base: f64, exponent: f64) -> Option<f64> {
    let is_integer_within =
        |number: f64, range: std::ops::RangeInclusive<f64>| number.fract() == 0.0 && range.contains(&number);
    if base == 2.0 && is_integer_within(exponent, -1022.0..=1023.0) {
        return Some(f64::from_bits(((exponent + 1023.0) as u64) << 52));
    }
    let is_small = is_integer_within(base, 1.0..=f64::from(u32::MAX)) && is_integer_within(exponent, 0.0..=64.0);
    let power = (base as i64).checked_pow(exponent as u32).filter(|&power| is_small && power <= medlar_ir::MAX_SAFE)?;
    Some(power as f64)
}

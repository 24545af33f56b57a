//! Assignment and destructuring. Whether a name is declared or assigned is known from its reference.

use medlar_ir::{Const, JsOp, Kinds, Value};
use swc_ecma_ast as ast;
use swc_ecma_ast::Expr;

use super::Lowerer;
use super::iteration::Iteration;
use super::literals::Naming;
use crate::syntax::{Element, Target, peel};

/// Where the value of a pattern comes from, on which V8's error messages depend.
#[derive(Clone, Copy)]
pub enum Origin<'a> {
    Declaration(&'a Expr),
    Assignment(&'a Expr),
    Loop,
    OuterPattern,
    Other,
}

impl<'a> Origin<'a> {
    fn expression(self) -> Option<&'a Expr> {
        if let Self::Declaration(expr) | Self::Assignment(expr) = self { Some(expr) } else { None }
    }
}

/// What V8 calls the value of a turn of a loop.
const LOOP_VALUE: &str = ".for";

impl<'a> Lowerer<'_, 'a> {
    pub(super) fn assign(&mut self, target: Target<'a>, expr: &'a Expr, origin: fn(&'a Expr) -> Origin<'a>) -> Value {
        let element = Element { target, default: None, is_rest: false };
        self.bind_from(element, origin(expr), |lowerer| lowerer.value_for(target, expr))
    }

    pub(super) fn bind(&mut self, element: Element<'a>, value: Value) {
        self.bind_from(element, Origin::Other, |_| value);
    }

    /// Evaluates what is assigned to a target, after which an anonymous function is named.
    pub(super) fn value_for(&mut self, target: Target, expr: &'a Expr) -> Value {
        self.named_expression(expr, Naming::Text(target.as_name().map_or("", |name| &name.sym)))
    }

    /// The target is evaluated before the value.
    pub(super) fn bind_from(
        &mut self,
        element: Element<'a>,
        origin: Origin<'a>,
        value: impl FnOnce(&mut Self) -> Value,
    ) -> Value {
        let Element { target, default, .. } = element;
        let is_pattern = matches!(target, Target::Array(_) | Target::Object(_));
        let place = (!is_pattern).then(|| self.place(target));
        let mut value = value(self);
        if let Some(default) = default {
            let (given, is_missing) = (value, self.is(Kinds::UNDEFINED, value));
            value = self.choose(is_missing, |lowerer| lowerer.value_for(target, default), |_| given);
        }
        match (target, place) {
            (Target::Array(pattern), _) => self.destructure_array(pattern, value, origin),
            (Target::Object(pattern), _) => self.destructure_object(pattern, value, origin),
            (_, place) => place.into_iter().for_each(|place| self.store(place, value)),
        }
        value
    }

    fn destructure_array(&mut self, pattern: &'a ast::ArrayPat, value: Value, origin: Origin<'a>) {
        let known = origin.expression().and_then(|source| self.literal_elements(source, value));
        let text = match origin {
            Origin::Declaration(expr) if matches!(peel(expr), Expr::Ident(_) | Expr::Call(_)) => {
                self.iterable_text(expr)
            }
            Origin::Loop => self.string(LOOP_VALUE),
            _ => self.undefined(),
        };
        let iteration = self.at(pattern.span).start_iteration(value, text);
        self.closing(&iteration, |lowerer| {
            for (index, element) in pattern.elems.iter().enumerate() {
                let known = known.as_ref().and_then(|known| known.get(index).copied());
                match element.as_ref().map(Element::of) {
                    None => _ = lowerer.next_or_undefined(&iteration, known, false),
                    Some(rest) if rest.is_rest => {
                        _ = lowerer.bind_from(rest, Origin::OuterPattern, |it| it.remaining(&iteration))
                    }
                    Some(element) => {
                        lowerer.bind_from(element, Origin::OuterPattern, |it| {
                            it.next_or_undefined(&iteration, known, element.default.is_some())
                        });
                    }
                }
            }
        });
    }

    /// The elements of an array that has just been made from a literal, as in `[a, b] = [b, a]`.
    fn literal_elements(&self, source: &Expr, array: Value) -> Option<Vec<Value>> {
        let is_plain = |element: &Option<ast::ExprOrSpread>| element.as_ref().is_some_and(|it| it.spread.is_none());
        let is_literal = peel(source).as_array()?.elems.iter().all(is_plain);
        is_literal.then(|| self.builder.function.values[array].args[1..].to_vec())
    }

    fn remaining(&mut self, iteration: &Iteration) -> Value {
        let array = self.new_array(&[]);
        let [head, exhausted] = self.blocks();
        self.enter(head);
        let element = self.step(iteration, None, exhausted);
        self.js(JsOp::Push, &[array, element]);
        self.builder.jump(head, &[]);
        self.builder.switch_to(exhausted);
        array
    }

    fn next_or_undefined(&mut self, iteration: &Iteration, known: Option<Value>, is_optional: bool) -> Value {
        let exhausted = if is_optional { self.builder.block() } else { self.builder.cold_block() };
        let element = self.step(iteration, known, exhausted);
        self.merge_with(element, exhausted, Self::undefined)
    }

    fn require_destructurable(&mut self, pattern: &'a ast::ObjectPat, value: Value, origin: Origin<'a>) {
        let first_name = match pattern.props.first() {
            Some(ast::ObjectPatProp::Assign(short)) => self.string(&short.key.sym),
            Some(ast::ObjectPatProp::KeyValue(pair)) if !pair.key.is_computed() => self.property_key(&pair.key),
            _ => self.undefined(),
        };
        let is_nullish = self.at(pattern.span).is(Kinds::NULLISH, value);
        let has_default = pattern.props.first().is_some_and(|it| Element::of_property(it).default.is_some());
        let is_named = self.as_const(first_name) != Some(Const::Undefined);
        if is_named && (has_default || matches!(origin, Origin::OuterPattern)) {
            return self.require(is_nullish, false, "throwNullishRead", &[value, first_name]);
        }
        let text = match origin {
            Origin::Loop => self.string(LOOP_VALUE),
            _ => self.source_text(origin.expression()),
        };
        self.require(is_nullish, false, "throwNotDestructurable", &[value, first_name, text]);
    }

    fn destructure_object(&mut self, pattern: &'a ast::ObjectPat, value: Value, origin: Origin<'a>) {
        self.require_destructurable(pattern, value, origin);
        let mut taken = Vec::new();
        for property in &pattern.props {
            let element = Element::of_property(property);
            let key = match property {
                ast::ObjectPatProp::KeyValue(pair) => self.property_key(&pair.key),
                ast::ObjectPatProp::Assign(short) => self.string(&short.key.sym),
                ast::ObjectPatProp::Rest(_) => {
                    self.bind_from(element, Origin::OuterPattern, |lowerer| {
                        let (plan, excluded) = (lowerer.plan_object(), lowerer.new_array(&taken));
                        let rest = lowerer.make(plan, None);
                        lowerer.call_helper("copyProperties", &[rest, value, excluded]);
                        rest
                    });
                    continue;
                }
            };
            taken.push(key);
            self.bind_from(element, Origin::OuterPattern, |lowerer| lowerer.at(pattern.span).get(value, key));
        }
    }
}

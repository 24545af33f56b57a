//! Assignment and destructuring. Whether a name is declared or assigned is known from its reference.

use medlar_ir::{JsOp, Kinds, Value};
use swc_ecma_ast as ast;
use swc_ecma_ast::Expr;

use super::Lowerer;
use super::iteration::Iteration;
use super::literals::Naming;
use crate::syntax::{Element, Target, peel};

impl<'a> Lowerer<'_, 'a> {
    pub(super) fn assign(&mut self, target: Target<'a>, expr: &'a Expr) -> Value {
        let element = Element { target, default: None, is_rest: false };
        self.bind_from(element, Some(expr), |lowerer| lowerer.value_for(target, expr))
    }

    pub(super) fn bind(&mut self, element: Element<'a>, value: Value) {
        self.bind_from(element, None, |_| value);
    }

    /// Evaluates what is assigned to a target, after which an anonymous function is named.
    pub(super) fn value_for(&mut self, target: Target, expr: &'a Expr) -> Value {
        self.named_expression(expr, Naming::Text(target.as_name().map_or("", |name| &name.sym)))
    }

    /// The target is evaluated before the value. `source` is the expression of the value, for error messages.
    fn bind_from(
        &mut self,
        element: Element<'a>,
        source: Option<&'a Expr>,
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
            (Target::Array(pattern), _) => self.destructure_array(pattern, value, source),
            (Target::Object(pattern), _) => self.destructure_object(pattern, value, source),
            (_, place) => place.into_iter().for_each(|place| self.store(place, value)),
        }
        value
    }

    fn destructure_array(&mut self, pattern: &'a ast::ArrayPat, value: Value, source: Option<&'a Expr>) {
        let known = source.and_then(|source| self.literal_elements(source, value));
        let text = self.source_text(source);
        let iteration = self.at(pattern.span).start_iteration(value, text);
        self.closing(&iteration, |lowerer| {
            for (index, element) in pattern.elems.iter().enumerate() {
                let known = known.as_ref().and_then(|known| known.get(index).copied());
                match element.as_ref().map(Element::of) {
                    None => _ = lowerer.next_or_undefined(&iteration, known),
                    Some(rest) if rest.is_rest => _ = lowerer.bind_from(rest, None, |it| it.remaining(&iteration)),
                    Some(element) => _ = lowerer.bind_from(element, None, |it| it.next_or_undefined(&iteration, known)),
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

    fn next_or_undefined(&mut self, iteration: &Iteration, known: Option<Value>) -> Value {
        let exhausted = self.builder.block();
        let element = self.step(iteration, known, exhausted);
        self.merge_with(element, exhausted, Self::undefined)
    }

    fn destructure_object(&mut self, pattern: &'a ast::ObjectPat, value: Value, source: Option<&'a Expr>) {
        let first_name = match pattern.props.first() {
            Some(ast::ObjectPatProp::Assign(short)) => self.string(&short.key.sym),
            Some(ast::ObjectPatProp::KeyValue(pair)) if !pair.key.is_computed() => self.property_key(&pair.key),
            _ => self.undefined(),
        };
        let (is_nullish, text) = (self.is(Kinds::NULLISH, value), self.source_text(source));
        self.at(pattern.span).require(is_nullish, false, "throwNotDestructurable", &[value, first_name, text]);
        let mut taken = Vec::new();
        for property in &pattern.props {
            let element = Element::of_property(property);
            let key = match property {
                ast::ObjectPatProp::KeyValue(pair) => self.property_key(&pair.key),
                ast::ObjectPatProp::Assign(short) => self.string(&short.key.sym),
                ast::ObjectPatProp::Rest(_) => {
                    self.bind_from(element, None, |lowerer| {
                        let (plan, excluded) = (lowerer.plan_object(), lowerer.new_array(&taken));
                        let rest = lowerer.make(plan, None);
                        lowerer.call_helper("copyProperties", &[rest, value, excluded]);
                        rest
                    });
                    continue;
                }
            };
            taken.push(key);
            self.bind_from(element, None, |lowerer| lowerer.at(pattern.span).get(value, key));
        }
    }
}

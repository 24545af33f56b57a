//! Calls, `new`, tagged templates and optional chains.

use std::fmt::Write;
use std::iter::successors;

use medlar_ir::{Atom, BlockId, Const, JsOp, Kinds, Value};
use swc_common::{Span, Spanned};
use swc_ecma_ast as ast;
use swc_ecma_ast::{Expr, ExprOrSpread};

use super::Lowerer;
use super::places::Place;
use crate::syntax::{Target, peel};

/// How far into an expression an error message looks.
const MAX_DESCRIBED_DEPTH: u32 = 32;

/// The operands of a call after the callee and the receiver.
pub struct Arguments {
    pub values: Vec<Value>,
    /// The one value is an array of the arguments.
    pub is_spread: bool,
}

/// A function and the `this` to call it with.
type Callee = [Value; 2];

impl<'a> Lowerer<'_, 'a> {
    pub(super) fn call_expression(&mut self, call: &'a ast::CallExpr) -> Value {
        match &call.callee {
            ast::Callee::Super(keyword) => self.super_call(keyword, &call.args),
            ast::Callee::Import(import) => self.dynamic_import(import, &call.args),
            ast::Callee::Expr(expr) => {
                if let Some(exports) = self.direct_require(expr, &call.args) {
                    return exports;
                }
                let callee = self.callee(expr);
                let arguments = self.arguments(&call.args);
                self.quote_if_assertion(call, expr, callee[0]);
                self.invoke(expr, callee, arguments)
            }
        }
    }

    pub(super) fn new_expression(&mut self, new: &'a ast::NewExpr) -> Value {
        let callee = self.expression(&new.callee);
        let Arguments { values, is_spread } = self.arguments(new.args.as_deref().unwrap_or_default());
        let op = JsOp::Construct { text: self.describe(&new.callee), spread: is_spread, is_super: false };
        self.at(new.span).js(op, &[&[callee, callee], &values[..]].concat())
    }

    pub(super) fn tagged_template(&mut self, tagged: &'a ast::TaggedTpl) -> Value {
        let callee = self.callee(&tagged.tag);
        let mut values = vec![self.template_object(&tagged.tpl)];
        values.extend(tagged.tpl.exprs.iter().map(|expr| self.expression(expr)));
        self.invoke(&tagged.tag, callee, Arguments { values, is_spread: false })
    }

    pub(super) fn arguments(&mut self, args: &'a [ExprOrSpread]) -> Arguments {
        let Some(first_spread) = args.iter().position(|arg| arg.spread.is_some()) else {
            return Arguments { values: self.values_of(args), is_spread: false };
        };
        let leading = self.values_of(&args[..first_spread]);
        let array = self.new_array(&leading);
        for ExprOrSpread { spread, expr } in &args[first_spread..] {
            let value = self.expression(expr);
            if spread.is_none() {
                self.js(JsOp::Push, &[array, value]);
            } else if first_spread + 1 == args.len() {
                let text = self.source_text(Some(expr));
                self.at(expr.span()).call_helper("spreadLastArgument", &[array, value, text]);
            } else {
                self.at(expr.span()).call_helper("spreadInto", &[array, value]);
            }
        }
        Arguments { values: vec![array], is_spread: true }
    }

    /// Evaluates arguments, none of which is spread.
    pub fn values_of(&mut self, args: &'a [ExprOrSpread]) -> Vec<Value> {
        args.iter().map(|arg| self.expression(&arg.expr)).collect()
    }

    fn invoke(&mut self, expr: &Expr, callee: Callee, Arguments { values, is_spread }: Arguments) -> Value {
        let op = JsOp::Call { text: self.describe(expr), spread: is_spread };
        self.place_echo(call_site(expr), callee[0], if is_spread { &[] } else { &values });
        self.at(call_site(expr)).js(op, &[&callee, &values[..]].concat())
    }

    fn callee(&mut self, expr: &'a Expr) -> Callee {
        match peel(expr) {
            Expr::Ident(_) | Expr::Member(_) | Expr::SuperProp(_) => {
                let place = self.place(Target::of_expr(expr));
                self.callee_in(Ok(place))
            }
            // `(a?.b)()` is no longer optional, but still a call of a method.
            Expr::OptChain(chain) => {
                let absent = self.builder.block();
                let link = self.chain_link(chain, absent);
                let [function, receiver] = self.callee_in(link);
                let receiver = self.temporary(receiver);
                [self.merge_with(function, absent, Self::undefined), self.read(receiver)]
            }
            other => [self.expression(other), self.undefined()],
        }
    }

    fn callee_in(&mut self, link: Result<Place<'a>, Value>) -> Callee {
        let function = link.map_or_else(|value| value, |place| self.load(place));
        [function, link.ok().and_then(Place::receiver).unwrap_or_else(|| self.undefined())]
    }

    pub(super) fn optional_chain(&mut self, chain: &'a ast::OptChainExpr) -> Value {
        let absent = self.builder.block();
        let link = self.chain_link(chain, absent);
        let [value, _] = self.callee_in(link);
        self.merge_with(value, absent, Self::undefined)
    }

    /// Evaluates a chain as far as its last link, which is a place or the result of a call.
    pub(super) fn chain_link(&mut self, chain: &'a ast::OptChainExpr, absent: BlockId) -> Result<Place<'a>, Value> {
        let base = match &*chain.base {
            ast::OptChainBase::Member(member) => &member.obj,
            ast::OptChainBase::Call(call) => &call.callee,
        };
        let callee @ [value, _] = match continued_chain(base) {
            Some(inner) => {
                let link = self.chain_link(inner, absent);
                self.callee_in(link)
            }
            None => self.callee(base),
        };
        if chain.optional {
            let is_nullish = self.is(Kinds::NULLISH, value);
            self.leave_if(is_nullish, true, absent);
        }
        match &*chain.base {
            ast::OptChainBase::Member(member) => Ok(self.member_of(value, member)),
            ast::OptChainBase::Call(call) => {
                let arguments = self.arguments(&call.args);
                Err(self.invoke(base, callee, arguments))
            }
        }
    }

    /// The expression as V8 names it in an error message.
    pub fn describe(&mut self, expr: &Expr) -> Atom {
        let mut text = String::new();
        describe(&mut text, expr, MAX_DESCRIBED_DEPTH);
        self.unit.atom(&text)
    }

    /// What comes before "is not iterable".
    pub(super) fn iterable_text(&mut self, expr: &Expr) -> Value {
        let Some(callee) = peel(expr).as_call().and_then(|call| call.callee.as_expr()) else {
            return self.source_text(Some(expr));
        };
        let name = self.describe(callee);
        self.string(&format!("{} is not a function or its return value", self.unit.program.tables.atoms.text(name)))
    }

    /// `describe` as an argument for a helper: `undefined` if the value has no expression of its own.
    pub(super) fn source_text(&mut self, expr: Option<&Expr>) -> Value {
        let text = expr.map_or(Const::Undefined, |expr| Const::String(self.describe(expr)));
        self.constant(text)
    }
}

/// Parentheses end a chain, and `!` does not.
fn continued_chain(mut expr: &Expr) -> Option<&ast::OptChainExpr> {
    while let Expr::TsNonNull(asserted) = expr {
        expr = &asserted.expr;
    }
    expr.as_opt_chain()
}

/// A call of a method is blamed on the method's name.
pub(super) fn call_site(callee: &Expr) -> Span {
    match peel(callee) {
        Expr::Member(member) => member.prop.span(),
        Expr::SuperProp(property) => property.prop.span(),
        Expr::OptChain(chain) => chain.base.as_member().map_or(chain.span, |member| member.prop.span()),
        other => other.span(),
    }
}

fn describe(out: &mut String, expr: &Expr, depth: u32) {
    const UNKNOWN: &str = "(intermediate value)";
    let Some(depth) = depth.checked_sub(1) else { return out.push_str(UNKNOWN) };
    let call = |out: &mut String, callee| {
        describe(out, callee, depth);
        out.push_str("(...)");
    };
    match peel(expr) {
        Expr::Ident(name) => out.push_str(&name.sym),
        Expr::This(_) => out.push_str("this"),
        Expr::Lit(ast::Lit::Str(text)) => _ = write!(out, "\"{}\"", text.value.to_string_lossy()),
        Expr::Lit(ast::Lit::Num(number)) => out.push_str(ryu_js::Buffer::new().format(number.value)),
        Expr::Lit(ast::Lit::Bool(boolean)) => _ = write!(out, "{}", boolean.value),
        Expr::Lit(ast::Lit::Null(_)) => out.push_str("null"),
        Expr::Member(member) => describe_member(out, member, false, depth),
        Expr::SuperProp(ast::SuperPropExpr { prop: ast::SuperProp::Ident(name), .. }) => {
            _ = write!(out, "{UNKNOWN}.{}", name.sym);
        }
        Expr::Call(ast::CallExpr { callee: ast::Callee::Expr(callee), .. }) => call(out, callee),
        Expr::OptChain(chain) => match &*chain.base {
            ast::OptChainBase::Member(member) => describe_member(out, member, chain.optional, depth),
            ast::OptChainBase::Call(inner) => call(out, &inner.callee),
        },
        Expr::Array(array) => {
            out.push('[');
            for (index, element) in array.elems.iter().flatten().enumerate() {
                out.push_str(if index > 0 { "," } else { "" });
                describe(out, &element.expr, depth);
            }
            out.push(']');
        }
        Expr::Object(object) => _ = write!(out, "{{{}}}", UNKNOWN.repeat(object.props.len())),
        Expr::Bin(binary) => {
            let same_operator = |it: &&ast::BinExpr| it.op == binary.op;
            let chain: Vec<_> = successors(Some(binary), |it| it.left.as_bin().filter(same_operator)).collect();
            let first = chain.last().map(|it| &*it.left);
            describe_list(
                out,
                first.into_iter().chain(chain.iter().rev().map(|it| &*it.right)),
                binary.op.as_str(),
                depth,
            );
        }
        Expr::Seq(sequence) => describe_list(out, sequence.exprs.iter().map(Box::as_ref), ",", depth),
        Expr::Unary(unary) => {
            let space = if unary.op.as_str().len() > 1 { " " } else { "" };
            _ = write!(out, "({}{space}", unary.op);
            describe(out, &unary.arg, depth);
            out.push(')');
        }
        Expr::Cond(_) => out.push_str(&UNKNOWN.repeat(3)),
        Expr::Lit(ast::Lit::Regex(regex)) => _ = write!(out, "/{}/{}", regex.exp, regex.flags),
        _ => out.push_str(UNKNOWN),
    }
}

fn describe_list<'e>(out: &mut String, operands: impl Iterator<Item = &'e Expr>, operator: &str, depth: u32) {
    out.push('(');
    for (index, operand) in operands.enumerate() {
        if index > 0 {
            _ = write!(out, " {operator} ");
        }
        describe(out, operand, depth);
    }
    out.push(')');
}

fn describe_member(out: &mut String, member: &ast::MemberExpr, is_optional: bool, depth: u32) {
    describe(out, &member.obj, depth);
    let dot = if is_optional { "?." } else { "." };
    match &member.prop {
        ast::MemberProp::Ident(name) => _ = write!(out, "{dot}{}", name.sym),
        ast::MemberProp::PrivateName(name) => _ = write!(out, "{dot}#{}", name.name),
        ast::MemberProp::Computed(key) => match peel(&key.expr) {
            Expr::Lit(ast::Lit::Str(name)) => _ = write!(out, "{dot}{}", name.value.to_string_lossy()),
            key => {
                out.push_str(if is_optional { "?.[" } else { "[" });
                describe(out, key, depth);
                out.push(']');
            }
        },
    }
}

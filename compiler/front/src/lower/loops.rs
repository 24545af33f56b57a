//! Loops. Each is given its labels, and the block after it, which is already the target of `break`.

use medlar_ir::{BlockId, Kinds, Value};
use swc_atoms::Atom;
use swc_common::{Span, Spanned};
use swc_ecma_ast as ast;
use swc_ecma_ast::Stmt;

use super::Lowerer;
use super::control::Keyword;
use super::patterns::Origin;
use crate::syntax::Element;

impl<'a> Lowerer<'_, 'a> {
    pub(super) fn while_loop(&mut self, stmt: &'a ast::WhileStmt, labels: &[Atom], after: BlockId) {
        let [head, body] = self.blocks();
        self.enter(head);
        self.branch_on(&stmt.test, body, after);
        self.builder.switch_to(body);
        self.loop_body(&stmt.body, labels);
        self.builder.jump(head, &[]);
    }

    pub(super) fn do_while_loop(&mut self, stmt: &'a ast::DoWhileStmt, labels: &[Atom], after: BlockId) {
        let head = self.builder.block();
        self.enter(head);
        self.loop_body(&stmt.body, labels);
        self.branch_on(&stmt.test, head, after);
    }

    pub(super) fn for_loop(&mut self, stmt: &'a ast::ForStmt, labels: &[Atom], after: BlockId) {
        let scope = self.enter_scope_at(&stmt.span);
        match &stmt.init {
            Some(ast::VarDeclOrExpr::VarDecl(variables)) => self.variables(variables),
            Some(ast::VarDeclOrExpr::Expr(expr)) => _ = self.expression(expr),
            None => {}
        }
        self.renew_boxes(scope);
        let [head, body] = self.blocks();
        self.enter(head);
        stmt.test.iter().for_each(|test| self.branch_on(test, body, after));
        self.enter(body);
        self.loop_body(&stmt.body, labels);
        self.renew_boxes(scope);
        stmt.update.iter().for_each(|update| _ = self.expression(update));
        self.builder.jump(head, &[]);
    }

    pub(super) fn for_in_loop(&mut self, stmt: &'a ast::ForInStmt, labels: &[Atom], after: BlockId) {
        let source = self.loop_source(&stmt.span, &stmt.right);
        let (keys, zero) = (self.call_helper("enumerateKeys", &[source]), self.number(0.0));
        let (index, head) = (self.temporary(zero), self.builder.block());
        self.enter(head);
        let key = self.step_array(keys, index, after);
        let remains = self.call_helper("stillHasKey", &[source, key]);
        let remains = self.truthy(remains);
        self.leave_if(remains, false, head);
        self.bind_head(&stmt.span, &stmt.left, key);
        self.loop_body(&stmt.body, labels);
        self.builder.jump(head, &[]);
    }

    pub(super) fn for_of_loop(&mut self, stmt: &'a ast::ForOfStmt, labels: &[Atom], after: BlockId) {
        let source = self.loop_source(&stmt.span, &stmt.right);
        let text = self.iterable_text(&stmt.right);
        let iteration = self.start_iteration(source, text);
        let head = self.builder.block();
        self.enter(head);
        let value = self.step(&iteration, None, after);
        self.closing(&iteration, |lowerer| lowerer.for_of_turn(stmt, labels, value, head));
    }

    pub(super) fn for_await_loop(&mut self, stmt: &'a ast::ForOfStmt, labels: &[Atom], after: BlockId) {
        let source = self.loop_source(&stmt.span, &stmt.right);
        let text = self.iterable_text(&stmt.right);
        let iterator = self.call_helper("getAsyncIterator", &[source, text]);
        let (next, head) = (self.get_named(iterator, "next"), self.builder.block());
        self.enter(head);
        let pending = self.call_helper("callNext", &[iterator, next]);
        let result = self.await_value(pending);
        let value = self.call_helper("resultValue", &[result]);
        let is_done = self.is(Kinds::HOLE, value);
        self.leave_if(is_done, true, after);
        let close = |lowerer: &mut Self, thrown: Option<Value>| {
            lowerer.at(stmt.right.span()).close_async(iterator, thrown.is_some())
        };
        self.with_cleanup(false, |lowerer| lowerer.for_of_turn(stmt, labels, value, head), close);
    }

    /// While an exception is on its way, what goes wrong here is ignored.
    fn close_async(&mut self, iterator: Value, is_throw: bool) {
        let closed = self.builder.block();
        let close = |lowerer: &mut Self| {
            let pending = lowerer.call_helper("callReturn", &[iterator]);
            let has_no_method = lowerer.is(Kinds::HOLE, pending);
            lowerer.leave_if(has_no_method, true, closed);
            let result = lowerer.await_value(pending);
            lowerer.call_helper("requireResult", &[result]);
            lowerer.builder.jump(closed, &[]);
        };
        if is_throw {
            self.catching(close);
        } else {
            close(self);
        }
        self.enter(closed);
    }

    fn for_of_turn(&mut self, stmt: &'a ast::ForOfStmt, labels: &[Atom], value: Value, head: BlockId) {
        let turn = |lowerer: &mut Self| {
            lowerer.bind_head(&stmt.span, &stmt.left, value);
            lowerer.loop_body(&stmt.body, labels);
        };
        match &stmt.left {
            ast::ForHead::UsingDecl(using) => self.at(using.span).disposing(value, using.is_await, turn),
            _ => turn(self),
        }
        self.builder.jump(head, &[]);
    }

    /// The loop's variables are already in their dead zone here.
    fn loop_source(&mut self, statement: &Span, source: &'a ast::Expr) -> Value {
        self.enter_scope_at(statement);
        let value = self.expression(source);
        self.at(source.span());
        value
    }

    fn bind_head(&mut self, statement: &Span, head: &'a ast::ForHead, value: Value) {
        self.enter_scope_at(statement);
        let pattern = match head {
            ast::ForHead::VarDecl(variables) => variables.decls.first().map(|variable| &variable.name),
            ast::ForHead::UsingDecl(using) => using.decls.first().map(|resource| &resource.name),
            ast::ForHead::Pat(pattern) => Some(&**pattern),
        };
        pattern.into_iter().for_each(|pattern| _ = self.bind_from(Element::of(pattern), Origin::Loop, |_| value));
    }

    /// Ends where `continue` goes.
    fn loop_body(&mut self, body: &'a Stmt, labels: &[Atom]) {
        let end = self.builder.block();
        self.with_target(Keyword::Continue, labels, end, |lowerer| lowerer.statement(body));
        self.enter(end);
    }
}

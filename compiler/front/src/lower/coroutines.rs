//! Generators and async functions. The function binds its parameters, makes a coroutine of its body, and hands that
//! to the prelude. The two sides share a state object, which `language/coroutine.ts` describes.

use medlar_ir::program::FunctionDef;
use medlar_ir::{FuncId, JsOp, Kinds, Op, Term, Value};
use swc_common::Spanned;
use swc_ecma_ast as ast;

use super::Lowerer;
use super::control::Exit;
use crate::bind::FunctionId;
use crate::source::Fault;
use crate::syntax::{Element, Function};

/// Slot 0 of a coroutine's closure holds its activation.
const STATE_SLOT: u32 = 1;

#[derive(Clone, Copy)]
pub struct Coroutine {
    state: Value,
    is_async: bool,
    /// True in an async generator.
    pub awaits_result: bool,
}

impl<'a> Lowerer<'_, 'a> {
    pub(super) fn start_coroutine(&mut self, syntax: &Function<'a>, arguments: &[Value]) {
        if syntax.is_generator || syntax.params.iter().all(Element::is_inert) {
            self.parameters(syntax, arguments);
        } else {
            self.parameters_or_rejection(syntax, arguments);
        }
        let id = self.names.functions[self.function].coroutine.expect("the binder made a coroutine");
        let body = |lowerer: &mut Lowerer<'_, 'a>| lowerer.body(syntax);
        let code = Lowerer::new(self.unit, id, self.name).coroutine_code(syntax.is_async, syntax.is_generator, body);
        let [body, state] = self.at(*syntax.span).make_coroutine(id, code);
        let result = match (syntax.is_async, syntax.is_generator) {
            (false, _) => self.call_helper("startGenerator", &[body, state, self.closure]),
            (true, true) => self.call_helper("startAsyncGenerator", &[body, state, self.closure]),
            (true, false) => self.call_helper("startAsync", &[body, state]),
        };
        self.builder.terminate(Term::Return(result));
    }

    /// An async function does not throw, even from its parameters.
    fn parameters_or_rejection(&mut self, syntax: &Function<'a>, arguments: &[Value]) {
        let bound = self.builder.block();
        let thrown = self.catching(|lowerer| {
            lowerer.parameters(syntax, arguments);
            lowerer.builder.jump(bound, &[]);
        });
        let error = self.call_helper("caught", &[thrown]);
        let promise = self.call_helper("rejectedPromise", &[error]);
        self.builder.terminate(Term::Return(promise));
        self.builder.switch_to(bound);
    }

    /// The closure, and its state.
    pub(super) fn make_coroutine(&mut self, id: FunctionId, code: FuncId) -> [Value; 2] {
        let (state, prototype) = (self.call_helper("coroutineState", &[]), self.helper("FunctionPrototype"));
        let mut plan = self.plan_closure(id, code, prototype);
        plan.slots.splice(..0, [self.undefined(), state]);
        [self.make(plan, None), state]
    }

    pub(super) fn coroutine_code(mut self, is_async: bool, is_generator: bool, body: impl FnOnce(&mut Self)) -> FuncId {
        // What the first resumption sends is ignored.
        self.parameter();
        let state = self.js(JsOp::LoadSlot(STATE_SLOT), &[self.closure]);
        self.coroutine = Some(Coroutine { state, is_async, awaits_result: is_async && is_generator });
        self.load_captures(STATE_SLOT + 1);
        body(&mut self);
        self.finish(|def| FunctionDef { is_coroutine: true, ..def })
    }

    /// In a coroutine, leaves the result in the state, and gives the hole to be returned instead.
    pub(super) fn finish_coroutine(&mut self, result: Value) -> Option<Value> {
        let Coroutine { state, .. } = self.coroutine?;
        self.call_helper("setResult", &[state, result]);
        Some(self.hole())
    }

    pub(super) fn await_value(&mut self, operand: Value) -> Value {
        let Some(Coroutine { state, .. }) = self.coroutine.filter(|it| it.is_async) else {
            return self.fail(Fault::new(
                self.span,
                "await is only valid in async functions and the top level bodies of modules",
            ));
        };
        let sent = self.emit(Op::Yield, &[operand]);
        self.call_helper("throwIfThrown", &[state, sent]);
        sent
    }

    pub(super) fn yield_expression(&mut self, expr: &'a ast::YieldExpr) -> Value {
        let Some(Coroutine { state, is_async, .. }) = self.coroutine else {
            return self.fail(Fault::new(expr.span, "yield is only valid in generators"));
        };
        let operand = match &expr.arg {
            Some(arg) => self.expression(arg),
            None => self.undefined(),
        };
        self.at(expr.span());
        let sent = if expr.delegate && !is_async {
            self.delegate(state, operand)
        } else {
            if is_async {
                self.call_helper(if expr.delegate { "announceDelegation" } else { "announceYield" }, &[state]);
            }
            let sent = self.emit(Op::Yield, &[operand]);
            self.call_helper("throwIfThrown", &[state, sent]);
            sent
        };
        let is_returning = self.call_helper("isReturning", &[state]);
        let is_returning = self.truthy(is_returning);
        self.when(is_returning, true, |lowerer| lowerer.exit(Exit::Return, sent));
        sent
    }

    /// `yield*` in a generator that is not async.
    fn delegate(&mut self, state: Value, iterable: Value) -> Value {
        let iterator = self.call_helper("startDelegation", &[state, iterable]);
        let (next, nothing) = (self.get_named(iterator, "next"), self.undefined());
        let (turn, finished) = (self.join(), self.builder.block());
        let sent = self.enter_join(turn, nothing);
        let value = self.call_helper("stepDelegation", &[state, iterator, next, sent]);
        let is_done = self.is(Kinds::HOLE, value);
        self.leave_if(is_done, true, finished);
        let sent = self.emit(Op::Yield, &[value]);
        self.builder.jump(turn.block, &[sent]);
        self.builder.switch_to(finished);
        self.call_helper("resultIn", &[state])
    }
}

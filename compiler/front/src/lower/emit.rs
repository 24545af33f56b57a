//! Short ways to emit instructions and structured branches.

use medlar_ir::program::FunctionDef;
use medlar_ir::{
    Args, Atom, BinaryOp, BlockId, Builder, Const, FuncId, Function, GlobalId, JsOp, Kinds, Op, Presence, SsaBuilder,
    Term, Ty, UnaryOp, Value, Variable,
};
use swc_common::{DUMMY_SP, Span};

use super::functions::Returns;
use super::{Lowerer, Unit};
use crate::bind::FunctionId;
use crate::source::Fault;

/// A block in which paths meet, each with a value.
#[derive(Clone, Copy)]
pub struct Join {
    pub block: BlockId,
    pub value: Value,
}

impl<'u, 'a> Lowerer<'u, 'a> {
    pub fn new(unit: &'u mut Unit<'a>, id: FunctionId, name: Atom) -> Self {
        let mut function = Function::default();
        let [closure, this, new_target] = [(); 3].map(|()| function.add_param(function.entry, Ty::NEVER));
        Self {
            names: unit.names,
            is_strict: unit.names.functions[id].is_strict,
            unit,
            builder: Builder::new(function),
            ssa: SsaBuilder::default(),
            variables: Default::default(),
            fixed: Default::default(),
            function: id,
            name,
            closure,
            this,
            new_target,
            returns: Returns::Plain,
            coroutine: None,
            controls: Vec::new(),
            finally_depth: 0,
            class: None,
            own_privates: Default::default(),
            span: DUMMY_SP,
            notes: Default::default(),
        }
    }

    /// Adds the function to the program, with any attributes that `adjust` gives it.
    pub(super) fn finish(self, adjust: impl FnOnce(FunctionDef) -> FunctionDef) -> FuncId {
        let mut function = self.builder.function;
        let aliases = self.ssa.finish(&mut function);
        if !self.unit.in_prelude && self.names.functions[self.function].arguments.is_some() {
            self.unit.spare_arguments_object(&mut function);
        }
        self.unit.note_function(self.unit.program.functions.next_key(), self.notes, aliases);
        self.unit.program.functions.push(adjust(FunctionDef {
            name: self.name,
            in_prelude: self.unit.in_prelude,
            is_coroutine: false,
            is_generic: false,
            is_shared: false,
            body: function.into(),
        }))
    }

    pub fn at(&mut self, span: Span) -> &mut Self {
        self.span = span;
        self
    }

    /// Returns a value to go on with.
    pub fn fail(&mut self, fault: Fault) -> Value {
        self.unit.fail(fault);
        self.undefined()
    }

    pub(super) fn parameter(&mut self) -> Value {
        self.builder.function.add_param(self.builder.function.entry, Ty::NEVER)
    }

    pub fn constant(&mut self, constant: Const) -> Value {
        let constant = self.unit.as_internal_name(constant).unwrap_or(constant);
        self.builder.constant(constant)
    }

    pub fn as_const(&self, value: Value) -> Option<Const> {
        self.builder.function.as_const(value)
    }

    pub fn undefined(&mut self) -> Value {
        self.constant(Const::Undefined)
    }

    pub(super) fn hole(&mut self) -> Value {
        self.constant(Const::Hole)
    }

    pub(super) fn boolean(&mut self, value: bool) -> Value {
        self.constant(Const::Bool(value))
    }

    pub(super) fn number(&mut self, number: f64) -> Value {
        self.builder.number(number)
    }

    pub fn string(&mut self, text: &str) -> Value {
        let atom = self.unit.atom(text);
        self.constant(Const::String(atom))
    }

    pub fn helper(&mut self, name: &str) -> Value {
        let helper = self.unit.helper(name, self.span);
        self.constant(helper)
    }

    pub fn emit(&mut self, op: Op, args: &[Value]) -> Value {
        if op.may_throw() {
            self.builder.site = self.unit.site(self.name, self.span);
        }
        self.builder.push(op, args, Ty::NEVER)
    }

    pub fn js(&mut self, op: JsOp, args: &[Value]) -> Value {
        self.emit(Op::Js(op), args)
    }

    pub(super) fn unary(&mut self, op: UnaryOp, operand: Value) -> Value {
        self.js(JsOp::Unary(op), &[operand])
    }

    pub(super) fn binary(&mut self, op: BinaryOp, left: Value, right: Value) -> Value {
        self.js(JsOp::Binary(op), &[left, right])
    }

    pub(super) fn is(&mut self, kinds: Kinds, value: Value) -> Value {
        self.emit(Op::Is(kinds), &[value])
    }

    pub(super) fn get(&mut self, object: Value, key: Value) -> Value {
        self.js(JsOp::Get(Presence::Unknown), &[object, key])
    }

    pub(super) fn get_named(&mut self, object: Value, name: &str) -> Value {
        let key = self.string(name);
        self.get(object, key)
    }

    pub(super) fn set(&mut self, object: Value, key: Value, value: Value) {
        self.js(JsOp::Set { strict: self.is_strict }, &[object, key, value]);
    }

    pub(super) fn new_array(&mut self, elements: &[Value]) -> Value {
        let prototype = self.helper("ArrayPrototype");
        self.js(JsOp::NewArray, &[&[prototype], elements].concat())
    }

    /// Calls what is known to be a function.
    pub(super) fn call(&mut self, callee: Value, receiver: Value, args: &[Value]) -> Value {
        let operands: Args = [callee, receiver].into_iter().chain(args.iter().copied()).collect();
        let text = self.unit.atom("");
        self.js(JsOp::Call { text, spread: false }, &operands)
    }

    pub(super) fn call_helper(&mut self, name: &str, args: &[Value]) -> Value {
        let (callee, receiver) = (self.helper(name), self.undefined());
        self.call(callee, receiver, args)
    }

    /// Calls a helper that always throws.
    pub(super) fn raise(&mut self, helper: &str, args: &[Value]) {
        self.call_helper(helper, args);
        self.builder.terminate(Term::Unreachable);
    }

    pub fn throw(&mut self, value: Value, rethrow: bool) {
        self.emit(Op::Throw { rethrow }, &[value]);
        self.builder.terminate(Term::Unreachable);
    }

    /// Makes the rest of the current path cold.
    pub(super) fn go_cold(&mut self) {
        let cold = self.builder.cold_block();
        self.enter(cold);
    }

    /// Goes on if the condition is as expected, and otherwise calls a helper that throws.
    pub(super) fn require(&mut self, condition: Value, expected: bool, helper: &str, args: &[Value]) {
        let (failed, passed) = (self.builder.cold_block(), self.builder.block());
        let [if_true, if_false] = if expected { [passed, failed] } else { [failed, passed] };
        self.builder.branch(condition, if_true, if_false);
        self.builder.switch_to(failed);
        self.raise(helper, args);
        self.builder.switch_to(passed);
    }

    pub(super) fn blocks<const N: usize>(&mut self) -> [BlockId; N] {
        [(); N].map(|()| self.builder.block())
    }

    /// Falls into a block.
    pub(super) fn enter(&mut self, block: BlockId) {
        self.builder.jump(block, &[]);
        self.builder.switch_to(block);
    }

    /// Jumps away if the condition is as given, and otherwise goes on.
    pub(super) fn leave_if(&mut self, condition: Value, outcome: bool, target: BlockId) {
        let next = self.builder.block();
        let [if_true, if_false] = if outcome { [target, next] } else { [next, target] };
        self.builder.branch(condition, if_true, if_false);
        self.builder.switch_to(next);
    }

    /// Runs `body` only if the condition is as given.
    pub(super) fn when(&mut self, condition: Value, outcome: bool, body: impl FnOnce(&mut Self)) {
        let after = self.builder.block();
        self.leave_if(condition, !outcome, after);
        body(self);
        self.enter(after);
    }

    pub(super) fn choose(
        &mut self,
        condition: Value,
        if_true: impl FnOnce(&mut Self) -> Value,
        if_false: impl FnOnce(&mut Self) -> Value,
    ) -> Value {
        let otherwise = self.builder.block();
        self.leave_if(condition, false, otherwise);
        let first = if_true(self);
        self.merge_with(first, otherwise, if_false)
    }

    /// Merges a value of the current path with one that is computed in another block.
    pub(super) fn merge_with(
        &mut self,
        value: Value,
        other: BlockId,
        compute: impl FnOnce(&mut Self) -> Value,
    ) -> Value {
        let join = self.join();
        self.builder.jump(join.block, &[value]);
        self.builder.switch_to(other);
        let second = compute(self);
        self.enter_join(join, second)
    }

    /// The value of a global that starts as `undefined`, and that `make` fills the first time.
    pub(super) fn once(&mut self, cache: GlobalId, make: impl FnOnce(&mut Self) -> Value) -> Value {
        let cached = self.emit(Op::LoadGlobal(cache), &[]);
        let is_empty = self.is(Kinds::UNDEFINED, cached);
        let fill = |lowerer: &mut Self| {
            let value = make(lowerer);
            lowerer.emit(Op::StoreGlobal(cache), &[value]);
            value
        };
        self.choose(is_empty, fill, |_| cached)
    }

    pub(super) fn join(&mut self) -> Join {
        let block = self.builder.block();
        Join { block, value: self.builder.function.add_param(block, Ty::NEVER) }
    }

    pub(super) fn enter_join(&mut self, join: Join, value: Value) -> Value {
        self.builder.jump(join.block, &[value]);
        self.builder.switch_to(join.block);
        join.value
    }

    pub(super) fn temporary(&mut self, value: Value) -> Variable {
        let variable = self.ssa.variable(Ty::NEVER);
        self.write(variable, value);
        variable
    }

    pub(super) fn read(&mut self, variable: Variable) -> Value {
        match self.builder.current() {
            Some(block) => self.ssa.read(&mut self.builder.function, variable, block),
            None => self.undefined(),
        }
    }

    pub(super) fn write(&mut self, variable: Variable, value: Value) {
        self.builder.current().into_iter().for_each(|block| self.ssa.write(variable, block, value));
    }
}

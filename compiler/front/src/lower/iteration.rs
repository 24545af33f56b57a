//! The iteration protocol, beside a path that indexes arrays. For most values the analysis folds one of them away.

use medlar_ir::{BinaryOp, BlockId, JsOp, Kinds, Presence, Value, Variable};

use super::Lowerer;

pub struct Iteration {
    source: Value,
    /// `undefined` for an array that iterates in the standard way.
    iterator: Value,
    next: Value,
    index: Variable,
    /// Whether the iterator has finished or failed, after which it is neither advanced nor closed.
    is_done: Variable,
}

impl Lowerer<'_, '_> {
    pub(super) fn start_iteration(&mut self, source: Value, text: Value) -> Iteration {
        let iterator = self.call_helper("iteratorUnlessArray", &[source, text]);
        let is_array = self.is(Kinds::UNDEFINED, iterator);
        let next = self.choose(is_array, Self::undefined, |lowerer| lowerer.get_named(iterator, "next"));
        let (zero, no) = (self.number(0.0), self.boolean(false));
        Iteration { source, iterator, next, index: self.temporary(zero), is_done: self.temporary(no) }
    }

    /// Gives the next value, or jumps to `exhausted`. `known` is what an array is known to have there.
    pub(super) fn step(&mut self, iteration: &Iteration, known: Option<Value>, exhausted: BlockId) -> Value {
        let is_array = self.is(Kinds::UNDEFINED, iteration.iterator);
        let from_array = |lowerer: &mut Self| match known {
            Some(element) => {
                lowerer.advance(iteration.index);
                element
            }
            None => lowerer.step_array(iteration.source, iteration.index, exhausted),
        };
        let value = self.choose(is_array, from_array, |lowerer| lowerer.step_iterator(iteration, exhausted));
        let no = self.boolean(false);
        self.write(iteration.is_done, no);
        value
    }

    pub(super) fn step_array(&mut self, array: Value, index: Variable, exhausted: BlockId) -> Value {
        let (position, length) = (self.read(index), self.get_named(array, "length"));
        let is_in_range = self.binary(BinaryOp::Lt, position, length);
        self.leave_if(is_in_range, false, exhausted);
        let element = self.js(JsOp::Get(Presence::InRange), &[array, position]);
        self.advance(index);
        element
    }

    fn advance(&mut self, index: Variable) {
        let (position, one) = (self.read(index), self.number(1.0));
        let next = self.binary(BinaryOp::Add, position, one);
        self.write(index, next);
    }

    fn step_iterator(&mut self, iteration: &Iteration, exhausted: BlockId) -> Value {
        let was_done = self.read(iteration.is_done);
        self.leave_if(was_done, true, exhausted);
        let yes = self.boolean(true);
        self.write(iteration.is_done, yes);
        let value = self.call_helper("stepIterator", &[iteration.iterator, iteration.next]);
        let is_done = self.is(Kinds::HOLE, value);
        self.leave_if(is_done, true, exhausted);
        value
    }

    /// Closes the iterator on every way out of `body`, unless it is done.
    pub(super) fn closing(&mut self, iteration: &Iteration, body: impl FnOnce(&mut Self)) {
        let span = self.span;
        self.with_cleanup(false, body, |lowerer, thrown| {
            let skip = lowerer.builder.block();
            let is_array = lowerer.is(Kinds::UNDEFINED, iteration.iterator);
            lowerer.leave_if(is_array, true, skip);
            let is_done = lowerer.read(iteration.is_done);
            lowerer.leave_if(is_done, true, skip);
            let helper = if thrown.is_some() { "closeIteratorQuietly" } else { "closeIterator" };
            lowerer.at(span).call_helper(helper, &[iteration.iterator]);
            lowerer.enter(skip);
        });
    }
}

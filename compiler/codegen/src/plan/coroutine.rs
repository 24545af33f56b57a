//! Turns a coroutine into an ordinary function. A `Yield` stores what is live and returns; the next call loads that
//! again and resumes after it.
//!
//! The activation is a store of boxed values. Its first slots hold an `i32` each, the state among them; their high
//! halves stay zero, so the collector takes them for numbers.

use medlar_abi::cell::store;
use medlar_ir::cfg::reverse_postorder;
use medlar_ir::program::{Effect, Extern};
use medlar_ir::{
    Block, BlockId, Builder, Edge, ExternId, Field, Function, Kinds, Op, Range, Repr, Storage, Term, Ty, Value,
};

use super::liveness::{Liveness, Tracked};

const ACTIVATION: Ty = Ty::of(Kinds::CELL);
const STATE_SLOT: usize = 0;

pub fn allocator() -> Extern {
    let params = vec![Ty::int(Range::NATURAL)];
    Extern { name: "allocate_activation".into(), params, result: Some(ACTIVATION), effect: Effect::Acts }
}

struct Suspension {
    /// The `Yield`, which is in no block any more.
    inst: Value,
    before: BlockId,
    after: BlockId,
    integers: Vec<Value>,
    others: Vec<Value>,
}

struct Coroutine {
    builder: Builder,
    frame: Field,
    closure: Value,
    sent: Value,
    /// The first slot that is not for an integer.
    boxed_start: usize,
}

pub fn lower(mut function: Function, frame: Field, allocate: ExternId) -> Function {
    let (closure, sent) = (function.params()[0], function.params()[function.params().len() - 1]);
    let mut suspensions = split_at_yields(&mut function);
    if suspensions.is_empty() {
        return function;
    }
    find_saved_values(&function, closure, &mut suspensions);
    let most = |count: fn(&Suspension) -> usize| suspensions.iter().map(count).max().unwrap_or(0);
    let boxed_start = STATE_SLOT + 1 + most(|it| it.integers.len());
    let slots = boxed_start + most(|it| it.others.len());

    let (first, entry) = (function.entry, function.add_block());
    function.blocks[entry].params = std::mem::take(&mut function.blocks[first].params);
    function.entry = entry;
    let mut coroutine = Coroutine { builder: Builder::new(function), frame, closure, sent, boxed_start };
    coroutine.enter(first, slots, allocate, &suspensions);
    for (state, suspension) in (0..).zip(&suspensions) {
        coroutine.suspend(state, suspension);
    }
    coroutine.builder.function
}

/// Ends a block at each `Yield`, for now with a `Resume` that defines its result.
fn split_at_yields(function: &mut Function) -> Vec<Suspension> {
    let mut suspensions = Vec::new();
    for id in reverse_postorder(function) {
        let Block { insts, term, .. } = &mut function.blocks[id];
        let (insts, term) = (std::mem::take(insts), std::mem::take(term));
        let mut before = id;
        for inst in insts {
            if function.values[inst].op != Op::Yield {
                function.blocks[before].insts.push(inst);
                continue;
            }
            let after = function.add_block();
            function.blocks[before].term = Term::Resume(after, vec![(inst, function.values[inst].args[0])]);
            suspensions.push(Suspension { inst, before, after, integers: Vec::new(), others: Vec::new() });
            before = after;
        }
        function.blocks[before].term = match term {
            Term::Invoke(inst, [next, _]) if function.values[inst].op == Op::Yield => Term::Jump(next),
            term => term,
        };
    }
    suspensions
}

fn find_saved_values(function: &Function, closure: Value, suspensions: &mut [Suspension]) {
    let mut tracked = Tracked::new();
    for value in function.values.keys().filter(|&value| value != closure && super::constant(function, value).is_none())
    {
        tracked[value] = Some(value);
    }
    let liveness = Liveness::new(function, tracked);
    for suspension in suspensions {
        let saved = liveness.live_in[suspension.after].iter().filter(|&&value| value != suspension.inst);
        (suspension.integers, suspension.others) = saved.partition(|&&value| function.ty(value).repr() == Repr::I32);
    }
}

impl Coroutine {
    fn slot(&self, index: usize) -> Field {
        let storage = if index < self.boxed_start { Storage::I32 } else { Storage::Boxed };
        Field { offset: store::DATA + index as u32 * Storage::Boxed.size(), storage, ..self.frame }
    }

    fn saved(&self, suspension: &Suspension) -> Vec<(Field, Value)> {
        let slots = (STATE_SLOT + 1..).zip(&suspension.integers).chain((self.boxed_start..).zip(&suspension.others));
        slots.map(|(index, &value)| (self.slot(index), value)).collect()
    }

    fn enter(&mut self, first: BlockId, slots: usize, allocate: ExternId, suspensions: &[Suspension]) {
        let (start, dispatch) = (self.builder.block(), self.builder.block());
        let activation = self.builder.push(Op::Load(self.frame), &[self.closure], ACTIVATION.join(Ty::UNDEFINED));
        let is_new = self.builder.push(Op::Is(Kinds::UNDEFINED), &[activation], Ty::BOOLEAN);
        self.builder.branch(is_new, start, dispatch);

        self.builder.switch_to(start);
        let size = slots as u32 * Storage::Boxed.size();
        let operands = [self.builder.number(size.into())];
        let created = self.builder.push(Op::Runtime(allocate), &operands, ACTIVATION);
        self.builder.push(Op::Store(self.frame), &[self.closure, created], Ty::NEVER);
        self.builder.jump(first, &[]);

        let edges: Vec<_> = suspensions.iter().map(|it| Edge::from(self.restore(activation, it))).collect();
        self.builder.switch_to(dispatch);
        let state = self.builder.push(Op::Load(self.slot(STATE_SLOT)), &[activation], Ty::int(Range::NATURAL));
        self.builder.terminate(Term::Switch(state, (0..).take(edges.len() - 1).collect(), edges));
    }

    fn restore(&mut self, activation: Value, suspension: &Suspension) -> BlockId {
        let block = self.builder.block();
        self.builder.switch_to(block);
        let mut moves = vec![(suspension.inst, self.sent)];
        for (field, value) in self.saved(suspension) {
            let ty = self.builder.function.ty(value);
            moves.push((value, self.builder.push(Op::Load(field), &[activation], ty)));
        }
        self.builder.terminate(Term::Resume(suspension.after, moves));
        block
    }

    fn suspend(&mut self, state: u32, suspension: &Suspension) {
        self.builder.switch_to(suspension.before);
        let activation = self.builder.push(Op::Load(self.frame), &[self.closure], ACTIVATION);
        let state = (self.slot(STATE_SLOT), self.builder.number(state.into()));
        for (field, value) in self.saved(suspension).into_iter().chain([state]) {
            self.builder.push(Op::Store(field), &[activation, value], Ty::NEVER);
        }
        self.builder.terminate(Term::Return(self.builder.function.values[suspension.inst].args[0]));
    }
}
